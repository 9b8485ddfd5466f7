// A picture of a chance on every square.

import { chanceInWords, styleFor } from "../chances.js";

/** @import { Picture } from "../board/picture.js" */
/** @import { Size, Square } from "../squares.js" */

/** Chances that differ by less than the server's error get one colour, or the picture would be of rounding. */
const MIN_SPREAD = 1e-9;

/**
 * The lowest chance that is not impossible, and the highest.
 * @param {Size} size
 * @param {(square: Square) => number} chanceAt
 */
function extremes({ rows, columns }, chanceAt) {
  let [low, high] = [Infinity, -Infinity];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const chance = chanceAt([row, column]);
      if (chance === -Infinity) continue;
      low = Math.min(low, chance);
      high = Math.max(high, chance);
    }
  }
  return { low, high };
}

/**
 * Squares with no chance at all stay plain, and the colours run from the lowest other chance to the highest.
 * @param {Size} size
 * @param {string} title
 * @param {(square: Square) => number} chanceAt
 * @returns {Picture}
 */
export function heatMap({ rows, columns }, title, chanceAt) {
  /** @type {(square: Square) => boolean} */
  const isPossible = (square) => chanceAt(square) > -Infinity;
  const { low, high } = extremes({ rows, columns }, chanceAt);
  if (high === -Infinity) return { rows, columns, labelAt: () => "0%", note: "The chance is 0% on every square." };

  const { write, unit } = styleFor(high);
  const lowest = 10 ** (low - high);
  const legend =
    unit === "%"
      ? { title, low: `${write(low)}%`, high: `${write(high)}%` }
      : { title, low: `(${write(low)}`, high: `${write(high)})${unit}` };
  return {
    rows,
    columns,
    legend,
    widestText: "0".repeat(Math.max(4, write(low).length, write(high).length)),
    textAt: (square) => (isPossible(square) ? write(chanceAt(square)) : ""),
    labelAt: (square) => chanceInWords(chanceAt(square)),
    shareAt(square) {
      if (!isPossible(square)) return undefined;
      return 1 - lowest < MIN_SPREAD ? 0.5 : (10 ** (chanceAt(square) - high) - lowest) / (1 - lowest);
    },
  };
}
