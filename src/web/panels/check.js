// Checks pasted tours.

import { reword } from "../messages.js";
import { pieceField } from "../pieces.js";
import { ask } from "../questions.js";
import { moment, settings } from "../settings.js";
import { isDrawable, LARGEST_SIDE } from "../squares.js";
import { withoutAnswer } from "../view.js";
import { describeVerdict, headlineOf, pictureOfVerdict } from "./verdict.js";

/** @import { Verdict } from "../answers.js" */
/** @import { Request } from "../http.js" */
/** @import { Panel, View } from "../view.js" */

const MAX_SKIPPED_LINES_NAMED = 6;

/** The fields that say what counts as a tour. */
function ruleFields() {
  return {
    ...pieceField(settings.piece),
    ...(settings.closed && { closed: true }),
    ...(settings.holes && { empty_is_hole: true }),
  };
}

/** @param {Verdict} verdict */
function linesOf({ lines: [first, last] = [1, 1] }) {
  return first === last ? `Line ${first}` : `Lines ${first}–${last}`;
}

/** @param {Verdict} verdict */
function describeReading({ rows, columns, read_as: { form, skipped_lines: lines, notes } }) {
  const named =
    lines.slice(0, MAX_SKIPPED_LINES_NAMED).join(", ") + (lines.length > MAX_SKIPPED_LINES_NAMED ? " and more" : "");
  const skipped = lines.length > 0 ? `, skipping ${lines.length > 1 ? "lines" : "line"} ${named}` : "";
  const subject = moment.fileName ? `${moment.fileName} was read` : "Read";
  const reading = `${subject} as ${form === "indexes" ? "square indexes" : `a ${form}`} on ${rows}×${columns}${skipped}.`;
  return [...notes.map((note) => reword(note.message)), reading].join(" ");
}

/**
 * The server draws the first faulty tour of a text, so any one of several is sent again by itself.
 * @param {Verdict} verdict
 * @returns {Request}
 */
function requestForOne({ rows, columns, tour }) {
  return { route: "tour/validate", question: { rows, columns, ...ruleFields(), ...tour, classic: false } };
}

/**
 * Of several tours, the first faulty one is drawn until the user picks another.
 * @param {Verdict} answer
 * @param {Request} request
 * @returns {View}
 */
function viewOfVerdicts(answer, request) {
  const tours = answer.tours ?? [answer];
  const firstFaulty = tours.find((tour) => !tour.valid) ?? tours[0];
  const shown = tours[settings.shown_tour ?? -1] ?? firstFaulty;
  const canBeDrawn = isDrawable(shown.rows) && isDrawable(shown.columns);
  const view = {
    headline: headlineOf(shown),
    detail: `${describeVerdict(shown, settings.piece)} ${describeReading(shown)}`,
    picture: canBeDrawn
      ? pictureOfVerdict(shown, settings.piece)
      : {
          rows: 1,
          columns: 1,
          isOnlyNote: true,
          note: `The tour was judged, but this page draws only ${LARGEST_SIDE} squares a side.`,
        },
    svg: canBeDrawn ? (shown === firstFaulty ? request : requestForOne(shown)) : undefined,
  };
  if (tours.length === 1) return view;
  const valid = tours.filter((tour) => tour.valid).length;
  return {
    ...view,
    headline:
      valid === tours.length
        ? `All ${valid} tours are valid`
        : `${valid} of ${tours.length} tours ${valid === 1 ? "is" : "are"} valid`,
    detail: `${linesOf(shown)}: ${view.headline}. ${view.detail}`,
    verdicts: tours.map((tour) => ({
      text: `${linesOf(tour)}: ${headlineOf(tour)}`,
      isValid: tour.valid,
      isShown: tour === shown,
    })),
  };
}

/** @returns {View} */
function view() {
  const { text, text_rows: rows, text_columns: columns } = settings;
  if (moment.fileProblem) return { headline: "The file was not opened", error: moment.fileProblem };
  if (!text.trim())
    return { headline: "Check a tour", detail: "Paste a grid of move numbers, or a list of squares. Several will do." };
  if ((rows === null) !== (columns === null)) {
    return {
      headline: "No answer",
      error: "Give both Rows and Columns, or neither.",
      invalid: rows === null ? "text_rows" : "text_columns",
    };
  }
  const reply = ask("tour/validate", {
    ...(rows !== null && { rows, columns }),
    ...ruleFields(),
    ...(settings.read_as && { read_as: settings.read_as }),
    text,
    include: ["tour"],
  });
  const { answer, request } = reply;
  const instruction = "The tour is drawn up to its first fault.";
  return { instruction, request, ...(answer ? viewOfVerdicts(answer, request) : withoutAnswer(reply)) };
}

/** @type {Panel} */
export const check = {
  view,
  edit: (key, value) => (key === "text" ? { changes: { text: String(value), shown_tour: null } } : undefined),
};
