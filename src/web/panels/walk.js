// The piece that chooses among its legal moves, and so never leaves the board.

import { chanceInWords, chanceOf } from "../chances.js";
import { counted } from "../numbers.js";
import { boardFields, leapsFrom, pieceName } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, update } from "../settings.js";
import { clampTo, forServer, ifOn, isSame, nameOf } from "../squares.js";
import { sentences, withoutAnswer } from "../view.js";
import { heatMap } from "./heat-map.js";
import {
  enabledForObstacles,
  OBSTACLE_BUTTONS,
  obstacleFields,
  obstaclesAround,
  PAINTING_INSTRUCTION,
  paintObstacles,
  unblock,
} from "./obstacles.js";

/** @import { Matrix, WalkAnswer } from "../answers.js" */
/** @import { Mark, Picture } from "../board/picture.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */
/** @import { Obstacles } from "./obstacles.js" */

/** A walk's chances are right to 1e-10, so a smaller one than this has no three good digits, and may come as 0. */
const SMALLEST_KNOWN_CHANCE = 1e-7;
const TINY = "under 0.00001%";

/** @type {Record<string, string>} by tool */
const INSTRUCTIONS = {
  start: "Click a square to start there.",
  target: "Click the square to ask about.",
  obstacles: PAINTING_INSTRUCTION,
};

/**
 * The server may give a certain place as 1 with a rounding error.
 * @param {number} probability
 */
function knownChance(probability) {
  return chanceOf(Math.log10(probability), probability > 1 - 1e-10);
}

/**
 * Whether a square at this distance can be where the piece is after k moves. A leaper can waste moves only in pairs.
 * A king can waste just one too, unless it is its only one.
 * @param {number | null} distance
 */
function canEndAt(distance) {
  if (distance === null || distance > settings.k) return false;
  return (settings.k - distance) % 2 === 0 || (pieceName(settings.piece) === "king" && settings.k > 1);
}

/**
 * @param {Matrix} distribution
 * @param {Matrix | undefined} distances without them, no square is called impossible
 * @returns {Picture}
 */
function drawMap(distribution, distances) {
  /** @type {(square: Square) => number} */
  const probabilityAt = ([row, column]) => distribution[row][column] ?? 0;
  /** @type {(square: Square) => boolean} */
  const isTiny = (square) =>
    probabilityAt(square) < SMALLEST_KNOWN_CHANCE && (!distances || canEndAt(distances[square[0]][square[1]]));
  const map = heatMap(settings, "Chance of being here", (square) =>
    knownChance(isTiny(square) ? Number.MIN_VALUE : probabilityAt(square)),
  );
  return { ...map, labelAt: (square) => (isTiny(square) ? TINY : (map.labelAt?.(square) ?? "")) };
}

/**
 * @param {Picture} picture
 * @param {Square} from
 * @param {Square} to
 * @param {Obstacles} obstacles
 * @returns {Picture}
 */
function withScenery(picture, from, to, { isBlocked }) {
  /** @type {Mark[]} */
  const marks = [{ square: from, look: "start", text: picture.textAt?.(from), label: "start" }];
  if (!isSame(from, to)) marks.push({ square: to, look: "target", text: picture.textAt?.(to), label: "target" });
  return {
    ...picture,
    marks,
    focus: [from, to],
    takesDrags: settings.walk_tool === "obstacles",
    groundAt: (square) => (isBlocked(square) ? "blocked" : undefined),
  };
}

/**
 * @param {WalkAnswer} answer
 * @param {Square} from
 * @param {Square} to
 * @param {string} chance of being on `to` after k moves
 */
function describe({ expected_moves: mean, expected_moves_omitted: isOmitted, share }, from, to, chance) {
  const [piece, start, target] = [pieceName(settings.piece), nameOf(from, settings), nameOf(to, settings)];
  const moves = counted(settings.k, "legal move");
  if (isOmitted) {
    const detail = `is the chance that the ${piece} from ${start} is on ${target} after ${moves}.`;
    return { headline: chance, detail: `${detail} The board is too large to work out how long that takes on average.` };
  }
  if (mean === null) return { headline: "Never", detail: `The ${piece} cannot get from ${start} to ${target}.` };
  const journey = isSame(from, to) ? `return to ${start}` : `get from ${start} to ${target}`;
  return {
    headline: counted(Number(mean.toFixed(1)), "move"),
    detail: sentences(
      `on average, for the ${piece} to ${journey}.`,
      chance === "0%"
        ? `It cannot be there after exactly ${moves}.`
        : `Its chance of being there after ${moves} is ${chance}.`,
      share !== null && `In the long run, ${chanceInWords(knownChance(share))} of its moves land there.`,
    ),
  };
}

/** @returns {View} */
function view() {
  const from = clampTo(settings.from, settings);
  const [to, obstacles] = [ifOn(settings.goal, settings) ?? from, obstaclesAround(from)];
  const blank = {
    picture: withScenery({ rows: settings.rows, columns: settings.columns }, from, to, obstacles),
    instruction: INSTRUCTIONS[settings.walk_tool],
    enabled: enabledForObstacles(),
  };
  if (leapsFrom(settings, from).every(obstacles.isBlocked)) {
    const detail = `The ${pieceName(settings.piece)} has no legal move from ${nameOf(from, settings)}.`;
    return { ...blank, headline: "It cannot move", detail };
  }

  const scene = { ...boardFields(settings), from: forServer(from, settings), ...obstacleFields(obstacles) };
  const target = !isSame(from, to) && { to: forServer(to, settings) };
  const reply = ask("walk", { ...scene, ...target, k: settings.k, include: ["distribution"] });
  const reach = ask("path", { ...scene, to: scene.from, include: ["distances"] });
  const { answer, request } = reply;
  if (!answer) return { ...blank, request, ...withoutAnswer(reply) };
  if (!reach.answer && !reach.problem) return { ...blank, request, ...withoutAnswer(reach) };

  const map = drawMap(answer.distribution, reach.answer?.distances);
  const words = describe(answer, from, to, map.labelAt?.(to) ?? "");
  return { ...blank, ...words, picture: withScenery(map, from, to, obstacles), request, svg: request };
}

/** @type {Panel} */
export const walk = {
  view,
  choose(squares, continues) {
    if (settings.walk_tool === "obstacles") return paintObstacles(squares, continues, clampTo(settings.from, settings));
    update({ [settings.walk_tool === "start" ? "from" : "goal"]: squares[0], ...unblock(squares[0]) });
  },
  buttons: OBSTACLE_BUTTONS,
};
