// What finding a path and checking one share: the chess position, and the picture of a path in it.

import { pieceName } from "../pieces.js";
import { settings } from "../settings.js";
import { fromServer, holds, isSame, nameOf } from "../squares.js";
import { sentences } from "../view.js";
import { chessmenIn } from "./position.js";

/** @import { PathAnswer } from "../answers.js" */
/** @import { Line, Mark, Picture } from "../board/picture.js" */
/** @import { Reply } from "../questions.js" */
/** @import { Square } from "../squares.js" */
/** @import { Obstacles } from "./obstacles.js" */

export function isChessboard() {
  return settings.rows === 8 && settings.columns === 8;
}

/**
 * On another board, the position is set aside.
 * @returns {{ fen?: string, avoid_attacked?: boolean }}
 */
export function positionFields() {
  const fen = settings.fen.trim();
  return fen && isChessboard() ? { fen, avoid_attacked: settings.avoid } : {};
}

/** What an answer must include about the position. */
export function positionParts() {
  const { fen, avoid_attacked: avoids } = positionFields();
  return [...(fen ? ["mover"] : []), ...(avoids ? ["attacked"] : [])];
}

/**
 * A whole position makes the board a chessboard. Half of one must not.
 * @param {string} key of the setting that is being edited
 * @param {unknown} value
 */
export function editPosition(key, value) {
  const fen = String(value);
  if (key !== "fen" || isChessboard() || chessmenIn(fen).length === 0) return undefined;
  return { changes: { fen, rows: 8, columns: 8 }, loses: "The board is now 8x8." };
}

/**
 * @param {PathAnswer} answer
 * @param {Square} from
 */
export function remarkOnPosition({ mover, attacked }, from) {
  if (!settings.fen.trim()) return "";
  const chessmen = chessmenIn(settings.fen);
  if (!mover && chessmen.length > 0) return "The chess position is set aside until the board is 8x8 again.";
  if (!mover) return "The FEN is not used: it needs 8 ranks of 8 squares, and some pieces.";
  const [piece, man] = [pieceName(settings.piece), chessmen.find(({ square }) => isSame(square, from))];
  const subject = man ? `The ${man.name} on ${nameOf(from, settings)}` : `A ${mover} piece`;
  return sentences(
    `${subject} moves, as ${piece === "piece" ? `a (${settings.piece}) leaper` : `${/^a/.test(piece) ? "an" : "a"} ${piece}`}.`,

    // A white queen does not attack a white knight, which surprises those who meant it to.
    attacked?.length === 0 && "Its own side only blocks, so there is no attack to avoid. In FEN, black is lower case.",
  );
}

/**
 * @param {object} path
 * @param {Square[]} path.squares the start, and those that are landed on
 * @param {{ square: Square, text: string } | null} path.target
 * @param {Obstacles} path.obstacles
 * @param {Partial<Reply<PathAnswer>>} reply
 * @returns {Picture & { marks: Mark[], lines: Line[] }}
 */
export function pathPicture({ squares, target, obstacles }, { answer, problem }) {
  const ends = [...squares.slice(0, 1), ...(target ? [target.square] : [])];
  /** @type {Mark[]} */
  const marks = [];
  squares.forEach((square, move) => {
    if (move === 0) marks.push({ square, look: "start", text: "0", label: "start" });
    else if (!holds(ends, square)) marks.push({ square, look: "stop", text: String(move), label: "on the path" });
  });
  if (target) marks.push({ ...target, look: "target", label: "target" });
  const fen = problem?.field === "fen" ? "" : (positionFields().fen ?? "");
  for (const { square, glyph, name } of chessmenIn(fen))
    marks.push({ square, look: holds(ends, square) ? "mover" : "piece", text: glyph, label: name });

  const attacked = (answer?.attacked ?? []).map((square) => fromServer(square, settings));
  return {
    rows: settings.rows,
    columns: settings.columns,
    focus: ends,
    marks,
    lines: [{ squares, look: "arrows" }],
    groundAt: (square) => (obstacles.isBlocked(square) ? "blocked" : holds(attacked, square) ? "attacked" : undefined),
  };
}
