// The settings, and how they are written in a link. Links are kept and shared, so a setting's name,
// spelling and default never change.
//
// They go in the URL's fragment, which is not sent to the server and so meets none of its limits.

import { clampTo, isOn } from "./squares.js";

/** @import { Square } from "./squares.js" */

/** @typedef {[row: number, column: number, number: number]} Numbered a square of a puzzle, and what stands on it */

/** Links of versions 1 and 2 have no `v`. */
const VERSION = "v=3";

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

const EXAMPLE_CLUES = `. . .  . 25
. . .  .  .
. . 1  . 15
. . .  .  .
. . .  . 23
`;

export const DEFAULTS = {
  // Shared by several panels
  tab: "probability",
  mode: "build", // of the Tour tab
  path_mode: "find",
  puzzle_mode: "play",
  rows: 8,
  columns: 8,
  piece: "knight",
  from: /** @type {Square} */ ([7, 1]),
  blocked: /** @type {Square[]} */ ([]),
  chose_pairs: false, // squares were last chosen on a board too wide for names, and not just carried over to it

  // Probability
  k: 6,
  heat: "by_start",
  walk: false,
  walk_tool: "start",
  goal: /** @type {Square | null} */ (null),

  // Path: find
  to: /** @type {Square} */ ([0, 7]),
  tool: "ends",
  fen: "",
  avoid: false,

  // Path: check
  path_text: "b1 c3 e4 d6 e8 g7 e6 f8 g6 h8",
  path_start: /** @type {Square | null} */ (null),
  path_end: /** @type {Square | null} */ (null),
  pairs: "", // the axes and the origin of pasted pairs, such as "xy1"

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
  start: /** @type {Square | null} */ (null),
  end: /** @type {Square | null} */ (null),
  pick: "start", // which of them a click chooses
  closed: false,
  seed: 0,
  reachable: false,

  // Tour: check
  text: EXAMPLE_TOUR,
  holes: false,
  read_as: "",
  text_rows: /** @type {number | null} */ (null),
  text_columns: /** @type {number | null} */ (null),
  text_piece: "knight",
  text_closed: false,
  shown_tour: /** @type {number | null} */ (null),

  // Tour: play. A game remembers its own board, so that the other panels cannot disturb it.
  moves: /** @type {Square[]} */ ([]),
  game_rows: 8,
  game_columns: 8,
  game_piece: "knight",
  game_closed: false,
  game_aside: false, // a new game is shown, and Undo brings this one back

  // Puzzle: play. A link holds the clues, since a seed may give another puzzle in another release.
  puzzle_rows: 6,
  puzzle_columns: 6,
  puzzle_piece: "knight",
  puzzle_closed: false,
  level: "easy",
  puzzle_seed: 0,
  clues: /** @type {Numbered[]} */ ([]), // none until the server has made the puzzle
  entries: /** @type {Numbered[]} */ ([]), // all that the player has written, in order; -1 rubs a square out

  // Puzzle: solve
  clues_text: EXAMPLE_CLUES,
  clues_rows: /** @type {number | null} */ (null),
  clues_columns: /** @type {number | null} */ (null),
  clues_piece: "knight",
  clues_closed: false,

  // The settings that were too long for this link, with spaces between them.
  omitted: "",
};

/** @typedef {typeof DEFAULTS} Settings */
/** @typedef {keyof Settings} Key */

/** @type {Partial<Record<Key, string[]>>} */
const CHOICES = {
  tab: ["probability", "path", "tour", "puzzle"],
  mode: ["build", "check", "play"],
  path_mode: ["find", "check", "practise"],
  puzzle_mode: ["play", "solve"],
  pick: ["start", "target"],
  heat: ["by_start", "distribution"],
  walk_tool: ["start", "target", "obstacles"],
  tool: ["ends", "obstacles"],
  pairs: ["", "rc0", "rc1", "xy0", "xy1"],
  drill: ["stars", "pawns"],
  drill_tool: ["move", "place", "start"],
  read_as: ["", "grid", "list", "indexes"],
  level: ["easy", "hard"],
};

/** The settings that each hold a square of the shared board. */
export const SQUARES = /** @type {const} */ (["from", "to", "goal", "start", "end", "path_start", "path_end"]);

/** @type {Key[]} */
const BOARD = ["rows", "columns", "piece"];

/**
 * What each panel's link holds. Nothing else leaves the page: no other panel's paste, and no attempt at a drill or a
 * puzzle, since those are sent to be played.
 * @satisfies {Record<string, Key[]>}
 */
