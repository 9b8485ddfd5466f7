// What a panel wants shown, and the part of it that is drawn on the canvas.

import { palette, shade } from "./colours.js";

/** @typedef {import("./squares.js").Square} Square */

/**
 * @typedef {object} Cell
 * @property {number} [share] its place on the colour scale, from 0 to 1
 * @property {boolean} [blocked]
 * @property {string} [text]
 * @property {"piece" | "stop" | "start" | "fault" | "hint" | "option"} [look] of the text
 * @property {string} [label] what a screen reader says after the square's name
 */

/**
 * @typedef {object} Picture
 * @property {number} rows
 * @property {number} columns
 * @property {(square: Square) => Cell} cell
 * @property {{ squares: Square[], kind: "arrows" | "thread" | "fault" }[]} [lines]
 * @property {{ title: string, low: string, high: string }} [legend]
 */

/**
 * A large board is painted on the canvas, and has no room for text.
 * @param {import("./squares.js").Size} size
 */
export function isTooLargeForCells({ rows, columns }) {
  return Math.max(rows, columns) > 20;
}

/**
 * @param {Cell} cell
 * @param {Square} square
 */
export function colourOf(cell, [row, column]) {
  if (cell.blocked) return palette.blocked;
  return cell.share === undefined ? palette.squares[(row + column) % 2] : shade(cell.share);
}

/**
 * Paints a pixel for each square and scales that up, which is far quicker than a rectangle each.
 * Returns the squares that are to stand out.
 * @param {CanvasRenderingContext2D} pen
 * @param {Picture} picture
 */
function paintSquares(pen, picture) {
  const image = new ImageData(picture.columns, picture.rows);
  /** @type {Square[]} */
  const marked = [];
  for (let row = 0, at = 0; row < picture.rows; row++) {
    for (let column = 0; column < picture.columns; column++, at += 4) {
      const cell = picture.cell([row, column]);
      [image.data[at], image.data[at + 1], image.data[at + 2]] = colourOf(cell, [row, column]);
      image.data[at + 3] = 255;
      if (cell.look && cell.look !== "stop" && cell.look !== "piece") marked.push([row, column]);
    }
  }
  const small = new OffscreenCanvas(picture.columns, picture.rows);
  small.getContext("2d")?.putImageData(image, 0, 0);
  pen.imageSmoothingEnabled = false;
  pen.drawImage(small, -0.5, -0.5);
  return marked;
}

/**
 * An arrow that stops short of the badges on both squares.
 * @param {Path2D} path
 * @param {Square} from
 * @param {Square} to
 */
function addArrow(path, [fromY, fromX], [toY, toX]) {
  const angle = Math.atan2(toY - fromY, toX - fromX);
  const [tipX, tipY] = [toX - 0.38 * Math.cos(angle), toY - 0.38 * Math.sin(angle)];
  path.moveTo(fromX + 0.3 * Math.cos(angle), fromY + 0.3 * Math.sin(angle));
  path.lineTo(tipX, tipY);
  for (const barb of [angle - 0.55, angle + 0.55]) {
    path.moveTo(tipX, tipY);
    path.lineTo(tipX - 0.22 * Math.cos(barb), tipY - 0.22 * Math.sin(barb));
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Picture} picture
 * @param {Square | null} cursor on a large board
 */
export function paint(canvas, picture, cursor) {
  const isLarge = isTooLargeForCells(picture);
  canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const style = getComputedStyle(canvas);
  const [mark, card, ink, accent] = ["--mark", "--card", "--ink", "--accent"].map((name) => style.getPropertyValue(name));
  const pixel = (picture.columns * devicePixelRatio) / canvas.width; // the unit is one square
  pen.scale(canvas.width / picture.columns, canvas.height / picture.rows);
  pen.translate(0.5, 0.5);
  pen.lineCap = "round";

  /** @type {(path: Path2D, colour: string, width: number) => void} */
  const strokeWithHalo = (path, colour, width) => {
    for (const [strokeStyle, lineWidth] of [[card, width + 2.5 * pixel], [colour, width]]) {
      Object.assign(pen, { strokeStyle, lineWidth }).stroke(path);
    }
  };

  const marked = isLarge ? paintSquares(pen, picture) : [];
  for (const { squares, kind } of picture.lines ?? []) {
    if (kind === "thread" && pixel > 1 / 6) continue; // it would only hide the colours
    const path = new Path2D();
    for (let i = 1; i < squares.length; i++) {
      if (kind !== "thread" && !isLarge) {
        addArrow(path, squares[i - 1], squares[i]);
      } else {
        path.moveTo(squares[i - 1][1], squares[i - 1][0]);
        path.lineTo(squares[i][1], squares[i][0]);
      }
    }
    if (kind === "thread") Object.assign(pen, { strokeStyle: isLarge ? ink : accent, lineWidth: Math.max(0.035, 0.7 * pixel), globalAlpha: isLarge ? 0.5 : 0.85 }).stroke(path);
    pen.globalAlpha = 1;
    if (kind !== "thread") strokeWithHalo(path, mark, Math.max(0.06, 2 * pixel));
  }
  for (const square of cursor ? [...marked, cursor] : marked) {
    const ring = new Path2D();
    ring.arc(square[1], square[0], Math.max(0.4, 6 * pixel), 0, 2 * Math.PI);
    strokeWithHalo(ring, square === cursor ? ink : mark, 2.5 * pixel);
  }
}
