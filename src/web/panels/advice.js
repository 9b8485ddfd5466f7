// What the player of a tour is told: whether the game can still be won, in how many ways, and how.

import { describeProblem, reword } from "../messages.js";
import { counted, countedInFull } from "../numbers.js";
import { boardFields, isLeap, pieceName } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, transient } from "../settings.js";
import { forServer, hasNames, isSame, nameOf } from "../squares.js";
import { followGrid } from "./tour-picture.js";

/** @import { Problem } from "../http.js" */
/** @import { Square } from "../squares.js" */
/** @import { Game, GameBoard } from "./game.js" */

/**
 * @typedef {object} Advice
 * @property {string} headline
 * @property {string} detail
 * @property {Square} [hint]
 * @property {Square[]} [hintedGame] the game after a click on a hint that is no next move
 */

/** With up to this many squares left, the server always counts the ways to finish. */
const MAX_SQUARES_COUNTED = 36;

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
 */
function askToFinish(board, squares) {
  return ask("tour", { ...questionFor(board, squares), ...(hasNames(board) && { notation: "algebraic" }) });
}

/**
 * @param {Game} game
 * @param {Square} [next] count only the ways that go there
 */
function describeWays({ board, squares, left }, next) {
  if (left > MAX_SQUARES_COUNTED) return "";
  const { answer } = ask("tour/count", {
    ...questionFor(board, squares),
    ...(squares.length > 0 && { include: ["next"] }),
  });
  if (!answer) return "";
  const ways = countedInFull(answer.count, "way");
  const share = answer.next?.find(({ square }) => isSame(square, next))?.count;
  if (share && share !== answer.count)
    return ` Of the ${ways} to finish, ${Number(share).toLocaleString("en")} ${share === "1" ? "goes" : "go"} there.`;
  return ` There ${answer.count === "1" ? "is" : "are"} ${ways} to ${squares.length > 0 ? "finish" : "do it"}.`;
}

/** @param {Problem | undefined} problem */
function excuseFor(problem) {
  return problem
    ? `It is not known whether the game can be won. ${describeProblem(problem)}`
    : "Finding out whether the game can be won…";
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
  if (!grid)
    return { headline: "There is no way out", detail: "No start wins on this board. Try another size or piece." };

  const hint = winnable > 0 ? squares[winnable - 1] : followGrid(grid, 0)[0];
  const hintedGame = [...squares.slice(0, Math.max(0, winnable - 1)), hint];
  const name = nameOf(hint, board);
  if (winnable === 0)
    return { hint, hintedGame, headline: `Start on ${name} instead`, detail: "Click it to begin again from there." };
  const blame = `Move ${winnable}, to ${nameOf(squares[winnable], board)}, lost the game.`;
  const detail = `${blame} Click ${name} to take back ${counted(squares.length - winnable, "move")}.`;
  return { hint, hintedGame, headline: `Go back to ${name}`, detail };
}

/**
 * @param {Game} game
 * @param {string} reason
 * @returns {Advice}
 */
function adviceWhenLost(game, reason) {
  const { board, squares } = game;
  if (transient.wantsHint) return wayOutOf(game);
  if (squares.length === 0) return { headline: "No tour exists here", detail: reason };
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
  if (answer && !answer.grid) return adviceWhenLost(game, reword(answer.reason?.message ?? ""));
  if (answer?.grid && transient.wantsHint) {
    const hint = followGrid(answer.grid, 0)[squares.length];
    return {
      hint,
      headline: `Try ${nameOf(hint, board)}`,
      detail: `The game can be won from there.${describeWays(game, hint)}`,
    };
  }
  if (problem && transient.wantsHint) return { headline: "No hint", detail: describeProblem(problem) };
  const outlook = answer
    ? describeWays(game) || (squares.length > 0 ? " It can still be won." : "")
    : ` ${excuseFor(problem)}`;
  if (squares.length > 0)
    return { headline: `${counted(left, "square")} to go`, detail: `Go on to a square with a dot.${outlook}` };
  const comeback = settings.moves.length > 0 ? " Undo brings back your last game." : "";
  return {
    headline: "Your move",
    detail: `Visit every square once with the ${pieceName(board.piece)}, from any start.${outlook}${comeback}`,
  };
}
