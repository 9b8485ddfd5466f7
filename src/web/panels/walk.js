// The piece that chooses among its legal moves, and so never leaves the board.

import { counted, formatChance, percent } from "../numbers.js";
import { boardFields, leapsFrom, pieceName } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, update } from "../settings.js";
import { clampTo, forServer, isSame, nameOf } from "../squares.js";
import { withoutAnswer } from "../view.js";
import { heatMap } from "./heat-map.js";

/** @import { WalkAnswer } from "../answers.js" */
/** @import { Mark, Picture } from "../board/picture.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */

/** A walk's chances are right to 1e-10, so a smaller one than this has no three good digits. */
const SMALLEST_KNOWN_CHANCE = 1e-7;

/**
 * With one legal move, or none to make, the piece's place is certain. The server may give that 1 with a rounding error.
 * @param {number} probability
 */
function chanceOf(probability) {
  return { log10: Math.log10(probability), isCertain: probability > 1 - 1e-10 };
}

/**
 * @param {WalkAnswer} answer
 * @param {string} name of the target
 * @param {boolean} isReturn
 */
function describeLongRun({ expected_moves: moves, expected_moves_omitted: isOmitted, share }, name, isReturn) {
  if (isOmitted || share === null) return "";
  if (moves === null) return `It can never get to ${name}.`;
  const mean = counted(Number(moves.toFixed(1)), "move");
  const longRun = `in the long run ${percent(chanceOf(share), 4)} of its moves land there`;
  return `It takes ${mean} on average to ${isReturn ? "return" : "get there"}, and ${longRun}.`;
}

/**
 * @param {Picture} picture
 * @param {Square} from
 * @param {Square} to
 * @returns {Picture}
 */
function withEnds(picture, from, to) {
  /** @type {Mark[]} */
  const marks = [{ square: to, look: "end", text: picture.textAt?.(to), label: isSame(from, to) ? "start" : "target" }];
  if (!isSame(from, to)) marks.unshift({ square: from, look: "stop", text: picture.textAt?.(from), label: "start" });
  return { ...picture, marks, focus: [from, to] };
}

/** @returns {View} */
function view() {
  const { rows, columns, k } = settings;
  const [from, to] = [clampTo(settings.from, settings), clampTo(settings.goal ?? settings.from, settings)];
  const [piece, start, target] = [pieceName(settings.piece), nameOf(from, settings), nameOf(to, settings)];
  const blank = {
    picture: withEnds({ rows, columns }, from, to),
    instruction: settings.pick === "start" ? "Click a square to start there." : "Click the square to ask about.",
  };
  if (leapsFrom(settings, from).length === 0) {
    return { ...blank, headline: "It cannot move", detail: `The ${piece} has no legal move from ${start}.` };
  }

  const ends = { from: forServer(from, settings), ...(!isSame(from, to) && { to: forServer(to, settings) }) };
  const reply = ask("walk", { ...boardFields(settings), ...ends, k, include: ["distribution"] });
  const { answer, request } = reply;
  if (!answer) return { ...blank, request, ...withoutAnswer(reply) };

  const map = heatMap(settings, "Chance of being here", ([row, column]) =>
    chanceOf(answer.distribution[row][column] ?? 0),
  );
  const isTiny = answer.probability > 0 && answer.probability < SMALLEST_KNOWN_CHANCE;
  const place = isSame(from, to) ? `is back on ${start}` : `from ${start} stands on ${target}`;
  const picture = withEnds(map.picture, from, to);
  const headline = isTiny ? "Almost 0%" : formatChance(chanceOf(answer.probability), map.highestLog);
  const meaning = `is the chance that the ${piece} ${place} after ${counted(k, "legal move")}.`;
  const isOffBeat = answer.probability === 0 && answer.share !== 0;
  const detail = `${meaning} ${isOffBeat ? "Try another number of moves. " : ""}${describeLongRun(answer, target, isSame(from, to))}`;
  return { ...blank, headline, detail, picture, request, svg: request };
}

/** @type {Panel} */
export const walk = {
  view,
  choose: ([square]) => update(settings.pick === "start" ? { from: square } : { goal: square }),
};
