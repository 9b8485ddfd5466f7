// How the pieces move. The games judge a click here, so that they answer at once on any line, or on none.

import { isOn, nameOf } from "./squares.js";

/** @import { Size, Square } from "./squares.js" */

/** @typedef {Size & { piece: string }} Board */

/**
 * How far each piece leaps along one axis, and along the other.
 * @type {Map<string, [shorter: number, longer: number]>}
 */
export const LEAPS = new Map([
  ["knight", [1, 2]],
  ["camel", [1, 3]],
  ["zebra", [2, 3]],
  ["giraffe", [1, 4]],
  ["antelope", [3, 4]],
  ["wazir", [0, 1]],
  ["ferz", [1, 1]],
  ["dabbaba", [0, 2]],
  ["alfil", [2, 2]],
]);

/**
 * A link may also give a piece as the service takes it, such as "2,5". An unknown piece has no leap.
 * @param {string} piece
 * @returns {[shorter: number, longer: number] | undefined}
 */
export function leapOf(piece) {
  const pair = /^\[?(\d+), *(\d+)\]?$/.exec(piece)?.slice(1).map(Number);
  return pair ? [Math.min(...pair), Math.max(...pair)] : LEAPS.get(piece.toLowerCase());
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
  const leap = leapOf(piece);
  return !!leap && Math.min(...steps) === leap[0] && Math.max(...steps) === leap[1];
}

/**
 * The squares of the board that are one leap away.
 * @param {Board} board
 * @param {Square} from
 */
export function leapsFrom(board, from) {
  const [shorter, longer] = leapOf(board.piece) ?? [0, 0];
  const steps = [...new Set([-longer, -shorter, shorter, longer])];
  /** @type {Square[]} */
  const nearby = steps.flatMap((down) =>
    steps.map((right) => /** @type {Square} */ ([from[0] + down, from[1] + right])),
  );
  return nearby.filter((square) => isOn(square, board) && isLeap(board.piece, from, square));
}

/**
 * The rule that an illegal move breaks, as the end of a sentence.
 * @param {string} piece
 */
export function describeLeap(piece) {
  const [shorter, longer] = leapOf(piece) ?? [0, 0];
  return `the ${pieceName(piece)} moves ${longer} along one axis and ${shorter} along the other`;
}

/**
 * Tells a player why a click was no move.
 * @param {Board} board
 * @param {Square} from
 * @param {Square} to
 */
export function describeBadLeap(board, from, to) {
  return `${nameOf(to, board)} is not one move from ${nameOf(from, board)}: ${describeLeap(board.piece)}.`;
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
