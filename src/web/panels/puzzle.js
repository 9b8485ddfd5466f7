// Playing a puzzle: filling in a tour, of which some numbers are given.

import { counted, listedUpTo } from "../numbers.js";
import { boardFields, leapsFrom, pieceName } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, transient, update, updateTransient } from "../settings.js";
import { isSame, nameOf, notationField } from "../squares.js";
import { describeProblem, inWords, sentences, withoutAnswer } from "../view.js";
import { describeClash, nextMissing, numberAfter, numbersIn, RUBBED_OUT, sheetOf, sheetPicture } from "./sheet.js";
import { optionMark, squareWith } from "./tour-picture.js";

/** @import { Matrix } from "../answers.js" */
/** @import { Mark } from "../board/picture.js" */
/** @import { Settings } from "../defaults.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */
/** @import { Sheet } from "./sheet.js" */

/** @typedef {Pick<View, "headline" | "detail" | "error"> & { marks?: Mark[], hint?: { square: Square, number: number } }} Remark */

const MAX_FAULTS_NAMED = 4;

/** A digit that follows another as soon as this belongs to the same number. */
const SAME_NUMBER_MS = 1500;

let lastDigitTime = -Infinity;

/**
 * Those of the last puzzle that was made here. Any others came from a link or a paste, and are worth keeping.
 * @type {Settings["clues"]}
 */
let madeClues = [];

function currentSheet() {
  const { puzzle_rows: rows, puzzle_columns: columns, puzzle_piece: piece, clues, entries } = settings;
  return sheetOf({ rows, columns, piece }, clues, entries);
}

/**
 * @param {Sheet} sheet
 * @param {Matrix} clues
 * @param {string[]} [include]
 */
function solveQuestion({ board, first }, clues, include) {
  const rules = { ...(settings.puzzle_closed && { closed: true }), ...(first === 0 && { first_number: 0 }) };
  return { ...boardFields(board), ...rules, clues, ...(include && { include }) };
}

/**
 * The number that a click on an empty square writes. There is none once all are written.
 * @param {Sheet} sheet
 */
function numberInHand(sheet) {
  const lastWritten = settings.entries.filter(([, , number]) => number !== RUBBED_OUT).at(-1)?.[2];
  const lowestClue = Math.min(...settings.clues.map(([, , number]) => number));
  return transient.numberInHand ?? numberAfter(sheet, lastWritten ?? lowestClue);
}

/**
 * For numbers that no solution has. A puzzle of the user's own may have several, and then one is no measure.
 * @param {Sheet} sheet
 * @returns {Remark}
 */
function findFaults(sheet) {
  const { answer, problem } = ask("tour/solve", solveQuestion(sheet, sheet.clues));
  if (!answer) return { headline: "Not right", detail: problem ? describeProblem(problem) : "" };
  if (answer.solutions.length === 0) return { headline: "No solution", detail: "No tour fits these clues." };
  if (!answer.unique) return { headline: "Not right", detail: "No solution has all these numbers. Undo some." };
  /** @type {Mark[]} */
  const marks = numbersIn(sheet.grid)
    .filter(([row, column, number]) => answer.solutions[0][row][column] !== number)
    .map(([row, column, number]) => ({ square: [row, column], look: "fault", text: String(number), label: "wrong" }));
  const names = marks.map(({ square, text }) => `${text} on ${nameOf(square, sheet.board)}`);
  return {
    marks,
    headline: `${counted(marks.length, "number")} ${marks.length === 1 ? "is" : "are"} wrong`,
    detail: `${listedUpTo(MAX_FAULTS_NAMED, names)}. Click a number to rub it out.`,
  };
}

/**
 * The server's word on the sheet. It is asked for only by Check and Hint, and when the sheet is full.
 * @param {Sheet} sheet
 * @param {number} left how many squares are empty
 * @returns {Remark}
 */
