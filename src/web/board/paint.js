// Paints the part of a picture that is in view on the canvas. How much is drawn depends on the size of a square.

import { isOn } from "../squares.js";
import { palette } from "./colours.js";
import { paintLine } from "./paint-lines.js";
import { fontSizeFor, paintMark, paintSmallMark, paintTexts } from "./paint-marks.js";
import { colourOf, MIN_SIDE } from "./painting.js";

/** @import { Square } from "../squares.js" */
/** @import { Painting } from "./painting.js" */
/** @import { Picture } from "./picture.js" */
/** @import { Sight } from "./viewport.js" */

/**
 * Paints a pixel for each square and scales that up, which is far quicker than a rectangle each.
 * @param {Painting} painting
 */
function paintSquares(painting) {
  const { pen, side, squares } = painting;
  const [[top, left], [bottom, right]] = [squares[0], squares[squares.length - 1]];
  const image = new ImageData(right - left + 1, bottom - top + 1);
  image.data.fill(255);
  squares.forEach((square, index) => image.data.set(colourOf(painting, square), 4 * index));
  const small = new OffscreenCanvas(image.width, image.height);
  small.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = side * devicePixelRatio < MIN_SIDE.chequers; // or tiny squares would shimmer
  pen.drawImage(small, left * side, top * side, image.width * side, image.height * side);
}

/**
 * Stripes show that a square is barred to those who cannot tell its colour.
 * @param {Painting} painting
 */
function paintHatching({ pen, picture, side, squares }) {
  const [attacks, others] = [new Path2D(), new Path2D()];
  for (const [row, column] of squares.filter((square) => picture.groundAt?.(square))) {
    const stripes = picture.groundAt?.([row, column]) === "attacked" ? attacks : others;
    const [x, y] = [column * side, row * side];
    for (const offset of [side / 3, (2 * side) / 3, side]) {
      stripes.moveTo(x, y + offset);
      stripes.lineTo(x + offset, y);
      stripes.moveTo(x + offset, y + side);
      stripes.lineTo(x + side, y + offset);
    }
  }
  Object.assign(pen, { strokeStyle: "rgb(128 128 128 / 55%)", lineWidth: 1 }).stroke(others);
  Object.assign(pen, { strokeStyle: palette.attacked, lineWidth: 1.5 }).stroke(attacks);
}

/**
 * @param {Picture} picture
 * @param {Sight} sight
 */
function squaresInView({ rows, columns }, { side, left, top, width, height }) {
  /** @type {Square[]} */
  const squares = [];
  const [lastRow, lastColumn] = [
    Math.min(rows - 1, (top + height) / side),
    Math.min(columns - 1, (left + width) / side),
  ];
  for (let row = Math.max(0, Math.floor(top / side)); row <= lastRow; row++) {
    for (let column = Math.max(0, Math.floor(left / side)); column <= lastColumn; column++) squares.push([row, column]);
  }
  return squares;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 * @param {Sight} sight
 * @returns {boolean} whether the squares have room for their texts
 */
export function paint(canvas, picture, sight) {
  const { side, width, height } = sight;
  Object.assign(canvas, { width: Math.round(width * devicePixelRatio), height: Math.round(height * devicePixelRatio) });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const squares = squaresInView(picture, sight);
  const pen = canvas.getContext("2d");
  if (!pen || squares.length === 0) return false;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(-sight.left, -sight.top);
  Object.assign(pen, { lineCap: "round", lineJoin: "round", textAlign: "center", textBaseline: "middle" });

  const unsized = { pen, picture, side, squares, fontFamily: getComputedStyle(canvas).fontFamily };
  const painting = { ...unsized, fontSize: fontSizeFor(unsized) };

  paintSquares(painting);
  if (side >= MIN_SIDE.hatching) paintHatching(painting);
  for (const line of picture.lines ?? []) paintLine(painting, line);
  if (painting.fontSize > 0) paintTexts(painting);
  for (const mark of (picture.marks ?? []).filter(({ square }) => isOn(square, picture))) {
    (side >= MIN_SIDE.badges ? paintMark : paintSmallMark)(painting, mark);
  }
  return painting.fontSize > 0;
}
