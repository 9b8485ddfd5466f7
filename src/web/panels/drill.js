// The rules of a drill: a knight on a chessboard takes stars or black pawns, in any order. It may not land where a
// pawn that is still standing attacks.

import { describeBadLeap, isLeap, leapsFrom } from "../pieces.js";
import { clampTo, holds, isOn, isSame, nameOf } from "../squares.js";
import { writeFen } from "./position.js";

/** @import { Settings } from "../defaults.js" */
/** @import { Square } from "../squares.js" */

/**
 * @typedef {object} Drill
 * @property {boolean} hasPawns
 * @property {Square[]} targets
 * @property {Square[]} standing the targets that are still to be taken
 * @property {Square[]} route the start, and the squares that were landed on
 */

export const CHESSBOARD = { rows: 8, columns: 8, piece: "knight" };

/** The server finds the best order of this many pawns at once. */
export const MAX_TARGETS = 12;

/**
 * @param {Drill} drill
 * @param {Square} square
 */
export function attackerOf({ hasPawns, standing }, [row, column]) {
  return hasPawns ? standing.find((pawn) => pawn[0] === row - 1 && Math.abs(pawn[1] - column) === 1) : undefined;
}

/**
 * Why the knight may not go to a square next, or nothing if it may.
 * @param {Drill} drill
 * @param {Square} square
 */
export function objectionTo(drill, square) {
  const here = drill.route[drill.route.length - 1];
  const name = nameOf(square, CHESSBOARD);
  if (!isOn(square, CHESSBOARD) || !isLeap("knight", here, square)) {
    return describeBadLeap(CHESSBOARD, here, square);
  }
  const attacker = attackerOf(drill, square);
  if (!attacker) return undefined;
  return `${name} is ${holds(drill.standing, square) ? "defended" : "attacked"} by the pawn on ${nameOf(attacker, CHESSBOARD)}.`;
}

/**
 * The drill that the settings describe, with as much of the attempt as is legal.
 * @param {Settings} settings
 * @returns {Drill}
 */
export function drillIn(settings) {
  const from = clampTo(settings.drill_from, CHESSBOARD);
  const isNew = (/** @type {Square} */ square, /** @type {number} */ index) =>
    !holds([from, ...settings.targets.slice(0, index)], square);
  const targets = settings.targets
    .filter((square, index) => isOn(square, CHESSBOARD) && isNew(square, index))
    .slice(0, MAX_TARGETS);
  const drill = { hasPawns: settings.drill === "pawns", targets, standing: targets, route: [from] };
  for (const square of settings.attempt) {
    if (drill.standing.length === 0 || objectionTo(drill, square)) break;
    drill.route.push(square);
    drill.standing = drill.standing.filter((target) => !isSame(target, square));
  }
  return drill;
}

/**
 * The fields that set the drill for /path.
 * @param {Drill} drill
 */
export function drillFields({ hasPawns, targets, route: [from] }) {
  const fen = writeFen((square) => (isSame(square, from) ? "N" : holds(targets, square) ? "p" : undefined));
  return {
    from: nameOf(from, CHESSBOARD),
    via: targets.map((square) => nameOf(square, CHESSBOARD)),
    order: "best",
    ...(hasPawns && { fen, avoid_attacked: true }),
  };
}

/**
 * Taking a pawn never bars a square. So it is enough to take whichever can be reached, for as long as any can.
 * @param {Square} from which no pawn attacks
 * @param {Square[]} pawns
 */
function canTakeAll(from, pawns) {
  const drill = { hasPawns: true, targets: pawns, standing: pawns, route: [from] };
  for (;;) {
    const reached = drill.route;
    const next = reached
      .flatMap((square) => leapsFrom(CHESSBOARD, square))
      .find((square) => !holds(reached, square) && !attackerOf(drill, square));
    if (!next) return drill.standing.length === 0;
    reached.push(next);
    drill.standing = drill.standing.filter((pawn) => !isSame(pawn, next));
  }
}

/**
 * The knight starts on the first rank, and the targets keep to ranks 3 to 7. It can be done with stars or with pawns.
 * @param {number} count
 * @returns {Pick<Settings, "drill_from" | "targets" | "attempt">}
 */
export function randomDrill(count) {
  /** @type {(first: number, last: number) => number} */
  const between = (first, last) => first + Math.floor(Math.random() * (last - first + 1));
  /** @type {Square} */
  const from = [7, between(1, 6)];
  /** @type {Square[]} */
  const targets = [];
  while (targets.length < count) {
    /** @type {Square} */
    const square = [between(1, 5), between(0, 7)];
    if (!holds(targets, square)) targets.push(square);
  }
  return canTakeAll(from, targets) ? { drill_from: from, targets, attempt: [] } : randomDrill(count);
}
