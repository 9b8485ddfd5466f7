// Checks pasted tours: one, or those of a whole class.

import { counted } from "../numbers.js";
import { settings, transient, update } from "../settings.js";
import { isDrawable, LARGEST_SIDE } from "../squares.js";
import { describeProblem, inWords, sentences, withoutAnswer } from "../view.js";
import { findAuthors } from "./authors.js";
import { askForVerdicts, findEntries, ruleFields } from "./entries.js";
import { describeSkipped, linesOf, quoted, viewBeforeAsking } from "./paste.js";
import { describeVerdict, headlineOf, pictureOfVerdict } from "./verdict.js";

/** @import { Verdict } from "../answers.js" */
/** @import { Request } from "../http.js" */
/** @import { Cures, Lines, Panel, Row, View } from "../view.js" */
/** @import { Entry } from "./entries.js" */

/** A program's log may have thousands of lines between its tours. */
const MAX_OTHERS_LISTED = 200;

/** @type {Cures} */
const CURES = {
  read_as: "If this is one run of numbers, give its Rows and Columns, and set Read as.",
  read_as_indexes: "If they are square indexes, set Read as to Square indexes.",
  axes: "If the column comes first, swap Rows and Columns.",
  empty_is_hole: "If the empty cells are not part of the board, tick “Empty cells are holes”.",
  blocked: "If they are not part of the board, write a dash for each, and tick “Empty cells are holes”.",
  not_classic: "A text asks for that rule with “grid =” or “classic”.",
  solve: "If these are a puzzle’s clues, paste them under Puzzle, Solve yours.",
};

/** @param {Verdict} verdict */
function describeReading({ rows, columns, read_as: { form, notes } }) {
  const subject = transient.fileName ? `${transient.fileName} was read` : "Read";
  const reading = `${subject} as ${form === "indexes" ? "square indexes" : `a ${form}`} on ${rows}x${columns}.`;
  return sentences(...notes.map((note) => inWords(note, CURES)), reading);
}

/**
 * @param {Verdict} verdict
 * @param {Request} svg
 * @returns {View}
 */
function viewOfVerdict(verdict, svg) {
  const note = `The tour was judged, but this page draws only ${LARGEST_SIDE} squares a side.`;
  const canBeDrawn = isDrawable(verdict.rows) && isDrawable(verdict.columns);
  const isWholeDrawn = verdict.valid || verdict.violation?.code === "wrong_size";
  return {
    headline: headlineOf(verdict),
    detail: sentences(describeVerdict(verdict, CURES), describeReading(verdict)),
    instruction: isWholeDrawn ? "" : "The tour is drawn up to its first fault.",
    ...(canBeDrawn
      ? { picture: pictureOfVerdict(verdict), svg }
      : { picture: { rows: 1, columns: 1, isOnlyNote: true, note } }),
  };
}

/**
 * The server draws only the first faulty tour of a text, and none if it cannot read one. So each is sent by itself.
 * @param {Verdict} verdict
 * @returns {Request}
 */
function requestForOne({ rows, columns, classic, tour }) {
  return { route: "tour/validate", question: { rows, columns, ...ruleFields(), ...tour, classic } };
}

/**
 * The first faulty one is shown until the user picks another.
 * @param {Entry[]} entries
 */
function placeShownIn(entries) {
  if (entries[settings.shown_tour ?? -1]) return Number(settings.shown_tour);
  return Math.max(
    0,
    entries.findIndex(({ verdict }) => !verdict?.valid),
  );
}

/** @param {Lines} lines */
function rangeOf([first, last]) {
  return first === last ? `Line ${first}` : `Lines ${first}–${last}`;
}

/**
 * @param {Entry[]} entries
 * @param {boolean} hasOthers whether someone may be missing from them
 */
function tally(entries, hasOthers) {
  const valid = entries.filter(({ verdict }) => verdict?.valid).length;
  if (valid < entries.length) return `${valid} of ${entries.length} tours ${valid === 1 ? "is" : "are"} valid`;
  return hasOthers ? counted(valid, "valid tour") : `All ${valid} tours are valid`;
}

/**
 * @param {Entry[]} entries
 * @param {boolean} isWhole
 * @returns {View}
 */
function viewOfClass(entries, isWhole) {
  const text = linesOf(settings.text);
  const { names, others } = findAuthors(
    text,
    entries.map(({ lines }) => lines),
  );
  const titles = entries.map(({ lines }, index) =>
    names[index] ? `${names[index]} (${rangeOf(lines).toLowerCase()})` : rangeOf(lines),
  );

  // While a tour has no name, any other line may be that name.
  const remark = isWhole && names.every(Boolean) ? "No tour" : "Skipped";
  const skipped = others.slice(0, MAX_OTHERS_LISTED).map((lines) => ({
    lines,
    text: `${rangeOf(lines)}: ${remark}, ${quoted(text.slice(lines[0] - 1, lines[1]).join(" "))}`,
  }));

  const place = placeShownIn(entries);
  const { verdict, problem, lines } = entries[place];
  const view = verdict ? viewOfVerdict(verdict, requestForOne(verdict)) : { headline: "Cannot be read" };
  /** @type {(Row & { lines: Lines })[]} */
  const rows = entries.map((entry, index) => ({
    lines: entry.lines,
    text: `${titles[index]}: ${entry.verdict ? headlineOf(entry.verdict) : "Cannot be read"}`,
    look: entry.verdict?.valid ? "valid" : "faulty",
    place: index,
    isShown: index === place,
  }));
  for (const row of skipped) rows.push({ ...row, look: "skipped", isShown: false });
  const missing = remark === "No tour" && others.length > 0;
  return {
    ...view,
    headline: tally(entries, others.length > 0 || !isWhole),
    detail: sentences(
      missing && `${skipped[0].text}${others.length > 1 ? `, and ${others.length - 1} more` : ""}.`,
      `${titles[place]}: ${view.headline}.`,
      problem ? describeProblem(problem, CURES) : view.detail,
      !isWhole && "Later tours that cannot be read may be missing from the list.",
    ),
    instruction: `Tour ${place + 1} of ${entries.length}. All are listed below the text.`,
    hasStepper: true,
    enabled: [place > 0 ? "previous" : "", place < entries.length - 1 ? "next" : ""],
    verdicts: rows.sort((a, b) => a.lines[0] - b.lines[0]),
    lines: problem?.line ? [problem.line, problem.line] : lines,
  };
}

/** @returns {View} */
function view() {
  const { text, text_rows: rows, text_columns: columns } = settings;
  const detail = "Paste a grid of move numbers, or a list of squares. Several will do.";
  const before = viewBeforeAsking(text, { headline: "Check a tour", detail }, [rows, columns]);
  if (before) return before;

  const reply = askForVerdicts(text);
  const { answer, request } = reply;
  if (answer && !answer.tours) {
    const alone = viewOfVerdict(answer, request);
    return { ...alone, detail: sentences(alone.detail, describeSkipped(text, answer.read_as.skipped_lines)), request };
  }
  const { entries, isWhole } = findEntries();
  return { request, ...(entries.length > 1 ? viewOfClass(entries, isWhole) : withoutAnswer(reply, CURES)) };
}

/** @param {number} step */
function showOtherTour(step) {
  update({ shown_tour: placeShownIn(findEntries().entries) + step });
}

/** @type {Panel} */
export const check = {
  view,
  keys: { text: "text", piece: "text_piece", closed: "text_closed" },
  edit: (key, value) => (key === "text" ? { changes: { text: String(value), shown_tour: null } } : undefined),
  buttons: { previous: () => showOtherTour(-1), next: () => showOtherTour(1) },
};
