// Paints what stands on the squares: their texts, and the marks.

import { placesIn } from "../squares.js";
import { css, inkOn, palette } from "./colours.js";
import { centreOf, colourOf, MIN_SIDE, strokeWithHalo } from "./painting.js";

/** @import { Square } from "../squares.js" */
/** @import { Painting } from "./painting.js" */
/** @import { Mark } from "./picture.js" */

/**
 * @typedef {object} Badge a disc, or for a longer text a pill, with the text in it
 * @property {string} text
 * @property {string} font without its family
 * @property {number} radius
 * @property {string} fill
 * @property {string} edge
 * @property {string} ink
 * @property {boolean} [isSquare]
 */

const MIN_FONT_SIZE = 9;
const MAX_FONT_SIZE = 18;

/** @param {number} side */
function usualFontSize(side) {
  return Math.min(MAX_FONT_SIZE, Math.max(11, 0.3 * side));
}

/**
 * The size at which the widest text leaves a gap to its neighbours, or 0 if that is too small to read.
 * @param {Omit<Painting, "fontSize">} painting
 */
export function fontSizeFor({ pen, picture, side, fontFamily }) {
  pen.font = `100px ${fontFamily}`;
  const widthAtSize1 = pen.measureText(picture.widestText ?? "0").width / 100;
  const size = Math.min(usualFontSize(side), (side - Math.max(5, 0.12 * side)) / widthAtSize1);
  return size >= MIN_FONT_SIZE && side >= MIN_SIDE.badges ? size : 0;
}

/**
 * @param {Painting} painting
 * @param {Square} square
 * @param {Badge} badge
 */
function paintBadge(painting, square, { text, font, radius, fill, edge, ink, isSquare }) {
  const { pen } = painting;
  const [x, y] = centreOf(painting, square);
  pen.font = `${font} ${painting.fontFamily}`;
  const halfWidth = Math.max(radius, pen.measureText(text).width / 2 + 2);
  pen.beginPath();
  pen.roundRect(x - halfWidth, y - radius, 2 * halfWidth, 2 * radius, isSquare ? radius / 4 : radius);
  Object.assign(pen, { strokeStyle: edge, lineWidth: 2.5 }).stroke();
  Object.assign(pen, { fillStyle: fill }).fill();
  Object.assign(pen, { fillStyle: ink }).fillText(text, x, y + 0.5);
}

/**
 * Where a thread runs through every square, each number gets a disc or an outline to stand on.
 * @param {Painting} painting
 */
export function paintTexts(painting) {
  const { pen, picture, side, fontSize } = painting;
  const markAt = placesIn(
    (picture.marks ?? []).map((mark) => mark.square),
    picture,
  );
  const hasThread = picture.lines?.some((line) => line.look === "thread");
  for (const square of painting.squares) {
    const text = markAt(square) < 0 && picture.textAt?.(square);
    if (!text) continue;
    if (hasThread && side >= MIN_SIDE.discs) {
      const look = { fill: palette.card, edge: palette.route, ink: palette.ink };
      paintBadge(painting, square, { text, font: `${fontSize}px`, radius: 0.85 * fontSize, ...look });
      continue;
    }
    const ground = colourOf(painting, square);
    Object.assign(pen, {
      font: `${fontSize}px ${painting.fontFamily}`,
      fillStyle: inkOn(ground),
      strokeStyle: css(ground),
      lineWidth: 3,
    });
    pen.strokeText(text, ...centreOf(painting, square));
    pen.fillText(text, ...centreOf(painting, square));
  }
}

/**
 * On a small square a mark is a ring, which may be larger than the square, or a dot if it is one of many.
 * @param {Painting} painting
 * @param {Mark} mark
 */
export function paintSmallMark(painting, { square, look }) {
  const { side } = painting;
  const isDot = look === "stop" || look === "option";
  if (isDot && side < MIN_SIDE.dots) return;
  const ring = new Path2D();
  ring.arc(...centreOf(painting, square), isDot ? 0.1 * side : Math.max(0.42 * side, 6), 0, 2 * Math.PI);
  const hasOwnColour = look === "start" || look === "target" || look === "fault";
  strokeWithHalo(painting, ring, palette[hasOwnColour ? look : "route"], isDot ? 0.25 * side : 2.5);
}

/**
 * @param {Painting} painting
 * @param {Mark} mark
 */
export function paintMark(painting, { square, look, text = "" }) {
  const { side } = painting;
  const size = painting.fontSize || usualFontSize(side);
  const radius = Math.min(0.46 * side, 1.1 * size);
  const strong = { font: `600 ${size}px`, radius, fill: palette.route, edge: palette.card, ink: palette.onMark };
  const piece = { font: `${0.58 * side}px`, radius: 0.38 * side, fill: "#f4f1e6", edge: "#8a8573", ink: "#000" };
  const looks = {
    start: { ...strong, fill: palette.start },
    target: { ...strong, fill: palette.target },
    hint: strong,
    fault: { ...strong, fill: palette.fault, isSquare: true },
    clue: { ...strong, fill: palette.ink, ink: palette.card, isSquare: true },
    stop: { ...strong, radius: 0.9 * radius, fill: palette.card, edge: palette.route, ink: palette.ink },
    option: { ...strong, radius: 0.14 * side },
    piece,
    mover: { ...piece, fill: "#d3f0de", edge: palette.start },
    star: { font: `${0.55 * side}px`, radius: 0.36 * side, fill: "#fff6d6", edge: "#a87400", ink: "#a87400" },
  };
  paintBadge(painting, square, { text, ...looks[look] });
}
