// Playing a tour by hand.

import { settings, transient, update, updateTransient } from "../settings.js";
import { holds, isSame } from "../squares.js";
import { adviceFor, isClosed, isWon, questionFor } from "./coach.js";
import { boardIn, gameIn, objectionTo, storedBoardIn } from "./game.js";
import { optionMark, tourPicture } from "./tour-picture.js";

/** @import { Key, Settings } from "../defaults.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */
/** @import { GameBoard } from "./game.js" */

/** @returns {View} */
function view() {
  const game = gameIn(settings);
  const { board, squares, options } = game;
  const { headline, detail, hints = [] } = adviceFor(game);
  const picture = tourPicture(board, squares, { isClosed: isClosed(game) });
  const marks = options.filter((square) => !holds(hints, square)).map(optionMark);
  for (const square of hints)
    marks.push({ square, look: "hint", text: picture.textAt?.(square) || "?", label: "the hint" });

  const question = questionFor(board, squares);
  return {
    headline,
    detail,
    error: transient.refusal,
    picture: {
      ...picture,
      marks: [...picture.marks, ...marks],
      focus: hints.length > 0 ? hints : squares.slice(-1),
      isPlayedOn: true,
    },
    instruction: "Click a square to move there.",
    enabled: [isWon(game) ? "" : "hint", settings.moves.length > 0 ? "undo" : "", squares.length > 0 ? "restart" : ""],
    request: { route: "tour", question },
    svg: squares.length > 0 ? { route: "tour/validate", question } : undefined,
  };
}

/**
 * @param {GameBoard} board
 * @param {Square[]} moves
 */
function store(board, moves) {
  const { rows, columns, piece, closed } = board;
  const game = {
    moves,
    game_rows: rows,
    game_columns: columns,
    game_piece: piece,
    game_closed: closed,
    game_aside: false,
  };

  // With no moves the shared board is shown, so that must become this one.
  update(moves.length > 0 ? game : { ...game, rows, columns, piece });
}

/** @param {Square} square */
function moveTo(square) {
  const game = gameIn(settings);
  const { hints, hintedGame } = adviceFor(game);
  if (hintedGame && isSame(square, hints?.[0])) return store(game.board, hintedGame);
  if (game.left === 0 || isSame(square, game.squares.at(-1))) return;
  const refusal = objectionTo(game, square);
  if (refusal) updateTransient({ refusal });
  else store(game.board, [...game.squares, square]);
}

function sharedPartOfBoard() {
  const { rows, columns, piece } = boardIn(settings);
  return { rows, columns, piece };
}

/**
 * Another size or piece means a new game. The old one is only set aside, and is back when its board is.
 * @param {Key} key
 * @param {unknown} value
 * @returns {{ changes: Partial<Settings> } | undefined}
 */
function edit(key, value) {
  if (!["rows", "columns", "piece"].includes(key)) return undefined;
  const board = { ...sharedPartOfBoard(), [key]: value };
  const stored = storedBoardIn(settings);
  const isOtherBoard = board.rows !== stored.rows || board.columns !== stored.columns || board.piece !== stored.piece;
  return { changes: { ...board, game_aside: settings.moves.length > 0 && isOtherBoard } };
}

/** @type {Panel} */
export const play = {
  view,
  edit,
  choose: ([square]) => moveTo(square),
  keys: { closed: "game_closed" },
  shown: sharedPartOfBoard,
  buttons: {
    hint: () => updateTransient({ wantsHint: true, refusal: undefined }),
    undo: () =>
      settings.game_aside
        ? update({ game_aside: false })
        : store(boardIn(settings), gameIn(settings).squares.slice(0, -1)),
    restart: () => update({ ...sharedPartOfBoard(), game_aside: true }),
  },
};
