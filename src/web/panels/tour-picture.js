// The picture of a tour, which the tour panels draw, and the parts of it that a puzzle needs too.

import { placesIn } from "../squares.js";

/** @import { Matrix } from "../answers.js" */
/** @import { Line, Mark, Picture } from "../board/picture.js" */
/** @import { Size, Square } from "../squares.js" */

/**
 * Following a large grid takes some milliseconds, and playback needs it for every frame. A grid has one first number.
 * @type {WeakMap<Matrix, Square[]>}
 */
const followed = new WeakMap();

/**
 * The squares of a grid in order, for as long as it has the next number.
 * @param {Matrix} grid
 * @param {number} first the number on the start
 */
export function followGrid(grid, first) {
  const known = followed.get(grid);
  if (known) return known;
  /** @type {Map<number | null, Square>} */
  const places = new Map();
  grid.forEach((line, row) =>
    line.forEach((number, column) => places.has(number) || places.set(number, [row, column])),
  );
  /** @type {Square[]} */
  const squares = [];
  for (let next = places.get(first); next; next = places.get(first + squares.length)) squares.push(next);
  followed.set(grid, squares);
  return squares;
}

/**
 * A square shows the number of the move that lands on it, as the server's grids and messages count.
 * @param {Size} size
 * @param {Square[]} squares
 * @param {{ first?: number, isClosed?: boolean }} [options] `first` is the number on the start
 * @returns {Picture & { marks: Mark[], lines: Line[] }}
 */
export function tourPicture({ rows, columns }, squares, { first = 0, isClosed = false } = {}) {
  const moveAt = placesIn(squares, { rows, columns });
  const lastMove = rows * columns - 1;
  const [start, end] = [squares[0], squares[squares.length - 1]];
  /** @type {(square: Square) => string} */
  const textAt = (square) => (moveAt(square) < 0 ? "" : String(first + moveAt(square)));

  /** @type {Line[]} */
  const lines = [{ squares, look: "thread" }];
  /** @type {Mark[]} */
  const marks = [];
  if (isClosed) lines.push({ squares: [end, start], look: "closing" });
  if (squares.length > 0) marks.push({ square: start, look: "start", text: textAt(start), label: "start" });
  if (squares.length > 1)
    marks.push({ square: end, look: "target", text: textAt(end), label: isClosed ? "one move from the start" : "" });

  return {
    rows,
    columns,
    lines,
    marks,
    textAt,
    widestText: String(first + lastMove),
    labelAt: (square) => textAt(square) && `move ${textAt(square)}`,
    whenZoomedOut: {
      lines: [],
      legend: { title: "Order of visits", low: String(first), high: (first + lastMove).toLocaleString("en") },
      shareAt: (square) => (moveAt(square) < 0 ? undefined : moveAt(square) / lastMove),
    },
  };
}

/**
 * The first square of a grid that holds a number.
 * @param {Matrix} grid
 * @param {number | null} number
 * @returns {Square | undefined}
 */
export function squareWith(grid, number) {
  const row = grid.findIndex((line) => line.includes(number));
  return row < 0 ? undefined : [row, grid[row].indexOf(number)];
}

/**
 * The dot on a square that the piece can go to next.
 * @param {Square} square
 * @returns {Mark}
 */
export function optionMark(square) {
  return { square, look: "option", label: "a legal move" };
}
