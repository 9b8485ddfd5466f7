// A puzzle as the player has filled it in. Writing on it needs no server.

import { describeBadLeap, isLeap } from "../pieces.js";
import { isOn, nameOf } from "../squares.js";

/** @import { Matrix } from "../answers.js" */
/** @import { Line, Mark, Picture } from "../board/picture.js" */
/** @import { Numbered, Settings } from "../defaults.js" */
/** @import { Board } from "../pieces.js" */
/** @import { Square } from "../squares.js" */

/**
 * @typedef {object} Sheet
 * @property {Board} board
 * @property {Matrix} clues
 * @property {Matrix} grid the clues, and what the player has written
 * @property {number} first
 * @property {number} last
 */

/** An entry with this number empties its square. */
export const RUBBED_OUT = -1;

/**
 * @param {Matrix} matrix
 * @returns {Numbered[]}
 */
export function numbersIn(matrix) {
  return matrix.flatMap((line, row) =>
    line.flatMap((number, column) => (number === null ? [] : [/** @type {Numbered} */ ([row, column, number])])),
  );
}

/**
 * @param {Board} board
 * @param {Numbered[]} clues
 * @param {Settings["entries"]} entries
 * @returns {Sheet}
 */
export function sheetOf(board, clues, entries) {
  /** @type {(numbers: Numbered[]) => Matrix} */
  function matrixOf(numbers) {
    const matrix = Array.from({ length: board.rows }, () => Array(board.columns).fill(null));
    for (const [row, column, number] of numbers)
      if (isOn([row, column], board)) matrix[row][column] = number === RUBBED_OUT ? null : number;
    return matrix;
  }
  const first = clues.some(([, , number]) => number === 0) ? 0 : 1;
  const last = first + board.rows * board.columns - 1;
  return { board, clues: matrixOf(clues), grid: matrixOf([...entries, ...clues]), first, last };
}

/**
 * The nearest number that is still missing, counting on in one direction, and round at the end.
 * @param {Sheet} sheet
 * @param {number} number
 * @param {1 | -1} step
 */
export function nextMissing({ grid, first, last }, number, step) {
  const [written, count] = [new Set(grid.flat()), last - first + 1];
  for (let steps = 1; steps <= count; steps++) {
    const next = first + ((number - first + step * steps + 2 * count) % count);
    if (!written.has(next)) return next;
  }
  return undefined;
}

/**
 * The number to go on with after one: the next, or else the one before, since a chain may be filled in backwards.
 * @param {Sheet} sheet
 * @param {number} number
 */
export function numberAfter(sheet, number) {
  const [up, down] = [nextMissing(sheet, number, 1), nextMissing(sheet, number, -1)];
  return up !== number + 1 && down === number - 1 ? down : up;
}

/**
 * Each two numbers that are the same, or that follow each other.
 * @param {Sheet} sheet
 * @returns {{ squares: [Square, Square], number: number, isTwice: boolean, isLegal: boolean }[]}
 */
function pairsIn({ board, grid }) {
  const numbers = numbersIn(grid).sort((a, b) => a[2] - b[2]);
  return numbers.flatMap(([row, column, number], index) =>
    numbers
      .slice(index + 1)
      .filter((other) => other[2] <= number + 1)
      .map(([otherRow, otherColumn, other]) => {
        /** @type {[Square, Square]} */
        const squares = [
          [row, column],
          [otherRow, otherColumn],
        ];
        return {
          squares,
          number,
          isTwice: other === number,
          isLegal: other > number && isLeap(board.piece, ...squares),
        };
      }),
  );
}

/**
 * The first thing that breaks the rules themselves, which takes no solving to see.
 * @param {Sheet} sheet
 */
export function describeClash(sheet) {
  const clash = pairsIn(sheet).find(({ isLegal }) => !isLegal);
  if (!clash) return "";
  const { squares, number, isTwice } = clash;
  if (isTwice) return `${number} stands on both ${squares.map((square) => nameOf(square, sheet.board)).join(" and ")}.`;
  return `${number + 1} cannot follow ${number}. ${describeBadLeap(sheet.board, ...squares)}`;
}

/**
 * A thread joins the numbers that follow each other by a legal move, and a red line those that clash.
 * @param {Sheet} sheet
 * @returns {Picture & { marks: Mark[] }}
 */
export function sheetPicture(sheet) {
  const { board, clues, grid, last } = sheet;
  /** @type {Line[]} */
  const lines = pairsIn(sheet).map(({ squares, isLegal }) => ({ squares, look: isLegal ? "thread" : "fault" }));
  /** @type {Mark[]} */
  const marks = numbersIn(grid).map(([row, column, number]) => {
    const [isClue, text] = [clues[row][column] !== null, String(number)];
    return { square: [row, column], look: isClue ? "clue" : "stop", text, label: isClue ? `clue ${text}` : text };
  });
  return { rows: board.rows, columns: board.columns, marks, lines, widestText: String(last) };
}
