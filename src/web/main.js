// Wires the page together. Whenever a setting changes or a reply comes, render() asks the open panel for its view,
// and shows it. Start with view.js, which says what those are.

import { onChoose, onType } from "./board/grid.js";
import { dropDrafts, listenToControls, showControls } from "./controls.js";
import { panelIn } from "./defaults.js";
import { byId, onClick } from "./dom.js";
import { listenForFiles } from "./files.js";
import { build } from "./panels/build.js";
import { checkPath } from "./panels/check-path.js";
import { checkTours } from "./panels/check-tours.js";
import { path } from "./panels/path.js";
import { play } from "./panels/play.js";
import { practise } from "./panels/practise.js";
import { probability } from "./panels/probability.js";
import { puzzle } from "./panels/puzzle.js";
import { solve } from "./panels/solve.js";
import { walk } from "./panels/walk.js";
import { cancel, onReply, retry, withQuestions } from "./questions.js";
import { show, showPanel } from "./screen.js";
import { onChange, settings, transient, undoLoss, update } from "./settings.js";

/** @import { PanelName } from "./defaults.js" */
/** @import { Panel } from "./view.js" */

/**
 * Most answers come in a few milliseconds, and blanking the page for each would make it flicker. So the last view
 * may stay this long, marked as busy.
 */
const GRACE_MS = 100;

/** @type {Record<PanelName, Panel>} */
const PANELS = {
  probability,
  walk,
  path,
  "check-path": checkPath,
  practise,
  build,
  "check-tours": checkTours,
  play,
  puzzle,
  solve,
};

/** @type {number | undefined} */
let graceTimer;
let graceIsOver = true;

/** False while the controls describe no board. */
let boardCanBeUsed = false;

function currentPanel() {
  return PANELS[panelIn(settings)];
}

function endGrace() {
  graceIsOver = true;
  render();
}

function render() {
  showPanel(panelIn(settings));
  const mistake = showControls(currentPanel());
  boardCanBeUsed = !mistake || mistake.isInSquare;
  const { view, isWaiting, canRetry } = withQuestions(() => mistake?.view ?? currentPanel().view());

  // Storing is a change, which renders again.
  if (view.keep) return update(view.keep, { continues: true, transient });

  const keepsLastView = isWaiting && !graceIsOver;
  byId("explorer", HTMLElement).setAttribute("aria-busy", String(keepsLastView));
  if (keepsLastView) {
    graceTimer ??= setTimeout(endGrace, GRACE_MS);
    return;
  }
  clearTimeout(graceTimer);
  graceTimer = undefined;
  graceIsOver = isWaiting; // a wait that is already shown needs no grace
  show(view, { isWaiting, canRetry });
}

function listenToTabs() {
  const tabs = /** @type {HTMLButtonElement[]} */ ([...document.querySelectorAll("[role=tab]")]);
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
}

// Two panels may share a button, such as Undo.
for (const id of new Set(Object.values(PANELS).flatMap((panel) => Object.keys(panel.buttons ?? {})))) {
  onClick(id, () => boardCanBeUsed && currentPanel().buttons?.[id]?.());
}
onClick("cancel", cancel);
onClick("retry", retry);
onClick("undo-loss", undoLoss);
addEventListener("online", retry);
onChoose((squares, continuesDrag) => {
  if (!boardCanBeUsed) return;
  dropDrafts();
  currentPanel().choose?.(squares, continuesDrag);
});
onType((square, key) => boardCanBeUsed && !!currentPanel().type?.(square, key));
listenToTabs();
listenToControls(currentPanel, render);
listenForFiles(currentPanel);
onChange(render);
onReply(render);
render();
