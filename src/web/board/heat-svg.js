// Writes a heat map as SVG. The server draws every other picture, but /walk has no `format`.

import { columnName, rowName } from "../squares.js";
import { css, inkOn, LIGHT, shade } from "./colours.js";

/** @import { Square } from "../squares.js" */
/** @import { Picture } from "./picture.js" */

const BOARD_PIXELS = 600;
const MAX_SIDE = 56;
const MARGIN = 32;
const LINE_HEIGHT = 20;
const MIN_SIDE_FOR_TEXT = 36;
const MIN_LABEL_SPACING = 26;

/** Squares of one shade share a path, which keeps a large map small. */
const SHADES = 48;

/**
 * Built as elements, so that text stays text.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @param {Picture} picture
 * @param {number} side
 */
function drawSquares(picture, side) {
  /** @type {Map<string, string>} */
  const outlines = new Map();
  const texts = [];
  for (let row = 0; row < picture.rows; row++) {
    for (let column = 0; column < picture.columns; column++) {
      const share = picture.shareAt?.([row, column]);
      const colour = share === undefined ? LIGHT.squares[1] : shade(Math.round(share * SHADES) / SHADES, LIGHT);
      outlines.set(css(colour), `${outlines.get(css(colour)) ?? ""}M${column} ${row}h1v1h-1z`);
      const text = side >= MIN_SIDE_FOR_TEXT && picture.textAt?.([row, column]);
      const place = { x: (column + 0.5) * side, y: (row + 0.5) * side + 4 };
      if (text) texts.push(element("text", { ...place, fill: inkOn(colour) }, text));
    }
  }
  const paths = [...outlines].map(([fill, d]) => element("path", { fill, d }));
  return [element("g", { transform: `scale(${side})`, "shape-rendering": "crispEdges" }, ...paths), ...texts];
}

/**
 * @param {Picture} picture
 * @param {number} side
 */
function drawAxes(picture, side) {
  const step = Math.ceil(MIN_LABEL_SPACING / side);
  /** @type {(count: number) => number[]} */
  const lines = (count) => Array.from({ length: Math.ceil(count / step) }, (_, index) => index * step);
  const bottom = picture.rows * side + 16;
  return [
    ...lines(picture.rows).map((row) => element("text", { x: -16, y: (row + 0.5) * side + 4 }, rowName(row, picture))),
    ...lines(picture.columns).map((column) =>
      element("text", { x: (column + 0.5) * side, y: bottom }, columnName(column, picture)),
    ),
  ];
}

/**
 * @param {Square} square
 * @param {number} side
 */
function drawRing([row, column], side) {
  const [cx, cy, r] = [(column + 0.5) * side, (row + 0.5) * side, Math.max(6, 0.45 * side)];
  return element("circle", { cx, cy, r, fill: "none", stroke: "#b8460a", "stroke-width": 3 });
}

/**
 * @param {Picture} picture
 * @param {string} sentence the answer
 */
export function heatSvg(picture, sentence) {
  const side = Math.min(MAX_SIDE, BOARD_PIXELS / Math.max(picture.rows, picture.columns));
  const legend = picture.legend
    ? [`${picture.legend.title}: ${picture.legend.low} to ${picture.legend.high}, from pale to dark`]
    : [];
  const lines = [...(sentence.match(/\S.{0,74}(?=\s|$)/g) ?? []), ...legend];
  const captionTop = picture.rows * side + 2 * LINE_HEIGHT;
  const caption = lines.map((line, index) => element("text", { y: captionTop + index * LINE_HEIGHT }, line));
  const [width, height] = [BOARD_PIXELS + 2 * MARGIN, captionTop + lines.length * LINE_HEIGHT + MARGIN];
  const rings = (picture.marks ?? []).map((mark) => drawRing(mark.square, side));
  const svg = element(
    "svg",
    { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, width, height, "font-family": "sans-serif" },
    element("title", {}, sentence),
    element("rect", { x: -MARGIN, y: -MARGIN, width, height, fill: "#fff" }),
    element(
      "g",
      { "font-size": 11, "text-anchor": "middle" },
      ...drawSquares(picture, side),
      ...drawAxes(picture, side),
      ...rings,
    ),
    element("g", { "font-size": 14 }, ...caption),
  );
  return new XMLSerializer().serializeToString(svg);
}