function assess(sheet, left) {
  const reply = ask("tour/solve", solveQuestion(sheet, sheet.grid, transient.wantsHint ? ["hint"] : undefined));
  if (!reply.answer) return withoutAnswer(reply);
  const { solutions, hint } = reply.answer;
  if (solutions.length === 0) return findFaults(sheet);
  if (left === 0) return { headline: "Solved", detail: "Every number is one move from the one before." };
  if (!transient.wantsHint) return { headline: "Right so far", detail: `${counted(left, "number")} to go.` };
  if (!hint) return { headline: "No hint", detail: "There are several ways to go on, so no number is certain." };
  /** @type {Mark} */
  const mark = { square: hint.square, look: "hint", text: `${hint.number}?`, label: "the hint" };
  const headline = `${hint.number} goes on ${nameOf(hint.square, sheet.board)}`;
  return { hint, marks: [mark], headline, detail: hint.message };
}

/**
 * @param {Sheet} sheet
 * @returns {Remark}
 */
function remarkOn(sheet) {
  const left = sheet.grid.flat().filter((number) => number === null).length;
  if (left === 0 || transient.wantsCheck || transient.wantsHint) return assess(sheet, left);
  const [headline, error] = [`Where does ${numberInHand(sheet)} go?`, describeClash(sheet)];
  if (error) return { headline, error, detail: "Click a number to rub it out." };
  const detail = sentences(
    `Write ${sheet.first} to ${sheet.last}, so that each is a ${pieceName(sheet.board.piece)}’s move from the one before.`,
    settings.puzzle_closed && "The last must be a move from the first too.",
    `${counted(left, "number")} to go. Click a clue to go on from it, or your own number to rub it out.`,
  );
  return { headline, detail };
}

/**
 * Dots on the empty squares that are a move from the number before the one in hand, or else from the one after.
 * @param {Sheet} sheet
 * @param {number} number
 * @returns {Mark[]}
 */
function optionsFor(sheet, number) {
  const neighbour = squareWith(sheet.grid, number - 1) ?? squareWith(sheet.grid, number + 1);
  return (neighbour ? leapsFrom(sheet.board, neighbour) : [])
    .filter(([row, column]) => sheet.grid[row][column] === null)
    .map(optionMark);
}

/**
 * @param {Sheet} sheet
 * @returns {View}
 */
function viewWhileMaking({ board }) {
  const { level, puzzle_seed: seed } = settings;
  const reply = ask("tour/puzzle", { ...boardFields(board), level, seed, ...notationField(board) });
  const { answer, request } = reply;
  const blank = { picture: { rows: board.rows, columns: board.columns }, request };
  if (answer?.reason) return { ...blank, headline: "No puzzle here", detail: inWords(answer.reason) };
  if (answer?.clues) madeClues = numbersIn(answer.clues);
  return { ...blank, ...withoutAnswer(reply), keep: answer?.clues ? { clues: madeClues } : undefined };
}

/** @returns {View} */
function view() {
  const sheet = currentSheet();
  if (settings.clues.length === 0) return viewWhileMaking(sheet);
  const { headline, detail, error, marks = [], hint } = remarkOn(sheet);
  const [picture, number] = [sheetPicture(sheet), hint?.number ?? numberInHand(sheet)];
  const options = number === undefined || hint ? [] : optionsFor(sheet, number);
  const hasEntries = settings.entries.length > 0;
  return {
    headline,
    detail,
    error: transient.refusal ?? error,
    picture: {
      ...picture,
      marks: [...picture.marks, ...options, ...marks],
      focus: [...marks, ...options].map(({ square }) => square),
      isPlayedOn: true,
    },
    instruction: number === undefined ? "" : `Number to place: ${number}`,
    hasStepper: true,
    enabled: [
      ...(number === undefined ? [] : ["hint", "previous", "next"]),
      ...(hasEntries ? ["check", "undo", "restart"] : []),
    ],
    request: { route: "tour/solve", question: solveQuestion(sheet, sheet.clues) },
    svg: { route: "tour/solve", question: solveQuestion(sheet, sheet.clues, ["clues"]) },
    isPrintable: true,
  };
}

