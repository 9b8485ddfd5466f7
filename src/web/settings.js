// What the user has chosen. All that the page shows follows from this and from the server's answers.

import { SQUARES } from "./defaults.js";
import { load, onNavigate, save } from "./history.js";
import { hasNames, isDrawable } from "./squares.js";

/** @import { Key, Settings } from "./defaults.js" */
/** @import { Square } from "./squares.js" */

/**
 * @typedef {object} Transient what holds only until the settings next change, and is in no link
 * @property {boolean} [wantsHint]
 * @property {boolean} [wantsCheck] of a puzzle
 * @property {number} [numberInHand] the one that the next click puts in a puzzle
 * @property {string} [refusal] why the last click was not a move
 * @property {boolean} [picksTarget] the start of a path has just been clicked
 * @property {boolean} [isWatching]
 * @property {number} [lastMoveShown] of a tour that is being played back
 * @property {string} [lastTour] the one that "Another tour" replaced
 * @property {string} [fileName] of the file that the pasted text has just come from
 * @property {string} [fileProblem] why that file could not be opened
 * @property {string} [svgProblem] why the picture could not be saved
 * @property {{ notice: string, before: Partial<Settings> }} [loss] work that was just replaced, and can be restored
 */

/** Read it freely, and change it through update(). */
export let settings = load();

/** @type {Transient} */
export let transient = {};

/** @type {Key[]} */
const SQUARES_ON_SHARED_BOARD = [...SQUARES, "blocked"];

let listener = () => {};

/**
 * Named squares count from the bottom, so they move when rows are added, and keep their names. Pairs count from the
 * top, and stay. A square that a smaller board has no room for is kept, above the top row, until the board grows again.
 * @param {number} rows
 * @returns {Partial<Settings>}
 */
function squaresAfterResize(rows) {
  const countsFromBottom = hasNames(settings) || !settings.chose_pairs;
  if (!countsFromBottom || !isDrawable(rows) || !isDrawable(settings.rows) || rows === settings.rows) return {};
  /** @type {(square: Square) => Square} */
  const move = ([row, column]) => [row + rows - settings.rows, column];
  const moved = SQUARES.map((key) => [key, settings[key] && move(settings[key])]);
  return { ...Object.fromEntries(moved), blocked: settings.blocked.map(move) };
}

/**
 * @param {Partial<Settings>} changes
 * @param {object} [options]
 * @param {boolean} [options.continues] part of a drag or of a typed value, which is one step for Back
 * @param {string} [options.loses] says what work this replaces, beside an offer to undo it
 * @param {Transient} [options.transient]
 */
export function update(changes, options = {}) {
  const old = settings;
  const keys = /** @type {Key[]} */ (Object.keys(changes));
  const omitted = old.omitted
    .split(" ")
    .filter((key) => !(key in changes))
    .join(" ");
  settings = { ...old, omitted, ...squaresAfterResize(changes.rows ?? old.rows), ...changes };
  if (keys.some((key) => SQUARES_ON_SHARED_BOARD.includes(key)))
    settings.chose_pairs = changes.chose_pairs ?? !hasNames(settings);

  // If the same loss comes twice running, the work that is worth restoring came before the first.
  const lastLoss = options.continues || options.loses === transient.loss?.notice ? transient.loss : undefined;
  const loss = options.loses && options.loses !== lastLoss?.notice ? { notice: options.loses, before: old } : lastLoss;
  transient = { ...options.transient, loss };
  if (keys.some((key) => String(settings[key]) !== String(old[key]))) save(settings, !options.continues);
  listener();
}

/** @param {Transient} changes */
export function updateTransient(changes) {
  transient = { ...transient, ...changes };
  listener();
}

export function undoLoss() {
  if (transient.loss) update(transient.loss.before);
}

/** @param {() => void} action */
export function onChange(action) {
  listener = action;
}

onNavigate((loaded) => {
  settings = loaded;
  transient = {};
  listener();
});
