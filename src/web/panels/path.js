// A shortest path, among obstacles or the pieces of a chess position.

import { counted, countedInFull, listed } from "../numbers.js";
import { boardFields, pieceName } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, transient, update } from "../settings.js";
import { clampTo, forServer, isSame, nameOf } from "../squares.js";
import { sentences, withoutAnswer } from "../view.js";
import {
  enabledForObstacles,
  OBSTACLE_BUTTONS,
  obstacleFields,
  obstaclesAround,
  PAINTING_INSTRUCTION,
  paintObstacles,
  unblock,
} from "./obstacles.js";
import { chessmenIn } from "./position.js";
import { editPosition, isChessboard, pathPicture, positionFields, positionParts, remarkOnPosition } from "./scenery.js";

/** @import { PathAnswer } from "../answers.js" */
/** @import { Picture } from "../board/picture.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */
/** @import { Obstacles } from "./obstacles.js" */

const QUEEN_DRILL = {
  rows: 8,
  columns: 8,
  piece: "knight",
  blocked: [],
  fen: "8/8/8/3q4/8/8/8/8",
  avoid: true,
  from: /** @type {Square} */ ([4, 1]),
  to: /** @type {Square} */ ([4, 0]),
};

function ends() {
  return { from: clampTo(settings.from, settings), to: clampTo(settings.to, settings) };
}

/** @param {Obstacles} obstacles */
function questionFor(obstacles) {
  const { from, to } = ends();
  return {
    ...boardFields(settings),
    from: forServer(from, settings),
    to: forServer(to, settings),
    ...obstacleFields(obstacles),
    ...positionFields(),
  };
}

/**
 * @param {PathAnswer} answer
 * @returns {Partial<Picture>}
 */
function mapOfDistances({ distances = [] }) {
  const furthest = distances.reduce((most, row) => Math.max(most, ...row.map(Number)), 0);
  /** @type {(square: Square) => number | undefined} */
  const distanceAt = ([row, column]) => distances[row]?.[column] ?? undefined;
  return {
    legend: { title: "Moves from the start", low: "0", high: furthest.toLocaleString("en") },
    widestText: String(furthest),
    textAt: (square) => String(distanceAt(square) ?? ""),
    labelAt: (square) => (distanceAt(square) === undefined ? "" : `distance ${distanceAt(square)}`),
    shareAt: (square) =>
      distanceAt(square) === undefined ? undefined : Number(distanceAt(square)) / Math.max(1, furthest),
  };
}

/**
 * Says what bars the target itself, if anything does. The server tells when it is asked to judge a move to there.
 * @param {Obstacles} obstacles
 */
function explainNoPath(obstacles) {
  const { to } = ends();
  const target = `The target, ${nameOf(to, settings)},`;
  if (obstacles.isBlocked(to)) return `${target} is blocked.`;
  if (!positionFields().fen) return "";
  const fields = questionFor(obstacles);
  const violation = ask("path", { ...fields, moves: [fields.from, fields.to] }).answer?.check?.violation;
  /** @type {(square: Square) => string | undefined} */
  const manOn = (square) => chessmenIn(settings.fen).find((man) => isSame(man.square, square))?.name;
  if (violation?.cause === "occupied") return `${target} is occupied by a ${manOn(to)}.`;
  const attackers = (violation?.by ?? []).map((square) => `the ${manOn(square)} on ${nameOf(square, settings)}`);
  return attackers.length > 0 ? `${target} is attacked by ${listed(attackers)}.` : "";
}

/**
 * @param {PathAnswer} answer
 * @param {Obstacles} obstacles
 */
function describe(answer, obstacles) {
  const { from, to } = ends();
  const journey = `from ${nameOf(from, settings)} to ${nameOf(to, settings)}`;
  const remark = remarkOnPosition(answer, from);
  if (answer.distance === null) {
    const detail = sentences(
      `The ${pieceName(settings.piece)} cannot get ${journey}.`,
      explainNoPath(obstacles),
      remark,
    );
    return { headline: "No path", detail };
  }
  const count =
    answer.count === "1" ? "the only shortest path" : `one of ${countedInFull(String(answer.count), "shortest path")}`;
  return { headline: counted(answer.distance, "move"), detail: sentences(`${journey}. It is ${count}.`, remark) };
}

function instruction() {
  if (settings.tool === "obstacles") return PAINTING_INSTRUCTION;
  const key = positionFields().avoid_attacked && "Stripes are attacked.";
  return sentences(transient.picksTarget ? "Now click the target." : "Click a start, then a target.", key);
}

/** @returns {View} */
function view() {
  const { from, to } = ends();
  const obstacles = obstaclesAround(from);
  const reply = ask("path", { ...questionFor(obstacles), include: ["count", "distances", ...positionParts()] });
  const { answer, request } = reply;
  const target = { square: to, text: answer ? String(answer.distance ?? "×") : "?" };
  return {
    ...(answer ? describe(answer, obstacles) : withoutAnswer(reply)),
    picture: {
      ...pathPicture({ squares: answer?.path ?? [from], target, obstacles }, reply),
      ...(answer && mapOfDistances(answer)),
      takesDrags: settings.tool === "obstacles",
    },
    instruction: instruction(),
    route: answer?.path ?? undefined,
    enabled: enabledForObstacles(),
    request,
    svg: answer && request,
  };
}

/** @param {Square} square */
function chooseEnd(square) {
  if (transient.picksTarget) update({ to: square, ...unblock(square) });
  else update({ from: square, ...unblock(square) }, { transient: { picksTarget: true } });
}

function startQueenDrill() {
  const hasOwnBoard = !isChessboard() || settings.piece !== QUEEN_DRILL.piece || settings.blocked.length > 0;
  const hasOwnPosition = !["", QUEEN_DRILL.fen].includes(settings.fen.trim());
  update(QUEEN_DRILL, { loses: hasOwnBoard || hasOwnPosition ? "The drill replaced your board." : undefined });
}

/** @type {Panel} */
export const path = {
  view,
  choose: (squares, continues) =>
    settings.tool === "obstacles" ? paintObstacles(squares, continues, ends().from) : chooseEnd(squares[0]),
  edit: editPosition,
  buttons: { ...OBSTACLE_BUTTONS, "queen-drill": startQueenDrill },
};
