/** @typedef {[row: number, column: number]} Square */
/** @typedef {{ rows: number, columns: number }} Size */

/**
 * @param {Square | null | undefined} a
 * @param {Square | null | undefined} b
 */
export function isSame(a, b) {
  return !!a && !!b && a[0] === b[0] && a[1] === b[1];
}

/**
 * @param {Square} square
 * @param {Size} size
 */
export function isOn([row, column], size) {
  return row >= 0 && row < size.rows && column >= 0 && column < size.columns;
}

/**
 * The nearest square that is on the board.
 * @param {Square} square
 * @param {Size} size
 * @returns {Square}
 */
export function clampTo([row, column], size) {
  return [Math.max(0, Math.min(row, size.rows - 1)), Math.max(0, Math.min(column, size.columns - 1))];
}

/** @param {number} column */
export function fileName(column) {
  return String.fromCharCode(97 + column);
}

/**
 * As in chess where there are letters enough.
 * @param {Square} square
 * @param {Size} size
 */
export function nameOf([row, column], size) {
  return size.columns <= 26 ? `${fileName(column)}${size.rows - row}` : `[${row}, ${column}]`;
}

/**
 * Each square's place in a list, or -1, for quick look-ups. The first of any repeats counts.
 * @param {Square[]} squares
 * @param {Size} size
 * @returns {(square: Square) => number}
 */
export function placesIn(squares, size) {
  const places = new Int32Array(size.rows * size.columns).fill(-1);
  for (let i = squares.length - 1; i >= 0; i--) {
    if (isOn(squares[i], size)) places[squares[i][0] * size.columns + squares[i][1]] = i;
  }
  return ([row, column]) => places[row * size.columns + column];
}
