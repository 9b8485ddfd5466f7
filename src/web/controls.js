// Keeps the form's controls and the settings in step. A control names its setting in data-setting, unless the open
// panel has one of its own for it.

import { create } from "./dom.js";
import { LEAPS, leapsOf } from "./pieces.js";
import { settings, update } from "./settings.js";
import { clampTo, hasNames, ifOn, isDrawable, isOn, nameOf, parseSquare } from "./squares.js";

/** @import { Key } from "./defaults.js" */
/** @import { Square } from "./squares.js" */
/** @import { Panel, View } from "./view.js" */

/** @typedef {{ value?: unknown, mistake?: string, isUnfinished?: boolean }} Reading */

/** After a pause as long as this, further typing is a new step for Back. */
const PAUSE_MS = 1000;

/** Selects and text areas have the members that are used here too. */
const inputs = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-setting]")]);

/**
 * Inputs whose text is no value, such as half a square's name. The text is left alone for as long as the setting
 * behind it stays as it is here.
 * @type {Map<HTMLInputElement, string>}
 */
const drafts = new Map();

/** @type {{ input: HTMLInputElement, time: number } | null} */
let lastEdit = null;

/**
 * @param {HTMLInputElement} input
 * @param {Panel} panel
 */
function keyOf({ dataset: { setting = "" } }, panel) {
  return panel.keys?.[setting] ?? /** @type {Key} */ (setting);
}

/** @param {HTMLInputElement} input */
function isPiece(input) {
  return input.dataset.setting === "piece";
}

/** @param {HTMLInputElement} input */
function isSquare(input) {
  return input.classList.contains("square");
}

/** @param {HTMLInputElement} input */
function isShowing(input) {
  return !input.closest("[hidden]");
}

/**
 * @param {HTMLInputElement} input
 * @returns {Reading}
 */
function readNumber(input) {
  const [value, min, max] = [input.valueAsNumber, Number(input.min), Number(input.max)];
  if (Number.isInteger(value) && value >= min && value <= max) return { value };
  const range = `a whole number from ${min} to ${max.toLocaleString("en")}`;
  return { mistake: `${labelOf(input)} must be ${range}. ${value > max ? (input.dataset.tooLarge ?? "") : ""}`.trim() };
}

/**
 * @param {HTMLInputElement} input
 * @returns {Reading}
 */
