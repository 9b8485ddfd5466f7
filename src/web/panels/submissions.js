// What a class has handed in, in one pasted text: the tours that the server judged, and those that it could not.

import { pieceField } from "../pieces.js";
import { settings } from "../settings.js";
import { labelOn } from "./authors.js";
import { askWithNames, sizeFields } from "./paste.js";

/** @import { Verdict } from "../answers.js" */
/** @import { Lines } from "../view.js" */

/** @typedef {{ lines: Lines, verdict?: Verdict }} Submission */

/** The server lists no more than this of the lines that it skipped. */
const MAX_SKIPPED_LINES = 100;

/** The fields that say what counts as a tour. */
export function ruleFields() {
  return {
    ...pieceField(settings.text_piece),
    ...(settings.text_closed && { closed: true }),
    ...(settings.holes && { empty_is_hole: true }),
  };
}

/** @param {string} text */
export function askForVerdicts(text) {
  return askWithNames("tour/validate", {
    ...sizeFields(settings.text_rows, settings.text_columns),
    ...ruleFields(),
    ...(settings.read_as && { read_as: settings.read_as }),
    text,
    include: ["tour"],
  });
}

/**
 * The server refuses a text at the first place that it cannot read, and tells which lines it judged or skipped. The
 * numbers on all other lines are of tours that it could not read.
 * @param {string[]} text
 * @param {Verdict[]} verdicts
 * @returns {Lines[]}
 */
function unreadRuns(text, verdicts) {
  const skipped = verdicts[0].read_as.skipped_lines;
  const knownUntil = skipped.length < MAX_SKIPPED_LINES ? Infinity : skipped[skipped.length - 1];
  const isUnread = text.map((line, index) =>
    index < knownUntil ? /\d/.test(line) && !skipped.includes(index + 1) : /\d\W+\w*\d\W+\w*\d/.test(line),
  );
  for (const { lines: [first, last] = [1, 0] } of verdicts) isUnread.fill(false, first - 1, last);

  /** @type {Lines[]} */
  const runs = [];
  let isSpaced = true; // no two lines of the last run are neighbours
  text.forEach((content, index) => {
    if (!isUnread[index]) return;
    const [run, line] = [runs.at(-1), index + 1];
    const isNext = run?.[1] === line - 1;
    const followsBorder = isSpaced && run?.[1] === line - 2 && !/[\p{L}\d]/u.test(text[index - 1]);
    const goesOn = run && (isNext || followsBorder) && [labelOn(text[run[0] - 1]), ""].includes(labelOn(content));
    isSpaced = !goesOn || !isNext;
    if (goesOn) run[1] = line;
    else runs.push([line, line]);
  });
  return runs;
}

/**
 * @param {string[]} text its lines
 * @param {{ answer?: Verdict, problem?: { tours?: Verdict[] } }} reply
 * @returns {Submission[]} in order; none if the text is one tour, or if none was judged
 */
export function submissionsIn(text, { answer, problem }) {
  const verdicts = answer?.tours ?? problem?.tours ?? [];
  /** @type {Submission[]} */
  const submissions = verdicts.map((verdict) => ({ verdict, lines: verdict.lines ?? [1, 1] }));
  if (problem?.tours) for (const lines of unreadRuns(text, verdicts)) submissions.push({ lines });
  return submissions.sort((a, b) => a.lines[0] - b.lines[0]);
}
