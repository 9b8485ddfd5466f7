// What the painters of squares, lines and marks share.

import { palette, shade } from "./colours.js";

/** @import { Square } from "../squares.js" */
/** @import { Picture } from "./picture.js" */

/**
 * @typedef {object} Painting
 * @property {CanvasRenderingContext2D} pen whose origin is the board's top left corner
 * @property {Picture} picture
 * @property {number} side of a square
 * @property {Square[]} squares those in view, in reading order
 * @property {number} fontSize of the squares' texts, or 0 if they do not fit
 * @property {string} fontFamily
 */

/** The smallest side of a square, in CSS pixels, on which each thing is drawn. */
export const MIN_SIDE = { chequers: 4, dots: 5, hatching: 10, badges: 20, discs: 30 };

/**
 * @param {Painting} painting
 * @param {Square} square
 * @returns {[x: number, y: number]}
 */
export function centreOf({ side }, [row, column]) {
  return [(column + 0.5) * side, (row + 0.5) * side];
}

/**
 * @param {Painting} painting
 * @param {Square} square
 */
export function colourOf({ picture, side }, square) {
  const ground = picture.groundAt?.(square);
  if (ground && ground !== "attacked") return palette.blocked;
  const share = picture.shareAt?.(square);
  if (share !== undefined) return shade(share);
  const isPlain = picture.legend || side < MIN_SIDE.chequers; // among shades, chequers would pass for values
  return palette.squares[isPlain ? 1 : (square[0] + square[1]) % 2];
}

/**
 * A pale edge keeps a line clear on any colour.
 * @param {Painting} painting
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
export function strokeWithHalo({ pen }, path, colour, width) {
  Object.assign(pen, { strokeStyle: palette.card, lineWidth: width + 2.5 }).stroke(path);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke(path);
}