function readSquare(input) {
  const value = parseSquare(input.value, settings);
  if (value && isOn(value, settings)) return { value };
  const [top, bottom, right] = [0, settings.rows - 1, settings.columns - 1];
  const first = nameOf([hasNames(settings) ? bottom : top, 0], settings);
  const last = nameOf([hasNames(settings) ? top : bottom, right], settings);
  const mistake = `${labelOf(input)} must be a square of this board, which runs from ${first} to ${last}.`;
  return { mistake, isUnfinished: /^[a-z]?$|^[[(]?\d*[,\s]*$/i.test(input.value.trim()) };
}

/** @param {HTMLInputElement} input */
function labelOf(input) {
  return input.closest("label")?.firstChild?.textContent?.trim();
}

/**
 * An input with a placeholder may be left empty.
 * @param {HTMLInputElement} input
 * @returns {Reading}
 */
function read(input) {
  if (input.type === "checkbox") return { value: input.checked };
  if (input.type === "range") return { value: input.valueAsNumber };
  if (input.type === "number" || isSquare(input)) {
    if (input.placeholder && !input.value.trim() && !input.validity.badInput) return { value: null };
    return isSquare(input) ? readSquare(input) : readNumber(input);
  }
  if (isPiece(input) && leapsOf(input.value).length === 0)
    return { mistake: `There is no piece called "${input.value}".` };
  return { value: input.value };
}

/**
 * Lists the named pieces, and any other that a link has asked for.
 * @param {HTMLInputElement} select
 * @param {string} chosen
 */
function listPieces(select, chosen) {
  const options = [...LEAPS].map(([name, leaps]) => {
    const leap = leaps.length === 1 ? ` (${leaps[0].join(", ")})` : "";
    return create("option", { value: name, text: `${name[0].toUpperCase()}${name.slice(1)}${leap}` });
  });
  select.replaceChildren(...options, ...(LEAPS.has(chosen) ? [] : [create("option", { value: chosen, text: chosen })]));
  select.value = chosen;
}

/**
 * Text that already means the value is left as it was typed.
 * @param {HTMLInputElement} input
 * @param {unknown} value
 */
function write(input, value) {
  if (input.type === "radio") input.checked = input.value === value;
  else if (input.type === "checkbox") input.checked = value === true;
  else if (isSquare(input)) writeSquare(input, /** @type {Square | null} */ (value));
  else if (read(input).value === value) return;
  else if (isPiece(input)) listPieces(input, String(value));
  else input.value = String(value ?? "");
}

/**
 * @param {HTMLInputElement} input
 * @param {Square | null} square
 */
function writeSquare(input, square) {
  const hasBoard = isDrawable(settings.rows) && isDrawable(settings.columns);
  const shown = square && hasBoard ? (input.placeholder ? ifOn : clampTo)(square, settings) : null;
  const isBeingTyped = document.activeElement === input && String(read(input).value) === String(shown);
  if (!isBeingTyped) input.value = shown ? nameOf(shown, settings) : "";
}

/**
 * @param {HTMLInputElement} input
 * @param {Panel} panel
 * @returns {unknown}
 */
function valueFor(input, panel) {
  return panel.shown?.()[keyOf(input, panel)] ?? settings[keyOf(input, panel)];
}

/**
 * What a draft was typed over. A square's name means something else on another board.
 * @param {HTMLInputElement} input
 * @param {Panel} panel
 */
function settingBehind(input, panel) {
  return JSON.stringify([
    keyOf(input, panel),
    valueFor(input, panel),
    isSquare(input) && [settings.rows, settings.columns],
  ]);
}

/**
 * Writes the settings into the controls.
 * @param {Panel} panel
 * @returns {{ view: View, isInSquare: boolean } | undefined} about the first control that holds no good value
 */
export function showControls(panel) {
  for (const input of inputs) {
    const keepsDraft = drafts.has(input) && isShowing(input) && drafts.get(input) === settingBehind(input, panel);
    if (!keepsDraft) drafts.delete(input);
    if (isShowing(input) && !keepsDraft) write(input, valueFor(input, panel));
  }

  // A square cannot be judged on a board with no size, so other mistakes come first.
  const wrong = inputs.filter((input) => isShowing(input) && read(input).mistake);
  const input = wrong.find((other) => !isSquare(other)) ?? wrong[0];
  if (!input) return undefined;
  const { mistake, isUnfinished } = read(input);
  const view = isUnfinished
    ? { headline: "Type a square", detail: mistake }
    : { headline: "No answer", error: mistake, invalid: input.dataset.setting };
  return { view, isInSquare: isSquare(input) };
}

/** @param {View["invalid"]} name */
export function markInvalid(name) {
  for (const input of inputs)
    input.setAttribute("aria-invalid", String(input.dataset.setting === name && input.type !== "range"));
}

/**
 * @param {HTMLInputElement} input
 * @param {unknown} value
 * @param {Panel} panel
 */
function applyEdit(input, value, panel) {
  const continues = lastEdit?.input === input && performance.now() - lastEdit.time < PAUSE_MS;
  lastEdit = { input, time: performance.now() };
  const key = keyOf(input, panel);
  const { changes, loses } = panel.edit?.(key, value) ?? { changes: { [key]: value } };
  update(changes, { continues, loses });
}

/** Shows the settings again, in place of whatever was half typed. */
export function dropDrafts() {
  drafts.clear();
  lastEdit = null;
}

/**
 * @param {() => Panel} currentPanel
 * @param {() => void} render
 */
export function listenToControls(currentPanel, render) {
  for (const input of inputs) {
    // A slider reports a change at every press of an arrow key, so only a pause ends its step.
    if (input.type !== "range") input.addEventListener("change", () => (lastEdit = null));
    input.addEventListener("input", () => {
      const { value, mistake } = read(input);
      const panel = currentPanel();
      drafts.delete(input);
      if (mistake) drafts.set(input, settingBehind(input, panel));
      if (mistake || value === valueFor(input, panel)) render();
      else applyEdit(input, value, panel);
    });
  }
  addEventListener("popstate", () => {
    dropDrafts();
    render();
  });
}