/**
 * @param {Square} square
 * @param {number} number
 */
function write([row, column], number) {
  const held = currentSheet().grid[row][column];
  const takenBack = number === RUBBED_OUT && held !== null ? { numberInHand: held } : {};
  update({ entries: [...settings.entries, [row, column, number]] }, { transient: takenBack });
}

/** @param {number | undefined} number */
function take(number) {
  updateTransient({ numberInHand: number, wantsHint: false, wantsCheck: false, refusal: undefined });
}

/** @param {Square} square */
function choose(square) {
  if (settings.clues.length === 0) return;
  const sheet = currentSheet();
  const [clue, held] = [sheet.clues[square[0]][square[1]], sheet.grid[square[0]][square[1]]];
  if (clue !== null) return take(numberAfter(sheet, clue));
  const number = held === null ? (remarkOn(sheet).hint?.number ?? numberInHand(sheet)) : RUBBED_OUT;
  if (number !== undefined) write(square, number);
}

/**
 * Digits write a number, and Backspace or Delete rubs it out.
 * @param {Square} square
 * @param {string} key
 */
function type(square, key) {
  const { clues, grid, first, last } = currentSheet();
  const [[row, column], latest] = [square, settings.entries.at(-1)];
  if (settings.clues.length === 0 || clues[row][column] !== null) return false;
  const rubsOut = (key === "Backspace" || key === "Delete") && grid[row][column] !== null;
  if (rubsOut) write(square, RUBBED_OUT);
  if (!/^\d$/.test(key)) return rubsOut;

  const goesOn = latest && isSame([latest[0], latest[1]], square) && performance.now() - lastDigitTime < SAME_NUMBER_MS;
  const earlier = goesOn && latest[2] !== RUBBED_OUT ? latest[2] : undefined;
  const number = 10 * (earlier ?? 0) + Number(key);
  lastDigitTime = performance.now();
  if (number < first || number > last) {
    lastDigitTime = -Infinity;
    const entries = earlier === undefined ? settings.entries : settings.entries.slice(0, -1);
    update({ entries }, { continues: true, transient: { refusal: `The numbers run from ${first} to ${last}.` } });
  } else if (earlier === undefined) write(square, number);
  else update({ entries: [...settings.entries.slice(0, -1), [row, column, number]] }, { continues: true });
  return true;
}

/** @param {1 | -1} step */
function takeOther(step) {
  const sheet = currentSheet();
  take(nextMissing(sheet, numberInHand(sheet) ?? sheet.first, step));
}

/**
 * What another size, piece, level or seed changes.
 * @param {Partial<Settings>} changes
 */
function newPuzzle(changes) {
  const { clues, entries } = settings;
  const hasWork = entries.length > 0 || (clues.length > 0 && String(clues) !== String(madeClues)) || transient.loss;
  const loses = hasWork ? "This is a new puzzle." : undefined;
  return { changes: { ...changes, clues: [], entries: [], puzzle_closed: false }, loses };
}

/** @type {Panel} */
export const puzzle = {
  view,
  type,
  keys: { rows: "puzzle_rows", columns: "puzzle_columns", piece: "puzzle_piece" },
  choose: ([square]) => choose(square),
  edit: (key, value) => (key === "puzzle_mode" ? undefined : newPuzzle({ [key]: value })),
  buttons: {
    hint: () => updateTransient({ wantsHint: true }),
    check: () => updateTransient({ wantsCheck: true, wantsHint: false }),
    undo: () => update({ entries: settings.entries.slice(0, -1) }),
    restart: () => update({ entries: [] }, { loses: "The puzzle starts again." }),
    previous: () => takeOther(-1),
    next: () => takeOther(1),
    "new-puzzle"() {
      const { changes, loses } = newPuzzle({ puzzle_seed: Math.floor(Math.random() * 1e9) });
      update(changes, { loses });
    },
  },
};
