// How the settings are written in a link. Links are kept and shared, so whatever changes the name, the default or the
// meaning of a setting needs a new version, and a step in migrate().
//
// They go in the URL's fragment, which is not sent to the server and so meets none of its limits.

import { DEFAULTS, hasGameBegun, panelIn, SQUARES } from "./defaults.js";
import { clampTo } from "./squares.js";

/** @import { Key, PanelName, Settings } from "./defaults.js" */

/** Links of versions 1 and 2 have no `v`. */
const VERSION = "v=3";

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

/** @type {Key[]} */
const BOARD = ["rows", "columns", "piece"];

/**
 * What each panel's link holds. Nothing else leaves the page: no other panel's paste, and no attempt at a drill or a
 * puzzle, since those are sent to be played.
 * @type {Record<PanelName, Key[]>}
 */
const LINKS = {
  probability: [...BOARD, "from", "k", "heat"],
  walk: ["walk", ...BOARD, "from", "goal", "k", "blocked"],
  path: [...BOARD, "from", "to", "blocked", "fen", "avoid"],
  "check-path": ["path_mode", ...BOARD, "path_start", "path_end", "blocked", "fen", "avoid", "pairs", "path_text"],
  practise: ["path_mode", "drill", "drill_from", "targets"],
  build: [...BOARD, "start", "end", "closed", "reachable", "seed"],
  "check-tours": [
    "mode",
    "text_rows",
    "text_columns",
    "text_piece",
    "text_closed",
    "holes",
    "read_as",
    "shown_tour",
    "text",
  ],
  play: ["mode", "game_rows", "game_columns", "game_piece", "game_closed", "moves"],
  puzzle: ["puzzle_rows", "puzzle_columns", "puzzle_piece", "puzzle_closed", "level", "clues"],
  solve: ["puzzle_mode", "clues_rows", "clues_columns", "clues_piece", "clues_closed", "clues_text"],
};

/** Firefox takes a URL of up to a million characters, and only two of a link's values can be long. */
const LONGEST_VALUE = 500_000;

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
 * In versions 1 and 2, the panels shared `from`, `pick`, `piece` and `closed`, and a square off the board stood for the
 * nearest on it. In version 1, a game was on the shared board.
 * @param {Settings} settings
 * @param {URLSearchParams} given
 * @returns {Settings}
 */
function migrate(settings, given) {
  const { rows, columns, piece, closed, from, end, goal } = settings;
  const hasOwnBoard = given.has("game_rows") && hasGameBegun(settings);

  // Where nobody chose the start, and its colour rules every tour out, there is no tour to be kept.
  const start = clampTo(from, settings);
  const isHopeless = piece === "knight" && !settings.reachable && (rows * columns * (start[0] + start[1])) % 2 === 1;
  return {
    ...settings,
    start: given.has("from") || !isHopeless ? start : null,
    walk_tool: settings.pick,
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
