// Numbers as people read them.

/**
 * @typedef {object} Chance
 * @property {number} log10 which still holds a chance that is too small for a number; -Infinity for none
 * @property {boolean} [isCertain] a chance that is only rounded to 1 must not read as 100%
 */

/**
 * @typedef {object} Style one way to write all the chances in a picture
 * @property {(chance: Chance) => string} cell as briefly as can be
 * @property {(chance: Chance) => string} legend
 * @property {string} unit written after the legend
 */

/** A chance under 0.01% has too many zeros to count, and is written with a power of ten. */
const SMALLEST_PERCENTAGE_LOG = -4;

/** A headline matches a map of percentages down to this. */
const SMALLEST_MATCHING_LOG = -6;

/** The server's logarithms are right to one part in a billion, so below this three digits are not sure. */
const SMALLEST_PRECISE_LOG = -1e5;

/** For the same reason, a percentage has no more than this many good digits. */
const MAX_DIGITS = 9;

/**
 * @param {number | bigint} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/** @param {number} exponent */
function powerOfTen(exponent) {
  const raised = String(exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `10${raised.replace("-", "⁻")}`;
}

/** @param {number} log10 */
function scientific(log10) {
  if (log10 < SMALLEST_PRECISE_LOG) return `About ${powerOfTen(Math.round(log10))}`;
  const exponent = Math.floor(log10);
  const mantissa = (10 ** (log10 - exponent)).toFixed(2);
  return mantissa === "10.00" ? `1.00 × ${powerOfTen(exponent + 1)}` : `${mantissa} × ${powerOfTen(exponent)}`;
}

/**
 * @param {string} count in decimal, and perhaps too large for a number
 * @param {string} noun
 */
export function countedInFull(count, noun) {
  if (count.length <= 15) return counted(Number(count), noun);
  return `about ${scientific(Math.log10(Number(count.slice(0, 15))) + count.length - 15)} ${noun}s`;
}

/**
 * It takes more digits where fewer would round up to 100%.
 * @param {Chance} chance
 * @param {number} digits
 */
export function percent({ log10, isCertain }, digits) {
  if (isCertain) return "100%";
  for (let used = digits; used <= MAX_DIGITS; used++) {
    const rounded = Number((100 * 10 ** log10).toPrecision(used));
    if (rounded < 100) return `${rounded.toLocaleString("en", { maximumSignificantDigits: used })}%`;
  }
  return "Almost 100%";
}

/**
 * A chance in a headline. It is a percentage if the map beside it has percentages, unless it is far smaller than they.
 * @param {Chance} chance
 * @param {number} [highestLog] of the map
 */
export function formatChance(chance, highestLog = chance.log10) {
  const isReadable = highestLog >= SMALLEST_PERCENTAGE_LOG && chance.log10 >= SMALLEST_MATCHING_LOG;
  return isReadable || chance.log10 === -Infinity ? percent(chance, 4) : scientific(chance.log10);
}

/**
 * Never rounds a positive number to 0.
 * @param {number} value
 * @param {number} digits
 * @param {number} maxDecimals
 */
function brief(value, digits, maxDecimals) {
  const decimals = Math.min(maxDecimals, Math.max(0, digits - 1 - Math.floor(Math.log10(value))));
  const rounded = Number(value.toFixed(decimals));
  return rounded > 0 ? String(rounded) : `<${(10 ** -maxDecimals).toFixed(maxDecimals)}`;
}

/**
 * @param {number} highestLog
 * @returns {Style}
 */
function percentStyle(highestLog) {
  const decimals = highestLog < -3 ? 3 : 2;
  return {
    unit: "",
    cell(chance) {
      const text = brief(100 * 10 ** chance.log10, 2, decimals);
      return text === "100" && !chance.isCertain ? ">99%" : `${text}%`;
    },
    legend: (chance) =>
      chance.log10 > -1 ? percent(chance, 3) : `${brief(100 * 10 ** chance.log10, 3, decimals + 2)}%`,
  };
}

/**
 * Plain numbers, which the legend says how to scale.
 * @param {number} unitLog
 * @param {string} unit
 * @returns {Style}
 */
function scaledStyle(unitLog, unit) {
  return {
    unit,
    cell: ({ log10 }) => brief(10 ** (log10 - unitLog), 2, 2),
    legend: ({ log10 }) => brief(10 ** (log10 - unitLog), 3, 3),
  };
}

/**
 * @param {number} highestLog of the chances in a picture
 * @returns {Style}
 */
export function styleFor(highestLog) {
  if (highestLog >= SMALLEST_PERCENTAGE_LOG) return percentStyle(highestLog);
  if (highestLog < SMALLEST_PRECISE_LOG) return scaledStyle(highestLog, " × the highest");
  return scaledStyle(Math.floor(highestLog), ` × ${powerOfTen(Math.floor(highestLog))}`);
}
