// Paints routes: a path's arrows, and a tour's thread.

import { palette } from "./colours.js";
import { centreOf, MIN_SIDE, strokeWithHalo } from "./painting.js";

/** @import { Painting } from "./painting.js" */
/** @import { Line } from "./picture.js" */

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
  const hasArrows = (look === "arrows" || look === "fault") && painting.side >= MIN_SIDE.badges;
  const path = new Path2D();
  for (let i = 1; i < squares.length; i++) {
    const [from, to] = [squares[i - 1], squares[i]];
    /** @type {(axis: number) => boolean} */
    const passesBy = (axis) =>
      Math.max(from[axis], to[axis]) < first[axis] || Math.min(from[axis], to[axis]) > last[axis];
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
  const { pen, side, fontSize } = painting;
  pen.globalAlpha = fontSize > 0 && side < MIN_SIDE.discs ? 0.3 : 0.9;
  Object.assign(pen, { strokeStyle: palette.route, lineWidth: Math.min(2, Math.max(1.2, 0.03 * side)) }).stroke(
    pathOf(painting, line),
  );
  pen.globalAlpha = 1;
}

/**
 * @param {Painting} painting
 * @param {Line} line
 */
export function paintLine(painting, line) {
  if (line.look === "thread") return paintThread(painting, line);
  const width = Math.max(2, 0.055 * painting.side);
  painting.pen.setLineDash(line.look === "closing" ? [2 * width, 2.5 * width] : []);
  strokeWithHalo(painting, pathOf(painting, line), line.look === "fault" ? palette.fault : palette.route, width);
  painting.pen.setLineDash([]);
}
