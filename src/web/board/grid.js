// The board as an ARIA grid, which works by pointer, by keyboard and with a screen reader. Its cells are transparent,
// and lie over the canvas. A large board has only one, which stands for the square under the cursor.

import { byId, create } from "../dom.js";
import { clampTo, isSame, nameOf } from "../squares.js";
import { reveal } from "./viewport.js";

/** @import { Square } from "../squares.js" */
/** @import { Picture } from "./picture.js" */

const MAX_SIDE_WITH_CELLS = 26;

const board = byId("board", HTMLElement);

/** @type {Picture} */
let picture = { rows: 0, columns: 0 };

/** @type {Square} */
let cursor = [0, 0];

/** @type {HTMLElement[][]} */
let cells = [];

function hasOneCell() {
  return Math.max(picture.rows, picture.columns) > MAX_SIDE_WITH_CELLS;
}

/**
 * @param {string} role
 * @param {Element[]} children
 */
function withRole(role, children) {
  const element = create("div", {});
  element.setAttribute("role", role);
  element.append(...children);
  return element;
}

function rebuild() {
  const { rows, columns } = hasOneCell() ? { rows: 1, columns: 1 } : picture;
  cursor = clampTo(picture.focus?.[0] ?? cursor, picture);
  cells = Array.from({ length: rows }, () => Array.from({ length: columns }, () => withRole("gridcell", [])));
  board.replaceChildren(...cells.map((row) => withRole("row", row)));
  board.setAttribute("aria-rowcount", String(picture.rows));
  board.setAttribute("aria-colcount", String(picture.columns));
}

/** @param {Square} square */
function describe(square) {
  const marks = (picture.marks ?? []).filter((mark) => isSame(mark.square, square)).map((mark) => mark.label);
  return [nameOf(square, picture), ...marks, picture.groundAt?.(square), picture.labelAt?.(square)]
    .filter(Boolean)
    .join(", ");
}

/**
 * @param {HTMLElement} cell
 * @param {Square} square
 */
function fillCell(cell, square) {
  const [row, column] = square;
  Object.assign(cell.style, { top: `calc(${row} * var(--side))`, left: `calc(${column} * var(--side))` });
  cell.tabIndex = isSame(square, cursor) ? 0 : -1;
  cell.setAttribute("aria-label", describe(square));
  cell.setAttribute("aria-colindex", String(column + 1));
  cell.parentElement?.setAttribute("aria-rowindex", String(row + 1));
}

function fillCells() {
  cells.forEach((line, row) => line.forEach((cell, column) => fillCell(cell, hasOneCell() ? cursor : [row, column])));
}

/** @param {Picture} next */
export function showGrid(next) {
  const isResized = next.rows !== picture.rows || next.columns !== picture.columns;
  picture = next;
  if (isResized) rebuild();
  board.classList.toggle("painting", !!picture.takesDrags);
  fillCells();
}

/** @param {Square} square */
function moveCursor(square) {
  cursor = clampTo(square, picture);
  fillCells();
  (hasOneCell() ? cells[0][0] : cells[cursor[0]][cursor[1]]).focus({ preventScroll: true });
}

/** @param {MouseEvent} event */
function squareUnder(event) {
  const box = board.getBoundingClientRect();
  const row = Math.floor(((event.clientY - box.top) / box.height) * picture.rows);
  return clampTo([row, Math.floor(((event.clientX - box.left) / box.width) * picture.columns)], picture);
}

/**
 * A click on a cell is taken by the cell, since a screen reader's click has no position.
 * @param {MouseEvent} event
 * @returns {Square}
 */
function squareClicked(event) {
  const index = cells.flat().findIndex((cell) => cell === event.target);
  if (index < 0) return squareUnder(event);
  return hasOneCell() ? cursor : [Math.floor(index / picture.columns), index % picture.columns];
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
  return event.altKey || event.metaKey ? undefined : targets[event.key]; // Alt and Left is Back
}

/**
 * The squares on the line from one square to another, without the first. A quick drag skips many.
 * @param {Square} from
 * @param {Square} to
 * @returns {Square[]}
 */
function squaresBetween(from, to) {
  const length = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
  /** @type {(axis: number, index: number) => number} */
  const along = (axis, index) => Math.round(from[axis] + ((to[axis] - from[axis]) * (index + 1)) / length);
  return Array.from({ length }, (_, index) => [along(0, index), along(1, index)]);
}

/** @typedef {(squares: Square[], continuesDrag: boolean) => void} Chooser */

/**
 * A drag chooses nothing until it has left its first square or ended, since a second finger may yet make it a pinch.
 * @param {Chooser} choose
 */
function listenForDrags(choose) {
  /** @type {"none" | "pressed" | "dragging"} */
  let stage = "none";
  board.addEventListener("pointerdown", (event) => {
    stage = event.isPrimary && event.button === 0 && picture.takesDrags ? "pressed" : "none";
    if (stage === "none") return;
    board.setPointerCapture(event.pointerId);
    cursor = squareUnder(event);
  });
  board.addEventListener("pointermove", (event) => {
    const [from, to] = [cursor, squareUnder(event)];
    board.title = hasOneCell() ? describe(to) : "";
    if (stage === "none" || event.buttons === 0 || isSame(from, to)) return;
    if (stage === "pressed") choose([from], false);
    stage = "dragging";
    cursor = to;
    choose(squaresBetween(from, to), true);
  });
  board.addEventListener("pointerup", () => {
    if (stage === "pressed") choose([cursor], false);
    stage = "none";
  });
}

/** @param {Chooser} choose */
export function onChoose(choose) {
  let lastClick = { x: NaN, y: NaN };
  listenForDrags(choose);
  board.addEventListener("keydown", (event) => {
    const target = squareAfterKey(event);
    if (!target && event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    if (!target) return choose([cursor], false);
    moveCursor(target);
    reveal(cursor);
  });
  board.addEventListener("click", (event) => {
    const endsDrag = picture.takesDrags && event.detail > 0; // a screen reader's click has no pointer events

    // A double click is one choice. It is told by its place, since the board may have scrolled after the first half.
    const isRepeat = event.detail > 1 && Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < 5;
    lastClick = { x: event.clientX, y: event.clientY };
    if (endsDrag || isRepeat) return;
    moveCursor(squareClicked(event));
    choose([cursor], false);
  });
}

/** @param {(square: Square, key: string) => boolean} type says whether it has used the key */
export function onType(type) {
  board.addEventListener("keydown", (event) => {
    if (!event.ctrlKey && !event.altKey && !event.metaKey && type(cursor, event.key)) event.preventDefault();
  });
}
