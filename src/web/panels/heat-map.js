// A picture of a chance on every square.

import { formatChance, styleFor } from "../numbers.js";

/** @import { Picture } from "../board/picture.js" */
/** @import { Chance } from "../numbers.js" */
/** @import { Size, Square } from "../squares.js" */

/** Chances that differ by less than the server's error get one colour, or the picture would be of rounding. */
const MIN_SPREAD = 1e-9;

/**
 * @param {Size} size
 * @param {(square: Square) => Chance} chanceAt
 */
function extremes({ rows, columns }, chanceAt) {
  /** @type {Chance[]} */
  let [low, high] = [{ log10: Infinity }, { log10: -Infinity }];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const chance = chanceAt([row, column]);
      if (chance.log10 === -Infinity) continue;
      if (chance.log10 < low.log10 || (low.isCertain && !chance.isCertain)) low = chance;
      if (chance.log10 > high.log10 || chance.isCertain) high = chance;
    }
  }
  return { low, high };
}

/**
 * Squares with no chance at all stay plain, and the colours run from the lowest other chance to the highest.
 * @param {Size} size
 * @param {string} title
 * @param {(square: Square) => Chance} chanceAt
 * @returns {{ picture: Picture, highestLog: number }}
 */
export function heatMap({ rows, columns }, title, chanceAt) {
  const { low, high } = extremes({ rows, columns }, chanceAt);
  if (high.log10 === -Infinity) {
    return {
      highestLog: 0,
      picture: { rows, columns, labelAt: () => "0%", note: "The chance is 0% on every square." },
    };
  }
  const style = styleFor(high.log10);
  const lowest = 10 ** (low.log10 - high.log10);

  /** @type {(square: Square) => boolean} */
  const isPossible = (square) => chanceAt(square).log10 > -Infinity;
  return {
    highestLog: high.log10,
    picture: {
      rows,
      columns,
      legend: style.unit
        ? { title, low: `(${style.legend(low)}`, high: `${style.legend(high)})${style.unit}` }
        : { title, low: style.legend(low), high: style.legend(high) },
      widestText: "0".repeat(Math.max(4, style.cell(low).length, style.cell(high).length) - 1) + "%",
      textAt: (square) => (isPossible(square) ? style.cell(chanceAt(square)) : ""),
      labelAt: (square) => formatChance(chanceAt(square), high.log10),
      shareAt(square) {
        if (!isPossible(square)) return undefined;
        return 1 - lowest < MIN_SPREAD ? 0.5 : (10 ** (chanceAt(square).log10 - high.log10) - lowest) / (1 - lowest);
      },
    },
  };
}
