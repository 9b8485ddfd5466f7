// The rules of the game: visit every square once. They need no server, so a move is never drawn before it is judged.

import { hasGameBegun } from "../defaults.js";
import { describeBadLeap, isLeap, leapsFrom } from "../pieces.js";
import { isOn, nameOf, placesIn } from "../squares.js";

/** @import { Settings } from "../defaults.js" */
/** @import { Board } from "../pieces.js" */
/** @import { Square } from "../squares.js" */

/** @typedef {Board & { closed: boolean }} GameBoard with whether the tour must be closed */

/**
 * @typedef {object} Game
 * @property {GameBoard} board
 * @property {Square[]} squares those visited, in order
 * @property {Square[]} options the legal next squares
 * @property {number} left how many are still to be visited
 */

/**
 * The board on which the stored moves were made.
 * @param {Settings} settings
 * @returns {GameBoard}
 */
export function storedBoardIn({ game_rows: rows, game_columns: columns, game_piece: piece, game_closed: closed }) {
  return { rows, columns, piece, closed };
}

/**
 * A game that has begun keeps its own board. Until then it has the size and the piece that the panels share.
 * @param {Settings} settings
 * @returns {GameBoard}
 */
export function boardIn(settings) {
  const { rows, columns, piece, game_closed: closed } = settings;
  return hasGameBegun(settings) ? storedBoardIn(settings) : { rows, columns, piece, closed };
}

/**
 * The game that the settings describe. A link may hold illegal moves, so it ends before the first of them.
 * @param {Settings} settings
 * @returns {Game}
 */
export function gameIn(settings) {
  const board = boardIn(settings);
  const moves = hasGameBegun(settings) ? settings.moves : [];
  const placeOf = placesIn(moves, board);
  const illegal = moves.findIndex(
    (square, move) => placeOf(square) !== move || (move > 0 && !isLeap(board.piece, moves[move - 1], square)),
  );
  const squares = illegal < 0 ? moves : moves.slice(0, illegal);
  const here = squares.at(-1);
  const options = here
    ? leapsFrom(board, here).filter((square) => placeOf(square) < 0 || placeOf(square) >= squares.length)
    : [];
  return { board, squares, options, left: board.rows * board.columns - squares.length };
}

/**
 * Why the piece may not go to a square next, or nothing if it may.
 * @param {Game} game
 * @param {Square} square
 */
export function objectionTo({ board, squares }, square) {
  const [here, name, move] = [squares.at(-1), nameOf(square, board), placesIn(squares, board)(square)];
  if (!isOn(square, board)) return `${name} is off the board.`;
  if (move >= 0) return move === 0 ? `You started on ${name}.` : `Move ${move} already visited ${name}.`;
  if (here && !isLeap(board.piece, here, square)) return describeBadLeap(board, here, square);
  return undefined;
}
