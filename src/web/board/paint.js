// Paints the part of a picture that is in view on the canvas. How much is drawn depends on the size of a square.

import { isOn, placesIn } from "../squares.js";
import { css, inkOn, palette, shade } from "./colours.js";

/** @import { Square } from "../squares.js" */
/** @import { Line, Mark, Picture } from "./picture.js" */
/** @import { Sight } from "./viewport.js" */

/**
 * @typedef {object} Painting
 * @property {CanvasRenderingContext2D} pen whose origin is the board's top left corner
 * @property {Picture} picture
 * @property {number} side of a square
 * @property {Square[]} squares those in view, in reading order
 * @property {number} fontSize of the squares' texts, or 0 if they do not fit
 * @property {Record<"mark" | "card" | "ink" | "accent" | "on-accent" | "error", string>} colours the style sheet's
 * @property {string} fontFamily
 */

// The smallest side of a square, in CSS pixels, on which each thing is drawn.
const MIN_SIDE_FOR_CHEQUERS = 4;
const MIN_SIDE_FOR_DOTS = 5;
const MIN_SIDE_FOR_HATCHING = 10;
const MIN_SIDE_FOR_BADGES = 20;
const MIN_SIDE_FOR_DISCS = 30;

const [MIN_FONT_SIZE, MAX_FONT_SIZE] = [9, 18];

/**
 * @param {Painting} painting
 * @param {Square} square
 * @returns {[x: number, y: number]}
 */
function centreOf({ side }, [row, column]) {
  return [(column + 0.5) * side, (row + 0.5) * side];
}

/**
 * @param {Painting} painting
 * @param {Square} square
 */
function colourOf({ picture, side }, square) {
  const ground = picture.groundAt?.(square);
  if (ground) return ground === "attacked" ? palette.attacked : palette.blocked;
  const share = picture.shareAt?.(square);
  if (share !== undefined) return shade(share);
  return palette.squares[side < MIN_SIDE_FOR_CHEQUERS ? 1 : (square[0] + square[1]) % 2];
}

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
  pen.imageSmoothingEnabled = false;
  pen.drawImage(small, left * side, top * side, image.width * side, image.height * side);
}

/**
 * Stripes show that a square is barred to those who cannot tell its colour.
 * @param {Painting} painting
 */
function paintHatching({ pen, picture, side, squares }) {
  const stripes = new Path2D();
  for (const [row, column] of squares.filter((square) => picture.groundAt?.(square))) {
    const [x, y] = [column * side, row * side];
    for (const offset of [side / 3, (2 * side) / 3, side]) {
      stripes.moveTo(x, y + offset);
      stripes.lineTo(x + offset, y);
      stripes.moveTo(x + offset, y + side);
      stripes.lineTo(x + side, y + offset);
    }
  }
  Object.assign(pen, { strokeStyle: "rgb(140 120 115 / 55%)", lineWidth: 1 }).stroke(stripes);
}

/**
 * A pale edge keeps a line clear on any colour.
 * @param {Painting} painting
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
function strokeWithHalo({ pen, colours }, path, colour, width) {
  Object.assign(pen, { strokeStyle: colours.card, lineWidth: width + 2.5 }).stroke(path);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width }).stroke(path);
}

/**
 * An arrow that stops short of the badges on both squares.
 * @param {Path2D} path
 * @param {[number, number]} from
 * @param {[number, number]} to
 * @param {number} side
 */
function addArrow(path, [fromX, fromY], [toX, toY], side) {
  const angle = Math.atan2(toY - fromY, toX - fromX);
  const [tipX, tipY] = [toX - 0.4 * side * Math.cos(angle), toY - 0.4 * side * Math.sin(angle)];
  path.moveTo(fromX + 0.3 * side * Math.cos(angle), fromY + 0.3 * side * Math.sin(angle));
  path.lineTo(tipX, tipY);
  for (const barb of [angle - 0.55, angle + 0.55]) {
    path.moveTo(tipX, tipY);
    path.lineTo(tipX - 0.22 * side * Math.cos(barb), tipY - 0.22 * side * Math.sin(barb));
  }
}

