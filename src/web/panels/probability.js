// The chance that a piece which moves at random is still on the board.

import { chanceInWords, chanceOf } from "../chances.js";
import { counted } from "../numbers.js";
import { boardFields, leapsOf, pieceName } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, update } from "../settings.js";
import { clampTo, forServer, nameOf } from "../squares.js";
import { describeProblem, sentences, withoutAnswer } from "../view.js";
import { heatMap } from "./heat-map.js";
import { obstaclesAreIgnored } from "./obstacles.js";

/** @import { ProbabilityAnswer } from "../answers.js" */
/** @import { Picture } from "../board/picture.js" */
/** @import { Reply } from "../questions.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */

// Any k is answered, but the curve and the fraction grow with it, so they are asked for only while they are quick.
const MAX_CURVE_MOVES = 5000;
const MAX_FRACTION_MOVES = 1000;
const MAX_FRACTION_STEPS = 3e6;

/**
 * Whether no walk can leave, even one that makes straight for the nearest edge. The server's 1 does not say so, since
 * it may be rounded.
 * @param {Square} square
 */
function mustStay([row, column]) {
  const { rows, columns, piece, k } = settings;
  return k * Math.max(...leapsOf(piece).flat()) <= Math.min(row, column, rows - 1 - row, columns - 1 - column);
}

/**
 * @param {Reply<ProbabilityAnswer>} reply
 * @returns {Picture}
 */
function drawMap({ answer, problem }) {
  const { rows, columns, k } = settings;
  const logs = answer?.by_start ?? answer?.distribution;
  if (!logs) {
    const note = problem ? `There is no heat map. ${describeProblem(problem)}` : "Working out the heat map…";
    return { rows, columns, note };
  }
  return heatMap(settings, answer?.by_start ? "Chance of staying" : "Chance of ending here", (square) => {
    const log10 = logs[square[0]][square[1]] ?? -Infinity;
    return chanceOf(log10, log10 > -Infinity && (answer?.by_start ? mustStay(square) : k === 0));
  });
}

/**
 * @param {Record<string, unknown>} question
 * @returns {Pick<View, "curve" | "fraction">}
 */
function curveAndFraction(question) {
  const { rows, columns, k } = settings;
  const tooMany = "Too many moves to show it.";
  if (k > MAX_CURVE_MOVES) return { curve: tooMany, fraction: tooMany };
  const hasFraction = k <= MAX_FRACTION_MOVES && rows * columns * k <= MAX_FRACTION_STEPS;
  const { answer, problem } = ask("probability", {
    ...question,
    include: hasFraction ? ["curve", "exact"] : ["curve"],
  });
  const excuse = problem ? "The server did not give it." : "Working…";
  const fraction = answer?.exact ? `${answer.exact.numerator} / ${answer.exact.denominator}` : excuse;
  return { curve: answer?.curve ?? excuse, fraction: hasFraction ? fraction : "Too long a fraction to show." };
}

/**
 * The number, the map and the rest are three questions, so that a slow or refused one does not hold up the others.
 * @returns {View}
 */
function view() {
  const from = clampTo(settings.from, settings);
  const question = { ...boardFields(settings), k: settings.k, from: forServer(from, settings) };
  const plain = ask("probability", question);
  const withMap = { ...question, include: [settings.heat], scale: "log10" };

  // The chance by start is the same from every start, so that map stays while another is picked.
  const map = ask("probability", settings.heat === "by_start" ? { ...withMap, from: [0, 0] } : withMap);
  const picture = drawMap(map);

  /** @type {Omit<View, "headline">} */
  const rest = {
    ...curveAndFraction(question),
    picture: {
      ...picture,
      marks: [{ square: from, look: "start", text: picture.textAt?.(from), label: "start" }],
      focus: [from],
    },
    instruction: "Click a square to start there.",
    request: { route: "probability", question: map.problem ? question : withMap },
    svg: map.answer && { route: "probability", question: { ...question, include: [settings.heat] } },
  };
  if (!plain.answer) return { ...rest, ...withoutAnswer(plain) };
  const [piece, start] = [pieceName(settings.piece), nameOf(from, settings)];
  const moves = counted(settings.k, "random move");
  return {
    ...rest,
    headline: chanceInWords(chanceOf(plain.answer.log10 ?? -Infinity, mustStay(from))),
    detail: sentences(
      `is the chance that the ${piece}, from ${start}, is still on the board after ${moves}.`,
      obstaclesAreIgnored(),
    ),
  };
}

/** @type {Panel} */
export const probability = { view, choose: ([from]) => update({ from }) };