const LINKS = {
  probability: [...BOARD, "from", "k", "heat"],
  walk: ["walk", ...BOARD, "from", "goal", "k", "blocked"],
  path: [...BOARD, "from", "to", "blocked", "fen", "avoid"],
  judge: ["path_mode", ...BOARD, "path_start", "path_end", "blocked", "fen", "avoid", "pairs", "path_text"],
  practise: ["path_mode", "drill", "drill_from", "targets"],
  build: [...BOARD, "start", "end", "closed", "reachable", "seed"],
  check: ["mode", "text_rows", "text_columns", "text_piece", "text_closed", "holes", "read_as", "shown_tour", "text"],
  play: ["mode", "game_rows", "game_columns", "game_piece", "game_closed", "moves"],
  puzzle: ["puzzle_rows", "puzzle_columns", "puzzle_piece", "puzzle_closed", "level", "clues"],
  solve: ["puzzle_mode", "clues_rows", "clues_columns", "clues_piece", "clues_closed", "clues_text"],
};

/** @typedef {keyof LINKS} PanelName */

/** Firefox takes a URL of up to a million characters, and only two of a link's values can be long. */
const LONGEST_VALUE = 500_000;

/**
 * @param {Settings} settings
 * @returns {PanelName}
 */
export function panelIn({ tab, walk, path_mode: pathMode, mode, puzzle_mode: puzzleMode }) {
  if (tab === "probability") return walk ? "walk" : "probability";
  if (tab === "path") return pathMode === "practise" ? "practise" : pathMode === "check" ? "judge" : "path";
  if (tab === "puzzle") return puzzleMode === "solve" ? "solve" : "puzzle";
  return /** @type {PanelName} */ (mode);
}

/** @param {Settings} settings */
export function hasGameBegun({ moves, game_aside: isAside }) {
  return moves.length > 0 && !isAside;
}

/**
 * @param {Settings} settings
 * @returns {Key[]}
 */
function keysOfLink(settings) {
  const panel = panelIn(settings);
  if (panel === "play" && !hasGameBegun(settings)) return ["tab", "mode", ...BOARD, "game_closed"];
  return ["tab", ...LINKS[panel]];
}

/**
 * Those of the open panel's settings that the link which it came from had no room for.
 * @param {Settings} settings
 */
export function omittedFrom(settings) {
  return keysOfLink(settings).filter((key) => settings.omitted.split(" ").includes(key));
}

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
  const item = key === "clues" || key === "entries" ? /(\d+)\.(\d+)\.(-?\d+)/g : /(-?\d+)\.(\d+)/g;
  const items = () => [...text.matchAll(item)].map((match) => match.slice(1).map(Number));
  if ([...SQUARES, "drill_from"].includes(key)) return items()[0] ?? fallback;
  if (Array.isArray(fallback)) return items();
  if (typeof fallback === "boolean") return text === "true";
  if (typeof fallback === "string") return CHOICES[key]?.includes(text) === false ? fallback : text;
  return Number.isFinite(Number(text)) ? Number(text) : fallback;
}

/**
 * In versions 1 and 2, the panels shared `from`, `piece` and `closed`, and a square off the board stood for the
 * nearest on it. In version 1, a game was on the shared board.
 * @param {Settings} settings
 * @param {URLSearchParams} given
 * @returns {Settings}
 */
function migrate(settings, given) {
  const { rows, columns, piece, closed, from, end, goal } = settings;
  const hasOwnBoard = given.has("game_rows") && hasGameBegun(settings);
  return {
    ...settings,
    start: given.has("from") || isOn(from, settings) ? clampTo(from, settings) : null,
    end: end && clampTo(end, settings),
    goal: goal && clampTo(goal, settings),
    text_piece: piece,
    text_closed: closed,
    game_closed: hasOwnBoard ? settings.game_closed : closed,
    ...(!given.has("game_rows") && { game_rows: rows, game_columns: columns, game_piece: piece }),
  };
}

/**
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
  return fragment && !given.has("v") ? migrate(settings, given) : settings;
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
 * Defaults are left out.
 * @param {Settings} settings
 * @param {Key[]} keys
 */
function writeFragment(settings, keys) {
  const changed = keys.filter((key) => writeOnce(key, settings[key]) !== writeSetting(key, DEFAULTS[key]));
  return [VERSION, ...changed.map((key) => writeOnce(key, settings[key]))].join("&");
}

/**
 * The settings of all the panels, which stay in this browser.
 * @param {Settings} settings
 */
export function writeAll(settings) {
  return writeFragment(settings, /** @type {Key[]} */ (Object.keys(DEFAULTS)));
}

/**
 * The fragment of the open panel's link. It says so if it leaves out what is too long for a URL.
 * @param {Settings} settings
 */
export function writeLink(settings) {
  const keys = keysOfLink(settings);
  const tooLong = keys.filter((key) => writeOnce(key, settings[key]).length > LONGEST_VALUE);
  const omitted = [...omittedFrom(settings), ...tooLong];
  const kept = keys.filter((key) => !omitted.includes(key));
  const notice = omitted.length > 0 ? [`omitted=${omitted.join("+")}`, ...omitted.map((key) => `${key}=`)] : [];
  return [writeFragment(settings, kept), ...notice].join("&");
}
