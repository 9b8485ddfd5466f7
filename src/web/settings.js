// What the user has chosen. All that the page shows follows from this and from the server's answers.

import { load, onNavigate, save } from "./history.js";
import { hasNames, isDrawable } from "./squares.js";

/** @import { Key, Settings } from "./link.js" */
/** @import { Square } from "./squares.js" */

/**
 * @typedef {object} Moment what holds only until the settings next change, and is in no link
 * @property {boolean} [wantsHint]
 * @property {string} [refusal] why the last click was not a move
 * @property {boolean} [picksTarget] the start of a path has just been clicked
 * @property {boolean} [isWatching]
 * @property {number} [lastMoveShown] of a tour that is being played back
 * @property {string} [fileName] of the file that the pasted text has just come from
 * @property {string} [fileProblem] why that file could not be opened
 * @property {string} [svgProblem] why the picture could not be saved
 * @property {{ notice: string, before: Partial<Settings> }} [loss] work that was just replaced, and can be restored
 */

/** Read it freely, and change it through update(). */
export let settings = load();

/** @type {Moment} */
export let moment = {};

/** @type {Key[]} */
const SQUARES_ON_SHARED_BOARD = ["from", "to", "goal", "end", "blocked"];

/**
 * Named squares count from the bottom, and pairs from the top. When rows are added, squares keep the names that they
 * were chosen by. This does not follow the board's present width, so that resizing and going back changes nothing.
 */
let countsFromBottom = hasNames(settings);

let listener = () => {};

/**
 * A square that a smaller board has no room for is kept, above the top row, until the board grows again.
 * @param {number} rows
 * @returns {Partial<Settings>}
 */
function squaresAfterResize(rows) {
  if (!countsFromBottom || !isDrawable(rows) || !isDrawable(settings.rows) || rows === settings.rows) return {};
  const { from, to, goal, end, blocked } = settings;
  /** @type {(square: Square) => Square} */
  const move = ([row, column]) => [row + rows - settings.rows, column];
  return {
    from: move(from),
    to: move(to),
    goal: goal && move(goal),
    end: end && move(end),
    blocked: blocked.map(move),
  };
}

/**
 * @param {Partial<Settings>} changes
 * @param {object} [options]
 * @param {boolean} [options.continues] part of a drag or of a typed value, which is one step for Back
 * @param {string} [options.loses] says what work this replaces, beside an offer to undo it
 * @param {Moment} [options.moment]
 */
export function update(changes, options = {}) {
  const old = settings;
  settings = { ...old, omitted: false, ...squaresAfterResize(changes.rows ?? old.rows), ...changes };
  if (SQUARES_ON_SHARED_BOARD.some((key) => key in changes)) countsFromBottom = hasNames(settings);
  const lastLoss = options.continues ? moment.loss : undefined;
  moment = { ...options.moment, loss: options.loses ? { notice: options.loses, before: old } : lastLoss };
  if (JSON.stringify(settings) !== JSON.stringify(old)) save(settings, !options.continues);
  listener();
}

/** @param {Moment} changes */
export function updateMoment(changes) {
  moment = { ...moment, ...changes };
  listener();
}

export function undoLoss() {
  if (moment.loss) update(moment.loss.before);
}

/** @param {() => void} action */
export function onChange(action) {
  listener = action;
}

onNavigate((loaded) => {
  [settings, moment, countsFromBottom] = [loaded, {}, hasNames(loaded)];
  listener();
});
