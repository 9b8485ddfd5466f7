// Shows a view. Every part of the page is set from it each time.

import { draw } from "./board/board.js";
import { markInvalid } from "./controls.js";
import { showCurve } from "./curve.js";
import { byId, create, setEnabled, setText, setVisible } from "./dom.js";
import { showLines } from "./gutter.js";
import { omittedFrom } from "./link.js";
import { settings, transient, update, updateTransient } from "./settings.js";
import { showSharing } from "./share.js";
import { nameOf } from "./squares.js";
import { sentences } from "./view.js";

/** @import { Size, Square } from "./squares.js" */
/** @import { View } from "./view.js" */

/** More would make the page slow, and nobody would read them. */
const MAX_SQUARES_WRITTEN = 2500;

/** On a larger board a square is easier to type than to hit. */
const MAX_SIDE_WITHOUT_FIELDS = 12;

/** Back still restores the work after this. */
const LOSS_SHOWN_MS = 10_000;

const controls = byId("controls", HTMLElement);
const scrubber = byId("scrubber", HTMLInputElement);
const verdictList = byId("verdicts", HTMLElement);

let shownPanel = "";

/** @type {typeof transient.loss} */
let shownLoss;
let lossTimer = 0;

/**
 * Shows the tab, and the parts whose data-when names the panel or a condition that holds.
 * @param {string} panel
 */
export function showPanel(panel) {
  for (const tab of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("[role=tab]"))) {
    tab.setAttribute("aria-selected", String(tab.value === settings.tab));
    tab.tabIndex = tab.value === settings.tab ? 0 : -1;
  }
  byId("explorer", HTMLElement).setAttribute("aria-labelledby", `tab-${settings.tab}`);

  // If the page grew shorter while it was scrolled to its end, everything would slide under the user's finger.
  controls.style.minHeight = panel === shownPanel ? `${controls.getBoundingClientRect().height}px` : "";
  shownPanel = panel;

  const isLarge = Math.max(settings.rows, settings.columns) > MAX_SIDE_WITHOUT_FIELDS;
  const holding = [panel, isLarge && `large-${panel}`];
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-when]"))) {
    part.hidden = !part.dataset.when?.split(" ").some((condition) => holding.includes(condition));
  }
}

/** @param {View} view */
function showWords({ headline, detail, error, instruction }) {
  const isCut = omittedFrom(settings).length > 0;
  const omission = isCut && "This link is not whole: what was pasted, painted or played was too long for it.";
  const errors = sentences(transient.svgProblem, omission, error);
  const words = byId("words", HTMLElement);
  if (byId("error", HTMLElement).textContent !== errors) words.scrollTop = 0;
  setText("headline", headline);
  setText("detail", detail ?? "");
  setText("error", errors);
  setVisible("error", !!errors);
  setText("instruction", instruction ?? "");

  // The box grows only so far, so a long answer gets smaller type.
  words.classList.remove("long");
  words.classList.toggle("long", words.scrollHeight > words.clientHeight);
}

function showLoss() {
  if (transient.loss === shownLoss) return;
  shownLoss = transient.loss;
  clearTimeout(lossTimer);
  lossTimer = setTimeout(() => setVisible("loss", false), LOSS_SHOWN_MS);
  setVisible("loss", !!shownLoss);
  setText("loss-notice", shownLoss?.notice ?? "");
}

/**
 * @param {Square[]} squares
 * @param {Size} size
 */
function writeRoute(squares, size) {
  const names = squares.slice(0, MAX_SQUARES_WRITTEN).map((square) => nameOf(square, size).replace(" ", "\u00a0"));
  const more = squares.length - names.length;
  return names.join(" → ") + (more > 0 ? ` … and ${more.toLocaleString("en")} more, which curl gives.` : "");
}

/**
 * The buttons are kept where they can be, so that the one that was pressed keeps the focus.
 * @param {NonNullable<View["verdicts"]>} verdicts
 */
function showVerdicts(verdicts) {
  setVisible("verdicts-figure", verdicts.length > 0);
  if (verdictList.children.length !== verdicts.length) {
    verdictList.replaceChildren(...verdicts.map(() => create("button", {})));
  }
  verdicts.forEach(({ text, look, place, isShown }, index) => {
    const button = verdictList.children[index];
    const onclick = () => update({ shown_tour: place });
    Object.assign(button, { textContent: text, className: look, disabled: place === undefined, onclick });
    button.setAttribute("aria-pressed", String(isShown));
  });

  // Not scrollIntoView(), which would move the page too.
  const shown = verdictList.querySelector("[aria-pressed=true]")?.getBoundingClientRect();
  const list = verdictList.getBoundingClientRect();
  if (shown && (shown.top < list.top || shown.bottom > list.bottom))
    verdictList.scrollBy(0, shown.top - list.top - list.height / 3);
}

/** @param {View["playback"]} playback */
function showPlayback(playback) {
  Object.assign(scrubber, { disabled: !playback, max: playback?.lastMove ?? 1, value: playback?.move ?? 0 });
  setText("playback", playback?.isWatching ? "Pause" : "Watch");
}

/**
 * @param {View} view
 * @param {{ isWaiting: boolean, canRetry: boolean }} questions
 */
export function show(view, { isWaiting, canRetry }) {
  showWords(view);
  markInvalid(view.invalid);
  setVisible("progress", isWaiting);
  setVisible("cancel", isWaiting);
  setVisible("retry", canRetry && !isWaiting);
  showLoss();
  for (const { id } of document.querySelectorAll("[data-needs-enabling]")) setEnabled(id, !!view.enabled?.includes(id));
  draw(view.picture);
  showCurve(view.curve ?? "");
  setText("fraction", view.fraction ?? "");
  setText("route", Array.isArray(view.route) ? writeRoute(view.route, view.picture ?? settings) : (view.route ?? "—"));
  showVerdicts(view.verdicts ?? []);
  setVisible("stepper", !!view.hasStepper);
  showLines(view.lines);
  showPlayback(view.playback);
  showSharing(view);
}

scrubber.addEventListener("input", () => updateTransient({ lastMoveShown: scrubber.valueAsNumber, isWatching: false }));

// On a phone, the page may have been scrolled until the answer covers the board. The board, the answer and the actions
// fit on the screen together, so whatever plays on the board brings it back.
function revealBoard() {
  byId("stage", HTMLElement).scrollIntoView({ block: "nearest" });
}
for (const part of document.querySelectorAll("[data-shows-board]"))
  for (const type of ["click", "input"]) part.addEventListener(type, revealBoard);
byId("board", HTMLElement).addEventListener("keydown", revealBoard);
byId("board", HTMLElement).addEventListener("focusin", ({ target }) => {
  if (/** @type {Element} */ (target).matches(":focus-visible")) revealBoard();
});
