// Whose each tour of a class's paste is. A wrong name blames the wrong pupil, so one is given only where the layout
// leaves no doubt. Every other line with words is reported, since it may stand for a pupil who has no tour.

/** @import { Lines } from "../view.js" */

/**
 * @typedef {object} Item a tour, or a line with words outside all the tours
 * @property {Lines} lines
 * @property {number} paragraph
 * @property {string} [words] a line's
 * @property {string} [name] a tour's
 * @property {boolean} [isUsed] the line has named a tour
 */

const MAX_NAME_LENGTH = 30;
const MAX_NAME_WORDS = 4;

/**
 * The name that a line would give, without a label or ornaments. A sentence gives none, and nor does "Time: 3 ms" or a
 * mistyped square.
 * @param {string} words
 */
function nameIn(words) {
  const bare = words.replace(/^[\s#*"=~/–—-]+|[\s:,;*"=~–—-]+$/g, "");
  const name = bare.replace(/^(by\s|(name|pupil|student|author|by)\s*:)\s*/i, "");
  const isShort = name.length <= MAX_NAME_LENGTH && name.split(/\s+/).length <= MAX_NAME_WORDS;
  return isShort && !/[:=!?`]|\b[a-z]{1,2}\d{1,2}\b/.test(name) ? name : "";
}

/** @param {Item | undefined} item */
function isHeading(item) {
  return /^\s*#|:[\s,;*"]*$/.test(item?.words ?? "");
}

/** @param {Item} item */
function isSignature({ words = "" }) {
  return /^\s*(by\b|[–—~-]\s*\p{L})/iu.test(words);
}

/** @param {Item} item */
function isTour({ words }) {
  return words === undefined;
}

/**
 * @param {string[]} texts
 * @returns {(text: string) => boolean}
 */
function repeatsIn(texts) {
  const [seen, repeated] = [new Set(), new Set()];
  for (const text of texts) (seen.has(text) ? repeated : seen).add(text);
  return (text) => repeated.has(text);
}

/**
 * @param {Item[]} items
 * @returns {Item[][]}
 */
function paragraphsOf(items) {
  /** @type {Item[][]} */
  const paragraphs = [];
  for (const item of items) (paragraphs[item.paragraph] ??= []).push(item);
  return paragraphs.filter(Boolean);
}

/**
 * The tours and the lines between them, in order. What is repeated beside tours, such as "Solution found:", is a
 * program's, and is left out.
 * @param {string[]} text
 * @param {Lines[]} tours in order
 */
function itemsOf(text, tours) {
  /** @type {Item[]} */
  const items = [];
  let [paragraph, next, covered] = [0, 0, 0];
  text.forEach((content, index) => {
    const line = index + 1;
    for (; tours[next]?.[0] === line; next++) {
      items.push({ lines: tours[next], paragraph });
      covered = tours[next][1];
    }
    if (line <= covered) return;
    if (/\p{L}{2}/u.test(content)) items.push({ lines: [line, line], paragraph, words: content.trim() });
    else if (!/[\p{L}\d]/u.test(content) && !/[|+│┌└]/.test(content)) paragraph++; // a blank line or a rule
  });
  const isRepeated = repeatsIn(items.flatMap(({ words }) => words ?? []));
  return paragraphsOf(items).flatMap((group) =>
    group.some(isTour) ? group.filter(({ words }) => !words || !isRepeated(words)) : group,
  );
}

/**
 * @param {Item} tour
 * @param {Item} line
 */
function nameAfter(tour, line) {
  tour.name = nameIn(line.words ?? "");
  line.isUsed = !!tour.name;
}

/**
 * Names the tours if they take turns with lines, so that each has exactly one, on the same side. A heading is never
 * of the tour above it, and a signature between two tours may be of either.
 * @param {Item[]} items
 */
function pairUp(items) {
  const [tours, lines] = [items.filter(isTour), items.filter((item) => !isTour(item))];
  const takeTurns =
    tours.length === lines.length && items.slice(1).every((item, at) => isTour(item) !== isTour(items[at]));
  if (!takeTurns || tours.some((tour) => tour.name) || lines.some((line) => line.isUsed)) return;
  const isDoubtful = isTour(items[0])
    ? lines.some(isHeading)
    : lines.slice(1).some(isSignature) && !isSignature(lines[0]);
  if (!isDoubtful) tours.forEach((tour, index) => nameAfter(tour, lines[index]));
}

/**
 * @param {string[]} text its lines
 * @param {Lines[]} places of the tours, in order
 * @returns {{ names: string[], others: Lines[] }} a name, or "", for each tour; and the runs of lines that are left
 */
export function findAuthors(text, places) {
  const items = itemsOf(text, places);
  const tours = items.filter(isTour);

  // "Ann: a1 b3 …" names its own line.
  const labels = tours.map(({ lines }) => /^\s*(\p{L}[\p{L} .'’-]+):/u.exec(text[lines[0] - 1])?.[1] ?? "");
  const isRepeated = repeatsIn(labels);
  tours.forEach((tour, index) => (tour.name = isRepeated(labels[index]) ? "" : nameIn(labels[index])));

  // Headings are names if they are the text's habit. A single "My solution:" is none.
  const headed = items.flatMap((item, at) => (isTour(item) && isHeading(items[at - 1]) ? [[item, items[at - 1]]] : []));
  if (2 * headed.length > tours.length) for (const [tour, line] of headed) if (!tour.name) nameAfter(tour, line);
  paragraphsOf(items).forEach(pairUp);
  if (items.length > 0) pairUp(items);

  /** @type {Lines[]} */
  const others = [];
  for (const item of items.filter((line) => !isTour(line) && !line.isUsed)) {
    const last = others.at(-1);
    if (last?.[1] === item.lines[0] - 1 && !isHeading(item)) last[1]++;
    else others.push([...item.lines]);
  }
  return { names: tours.map((tour) => tour.name ?? ""), others };
}
