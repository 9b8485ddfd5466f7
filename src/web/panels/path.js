// A shortest path, among obstacles or the pieces of a chess position.

import { counted, countedInFull } from "../numbers.js";
import { boardFields, pieceName } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, transient, update } from "../settings.js";
import { clampTo, forServer, holds, isOn, isSame, nameOf, placesIn } from "../squares.js";
import { withoutAnswer } from "../view.js";
import { chessmenIn } from "./position.js";

/** @import { PathAnswer } from "../answers.js" */
/** @import { Mark, Picture } from "../board/picture.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */
/** @import { Chessman } from "./position.js" */

/**
 * @typedef {object} Scene the settings as they apply to the present board
 * @property {Square} from
 * @property {Square} to
 * @property {Square[]} blocked
 * @property {(square: Square) => boolean} isBlocked
 * @property {string} fen
 */

/** Up to this many obstacles are listed, which is easier to read and to edit than a map. */
const MAX_LISTED_OBSTACLES = 200;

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

let strokeErases = false;

/**
 * What does not apply is set aside, and not erased: obstacles off the board, one under a start that another tab has
 * chosen, and a position on a board that is not 8x8.
 * @returns {Scene}
 */
function currentScene() {
  const [from, to] = [clampTo(settings.from, settings), clampTo(settings.to, settings)];
  const blocked = settings.blocked.filter((square) => isOn(square, settings) && !isSame(square, from));
  const placeOf = placesIn(blocked, settings);
  const fen = isChessboard() ? settings.fen.trim() : "";
  return { from, to, blocked, isBlocked: (square) => placeOf(square) >= 0, fen };
}

/**
 * A map takes one character for each square, so even the largest fits in a shell's command.
 * @param {Scene} scene
 */
function obstacleFields({ blocked, isBlocked }) {
  const { rows, columns } = settings;
  if (blocked.length === 0) return {};
  const listLength = blocked.length * "[123,123],".length;
  if (blocked.length <= MAX_LISTED_OBSTACLES || listLength < rows * columns) {
    return { blocked: blocked.map((square) => forServer(square, settings)) };
  }
  /** @type {(row: number) => string} */
  const mapRow = (row) =>
    Array.from({ length: columns }, (_, column) => (isBlocked([row, column]) ? "#" : ".")).join("");
  return { map: Array.from({ length: rows }, (_, row) => mapRow(row)) };
}

/** @param {Scene} scene */
function questionFor(scene) {
  return {
    ...boardFields(settings),
    from: forServer(scene.from, settings),
    to: forServer(scene.to, settings),
    ...obstacleFields(scene),
    ...(scene.fen && { fen: scene.fen, avoid_attacked: settings.avoid }),
  };
}

/**
 * @param {Scene} scene
 * @param {Chessman[]} chessmen
 * @param {PathAnswer | undefined} answer
 * @returns {Mark[]}
 */
function marksFor({ from, to }, chessmen, answer) {
  const path = answer?.path ?? [];
  /** @type {Mark[]} */
  const marks = path
    .slice(1, -1)
    .map((square, index) => ({ square, look: "stop", text: String(index + 1), label: "on the path" }));
  marks.push({ square: from, look: "end", text: "0", label: "start" });
  marks.push({ square: to, look: "end", text: answer ? String(answer.distance ?? "×") : "?", label: "target" });
  for (const { square, glyph, name } of chessmen) {
    marks.push({ square, look: holds([from, to], square) ? "mover" : "piece", text: glyph, label: name });
  }
  return marks;
}

/**
 * @param {Scene} scene
 * @param {Chessman[]} chessmen
 * @param {PathAnswer | undefined} answer
 * @returns {Picture}
 */
function pictureOf(scene, chessmen, answer) {
  const distances = answer?.distances ?? [];
  const furthest = distances.reduce((most, row) => Math.max(most, ...row.map(Number)), 0);
  /** @type {(square: Square) => number | undefined} */
  const distanceAt = ([row, column]) => distances[row]?.[column] ?? undefined;
  return {
    rows: settings.rows,
    columns: settings.columns,
    takesDrags: settings.tool === "obstacles",
    focus: [scene.from, scene.to],
    marks: marksFor(scene, chessmen, answer),
    lines: [{ squares: answer?.path ?? [], look: "arrows" }],
    legend: answer && { title: "Moves from the start", low: "0", high: furthest.toLocaleString("en") },
    widestText: String(furthest),
    textAt: (square) => String(distanceAt(square) ?? ""),
    labelAt: (square) => (distanceAt(square) === undefined ? "" : `distance ${distanceAt(square)}`),
    shareAt: (square) =>
      distanceAt(square) === undefined ? undefined : Number(distanceAt(square)) / Math.max(1, furthest),
    groundAt(square) {
      if (scene.isBlocked(square)) return "blocked";
      return answer?.attacked && holds(answer.attacked, square) ? "attacked" : undefined;
    },
  };
}

/**
 * Says what bars the target itself, if anything does. The server tells when it is asked to judge a move to there.
 * @param {Scene} scene
 * @param {Chessman[]} chessmen
 */
