// The verdict on one pasted tour: the server's words, what the page can add to them, and a picture.

import { counted } from "../numbers.js";
import { isLeap, LEAPS } from "../pieces.js";
import { settings } from "../settings.js";
import { fromServer, isOn, isSame, nameOf } from "../squares.js";
import { inWords, sentences } from "../view.js";
import { followGrid, optionMark, squareWith, tourPicture } from "./tour-picture.js";

/** @import { Matrix, Verdict } from "../answers.js" */
/** @import { Mark, Picture } from "../board/picture.js" */
/** @import { Square } from "../squares.js" */
/** @import { Cures } from "../view.js" */

/** The server gives this in place of any larger number. */
const HUGE_CELL = 2 ** 31 - 1;

const FAULTS_OF_A_MOVE = ["off_board", "repeated_square", "illegal_move"];

/** @type {Record<string, string>} */
const HEADLINES = {
  incomplete: "Not finished",
  not_closed: "A tour, but not closed",
  not_open: "A tour, but not open",
  wrong_start: "A tour, but with the wrong start",
  wrong_size: "The wrong size",
};

/** @param {Verdict} verdict */
function firstNumberOf({ tour, read_as: reading }) {
  return tour.grid ? reading.first_number : (reading.first_move ?? 0);
}

/** @param {Verdict} verdict */
function squaresIn(verdict) {
  const { moves, grid } = verdict.tour;
  return moves?.map((square) => fromServer(square, verdict)) ?? followGrid(grid ?? [], firstNumberOf(verdict));
}

/** @param {number | null} number */
function cellText(number) {
  return Math.abs(number ?? 0) === HUGE_CELL ? "?" : String(number ?? "");
}

/** @param {Verdict} verdict */
export function headlineOf({ valid, closed, violation }) {
  if (valid) return `A valid ${closed ? "closed" : "open"} tour`;
  return HEADLINES[violation?.code ?? ""] ?? "Not a tour";
}

/**
 * If every move is one of another piece, that is more likely than so many mistakes.
 * @param {Square[]} squares
 */
function suggestPiece(squares) {
  const isTourOf = (/** @type {string} */ piece) =>
    squares.slice(1).every((square, move) => isLeap(piece, squares[move], square));
  const piece = squares.length > 2 && [...LEAPS.keys()].find(isTourOf);
  return piece && `Every move is one of the ${piece}, which you can choose under Piece.`;
}

/**
 * A list does not say how large its board is. Unless it fills one exactly, the server takes 8x8.
 * @param {Verdict} verdict
 * @param {Square[]} squares
 */
function suggestSize(verdict, squares) {
  if (!verdict.tour.moves || settings.text_rows !== null) return "";
  const [rows, columns] = [0, 1].map((axis) => {
    const indexes = [...new Set(squares.map((square) => square[axis]))].sort((a, b) => a - b);
    return indexes[indexes.length - 1] - indexes[0] + 1;
  });
  const isOtherSize = rows !== verdict.rows || columns !== verdict.columns;
  if (isOtherSize && squares.length > 8 && 2 * squares.length >= rows * columns)
    return `Its squares span ${rows}x${columns}. If that is the board, give its Rows and Columns.`;
  const mayBeOfSize = ["incomplete", "off_board"].includes(verdict.violation?.code ?? "");
  return mayBeOfSize && "If the board has another size, give its Rows and Columns.";
}

/**
 * Helps to find a faulty square in a list that has pairs where the board has names.
 * @param {Verdict} verdict
 */
function describePair(verdict) {
  const { violation, read_as: reading } = verdict;
  if (reading.form !== "list" || typeof violation?.square !== "string") return "";
  const square = fromServer(violation.square, verdict);
  const [name, [row, column]] = [nameOf(square, verdict), square.map((index) => index + reading.first_number)];
  return !settings.text.toLowerCase().includes(name) && `In your text, ${name} is row ${row}, column ${column}.`;
}

