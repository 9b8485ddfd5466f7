// What a panel is, and what it asks the page to show. A panel never touches the document: it makes a view from the
// settings and the replies, and screen.js shows that view whole, so that nothing of an earlier one is left.

/** @import { Advised } from "./answers.js" */
/** @import { Picture } from "./board/picture.js" */
/** @import { Problem, Request } from "./http.js" */
/** @import { Key, Settings } from "./defaults.js" */
/** @import { Reply } from "./questions.js" */
/** @import { Square } from "./squares.js" */

/**
 * @typedef {object} View
 * @property {string} headline
 * @property {string} [detail]
 * @property {string} [error]
 * @property {string} [invalid] the data-setting of the control that the error is about
 * @property {Picture} [picture] without one, the board is blank and keeps its size
 * @property {string} [instruction]
 * @property {Request} [request] shown as a curl command
 * @property {Request} [svg] gives this picture with format=svg
 * @property {string[]} [enabled] the ids of the buttons that can be pressed, among those that sometimes cannot
 * @property {number[] | string} [curve] or why there is none
 * @property {string} [fraction]
 * @property {Square[] | string} [route] to be written out, or why it is not
 * @property {Row[]} [verdicts]
 * @property {Lines} [lines] those of the pasted text that the view is about
 * @property {boolean} [hasStepper] the buttons `previous` and `next` are shown
 * @property {boolean} [isPrintable] printing the page prints only `svg`
 * @property {Partial<Settings>} [keep] what an answer has settled, to be stored
 * @property {{ move: number, lastMove: number, isWatching: boolean }} [playback]
 */

/** @typedef {[first: number, last: number]} Lines counting from 1 */

/**
 * @typedef {object} Row one in the list of verdicts
 * @property {string} text
 * @property {"valid" | "faulty" | "skipped"} look
 * @property {boolean} isShown
 * @property {number} [place] its tour's among the tours. A line that was skipped has none
 */

/** @typedef {Record<string, string>} Cures by the server's code for each, a sentence about the panel's controls */

/**
 * @typedef {object} Panel
 * @property {() => View} view
 * @property {Record<string, Key>} [keys] by data-setting, the panel's own setting for a control that it shares
 * @property {(square: Square, key: string) => boolean} [type] a key was pressed on a square. True if it was used
 * @property {(squares: Square[], continuesDrag: boolean) => void} [choose] squares were clicked or dragged over
 * @property {Record<string, () => void>} [buttons] by id
 * @property {() => Record<string, unknown>} [shown] values for the controls, where they differ from the settings
 * @property {(key: Key, value: unknown) => { changes: Partial<Settings>, loses?: string } | undefined} [edit]
 *   what a control changes, where that is more than its own setting
 */

/**
 * The server's advice speaks of requests. So its cause is shown, with those of its cures that the panel has words for.
 * @param {Advised} advised
 * @param {Cures} [cures]
 */
export function inWords({ message, advice }, cures = {}) {
  return advice ? sentences(advice.cause, ...advice.cures.map((code) => cures[code])) : message;
}

/** @param {(string | false | null | undefined)[]} parts */
export function sentences(...parts) {
  return parts.filter(Boolean).join(" ");
}

/**
 * @param {Problem} problem
 * @param {Cures} [cures]
 */
export function describeProblem({ code, detail, field, advice }, cures) {
  // The server's other limits are explained by its options, which the page's user cannot change.
  const isOfSize = ["text", "clues", "n", "rows", "columns"].includes(field ?? "");
  if (code === "too_large" && !isOfSize) return "It is more work than the server allows.";
  if (code === "deadline_exceeded") return "The server ran out of time.";
  return inWords({ message: String(detail), advice }, cures);
}

/**
 * The words for a reply that holds no answer.
 * @param {Reply<unknown>} reply
 * @param {Cures} [cures]
 * @returns {View}
 */
export function withoutAnswer({ problem }, cures) {
  if (!problem) return { headline: "Working…" };
  if (problem.code === "cancelled") return { headline: "Cancelled" };
  const view = { headline: "No answer", error: describeProblem(problem, cures), invalid: problem.field };
  return problem.line ? { ...view, lines: [problem.line, problem.line] } : view;
}
