// Which part of the board is in view, and how large: zooming, scrolling and the axes' labels.
// The room for the board never changes, whatever the board's shape, so nothing around it moves.

import { byId, create } from "../dom.js";
import { columnName, holds, isOn, rowName } from "../squares.js";

/** @import { Square } from "../squares.js" */
/** @import { Picture } from "./picture.js" */

/**
 * @typedef {object} Sight the part of the board that is in view, in CSS pixels
 * @property {number} side of a square
 * @property {number} left
 * @property {number} top
 * @property {number} width
 * @property {number} height
 */

// Sides of a square, in CSS pixels.
const MAX_ZOOMED_SIDE = 56;
const MIN_SIDE_FOR_A_FINGER = 24;
const COMFORTABLE_SIDE = 36;

/** A board that would be thinner than this opens zoomed in, to twice this. */
const MIN_THICKNESS = 56;

const room = byId("room", HTMLElement);
const viewport = byId("viewport", HTMLElement);
const board = byId("board", HTMLElement);
const [ranks, files] = [byId("ranks", HTMLElement), byId("files", HTMLElement)];

/** @type {Picture} */
let picture = { rows: 0, columns: 0 };
let side = 1;

/** @type {number | undefined} the side that the user has zoomed to */
let chosenSide;

/** @type {Square | undefined} what zooming keeps in view */
let interest;

/** @type {Square[]} the last picture's that had any */
let lastFocus = [];

/** The side at which the whole board just fits. */
function fittingSide() {
  const [width, height] = [room.clientWidth - ranks.offsetWidth, room.clientHeight - files.offsetHeight];
  return Math.max(0.1, Math.min(width / picture.columns, height / picture.rows));
}

/** @param {number} fitting */
function openingSide(fitting) {
  const lines = Math.min(picture.rows, picture.columns);
  if (picture.isPlayedOn && fitting < MIN_SIDE_FOR_A_FINGER) return COMFORTABLE_SIDE;
  const isTooThin = lines * fitting < MIN_THICKNESS && fitting < MIN_SIDE_FOR_A_FINGER;
  return isTooThin ? Math.min(COMFORTABLE_SIDE, (2 * MIN_THICKNESS) / lines) : fitting;
}

function resize() {
  const fitting = fittingSide();
  side = Math.max(fitting, chosenSide ?? openingSide(fitting));
  const [width, height] = [picture.columns * side, picture.rows * side];
  Object.assign(board.style, { width: `${width}px`, height: `${height}px` });
  board.style.setProperty("--side", `${side}px`);

  // Said outright, so that a rounding error cannot bring a scroll bar.
  viewport.style.overflowX = width > room.clientWidth - ranks.offsetWidth + 1 ? "scroll" : "hidden";
  viewport.style.overflowY = height > room.clientHeight - files.offsetHeight + 1 ? "scroll" : "hidden";
}

export function canZoom() {
  return { in: side < MAX_ZOOMED_SIDE, out: side > fittingSide() };
}

/** @returns {Sight} */
export function sight() {
  const { scrollLeft: left, scrollTop: top, clientWidth: width, clientHeight: height } = viewport;
  return { side, left, top, width, height };
}

/**
 * @param {Square} square
 * @param {number} margin how many squares around it must be in view too, as far as the board goes
 */
function isInView([row, column], margin) {
  const { left, top, width, height } = sight();
  /** @type {(index: number, count: number, start: number, length: number) => boolean} */
  const fits = (index, count, start, length) =>
    Math.max(0, index - margin) * side >= start - 1 && Math.min(count, index + 1 + margin) * side <= start + length + 1;
  return fits(row, picture.rows, top, height) && fits(column, picture.columns, left, width);
}

/** @param {Square} square which may have fractions */
function centreOn([row, column]) {
  viewport.scrollTo((column + 0.5) * side - viewport.clientWidth / 2, (row + 0.5) * side - viewport.clientHeight / 2);
}

/**
 * Scrolls to a square, unless it is in view. In a game, the squares that the piece can leap to should be too.
 * @param {Square} square
 */
export function reveal(square) {
  interest = square;
  if (!isInView(square, picture.isPlayedOn ? 2 : 0)) centreOn(square);
}

/** @param {Picture} next */
export function layOut(next) {
  if (next.rows !== picture.rows || next.columns !== picture.columns)
    [chosenSide, interest, lastFocus] = [undefined, undefined, []];
  picture = next;
  const oldSide = side;
  resize();
  const fresh = picture.focus?.find(
    (square) => isOn(square, picture) && (side !== oldSide || !holds(lastFocus, square)),
  );
  if (fresh) reveal(fresh);
  lastFocus = picture.focus ?? lastFocus;
}

/** @param {number} factor */
function scale(factor) {
  chosenSide = Math.min(MAX_ZOOMED_SIDE, side * factor);
  resize();
}

/**
 * Zooms in on the square of interest if it is in view, and else on the middle.
 * @param {number} factor
 */
export function zoomBy(factor) {
  const { left, top, width, height } = sight();
  /** @type {Square} */
  const middle = [(top + height / 2) / side - 0.5, (left + width / 2) / side - 0.5];
  const centre = interest && isInView(interest, 0) ? interest : middle;
  scale(factor);
  centreOn(centre);
}

/**
 * Zooms, and keeps what is under a point of the window there.
 * @param {number} factor
 * @param {number} x
 * @param {number} y
 */
export function zoomAt(factor, x, y) {
  const before = board.getBoundingClientRect();
  const [row, column] = [(y - before.top) / side, (x - before.left) / side];
  scale(factor);
  const after = board.getBoundingClientRect();
  viewport.scrollBy(after.left + column * side - x, after.top + row * side - y);
}

/**
 * Labels every line that is in view, or every 2nd, 5th, 10th and so on, so that they do not collide.
 * @param {HTMLElement} axis
 * @param {"left" | "top"} edge
 * @param {{ start: number, length: number, spacing: number }} pixels
 * @param {(index: number) => string} name
 */
function labelAxis(axis, edge, { start, length, spacing }, name) {
  const step = [1, 2, 5, 10, 20, 50].find((lines) => lines * side >= spacing) ?? 100;
  const labels = [];
  for (let index = Math.round(start / side); (index + 0.5) * side < start + length; index++) {
    const text = name(index);
    const ordinal = /\d/.test(text) ? Number(text) : index; // round numbers read best
    if (ordinal % step !== 0) continue;
    const label = create("span", { textContent: text });
    label.style[edge] = `${(index + 0.5) * side - start}px`;
    labels.push(label);
  }
  axis.replaceChildren(...labels);
}

export function labelAxes() {
  const { left, top, width, height } = sight();
  const widest = columnName(picture.columns - 1, picture).length;
  labelAxis(ranks, "top", { start: top, length: height, spacing: 12 }, (row) => rowName(row, picture));
  labelAxis(files, "left", { start: left, length: width, spacing: 9 * widest + 2 }, (column) =>
    columnName(column, picture),
  );
}
