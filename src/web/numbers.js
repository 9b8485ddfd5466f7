// Counts and lists as people read them.

/**
 * @param {number | bigint} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

/**
 * @param {string} count in decimal, and perhaps too large for a number
 * @param {string} noun
 */
export function countedInFull(count, noun) {
  if (count.length <= 15) return counted(Number(count), noun);
  const [digits, carry] = Number(`${count[0]}.${count.slice(1, 15)}`)
    .toExponential(2)
    .split("e");
  return `about ${Number(digits)} × 10^${count.length - 1 + Number(carry)} ${noun}s`;
}

/**
 * @param {string[]} items
 * @param {"conjunction" | "disjunction"} [type] "and" or "or"
 */
export function listed(items, type = "conjunction") {
  return new Intl.ListFormat("en-GB", { type }).format(items);
}

/**
 * @param {number} most any beyond these are "more"
 * @param {string[]} items
 */
export function listedUpTo(most, items) {
  return listed(items.length > most ? [...items.slice(0, most), "more"] : items);
}
