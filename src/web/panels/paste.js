// What the panels that read a pasted text share.

import { DEFAULTS } from "../defaults.js";
import { listedUpTo } from "../numbers.js";
import { ask } from "../questions.js";
import { settings, transient } from "../settings.js";

/** @import { Answers, Reading } from "../answers.js" */
/** @import { View } from "../view.js" */

const MAX_LINES_QUOTED = 3;
const MAX_QUOTE_LENGTH = 40;

/** @param {string} text */
export function linesOf(text) {
  return text.split(/\r\n|\r|\n/);
}

/** @param {string} line */
export function quoted(line) {
  const characters = [...line.trim().slice(0, 2 * MAX_QUOTE_LENGTH + 2)];
  return `“${characters.slice(0, MAX_QUOTE_LENGTH).join("")}${characters.length > MAX_QUOTE_LENGTH ? "…" : ""}”`;
}

/**
 * @param {number | null} rows
 * @param {number | null} columns
 */
export function sizeFields(rows, columns) {
  return rows === null ? {} : { rows, columns };
}

/**
 * Asks for messages that name squares as the board is labelled. Only the server knows if it is too wide for that.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Record<string, unknown>} question
 */
export function askWithNames(route, question) {
  const reply = ask(route, { notation: "algebraic", ...question });
  return reply.problem?.field === "notation" ? ask(route, question) : reply;
}

/**
 * The view for as long as there is nothing to ask.
 * @param {string} text
 * @param {View} invitation to paste something
 * @param {[rows: number | null, columns: number | null]} [size] where it is optional
 * @returns {View | undefined}
 */
export function viewBeforeAsking(text, invitation, [rows, columns] = [null, null]) {
  if (transient.fileProblem) return { headline: "The file was not opened", error: transient.fileProblem };
  if (!text.trim()) return invitation;
  if ((rows === null) === (columns === null)) return undefined;
  const invalid = rows === null ? "text_rows" : "text_columns";
  return { headline: "No answer", error: "Give both Rows and Columns, or neither.", invalid };
}

/** @param {"text" | "path_text" | "clues_text"} key */
export function remarkOnExample(key) {
  return settings[key] === DEFAULTS[key] && "This is an example: paste yours below.";
}

/**
 * Quotes what was skipped, since it may be someone's answer.
 * @param {string} text
 * @param {Reading["skipped_lines"]} skipped
 */
export function describeSkipped(text, skipped) {
  if (skipped.length === 0) return "";
  const lines = linesOf(text);
  const quotes = skipped.map((line) => `${line} (${quoted(lines[line - 1] ?? "")})`);
  const list = listedUpTo(MAX_LINES_QUOTED, quotes);
  return skipped.length === 1 ? `Line ${list} was skipped.` : `Lines ${list} were skipped.`;
}
