// What the player of a tour is told: whether the game can still be won, in how many ways, and how.

import { counted, countedInFull, listed } from "../numbers.js";
import { boardFields, isLeap, pieceName } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, transient } from "../settings.js";
import { forServer, fromServer, nameOf, notationField } from "../squares.js";
import { describeProblem, inWords, sentences } from "../view.js";
import { followGrid } from "./tour-picture.js";

/** @import { Matrix } from "../answers.js" */
/** @import { Problem } from "../http.js" */
/** @import { Square } from "../squares.js" */
/** @import { Game, GameBoard } from "./game.js" */

/**
 * @typedef {object} Advice
 * @property {string} headline
 * @property {string} detail
 * @property {Square[]} [hints]
 * @property {Square[]} [hintedGame] the game after a click on a hint that is no next move
 */

/** With up to this many squares left, the server always counts the ways to finish. */
const MAX_SQUARES_COUNTED = 36;

const MAX_HINTS_IN_HEADLINE = 3;

/**
 * @param {GameBoard} board
 * @param {Square[]} squares
 */
export function questionFor(board, squares) {
  return {
    ...boardFields(board),
    ...(squares.length > 0 && { moves: squares.map((square) => forServer(square, board)) }),
    ...(board.closed && { closed: true }),
  };
}

/**
 * @param {GameBoard} board
 * @param {Square[]} squares
 * @param {{ include?: string[] }} [parts]
 */
function askToFinish(board, squares, parts) {
  return ask("tour", { ...questionFor(board, squares), ...notationField(board), ...parts });
}

/** @param {Game} game */
function describeWays({ board, squares, left }) {
  const count = left <= MAX_SQUARES_COUNTED && ask("tour/count", questionFor(board, squares)).answer?.count;
  if (!count) return "";
  return `There ${count === "1" ? "is" : "are"} ${countedInFull(count, "way")} to ${squares.length > 0 ? "finish" : "do it"}.`;
}

/**
 * Shows every move that can still win. Until the server has told them, or if it cannot, one will do.
 * @param {Game} game
 * @param {Matrix} grid a way to win
 * @returns {Advice}
 */
function hintsFor(game, grid) {
  const { board, squares, options } = game;
  const next = squares.length > 0 ? askToFinish(board, squares, { include: ["next"] }).answer?.next : undefined;
  const hints = next?.filter(({ exists }) => exists).map(({ square }) => fromServer(square, board)) ?? [
    followGrid(grid, 0)[squares.length],
  ];
  const names = listed(
    hints.map((hint) => nameOf(hint, board)),
    "disjunction",
  );
  const headline = hints.length <= MAX_HINTS_IN_HEADLINE ? `Try ${names}` : `${hints.length} moves can win`;
  const others = !!next && (hints.length < options.length ? "Every other move loses." : "No move loses yet.");
  return { hints, headline, detail: sentences(`The game can be won from ${names}.`, others, describeWays(game)) };
}

/** @param {Problem | undefined} problem */
function excuseFor(problem) {
  return problem
    ? `It is not known whether the game can be won. ${describeProblem(problem)}`
    : "Finding out whether the game can be won…";
}

/** @param {GameBoard} board */
function adviceOnBoard({ closed }) {
  return `Try another size or piece${closed ? ", or untick “It must be closed”" : ""}.`;
}

/**
 * Finds how far a lost game must be taken back, by bisection. Each step waits for its answer.
 * @param {Game} game
 * @returns {Advice}
 */
function wayOutOf({ board, squares }) {
  let [winnable, lost] = [-1, squares.length]; // numbers of squares visited
  while (lost - winnable > 1) {
    const middle = Math.floor((winnable + lost) / 2);
    const { answer, problem } = askToFinish(board, squares.slice(0, middle));
    if (!answer) return { headline: "Looking for a way out", detail: problem ? describeProblem(problem) : "" };
    if (answer.exists) winnable = middle;
    else lost = middle;
  }
  const grid = winnable >= 0 && askToFinish(board, squares.slice(0, winnable)).answer?.grid;
  if (!grid) return { headline: "There is no way out", detail: `No start wins on this board. ${adviceOnBoard(board)}` };

  const hint = winnable > 0 ? squares[winnable - 1] : followGrid(grid, 0)[0];
  const hintedGame = [...squares.slice(0, Math.max(0, winnable - 1)), hint];
  const name = nameOf(hint, board);
  if (winnable === 0)
    return {
      hints: [hint],
      hintedGame,
      headline: `Start on ${name} instead`,
      detail: "Click it to begin again from there.",
    };
  const blame = `Move ${winnable}, to ${nameOf(squares[winnable], board)}, lost the game.`;
  const detail = `${blame} Click ${name} to take back ${counted(squares.length - winnable, "move")}.`;
  return { hints: [hint], hintedGame, headline: `Go back to ${name}`, detail };
}

/**
 * @param {Game} game
 * @param {string} reason
 * @returns {Advice}
 */
function adviceWhenLost(game, reason) {
  const { board, squares } = game;
  if (transient.wantsHint) return wayOutOf(game);
  if (squares.length === 0) return { headline: "No tour exists here", detail: `${reason} ${adviceOnBoard(board)}` };
  const headline = squares.length === 1 ? `No win from ${nameOf(squares[0], board)}` : "This game is lost";
  return { headline, detail: `Undo, or ask for a hint. ${reason}` };
}

/** @param {Game} game */
export function isClosed({ board, squares, left }) {
  return left === 0 && isLeap(board.piece, squares[squares.length - 1], squares[0]);
}

/** @param {Game} game */
export function isWon(game) {
  return game.left === 0 && (isClosed(game) || !game.board.closed);
}

/**
 * @param {Game} game
 * @returns {Advice}
 */
export function adviceFor(game) {
  const { board, squares, options, left } = game;
  if (isWon(game))
    return {
      headline: "You won",
      detail: `You visited every square${isClosed(game) ? ", and the tour is closed" : ""}.`,
    };
  if (left === 0) return adviceWhenLost(game, "You visited every square, but the last is not one move from the first.");
  if (squares.length > 0 && options.length === 0)
    return adviceWhenLost(game, `No move is left, with ${counted(left, "square")} to go.`);

  const { answer, problem } = askToFinish(board, squares);
  if (answer?.reason) return adviceWhenLost(game, inWords(answer.reason));
  if (answer?.grid && transient.wantsHint) return hintsFor(game, answer.grid);
  if (problem && transient.wantsHint) return { headline: "No hint", detail: describeProblem(problem) };
  const outlook = answer ? describeWays(game) || (squares.length > 0 && "It can still be won.") : excuseFor(problem);
  if (squares.length > 0)
    return {
      headline: `${counted(left, "square")} to go`,
      detail: sentences("Go on to a square with a dot.", outlook),
    };
  const task = `Visit every square once with the ${pieceName(board.piece)}, from any start.`;
  const comeback = settings.moves.length > 0 && "Undo brings back your last game.";
  return { headline: "Your move", detail: sentences(task, outlook, comeback) };
}
