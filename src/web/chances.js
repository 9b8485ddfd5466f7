// Writes chances as the server's pictures do: see src/picture/chance.c, which has the reasons. A test compares the two.
//
// A chance is its logarithm to base 10, since it may be far too small for a number. Exactly 0 means certain, and
// minus infinity means impossible.

const DIGITS = 3;
const USUAL_DECIMALS = 3;
const LOG_OF_PERCENT = -2;
const MIN_LOG_FOR_PERCENT = -5;
const MIN_LOG_WITH_DIGITS = -1e5;
const TIE_BREAKER = 1 + 1e-9;

/**
 * The server may round a chance to 1, but only what is certain may read as 100%.
 * @param {number} log10
 * @param {boolean} isCertain
 */
export function chanceOf(log10, isCertain) {
  return isCertain ? 0 : Math.min(log10, -1e-12);
}

/**
 * The power of ten, once the digits have been rounded.
 * @param {number} chance
 */
function exponentOf(chance) {
  const exponent = Math.floor(chance);
  return 10 ** (chance - exponent) * TIE_BREAKER >= 9.995 ? exponent + 1 : exponent;
}

/** @param {number} chance */
function roundsToCertain(chance) {
  return chance < 0 && exponentOf(chance) === 0;
}

/** @param {number} log10 of a number whose first digits must show */
function decimalsFor(log10) {
  return Math.max(0, DIGITS - 1 - Math.floor(log10));
}

/**
 * One way to write all the chances on a map: as numbers, and the unit that follows each of them.
 * @param {number} largest which is not impossible
 * @returns {{ write: (chance: number) => string, unit: string }}
 */
export function styleFor(largest) {
  const isPercent = exponentOf(largest) >= MIN_LOG_FOR_PERCENT;
  const isVague = largest < MIN_LOG_WITH_DIGITS;
  const unitLog = isPercent ? LOG_OF_PERCENT : isVague ? largest : exponentOf(largest);
  const maxDecimals = isPercent ? Math.max(USUAL_DECIMALS, decimalsFor(largest - unitLog)) : USUAL_DECIMALS;
  return {
    unit: isPercent ? "%" : ` × ${isVague ? "about " : ""}10^${unitLog.toFixed(0)}`,
    write(chance) {
      const log10 = chance - unitLog;
      if (roundsToCertain(chance)) return ">99.9";
      if (log10 < -maxDecimals) return `<${(10 ** -maxDecimals).toFixed(maxDecimals)}`;
      return String(Number((10 ** log10 * TIE_BREAKER).toFixed(Math.min(decimalsFor(log10), maxDecimals))));
    },
  };
}

/**
 * For a sentence: "6.25%", "over 99.9%", "3.21 × 10^-12" or "about 10^-1234567".
 * @param {number} chance
 */
export function chanceInWords(chance) {
  if (chance === -Infinity) return "0%";
  if (roundsToCertain(chance)) return "over 99.9%";
  if (chance < MIN_LOG_WITH_DIGITS) return `about 10^${chance.toFixed(0)}`;
  const { write, unit } = styleFor(chance);
  return write(chance) + unit;
}
