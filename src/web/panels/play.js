// Playing a tour by hand.

import { moment, settings, update, updateMoment } from "../settings.js";
import { isSame } from "../squares.js";
import { adviceFor, isClosed, isWon, questionFor } from "./advice.js";
import { boardIn, gameIn, objectionTo, storedBoardIn } from "./game.js";
import { tourPicture } from "./tour-picture.js";

/** @import { Mark } from "../board/picture.js" */
/** @import { Key, Settings } from "../link.js" */
/** @import { Board } from "../pieces.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */

/** @returns {View} */
function view() {
  const game = gameIn(settings);
  const { board, squares, options } = game;
  const { headline, detail, hint } = adviceFor(game);
  const picture = tourPicture(board, squares, { isClosed: isClosed(game) });
  /** @type {Mark[]} */
  const marks = options
    .filter((square) => !isSame(square, hint))
    .map((square) => ({ square, look: "option", label: "a legal move" }));
  if (hint) marks.push({ square: hint, look: "hint", text: picture.textAt?.(hint) || "?", label: "the hint" });

  const question = questionFor(board, squares);
  return {
    headline,
    detail,
    error: moment.refusal,
    picture: {
      ...picture,
      marks: [...picture.marks, ...marks],
      focus: hint ? [hint] : squares.slice(-1),
      isPlayedOn: true,
    },
    instruction: "Click a square to move there, or use the arrow keys and Enter.",
    enabled: [isWon(game) ? "" : "hint", settings.moves.length > 0 ? "undo" : "", squares.length > 0 ? "restart" : ""],
    request: { route: "tour", question },
    svg: squares.length > 0 ? { route: "tour/validate", question } : undefined,
  };
}

/**
 * @param {Board} board
 * @param {Square[]} moves
 */
function store(board, moves) {
  const boardOfNextGame = moves.length === 0 && board;
  update({
    moves,
    game_rows: board.rows,
    game_columns: board.columns,
    game_piece: board.piece,
    game_aside: false,
    ...boardOfNextGame,
  });
}

/** @param {Square} square */
function moveTo(square) {
  const game = gameIn(settings);
  const { hint, hintedGame } = adviceFor(game);
  if (hintedGame && isSame(square, hint)) return store(game.board, hintedGame);
  if (game.left === 0 || isSame(square, game.squares.at(-1))) return;
  const refusal = objectionTo(game, square);
  if (refusal) updateMoment({ refusal });
  else store(game.board, [...game.squares, square]);
}

/**
 * Another size or piece means a new game. The old one is only set aside, and is back when its board is.
 * @param {Key} key
 * @param {unknown} value
 * @returns {{ changes: Partial<Settings> } | undefined}
 */
function edit(key, value) {
  if (!["rows", "columns", "piece"].includes(key)) return undefined;
  const board = { ...boardIn(settings), [key]: value };
  const isOtherBoard = JSON.stringify(board) !== JSON.stringify(storedBoardIn(settings));
  return { changes: { ...board, game_aside: settings.moves.length > 0 && isOtherBoard } };
}

/** @type {Panel} */
export const play = {
  view,
  edit,
  choose: ([square]) => moveTo(square),
  shown: () => boardIn(settings),
  buttons: {
    hint: () => updateMoment({ wantsHint: true, refusal: undefined }),
    undo: () =>
      settings.game_aside
        ? update({ game_aside: false })
        : store(boardIn(settings), gameIn(settings).squares.slice(0, -1)),
    restart: () => update({ ...boardIn(settings), game_aside: true }),
  },
};
