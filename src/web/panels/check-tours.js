// Checks pasted tours: one, or those of a whole class.

import { counted } from "../numbers.js";
import { settings, transient, update } from "../settings.js";
import { isDrawable, LARGEST_SIDE } from "../squares.js";
import { describeProblem, inWords, sentences, withoutAnswer } from "../view.js";
import { findAuthors } from "./authors.js";
import { describeSkipped, linesOf, quoted, remarkOnExample, viewBeforeAsking } from "./paste.js";
import { askForVerdicts, ruleFields, submissionsIn } from "./submissions.js";
import { describeVerdict, headlineOf, pictureOfVerdict } from "./verdict.js";

/** @import { Verdict } from "../answers.js" */
/** @import { Problem, Request } from "../http.js" */
/** @import { Cures, Lines, Panel, Row, View } from "../view.js" */
/** @import { Submission } from "./submissions.js" */

/** A program's log may have thousands of lines between its tours. */
const MAX_OTHERS_LISTED = 200;

const UNREAD = "Cannot be read";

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
function sizeOf({ rows, columns }) {
  return `${rows}x${columns}`;
}

/** @param {Verdict} verdict */
function describeReading(verdict) {
  const { form, notes } = verdict.read_as;
  const subject = transient.fileName ? `${transient.fileName} was read` : "Read";
  const reading = `${subject} as ${form === "indexes" ? "square indexes" : `a ${form}`} on ${sizeOf(verdict)}.`;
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
 * @param {Submission[]} submissions
 */
function placeShownIn(submissions) {
  const firstFaulty = submissions.findIndex(({ verdict }) => !verdict?.valid);
  return submissions[settings.shown_tour ?? -1] ? Number(settings.shown_tour) : Math.max(0, firstFaulty);
}

/** @param {Lines} lines */
function rangeOf([first, last]) {
  return first === last ? `Line ${first}` : `Lines ${first}–${last}`;
}

/**
 * @param {Submission[]} submissions
 * @param {boolean} mayLackSomeone
 */
function tally(submissions, mayLackSomeone) {
  const valid = submissions.filter(({ verdict }) => verdict?.valid).length;
  if (valid < submissions.length) return `${valid} of ${submissions.length} tours ${valid === 1 ? "is" : "are"} valid`;
  return mayLackSomeone ? counted(valid, "valid tour") : `All ${valid} tours are valid`;
}

/**
 * The server has told of only one place that it cannot read, so any other is sent again by itself, on its own lines.
 * @param {string[]} text
 * @param {Lines} lines
 * @param {Problem | undefined} first
 * @returns {View}
 */
function viewOfUnread(text, [top, bottom], first) {
  /** @type {(problem: Problem | undefined) => boolean} */
  const isHere = (problem) => !!problem?.line && top <= problem.line && problem.line <= bottom;
  const own = isHere(first)
    ? first
    : askForVerdicts("\n".repeat(top - 1) + text.slice(top - 1, bottom).join("\n")).problem;
  if (!own?.line || !isHere(own)) return { headline: UNREAD, detail: "Paste it by itself to have it judged." };
  return { headline: UNREAD, detail: describeProblem(own, CURES), lines: [own.line, own.line] };
}

/**
 * @param {string[]} text
 * @param {Submission[]} submissions
 * @param {Problem | undefined} problem
 * @returns {View}
 */
function viewOfClass(text, submissions, problem) {
  const { names, others } = findAuthors(
    text,
    submissions.map(({ lines }) => lines),
  );
  const sizes = new Set(submissions.flatMap(({ verdict }) => (verdict ? sizeOf(verdict) : [])));
  /** @type {(place: number) => string} */
  function titleAt(place) {
    const range = rangeOf(submissions[place].lines);
    return names[place] ? `${names[place]} (${range.toLowerCase()})` : range;
  }
  /** @type {(lines: Lines) => string} */
  const quote = ([first, last]) => quoted(text.slice(first - 1, last).join(" / "));

  const shown = placeShownIn(submissions);
  /** @type {(Row & { lines: Lines })[]} */
  const rows = submissions.map(({ lines, verdict }, place) => ({
    lines,
    text: `${titleAt(place)}: ${verdict ? headlineOf(verdict) : UNREAD}${verdict && sizes.size > 1 ? `, on ${sizeOf(verdict)}` : ""}`,
    look: verdict?.valid ? "valid" : "faulty",
    place,
    isShown: place === shown,
  }));
  for (const { lines } of others.slice(0, MAX_OTHERS_LISTED))
    rows.push({ lines, text: `${rangeOf(lines)}, skipped: ${quote(lines)}`, look: "skipped", isShown: false });

  // While a tour has no name, a name that is left over may be that tour's.
  const absent = names.every(Boolean) ? others.filter(({ isName }) => isName) : [];
  const { verdict, lines } = submissions[shown];
  const view = verdict ? viewOfVerdict(verdict, requestForOne(verdict)) : viewOfUnread(text, lines, problem);
  return {
    lines,
    ...view,
    headline: tally(submissions, others.length > 0),
    detail: sentences(
      absent.length > 0 &&
        `No tour was found for ${quote(absent[0].lines)}${absent.length > 1 ? ` and ${absent.length - 1} more` : ""}.`,
      sizes.size > 1 && "The boards differ in size.",
      `${titleAt(shown)}: ${view.headline}.`,
      view.detail,
    ),
    instruction: `Tour ${shown + 1} of ${submissions.length}, listed below`,
    hasStepper: true,
    enabled: [shown > 0 ? "previous" : "", shown < submissions.length - 1 ? "next" : ""],
    verdicts: rows.sort((a, b) => a.lines[0] - b.lines[0]),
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
    const remark = remarkOnExample("text") || describeSkipped(text, answer.read_as.skipped_lines);
    return { ...alone, detail: sentences(alone.detail, remark), request };
  }
  const lines = linesOf(text);
  const submissions = submissionsIn(lines, reply);
  const isClass = submissions.length > 1 && (!!answer || submissions.some(({ verdict }) => !verdict));
  return { request, ...(isClass ? viewOfClass(lines, submissions, reply.problem) : withoutAnswer(reply, CURES)) };
}

/** @param {number} step */
function showOtherTour(step) {
  update({ shown_tour: placeShownIn(submissionsIn(linesOf(settings.text), askForVerdicts(settings.text))) + step });
}

/** @type {Panel} */
export const checkTours = {
  view,
  keys: { piece: "text_piece", closed: "text_closed" },
  edit: (key, value) => (key === "text" ? { changes: { text: String(value), shown_tour: null } } : undefined),
  buttons: { previous: () => showOtherTour(-1), next: () => showOtherTour(1) },
};
