// Has the server judge a pasted text, and lists what it holds: tours with verdicts, and those that cannot be read.

import { pieceField } from "../pieces.js";
import { ask } from "../questions.js";
import { settings } from "../settings.js";
import { linesOf, sizeFields } from "./paste.js";

/** @import { Verdict } from "../answers.js" */
/** @import { Problem } from "../http.js" */
/** @import { Lines } from "../view.js" */

/** @typedef {{ lines: Lines } & ({ verdict: Verdict, problem?: undefined } | { verdict?: undefined, problem: Problem })} Entry */

/** Each takes another question. */
const MAX_UNREADABLE = 30;

/** A line with numbers or squares, and no word longer than a label. */
const CELLS = /^(?!.*\p{L}{5}).*\d/u;

/** The fields that say what counts as a tour. */
export function ruleFields() {
  return {
    ...pieceField(settings.text_piece),
    ...(settings.text_closed && { closed: true }),
    ...(settings.holes && { empty_is_hole: true }),
  };
}

/**
 * The messages are to name squares as the board is labelled. Only the server knows if it is too wide for that.
 * @param {string} text
 */
export function askForVerdicts(text) {
  const fields = {
    ...sizeFields(settings.text_rows, settings.text_columns),
    ...ruleFields(),
    ...(settings.read_as && { read_as: settings.read_as }),
  };
  const reply = ask("tour/validate", { ...fields, notation: "algebraic", text, include: ["tour"] });
  return reply.problem?.field === "notation" ? ask("tour/validate", { ...fields, text, include: ["tour"] }) : reply;
}

/**
 * @param {Entry[]} entries
 * @param {Lines} lines
 */
function overlap(entries, [first, last]) {
  return entries.some(({ lines }) => lines[0] <= last && first <= lines[1]);
}

/**
 * A line, with the lines of numbers or squares around it that are in no other entry.
 * @param {number} line
 * @param {string[]} text
 * @param {Entry[]} entries
 * @returns {Lines}
 */
function runAround(line, text, entries) {
  /** @type {(other: number) => boolean} */
  const hasCells = (other) => CELLS.test(text[other - 1] ?? "") && !overlap(entries, [other, other]);

  // A border or a blank line may stand between the rows.
  /** @type {(edge: number, step: number) => number} */
  function extend(edge, step) {
    const isSpacer = (/** @type {number} */ other) => !/[\p{L}\d]/u.test(text[other - 1] ?? "");
    const stride = isSpacer(line - 1) && isSpacer(line + 1) ? 2 * step : step;
    while (hasCells(edge + stride) && (stride === step || isSpacer(edge + step))) edge += stride;
    return edge;
  }
  return [extend(line, -1), extend(line, 1)];
}

/**
 * A verdict that comes alone does not give its lines. They are those that were not skipped.
 * @param {Verdict} verdict
 * @param {string[]} text
 * @returns {Lines}
 */
function linesOfVerdict({ lines, read_as: { skipped_lines: skipped } }, text) {
  if (lines) return lines;
  const used = text.flatMap((line, index) => (/\d/.test(line) && !skipped.includes(index + 1) ? index + 1 : []));
  return [used[0] ?? 1, used.at(-1) ?? 1];
}

/**
 * The server tells of only the first place that it cannot read. So the text is blanked out as far as that, but for rules
 * such as "closed = true", and sent again.
 * @returns {{ entries: Entry[], isWhole: boolean }} in order; and whether it is known that there are no others
 */
export function findEntries() {
  const text = linesOf(settings.text);
  /** @type {Entry[]} */
  const entries = [];
  let [isWhole, lastLine] = [false, 0];
  for (let round = 0; round < MAX_UNREADABLE; round++) {
    const { answer, problem } = askForVerdicts(round === 0 ? settings.text : text.join("\n"));
    const verdicts = answer ? (answer.tours ?? [answer]) : (problem?.tours ?? []);
    const found = verdicts.map((verdict) => ({ verdict, lines: linesOfVerdict(verdict, text) }));
    entries.push(...found.filter(({ lines }) => !overlap(entries, lines)));

    // A text that has no tour left is refused at its first line.
    isWhole = !!answer || (round > 0 && problem?.line === 1);
    if (!problem?.line || problem.line <= lastLine) break;
    lastLine = problem.line;
    const lines = runAround(problem.line, text, entries);
    entries.push({ problem, lines });
    for (let line = 1; line <= lines[1]; line++)
      if (!text[line - 1].includes("=") || overlap(entries, [line, line])) text[line - 1] = "";
  }
  return { entries: entries.sort((a, b) => a.lines[0] - b.lines[0]), isWhole };
}
