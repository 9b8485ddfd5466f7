import { ask } from "./api.js";
import { draw, drawEmpty } from "./board.js";
import { byId, counted, say, setText, setVisible } from "./dom.js";
import { clampTo, isSame, nameOf } from "./squares.js";
import { boardFields, state, update } from "./state.js";

/** @typedef {import("./squares.js").Square} Square */

/**
 * @typedef {object} Answer
 * @property {number} probability
 * @property {number | null} log10
 * @property {number[]} [curve]
 * @property {{ numerator: string, denominator: string }} [exact]
 * @property {number[][]} [by_start]
 * @property {number[][]} [distribution]
 */

/**
 * @param {number} chance
 * @param {number} digits
 */
function percent(chance, digits) {
  if (chance > 0 && chance < 1e-4) return chance.toExponential(digits - 2);
  return `${Number((100 * chance).toPrecision(digits))}%`;
}

/**
 * A probability that has underflowed to 0 is still in its logarithm.
 * @param {Answer} answer
 */
function headlineOf({ probability, log10 }) {
  if (log10 === null || log10 >= -4) return percent(probability, 4);
  const exponent = Math.floor(log10);
  const raised = [...String(-exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]).join("");
  return `${exponent > -1e6 ? `${(10 ** (log10 - exponent)).toFixed(2)} ×` : "About"} 10⁻${raised}`;
}

/** @param {number[]} curve */
function drawCurve(curve) {
  const [left, width, bottom, height] = [38, 356, 108, 100];
  const last = curve.length - 1;
  const points = curve.map((chance, move) => [left + (width * move) / Math.max(1, last), bottom - height * chance]);
  const line = `M${points.join("L")}`;
  byId("curve-line", SVGElement).setAttribute("d", line);
  byId("curve-area", SVGElement).setAttribute("d", `${line}V${bottom}H${left}Z`);
  byId("curve-dot", SVGElement).setAttribute("transform", `translate(${points[last]})`);
  byId("curve", SVGElement).setAttribute("aria-label", `Survival curve, from 100% to ${percent(curve[last], 3)}`);
  setText("curve-end", counted(last, "move"));
}

/**
 * @param {number[][]} matrix
 * @param {Square} from
 */
function drawHeat(matrix, from) {
  const values = matrix.flat();
  const low = values.reduce((a, b) => Math.min(a, b));
  const high = values.reduce((a, b) => Math.max(a, b));
  const hasRoom = Math.max(state.rows, state.columns) <= 10;
  draw({
    rows: state.rows,
    columns: state.columns,
    legend: {
      title: state.heat === "by_start" ? "Chance of staying" : "Chance of ending here",
      low: percent(low, 3),
      high: percent(high, 3),
    },
    cell(square) {
      const chance = matrix[square[0]][square[1]];
      const isStart = isSame(square, from);
      return {
        share: high > low ? (chance - low) / (high - low) : Math.ceil(chance),
        text: hasRoom && chance > 0 ? percent(chance, 2) : "",
        look: isStart ? "start" : undefined,
        get label() {
          return `${isStart ? "start, " : ""}${percent(chance, hasRoom ? 2 : 3)}`;
        },
      };
    },
  });
}

function refresh() {
  const from = clampTo(state.from, state);

  // Any k is answered, but what goes with it grows with k, so it is asked for while that is quick.
  const work = state.rows * state.columns * state.k;
  const include = [
    ...(work <= 4e9 ? [state.heat] : []),
    ...(state.k <= 5000 ? ["curve"] : []),
    ...(state.k <= 1000 && work <= 3e6 ? ["exact"] : []),
  ];
  ask("probability", { ...boardFields(), k: state.k, from, include }, (/** @type {Answer | null} */ answer) => {
    const matrix = answer?.by_start ?? answer?.distribution;
    setVisible("curve-figure", !!answer?.curve);
    setVisible("fraction-figure", !!answer?.exact);
    if (matrix) drawHeat(matrix, from);
    else drawEmpty(state);
    if (!answer) return;
    say(headlineOf(answer), `is the chance that the ${state.piece}, from ${nameOf(from, state)}, is still on the board after ${counted(state.k, "random move")}.`);
    if (answer.curve) drawCurve(answer.curve);
    if (answer.exact) setText("fraction", `${answer.exact.numerator} / ${answer.exact.denominator}`);
  });
}

/** @type {import("./main.js").Panel} */
export const probability = {
  refresh,
  instruction: () => "Click a square to start there, or use the arrow keys and Enter.",
  choose: ([from]) => update({ from }),
};
