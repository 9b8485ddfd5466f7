// What a panel is, and what it asks the page to show. A panel never touches the document: it makes a view from the
// settings and the replies, and screen.js shows that view whole, so that nothing of an earlier one is left.

import { describeProblem } from "./messages.js";

/** @import { Picture } from "./board/picture.js" */
/** @import { Request } from "./http.js" */
/** @import { Key, Settings } from "./link.js" */
/** @import { Reply } from "./questions.js" */
/** @import { Square } from "./squares.js" */

/**
 * @typedef {object} View
 * @property {string} headline
 * @property {string} [detail]
 * @property {string} [error]
 * @property {string} [invalid] the setting that the error is about
 * @property {Picture} [picture] without one, the board is blank and keeps its size
 * @property {string} [instruction]
 * @property {Request} [request] shown as a curl command
 * @property {Request} [svg] gives this picture with format=svg
 * @property {string[]} [enabled] the ids of the buttons that can be pressed, among those that sometimes cannot
 * @property {number[] | string} [curve] or why there is none
 * @property {string} [fraction]
 * @property {Square[] | string} [route] to be written out, or why it is not
 * @property {{ text: string, isValid: boolean, isShown: boolean }[]} [verdicts]
 * @property {{ move: number, lastMove: number, isWatching: boolean }} [playback]
 */

/**
 * @typedef {object} Panel
 * @property {() => View} view
 * @property {(squares: Square[], continuesDrag: boolean) => void} [choose] squares were clicked or dragged over
 * @property {Record<string, () => void>} [buttons] by id
 * @property {() => Record<string, unknown>} [shown] values for the controls, where they differ from the settings
 * @property {(key: Key, value: unknown) => { changes: Partial<Settings>, loses?: string } | undefined} [edit]
 *   what a control changes, where that is more than its own setting
 */

/**
 * The words for a reply that holds no answer.
 * @param {Reply<unknown>} reply
 * @returns {View}
 */
export function withoutAnswer({ problem }) {
  if (!problem) return { headline: "Working…" };
  if (problem.code === "cancelled") return { headline: "Cancelled" };
  return { headline: "No answer", error: describeProblem(problem), invalid: problem.field };
}