/**
 * @param {Verdict} verdict
 * @param {Cures} cures
 */
export function describeVerdict(verdict, cures) {
  const { violation, magic, rows, columns, holes } = verdict;
  if (!violation) {
    const remark = magic !== "none" && `It is ${magic === "semi" ? "semi-magic" : "magic"}.`;
    return sentences(`It visits all ${counted(rows * columns - holes, "square")}.`, remark);
  }
  const squares = squaresIn(verdict);
  const otherPiece = violation.code === "illegal_move" && suggestPiece(squares);
  return sentences(inWords(violation, cures), otherPiece, suggestSize(verdict, squares), describePair(verdict));
}

/**
 * How many squares are visited before the first fault. Among wrong numbers, the server has not looked at the moves.
 * @param {Verdict} verdict
 * @param {Square[]} squares
 */
function countLegalSquares(verdict, squares) {
  const { violation, rows, columns, holes } = verdict;
  if (violation && FAULTS_OF_A_MOVE.includes(violation.code)) return violation.move ?? 0;
  const broken = squares.findIndex(
    (square, index) => index > 0 && !isLeap(settings.text_piece, squares[index - 1], square),
  );
  return Math.min(broken < 0 ? squares.length : broken, rows * columns - holes); // a list may repeat its start
}

/**
 * @param {Verdict} verdict
 * @param {Square[]} badLeap its squares, or none
 * @returns {Square[]}
 */
function faultySquares(verdict, badLeap) {
  const { violation, tour } = verdict;
  if (!violation?.square || ["incomplete", "not_closed", "not_open"].includes(violation.code)) return [];
  const square = fromServer(violation.square, verdict);
  const twin =
    violation.code === "repeated_number" && tour.grid && squareWith(tour.grid, tour.grid[square[0]][square[1]]);
  if (twin) return [twin, square];
  return isOn(square, verdict) ? [square] : badLeap.slice(0, -1);
}

/**
 * A list is drawn up to its first fault. So is a grid's thread, but all its numbers are.
 * @param {Verdict} verdict
 * @returns {Picture}
 */
export function pictureOfVerdict(verdict) {
  const {
    violation,
    tour: { grid },
  } = verdict;
  const [squares, first] = [squaresIn(verdict), firstNumberOf(verdict)];
  const legal = countLegalSquares(verdict, squares);
  const picture = tourPicture(verdict, squares.slice(0, legal), { first, isClosed: verdict.closed });
  const badLeap =
    violation && FAULTS_OF_A_MOVE.includes(violation.code) ? squares.slice(Math.max(0, legal - 1), legal + 1) : [];
  const faulty = faultySquares(verdict, badLeap);

  /** @type {(square: Square) => string} */
  function textAt(square) {
    if (grid) return cellText(grid[square[0]][square[1]]);
    return isSame(square, badLeap.at(-1)) ? String(first + legal) : (picture.textAt?.(square) ?? "");
  }

  // Empty cells are holes if the server counts them all as such. A cell of 0 or -1 looks the same here, and is none.
  const hasHoles = verdict.holes > 0 && verdict.holes === grid?.flat().filter((cell) => cell === null).length;
  /** @type {Mark[]} */
  const marks = faulty.length > 0 ? picture.marks.slice(0, 1) : picture.marks;
  const label = violation?.code === "missing_number" ? "the next number is missing" : "the fault";
  for (const square of faulty) marks.push({ square, look: "fault", text: textAt(square), label });
  for (const next of violation?.next ?? []) marks.push(optionMark(fromServer(next, verdict)));
  return {
    ...picture,
    marks,
    lines: [...picture.lines, { squares: badLeap, look: "fault" }],
    focus: [...faulty, ...squares.slice(legal - 1, legal)].slice(0, 1),
    textAt,
    labelAt: (square) => textAt(square) && `move ${textAt(square)}`,
    groundAt: ([row, column]) => (hasHoles && grid?.[row][column] === null ? "hole" : undefined),
  };
}
