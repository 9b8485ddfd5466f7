// Squares, and their names.

/** @typedef {[row: number, column: number]} Square */
/** @typedef {{ rows: number, columns: number }} Size */

/** The longest side that the page draws. */
export const LARGEST_SIDE = 300;

/** @param {number} side */
export function isDrawable(side) {
  return Number.isInteger(side) && side >= 1 && side <= LARGEST_SIDE;
}

/**
 * @param {Square | null | undefined} a
 * @param {Square | null | undefined} b
 */
export function isSame(a, b) {
  return !!a && !!b && a[0] === b[0] && a[1] === b[1];
}

/**
 * @param {Square[]} squares
 * @param {Square} square
 */
export function holds(squares, square) {
  return squares.some((other) => isSame(other, square));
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

/**
 * An optional square is set aside while the board has no room for it.
 * @param {Square | null} square
 * @param {Size} size
 */
export function ifOn(square, size) {
  return square && isOn(square, size) ? square : null;
}

/**
 * Squares are named as in chess where there are letters enough. Other boards count from [0, 0] at the top left.
 * @param {Size} size
 */
export function hasNames(size) {
  return size.columns <= 26;
}

/**
 * @param {number} row
 * @param {Size} size
 */
export function rowName(row, size) {
  return String(hasNames(size) ? size.rows - row : row);
}

/**
 * @param {number} column
 * @param {Size} size
 */
export function columnName(column, size) {
  return hasNames(size) ? String.fromCharCode("a".charCodeAt(0) + column) : String(column);
}

/**
 * @param {Square} square
 * @param {Size} size
 */
export function nameOf([row, column], size) {
  const canBeNamed = hasNames(size) && row < size.rows && column >= 0 && column < 26;
  return canBeNamed ? columnName(column, size) + rowName(row, size) : `[${row}, ${column}]`;
}

/**
 * A square as it goes into a question. The server's messages then name it as the page does.
 * @param {Square} square
 * @param {Size} size
 */
export function forServer(square, size) {
  return hasNames(size) ? nameOf(square, size) : square;
}

/**
 * Reads "d6", or a row and a column such as "2, 3". The square may be off the board.
 * @param {string} text
 * @param {Size} size
 * @returns {Square | undefined}
 */
export function parseSquare(text, size) {
  const name = /^\s*([a-z])(\d+)\s*$/.exec(text.toLowerCase());
  if (name && hasNames(size)) return [size.rows - Number(name[2]), name[1].charCodeAt(0) - "a".charCodeAt(0)];
  const pair = /^[\s[(]*(\d+)[\s,;]+(\d+)[\s\])]*$/.exec(text);
  return pair ? [Number(pair[1]), Number(pair[2])] : undefined;
}

/**
 * The field that makes the server's messages name squares as the board is labelled.
 * @param {Size} size
 */
export function notationField(size) {
  return hasNames(size) ? { notation: "algebraic" } : {};
}

/**
 * A square of the answer to a question that may have had that field.
 * @param {Square | string} square
 * @param {Size} size
 * @returns {Square}
 */
export function fromServer(square, size) {
  return typeof square === "string" ? (parseSquare(square, size) ?? [-1, -1]) : square;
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
  return (square) => (isOn(square, size) ? places[square[0] * size.columns + square[1]] : -1);
}