/**
 * The leaps of a line that are near the squares in view. A tour has too many to draw them all at each scroll.
 * @param {Painting} painting
 * @param {Line} line
 */
function pathOf(painting, { squares, look }) {
  const [first, last] = [painting.squares[0], painting.squares[painting.squares.length - 1]];
  const hasArrows = (look === "arrows" || look === "fault") && painting.side >= MIN_SIDE_FOR_BADGES;
  const path = new Path2D();
  for (let i = 1; i < squares.length; i++) {
    const [from, to] = [squares[i - 1], squares[i]];
    /** @type {(axis: number) => boolean} */
    const passesBy = (axis) => Math.max(from[axis], to[axis]) < first[axis] || Math.min(from[axis], to[axis]) > last[axis];
    if (passesBy(0) || passesBy(1)) continue;
    if (hasArrows) {
      addArrow(path, centreOf(painting, from), centreOf(painting, to), painting.side);
    } else {
      path.moveTo(...centreOf(painting, from));
      path.lineTo(...centreOf(painting, to));
    }
  }
  return path;
}

/**
 * A thread must be faint behind numbers that have no discs.
 * @param {Painting} painting
 * @param {Line} line
 */
function paintThread(painting, line) {
  const { pen, side, fontSize, colours } = painting;
  pen.globalAlpha = fontSize > 0 && side < MIN_SIDE_FOR_DISCS ? 0.3 : 0.9;
  Object.assign(pen, { strokeStyle: colours.accent, lineWidth: Math.min(2, Math.max(1.2, 0.03 * side)) }).stroke(pathOf(painting, line));
  pen.globalAlpha = 1;
}

/**
 * @param {Painting} painting
 * @param {Line} line
 */
function paintLine(painting, line) {
  if (line.look === "thread") return paintThread(painting, line);
  const width = Math.max(2, 0.055 * painting.side);
  painting.pen.setLineDash(line.look === "closing" ? [2 * width, 2.5 * width] : []);
  strokeWithHalo(painting, pathOf(painting, line), painting.colours[line.look === "fault" ? "error" : "mark"], width);
  painting.pen.setLineDash([]);
}

/**
 * A disc, or for a longer text a pill, with the text in it.
 * @param {Painting} painting
 * @param {Square} square
 * @param {{ text: string, font: string, radius: number, fill: string, edge: string, ink: string, isSquare?: boolean }} badge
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
function paintTexts(painting) {
  const { pen, picture, side, fontSize, colours } = painting;
  const markAt = placesIn((picture.marks ?? []).map((mark) => mark.square), picture);
  const hasThread = picture.lines?.some((line) => line.look === "thread");
  for (const square of painting.squares) {
    const text = markAt(square) < 0 && picture.textAt?.(square);
    if (!text) continue;
    if (hasThread && side >= MIN_SIDE_FOR_DISCS) {
      const look = { fill: colours.card, edge: colours.accent, ink: colours.ink };
      paintBadge(painting, square, { text, font: `${fontSize}px`, radius: 0.85 * fontSize, ...look });
      continue;
    }
    const ground = colourOf(painting, square);
    Object.assign(pen, { font: `${fontSize}px ${painting.fontFamily}`, fillStyle: inkOn(ground), strokeStyle: css(ground), lineWidth: 3 });
    pen.strokeText(text, ...centreOf(painting, square));
    pen.fillText(text, ...centreOf(painting, square));
  }
}

/**
 * On a small square a mark is a ring, which may be larger than the square, or a dot if it is one of many.
 * @param {Painting} painting
 * @param {Mark} mark
 */
