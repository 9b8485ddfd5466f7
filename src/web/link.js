// The settings, and how they are written in a link. Links are kept and shared, so a setting's name,
// spelling and default never change.
//
// They go in the URL's fragment, which is not sent to the server and so meets none of its limits.

/** @import { Square } from "./squares.js" */

const EXAMPLE_TOUR = `Two numbers are swapped
 1 50 43 12 63 16 45 14
10 31 64 49 44 13 62 17
51  2 11 42 19 60 15 46
30  9 32 59 48 41 18 61
 7 52  3 20 33 58 40 47
26 29  8 37  4 21 34 57
53  6 27 24 55 36 39 22
28 25 54  5 38 23 56 35
`;

export const DEFAULTS = {
  // Shared by several panels
  tab: "probability",
  mode: "build", // of the Tour tab
  path_mode: "find",
  rows: 8,
  columns: 8,
  piece: "knight",
  from: /** @type {Square} */ ([7, 1]),
  chose_pairs: false, // squares were last chosen on a board too wide for names, and not just carried over to it
  pick: "start", // what a click chooses, where the target is optional
  closed: false,

  // Probability
  k: 6,
  heat: "by_start",
  walk: false,
  goal: /** @type {Square | null} */ (null),

  // Path: find
  to: /** @type {Square} */ ([0, 7]),
  tool: "ends",
  blocked: /** @type {Square[]} */ ([]),
  fen: "",
  avoid: false,

  // Path: practise
  drill: "stars",
  drill_from: /** @type {Square} */ ([7, 1]),
  drill_tool: "move",
  targets: /** @type {Square[]} */ ([
    [3, 2],
    [2, 5],
    [4, 6],
  ]),
  attempt: /** @type {Square[]} */ ([]), // the squares after the start

  // Tour: build
  end: /** @type {Square | null} */ (null),
  seed: 0,
  reachable: false,

  // Tour: check
  text: EXAMPLE_TOUR,
  holes: false,
  read_as: "",
  text_rows: /** @type {number | null} */ (null),
  text_columns: /** @type {number | null} */ (null),
  shown_tour: /** @type {number | null} */ (null),

  // Tour: play. A game remembers its own board, so that the other panels cannot disturb it.
  moves: /** @type {Square[]} */ ([]),
  game_rows: 8,
  game_columns: 8,
  game_piece: "knight",
  game_closed: false,
  game_aside: false, // a new game is shown, and Undo brings this one back

  // The settings that were too long for this link, with spaces between them.
  omitted: "",
};

/** @typedef {typeof DEFAULTS} Settings */
/** @typedef {keyof Settings} Key */

/** @type {Partial<Record<Key, string[]>>} */
const CHOICES = {
  tab: ["probability", "path", "tour"],
  mode: ["build", "check", "play"],
  path_mode: ["find", "practise"],
  pick: ["start", "target"],
  heat: ["by_start", "distribution"],
  tool: ["ends", "obstacles"],
  drill: ["stars", "pawns"],
  drill_tool: ["move", "place", "start"],
  read_as: ["", "grid", "list", "indexes"],
};

/** @type {Key[]} */
const SQUARES = ["from", "to", "goal", "end", "drill_from"];

/** Firefox takes a URL of up to a million characters, and only two of the values can be long. */
const LONGEST_VALUE = 500_000;

/**
 * Squares are written 7.1_5.2, which needs no escaping.
 * @param {unknown} value
 * @returns {string}
 */
function encode(value) {
  return Array.isArray(value) ? value.map(encode).join(Array.isArray(value[0]) ? "_" : ".") : String(value);
}

/**
 * What makes no sense gives the default.
 * @param {Key} key
 * @param {string} text
 */
function decode(key, text) {
  const fallback = DEFAULTS[key];
  const squares = () => [...text.matchAll(/(-?\d+)\.(\d+)/g)].map((match) => [Number(match[1]), Number(match[2])]);
  if (SQUARES.includes(key)) return squares()[0] ?? fallback;
  if (Array.isArray(fallback)) return squares();
  if (typeof fallback === "boolean") return text === "true";
  if (typeof fallback === "string") return CHOICES[key]?.includes(text) === false ? fallback : text;
  return Number.isFinite(Number(text)) ? Number(text) : fallback;
}

/**
 * A link that has moves but no `game_rows` has its game on the shared board.
 * @param {string} fragment
 * @returns {Settings}
 */
export function readFragment(fragment) {
  const given = new URLSearchParams(fragment);
  const settings = { ...DEFAULTS };
  for (const key of /** @type {Key[]} */ (Object.keys(DEFAULTS))) {
    const text = given.get(key);
    if (text !== null) Object.assign(settings, { [key]: decode(key, text) });
  }
  if (given.has("game_rows") || settings.moves.length === 0) return settings;
  const { rows, columns, piece, closed } = settings;
  return { ...settings, game_rows: rows, game_columns: columns, game_piece: piece, game_closed: closed };
}

/**
 * @param {Key} key
 * @param {unknown} value
 */
function writeSetting(key, value) {
  return String(new URLSearchParams({ [key]: encode(value) }));
}

/**
 * Escaping a long paste takes a tenth of a second, which must not be spent at every click.
 * @type {Map<Key, { value: unknown, text: string }>}
 */
const lastWritten = new Map();

/**
 * @param {Key} key
 * @param {unknown} value
 */
function writeOnce(key, value) {
  const known = lastWritten.get(key);
  if (known && known.value === value) return known.text;
  const text = writeSetting(key, value);
  lastWritten.set(key, { value, text });
  return text;
}

/**
 * Defaults are left out, but `game_rows` tells that a game has a board of its own. A drill's link never opens with the
 * tool that edits it, since it is sent to those who are to play it.
 * @param {Settings} settings
 * @param {Key} key
 */
function isWritten(settings, key) {
  if (key === "game_rows" && settings.moves.length > 0) return true;
  return key !== "drill_tool" && writeOnce(key, settings[key]) !== writeSetting(key, DEFAULTS[key]);
}

/**
 * @param {Settings} settings
 * @returns {{ whole: string, short: string }} `short` says so if it leaves out what is too long for a URL
 */
export function writeFragment(settings) {
  const keys = /** @type {Key[]} */ (Object.keys(DEFAULTS)).filter((key) => isWritten(settings, key));
  const parts = keys.map((key) => writeOnce(key, settings[key]));
  const tooLong = keys.filter((_, index) => parts[index].length > LONGEST_VALUE);
  const shortParts = keys.map((key, index) => (tooLong.includes(key) ? `${key}=` : parts[index]));
  if (tooLong.length > 0) shortParts.unshift(`omitted=${tooLong.join("+")}`);
  return { whole: parts.join("&"), short: shortParts.join("&") };
}
