// The survival curve: the chance of still being on the board, move by move.

import { chanceInWords } from "./chances.js";
import { byId, setText } from "./dom.js";
import { counted } from "./numbers.js";

/** The plot's place in the viewBox, within the axes that index.html draws. */
const LEFT = 38;
const WIDTH = 356;
const BOTTOM = 108;
const HEIGHT = 100;

/** @param {number[] | string} curve the chance after each move, or why there is no curve */
export function showCurve(curve) {
  const chances = typeof curve === "string" ? [] : curve;
  const lastMove = chances.length - 1;
  const points = chances.map((chance, move) => [
    LEFT + (WIDTH * move) / Math.max(1, lastMove),
    BOTTOM - HEIGHT * chance,
  ]);
  const line = lastMove < 0 ? "" : `M${points.join("L")}`;
  byId("curve-line", SVGElement).setAttribute("d", line);
  byId("curve-area", SVGElement).setAttribute("d", line && `${line}V${BOTTOM}H${LEFT}Z`);
  byId("curve-dot", SVGElement).setAttribute("d", line && `M${points[lastMove]}h0`);
  setText("curve-end", line && counted(lastMove, "move"));
  setText("curve-note", typeof curve === "string" ? curve : "");

  const last = chances[lastMove];
  const ending = last > 0 && last < 1 ? `, from 100% to ${chanceInWords(Math.log10(last))}` : "";
  byId("curve", SVGElement).setAttribute("aria-label", `Survival curve${ending}. ${line ? "" : curve}`.trim());
}
