// How the pieces move. The games judge a click here, so that they answer at once on any line, or on none.

import { isOn, nameOf } from "./squares.js";

/** @import { Size, Square } from "./squares.js" */

/** @typedef {Size & { piece: string }} Board */

/** @typedef {[shorter: number, longer: number]} Leap how far it goes along one axis, and along the other */

/** @type {Map<string, Leap[]>} */
export const LEAPS = new Map([
  ["knight", [[1, 2]]],
  ["camel", [[1, 3]]],
  ["zebra", [[2, 3]]],
  ["giraffe", [[1, 4]]],
  ["antelope", [[3, 4]]],
  ["wazir", [[0, 1]]],
  ["ferz", [[1, 1]]],
  ["dabbaba", [[0, 2]]],
  ["alfil", [[2, 2]]],
  [
    "king",
    [
      [0, 1],
      [1, 1],
    ],
  ],
]);

/**
 * A link may also give a piece as the service takes it, such as "2,5". An unknown piece has no leaps.
 * @param {string} piece
 * @returns {Leap[]}
 */
export function leapsOf(piece) {
  const pair = /^\[?(\d+), *(\d+)\]?$/.exec(piece)?.slice(1).map(Number);
  return pair ? [[Math.min(...pair), Math.max(...pair)]] : (LEAPS.get(piece.toLowerCase()) ?? []);
}

/**
 * What a sentence calls the piece.
 * @param {string} piece
 */
export function pieceName(piece) {
  return LEAPS.has(piece.toLowerCase()) ? piece.toLowerCase() : "piece";
}

/**
 * @param {string} piece
 * @param {Square} from
 * @param {Square} to
 */
export function isLeap(piece, from, to) {
  const steps = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
  return leapsOf(piece).some(([shorter, longer]) => Math.min(...steps) === shorter && Math.max(...steps) === longer);
}

/**
 * The squares of the board that are one leap away.
 * @param {Board} board
 * @param {Square} from
 */
export function leapsFrom(board, from) {
  const steps = [...new Set(leapsOf(board.piece).flatMap(([shorter, longer]) => [-longer, -shorter, shorter, longer]))];
  /** @type {Square[]} */
  const nearby = steps.flatMap((down) =>
    steps.map((right) => /** @type {Square} */ ([from[0] + down, from[1] + right])),
  );
  return nearby.filter((square) => isOn(square, board) && isLeap(board.piece, from, square));
}

/**
 * Tells a player why a click was no move.
 * @param {Board} board
 * @param {Square} from
 * @param {Square} to
 */
export function describeBadLeap(board, from, to) {
  const [name, [[shorter, longer]]] = [pieceName(board.piece), leapsOf(board.piece)];
  const rule =
    name === "king" ? "to a square that touches its own" : `${longer} along one axis and ${shorter} along the other`;
  return `${nameOf(to, board)} is not one move from ${nameOf(from, board)}: the ${name} moves ${rule}.`;
}

/**
 * The fields that describe a board in a question.
 * @param {Board} board
 */
export function boardFields({ rows, columns, piece }) {
  return { ...(rows === columns ? { n: rows } : { rows, columns }), ...pieceField(piece) };
}

/** @param {string} piece */
export function pieceField(piece) {
  return piece === "knight" ? {} : { piece };
}
