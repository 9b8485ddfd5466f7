// The board: an ARIA grid that works by pointer and by keyboard. A large one is painted on the
// canvas, and its grid has a single cell, which stands for the square under the cursor.

import { css, darkScheme, inkOn, palette } from "./colours.js";
import { byId, setText, setVisible } from "./dom.js";
import { colourOf, isTooLargeForCells, paint } from "./picture.js";
import { clampTo, fileName, isSame, nameOf } from "./squares.js";

/** @typedef {import("./squares.js").Square} Square */
/** @typedef {import("./picture.js").Picture} Picture */

export const LARGEST_SIDE = 300;

const board = byId("board", HTMLElement);
const grid = byId("grid", HTMLElement);
const canvas = byId("canvas", HTMLCanvasElement);

/** @type {Picture} */
let picture = { rows: 0, columns: 0, cell: () => ({}) };
/** @type {Square} */
let cursor = [0, 0];
/** @type {HTMLElement[][]} */
let cells = [];

function isLarge() {
  return isTooLargeForCells(picture);
}

/**
 * @param {string} role
 * @param {Element[]} children
 */
function withRole(role, children) {
  const element = document.createElement("div");
  element.setAttribute("role", role);
  element.append(...children);
  return element;
}

/**
 * @param {string} id
 * @param {number} length
 * @param {(index: number) => string} name
 */
function labelSide(id, length, name) {
  const labels = Array.from({ length: isLarge() ? 0 : length }, (_, index) =>
    Object.assign(document.createElement("span"), { textContent: name(index) }),
  );
  byId(id, HTMLElement).replaceChildren(...labels);
}

function rebuild() {
  const { rows, columns } = picture;
  cursor = clampTo(cursor, picture);
  cells = Array.from({ length: isLarge() ? 1 : rows }, () =>
    Array.from({ length: isLarge() ? 1 : columns }, () => withRole("gridcell", [document.createElement("span")])),
  );
  grid.replaceChildren(...cells.map((row) => withRole("row", row)));
  grid.classList.toggle("large", isLarge());
  for (const [name, count] of Object.entries({ rows, columns })) {
    byId("frame", HTMLElement).style.setProperty(`--${name}`, String(count));
    grid.setAttribute(`aria-${name.slice(0, 3)}count`, String(count));
  }
  labelSide("ranks", rows, (row) => String(rows - row));
  labelSide("files", columns, fileName);
}

/**
 * @param {HTMLElement} element
 * @param {Square} square
 */
function fillCell(element, square) {
  const cell = picture.cell(square);
  const colour = colourOf(cell, square);
  Object.assign(element.style, { backgroundColor: css(colour), color: inkOn(colour) });
  Object.assign(element.children[0], { textContent: cell.text ?? "", className: cell.look ?? "" });
  element.classList.toggle("blocked", !!cell.blocked);
  element.tabIndex = isSame(square, cursor) ? 0 : -1;
  element.setAttribute("aria-label", [nameOf(square, picture), cell.label].filter(Boolean).join(", "));
  element.setAttribute("aria-colindex", String(square[1] + 1));
  element.parentElement?.setAttribute("aria-rowindex", String(square[0] + 1));
}

function redraw() {
  if (cells.length === 0) return;
  cells.forEach((line, row) => line.forEach((element, column) => fillCell(element, isLarge() ? cursor : [row, column])));
  paint(canvas, picture, isLarge() && cells[0][0].matches(":focus-visible") ? cursor : null);
  setVisible("legend", !!picture.legend);
  for (const [part, text] of Object.entries(picture.legend ?? {})) setText(`legend-${part}`, text);
  byId("legend-ramp", HTMLElement).style.background = `linear-gradient(to right, ${palette.scale.map(css)})`;
}

/** @param {Picture} next */
export function draw(next) {
  const resized = next.rows !== picture.rows || next.columns !== picture.columns;
  picture = next;
  if (resized) rebuild();
  redraw();
}

/** @param {import("./squares.js").Size} size */
export function drawEmpty({ rows, columns }) {
  draw({ rows, columns, cell: () => ({}) });
}

/** @param {Square} square */
function moveCursor(square) {
  cursor = clampTo(square, picture);
  (isLarge() ? cells[0][0] : cells[cursor[0]][cursor[1]]).focus({ preventScroll: isLarge() });
  redraw();
}

/**
 * @param {MouseEvent} event
 * @returns {Square}
 */
function squareUnder(event) {
  const box = board.getBoundingClientRect();
  const row = Math.floor(((event.clientY - box.top) / box.height) * picture.rows);
  return clampTo([row, Math.floor(((event.clientX - box.left) / box.width) * picture.columns)], picture);
}

/**
 * @param {KeyboardEvent} event
 * @returns {Square | undefined}
 */
function squareAfterKey(event) {
  const [row, column] = cursor;
  const step = event.shiftKey ? 10 : 1;
  /** @type {Record<string, Square>} */
  const targets = {
    ArrowUp: [row - step, column],
    ArrowDown: [row + step, column],
    ArrowLeft: [row, column - step],
    ArrowRight: [row, column + step],
    PageUp: [0, column],
    PageDown: [Infinity, column],
    Home: [event.ctrlKey ? 0 : row, 0],
    End: [event.ctrlKey ? Infinity : row, Infinity],
  };
  return targets[event.key];
}

/** @param {boolean} painting whether a drag chooses every square that it crosses */
export function setPainting(painting) {
  board.classList.toggle("painting", painting);
}

/** @param {(squares: Square[], continuesDrag: boolean) => void} choose */
export function onChoose(choose) {
  let dragging = false;
  grid.addEventListener("keydown", (event) => {
    const target = squareAfterKey(event);
    if (!target && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (target) moveCursor(target);
    else choose([cursor], false);
  });
  board.addEventListener("pointerdown", (event) => {
    dragging = event.button === 0 && board.classList.contains("painting");
    if (!dragging) return;
    board.setPointerCapture(event.pointerId);
    cursor = squareUnder(event);
    choose([cursor], false);
  });
  board.addEventListener("pointermove", (event) => {
    const [from, to] = [cursor, squareUnder(event)];
    if (!dragging || event.buttons === 0 || isSame(from, to)) return;
    const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
    /** @type {(axis: number, index: number) => number} */
    const along = (axis, index) => Math.round(from[axis] + ((to[axis] - from[axis]) * (index + 1)) / length);
    cursor = to;
    choose(Array.from({ length }, (_, index) => [along(0, index), along(1, index)]), true);
  });

  // A screen reader's click has no position, but it has a cell.
  board.addEventListener("click", (event) => {
    if (dragging) return void (dragging = false);
    const index = cells.flat().findIndex((cell) => cell.contains(/** @type {Node} */ (event.target)));
    if (!isLarge() && index >= 0) moveCursor([Math.floor(index / picture.columns), index % picture.columns]);
    else if (event.detail > 0) moveCursor(squareUnder(event));
    choose([cursor], false);
  });
}

new ResizeObserver(redraw).observe(board);
darkScheme.addEventListener("change", redraw);
for (const type of ["focusin", "focusout"]) grid.addEventListener(type, () => isLarge() && redraw());