function paintSmallMark(painting, { square, look }) {
  const { side, colours } = painting;
  const isDot = look === "stop" || look === "option";
  if (isDot && side < MIN_SIDE_FOR_DOTS) return;
  const ring = new Path2D();
  ring.arc(...centreOf(painting, square), isDot ? 0.1 * side : Math.max(0.42 * side, 6), 0, 2 * Math.PI);
  strokeWithHalo(painting, ring, colours[look === "fault" ? "error" : look === "option" ? "accent" : "mark"], isDot ? 0.25 * side : 2.5);
}

/**
 * @param {Painting} painting
 * @param {Mark} mark
 */
function paintMark(painting, { square, look, text = "" }) {
  const { side, colours } = painting;
  const size = painting.fontSize || usualFontSize(side);
  const radius = Math.min(0.46 * side, 1.1 * size);
  const strong = { font: `600 ${size}px`, radius, fill: colours.mark, edge: colours.card, ink: colours["on-accent"] };
  const piece = { font: `${0.58 * side}px`, radius: 0.38 * side, fill: "#f4f1e6", edge: "#8a8573", ink: "#000" };
  const looks = {
    end: strong,
    hint: { ...strong, fill: colours.accent },
    fault: { ...strong, fill: colours.error, isSquare: true },
    stop: { ...strong, radius: 0.9 * radius, fill: colours.card, edge: colours.accent, ink: colours.ink },
    option: { ...strong, radius: 0.14 * side, fill: colours.accent },
    piece,
    mover: { ...piece, fill: "#ffd9b8", edge: colours.mark },
    star: { font: `${0.55 * side}px`, radius: 0.36 * side, fill: "#fff6d6", edge: "#a87400", ink: "#a87400" },
  };
  paintBadge(painting, square, { text, ...looks[look] });
}

/**
 * @param {Picture} picture
 * @param {Sight} sight
 */
function squaresInView({ rows, columns }, { side, left, top, width, height }) {
  /** @type {Square[]} */
  const squares = [];
  const [lastRow, lastColumn] = [Math.min(rows - 1, (top + height) / side), Math.min(columns - 1, (left + width) / side)];
  for (let row = Math.max(0, Math.floor(top / side)); row <= lastRow; row++) {
    for (let column = Math.max(0, Math.floor(left / side)); column <= lastColumn; column++) squares.push([row, column]);
  }
  return squares;
}

/** @param {number} side */
function usualFontSize(side) {
  return Math.min(MAX_FONT_SIZE, Math.max(11, 0.3 * side));
}

/**
 * The size at which the widest text leaves a gap to its neighbours, or 0 if that is too small to read.
 * @param {Omit<Painting, "fontSize">} painting
 */
function fontSizeFor({ pen, picture, side, fontFamily }) {
  pen.font = `100px ${fontFamily}`;
  const widthAtSize1 = pen.measureText(picture.widestText ?? "0").width / 100;
  const size = Math.min(usualFontSize(side), (side - Math.max(5, 0.12 * side)) / widthAtSize1);
  return size >= MIN_FONT_SIZE && side >= MIN_SIDE_FOR_BADGES ? size : 0;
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

  const style = getComputedStyle(canvas);
  const names = ["mark", "card", "ink", "accent", "on-accent", "error"];
  const colours = /** @type {Painting["colours"]} */ (Object.fromEntries(names.map((name) => [name, style.getPropertyValue(`--${name}`)])));
  const unsized = { pen, picture, side, squares, colours, fontFamily: style.fontFamily };
  const painting = { ...unsized, fontSize: fontSizeFor(unsized) };

  paintSquares(painting);
  if (side >= MIN_SIDE_FOR_HATCHING) paintHatching(painting);
  for (const line of picture.lines ?? []) paintLine(painting, line);
  if (painting.fontSize > 0) paintTexts(painting);
  for (const mark of (picture.marks ?? []).filter(({ square }) => isOn(square, picture))) {
    (side >= MIN_SIDE_FOR_BADGES ? paintMark : paintSmallMark)(painting, mark);
  }
  return painting.fontSize > 0;
}
