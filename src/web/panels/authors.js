// Whose each tour of a class's paste is. A wrong name blames the wrong pupil, so names are given only if one layout
// explains the text: all above their tours, all below, or all on the tours' own lines.

/** @import { Lines } from "../view.js" */

/**
 * @typedef {object} Item a tour, or a line outside all the tours
 * @property {Lines} lines
 * @property {number} paragraph
 * @property {string} text that of its first line
 * @property {boolean} isTour
 * @property {string} name the one that the line would give, or that stands on the tour's own line; or ""
 */

/** @typedef {Map<Item, Item>} Naming for each tour that has a name, the item that gives it */

const MAX_NAME_LENGTH = 30;

/** Words of titles and captions, which are nobody's name. */
const CAPTION = /\b(solution|answer|tour|knight|move|path|board|grid|output|result|time|homework|class|thank)s?\b/i;

/**
 * A name has up to four words, which begin with capitals, but for the likes of "van". One word may also be a user's
 * name, a number or a file's name.
 * @param {string} text
 */
function nameIn(text) {
  const bare = text.replace(/^[\s#*"=~/<>–—-]+|[\s:,;*"=~<>–—-]+$/g, "");
  const name = bare.replace(/^(by\s|(name|pupil|student|author|by)\s*:)\s*/i, "");
  const isWords = /^[\p{Lu}\p{Lo}\d][^\s:=!?]*(( \p{Ll}{2,3})* [\p{Lu}\p{Lo}\d][^\s:=!?]*){0,3}$/u.test(name);
  const isName = (isWords && /\p{L}/u.test(name)) || /^(\p{Ll}{2,}|\p{Ll}?\d{4,}|\w+\.(txt|csv))$/u.test(name);
  return isName && name.length <= MAX_NAME_LENGTH && !CAPTION.test(name) ? name : "";
}

/**
 * The name before a line's squares, as in "Ann: a1 b3" or in a spreadsheet's row.
 * @param {string} line
 */
export function labelOn(line) {
  return nameIn(/(?:^|[\t,;\]] ?)"?(\p{L}[\p{L} .'’-]*)"?[:,;\t]/u.exec(line.slice(0, 100))?.[1] ?? "");
}

/** @param {Item} item */
function isHeading({ text }) {
  return /^#|:[\s,;*"]*$/.test(text);
}

/** @param {Item} item */
function isSignature({ text }) {
  return /^(by\b|[–—~-]\s*\p{L})/iu.test(text);
}

/**
 * @template Key
 * @param {Item[]} items
 * @param {(item: Item) => Key} keyOf
 * @returns {(item: Item) => number} how many of them share an item's key
 */
function counter(items, keyOf) {
  /** @type {Map<Key, number>} */
  const counts = new Map();
  for (const item of items) counts.set(keyOf(item), (counts.get(keyOf(item)) ?? 0) + 1);
  return (item) => counts.get(keyOf(item)) ?? 0;
}

/**
 * The tours and the other lines, in order. A blank line or a rule ends a paragraph.
 * @param {string[]} text
 * @param {Lines[]} tours in order
 */
function itemsOf(text, tours) {
  /** @type {Item[]} */
  const items = [];
  let [paragraph, next, lastOfTour] = [0, 0, 0];
  text.forEach((content, index) => {
    const [line, common] = [index + 1, { paragraph, text: content.trim() }];
    for (; tours[next]?.[0] === line; next++) {
      items.push({ ...common, lines: tours[next], isTour: true, name: labelOn(content) });
      lastOfTour = tours[next][1];
    }
    if (line <= lastOfTour) return;
    if (/[\p{L}\d]/u.test(content))
      items.push({ ...common, lines: [line, line], isTour: false, name: nameIn(content) });
    else if (!/[|+│┌└]/.test(content)) paragraph++;
  });
  return items;
}

/**
 * Whether a line can name the tour that is next to it on one side.
 * @param {Item} line
 * @param {Item} tour
 * @param {Item | undefined} beyond what stands on the line's other side
 */
function canName(line, tour, beyond) {
  const touchesOtherTour = beyond?.isTour && beyond.paragraph === line.paragraph;
  if (line.isTour || !line.name || (touchesOtherTour && line.paragraph !== tour.paragraph)) return false;
  return line.lines[0] < tour.lines[0] ? !(touchesOtherTour && isSignature(line)) : !isHeading(line);
}

/**
 * The names that a layout gives, or none if it explains too little of the text.
 * @param {Item[]} items
 * @param {-1 | 0 | 1} side where the names stand: above, on the tours' own lines, or below
 * @returns {Naming}
 */
function nameFrom(items, side) {
  /** @type {Naming} */
  const naming = new Map();
  items.forEach((tour, at) => {
    const line = items[at + side];
    if (tour.isTour && line && (side === 0 ? tour.name : canName(line, tour, items[at + 2 * side])))
      naming.set(tour, line);
  });

  // A name that is left over casts doubt on its paragraph. But of two headings, the first just has no tour.
  const used = new Set(naming.values());
  const spare = items.filter((item) => !item.isTour && item.name && !used.has(item));
  const doubtsIn = counter(spare, ({ paragraph }) => paragraph);
  const plainDoubtsIn = counter(
    spare.filter((line) => !isHeading(line)),
    ({ paragraph }) => paragraph,
  );
  for (const [tour, line] of naming) if ((isHeading(line) ? plainDoubtsIn : doubtsIn)(tour) > 0) naming.delete(tour);

  const tours = items.filter(({ isTour }) => isTour).length;
  return 2 * naming.size > tours && spare.length < tours ? naming : new Map();
}

/**
 * @param {string[]} text its lines
 * @param {Lines[]} places of the tours, in order
 * @returns {{ names: string[], others: { lines: Lines, isName: boolean }[] }} a name, or "", for each tour; and the
 *   lines that are left, any of which may stand for a pupil who has no tour
 */
export function findAuthors(text, places) {
  const all = itemsOf(text, places);
  const tours = all.filter(({ isTour }) => isTour);
  const toursBeside = counter(tours, ({ paragraph }) => paragraph);
  const timesWritten = counter(all, (item) => item.text);

  // What a program prints with each tour is left out. A caption is listed, but may stand between a tour and its name.
  /** @type {(item: Item) => boolean} */
  const isPrinted = (item) => timesWritten(item) >= (item.name ? Math.max(3, tours.length) : 2);
  const listed = all.filter((item) => item.isTour || !toursBeside(item) || !isPrinted(item));
  const items = listed.filter(
    (item) => item.isTour || !toursBeside(item) || !CAPTION.test(item.text) || labelOn(item.text),
  );

  // If several layouts fit, one must be the only one to name every tour.
  const fitting = /** @type {const} */ ([-1, 0, 1]).map((side) => nameFrom(items, side)).filter(({ size }) => size > 0);
  const best = fitting.length > 1 ? fitting.filter(({ size }) => size === tours.length) : fitting;
  const naming = best.length === 1 ? best[0] : new Map();

  const used = new Set(naming.values());
  /** @type {{ lines: Lines, isName: boolean }[]} */
  const others = [];
  for (const item of listed.filter((line) => !line.isTour && !used.has(line))) {
    const [last, isName] = [others.at(-1), !!(item.name || labelOn(item.text))];
    if (last?.lines[1] === item.lines[0] - 1 && !isName) last.lines[1]++;
    else others.push({ lines: [...item.lines], isName });
  }
  return { names: tours.map((tour) => naming.get(tour)?.name ?? ""), others };
}
