// Wires the controls to the state, and the state to the panel that is showing.

import { cancel } from "./api.js";
import { LARGEST_SIDE, onChoose, setPainting } from "./board.js";
import { byId, complain, onClick, say, setText } from "./dom.js";
import { path } from "./path.js";
import { probability } from "./probability.js";
import { onChange, state, update } from "./state.js";
import { build } from "./tour-build.js";
import { check } from "./tour-check.js";
import { play } from "./tour-play.js";

/**
 * @typedef {object} Panel
 * @property {() => void} refresh asks what the state now says, and shows the answer
 * @property {(squares: import("./squares.js").Square[], continuesDrag: boolean) => void} choose
 * @property {() => string} instruction
 * @property {() => boolean} [paints]
 * @property {() => void} [halt] stops any animation
 * @property {boolean} [findsOwnSize]
 */

/** @type {Record<string, Panel>} */
const PANELS = { probability, path, build, check, play };

const tabs = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
const inputs = /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll("[data-state]")]);

function panelName() {
  return state.tab === "tour" ? state.mode : state.tab;
}

function showControls() {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", String(tab.value === state.tab));
    tab.tabIndex = tab.value === state.tab ? 0 : -1;
  }
  byId("explorer", HTMLElement).setAttribute("aria-labelledby", `tab-${state.tab}`);
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-when]"))) {
    part.hidden = !part.dataset.when?.split(" ").includes(panelName());
  }
  for (const input of inputs) {
    const value = state[/** @type {keyof typeof state} */ (input.dataset.state)];
    if (input.type === "radio") input.checked = input.value === value;
    else if (input.type === "checkbox") input.checked = value === true;
    else if (readInput(input) !== value) input.value = String(value);
  }
}

function hasDrawableSize() {
  return [state.rows, state.columns].every((side) => Number.isInteger(side) && side >= 1 && side <= LARGEST_SIDE);
}

function render() {
  const panel = PANELS[panelName()];
  for (const other of Object.values(PANELS)) other.halt?.();
  showControls();
  setPainting(panel.paints?.() ?? false);
  setText("instruction", panel.instruction());
  if (panel.findsOwnSize || hasDrawableSize()) return panel.refresh();
  cancel();
  say("No board", "");
  complain(`This page draws boards of 1 to ${LARGEST_SIDE} squares a side. The service itself goes much further.`);
}

/** @param {HTMLInputElement} input */
function readInput(input) {
  if (input.type === "checkbox") return input.checked;
  return input.type === "number" || input.type === "range" ? input.valueAsNumber : input.value;
}

for (const input of inputs) {
  input.addEventListener("input", () => {
    const key = String(input.dataset.state);
    const value = readInput(input);
    if (Number.isNaN(value)) return; // a number that is still being typed
    // Chromium reports one insertion of several lines as many events, which all see the final text.
    if (value === state[/** @type {keyof typeof state} */ (key)]) return;
    const changesBoard = ["rows", "columns", "piece"].includes(key);
    update({
      [key]: value,
      ...(changesBoard && { moves: [] }),
      ...((key === "rows" || key === "columns") && { fen: "" }),
      ...(key === "fen" && value && { rows: 8, columns: 8 }),
    });
  });
}

tabs.forEach((tab, index) => {
  tab.addEventListener("click", () => update({ tab: tab.value }));
  tab.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = tabs[(index + step) % tabs.length];
    next.click();
    next.focus();
  });
});

onClick("copy", async () => {
  const command = byId("curl", HTMLElement);
  try {
    await navigator.clipboard.writeText(command.textContent ?? "");
    setText("copy", "Copied");
    setTimeout(() => setText("copy", "Copy"), 1500);
  } catch {
    getSelection()?.selectAllChildren(command); // a page on plain HTTP has no clipboard
  }
});

onChoose((squares, continuesDrag) => PANELS[panelName()].choose(squares, continuesDrag));
onChange(render);
render();