function explainNoPath(scene, chessmen) {
  const target = nameOf(scene.to, settings);
  if (scene.isBlocked(scene.to)) return `The target, ${target}, is blocked.`;
  if (!scene.fen) return "";
  const question = questionFor(scene);
  const violation = ask("path", { ...question, moves: [question.from, question.to] }).answer?.check?.violation;
  /** @type {(square: Square) => string | undefined} */
  const manOn = (square) => chessmen.find((man) => isSame(man.square, square))?.name;
  if (violation?.cause === "occupied")
    return `The target, ${target}, is occupied by a ${manOn(scene.to)}, which is on the mover's side.`;
  if (violation?.cause !== "attacked") return "";
  const attackers = (violation.by ?? []).map((square) => `the ${manOn(square)} on ${nameOf(square, settings)}`);
  return `The target, ${target}, is attacked by ${attackers.join(" and ")}.`;
}

/**
 * @param {Scene} scene
 * @param {PathAnswer} answer
 */
function remarkOnPosition({ fen }, { attacked }) {
  if (!fen && chessmenIn(settings.fen).length > 0)
    return "The chess position is set aside until the board is 8×8 again.";
  if (!fen && settings.fen.trim()) return "The FEN is not used: it needs 8 ranks of 8 squares, and some pieces.";

  // A white queen does not attack a white knight, which surprises those who meant it to.
  if (attacked?.length !== 0) return "";
  return "There is no attack to avoid: pieces of the mover's own colour only block. In FEN, black's letters are lower case.";
}

/**
 * @param {Scene} scene
 * @param {Chessman[]} chessmen
 * @param {PathAnswer} answer
 */
function describe(scene, chessmen, answer) {
  const journey = `from ${nameOf(scene.from, settings)} to ${nameOf(scene.to, settings)}`;
  const remark = remarkOnPosition(scene, answer);
  if (answer.distance === null) {
    const sentences = [
      `The ${pieceName(settings.piece)} cannot get ${journey}.`,
      explainNoPath(scene, chessmen),
      remark,
    ];
    return { headline: "No path", detail: sentences.filter(Boolean).join(" ") };
  }
  const count =
    answer.count === "1" ? "the only shortest path" : `one of ${countedInFull(String(answer.count), "shortest path")}`;
  return { headline: counted(answer.distance, "move"), detail: `${journey}. It is ${count}. ${remark}`.trim() };
}

/** @param {Scene} scene */
function instruction({ fen }) {
  if (settings.tool === "obstacles") return "Click or drag to paint obstacles. Begin on one to erase.";
  const key = fen && settings.avoid ? " Striped red squares are attacked." : "";
  return (transient.picksTarget ? "Now click the target." : "Click a start, then a target.") + key;
}

/** @returns {View} */
function view() {
  const scene = currentScene();
  const include = ["count", "distances", ...(scene.fen && settings.avoid ? ["attacked"] : [])];
  const reply = ask("path", { ...questionFor(scene), include });
  const { answer, problem, request } = reply;
  const chessmen = problem?.field === "fen" ? [] : chessmenIn(scene.fen);
  return {
    ...(answer ? describe(scene, chessmen, answer) : withoutAnswer(reply)),
    picture: pictureOf(scene, chessmen, answer),
    instruction: instruction(scene),
    route: answer?.path ?? undefined,
    enabled: settings.blocked.length > 0 ? ["clear-obstacles"] : [],
    request,
    svg: answer && request,
  };
}

/**
 * A stroke that begins on an obstacle erases.
 * @param {Square[]} squares
 * @param {boolean} continues
 */
function paintObstacles(squares, continues) {
  const { from, isBlocked } = currentScene();
  if (!continues) strokeErases = isBlocked(squares[0]);
  const placeInStroke = placesIn(squares, settings);
  const others = settings.blocked.filter((square) => placeInStroke(square) < 0);
  update(
    { blocked: strokeErases ? others : [...others, ...squares.filter((square) => !isSame(square, from))] },
    { continues },
  );
}

/** @param {Square} square */
function chooseEnd(square) {
  const blocked = settings.blocked.filter((obstacle) => !isSame(obstacle, square));
  if (transient.picksTarget) update({ to: square, blocked });
  else update({ from: square, blocked }, { transient: { picksTarget: true } });
}

function isChessboard() {
  return settings.rows === 8 && settings.columns === 8;
}

function startQueenDrill() {
  const hasOwnBoard = !isChessboard() || settings.piece !== QUEEN_DRILL.piece || settings.blocked.length > 0;
  const hasOwnPosition = !["", QUEEN_DRILL.fen].includes(settings.fen.trim());
  update(QUEEN_DRILL, { loses: hasOwnBoard || hasOwnPosition ? "The drill replaced your board." : undefined });
}

/**
 * A whole position makes the board a chessboard. Half of one must not.
 * @param {string} fen
 */
function editPosition(fen) {
  if (isChessboard() || chessmenIn(fen).length === 0) return undefined;
  return { changes: { fen, rows: 8, columns: 8 }, loses: "The board is now 8×8." };
}

/** @type {Panel} */
export const path = {
  view,
  choose: (squares, continues) =>
    settings.tool === "obstacles" ? paintObstacles(squares, continues) : chooseEnd(squares[0]),
  edit: (key, value) => (key === "fen" ? editPosition(String(value)) : undefined),
  buttons: {
    "clear-obstacles": () => update({ blocked: [] }, { loses: "The obstacles were cleared." }),
    "queen-drill": startQueenDrill,
  },
};
