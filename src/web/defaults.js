// Everything that the user can set, and how it starts. Links rely on these names and values: see link.js.

/** @import { Square } from "./squares.js" */

/** @typedef {[row: number, column: number, number: number]} Numbered a square of a puzzle, and what stands on it */

/**
 * @typedef {"probability" | "walk" | "path" | "check-path" | "practise" | "build" | "check-tours" | "play" | "puzzle"
 *   | "solve"} PanelName
 */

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
  path_text: "b1 c3 e4 d2 b3 c5",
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

/** The settings that each hold a square of the shared board. */
export const SQUARES = /** @type {const} */ (["from", "to", "goal", "start", "end", "path_start", "path_end"]);

/**
 * @param {Settings} settings
 * @returns {PanelName}
 */
export function panelIn({ tab, walk, path_mode: pathMode, mode, puzzle_mode: puzzleMode }) {
  if (tab === "probability") return walk ? "walk" : "probability";
  if (tab === "path") return pathMode === "practise" ? "practise" : pathMode === "check" ? "check-path" : "path";
  if (tab === "puzzle") return puzzleMode === "solve" ? "solve" : "puzzle";
  return mode === "build" ? "build" : mode === "check" ? "check-tours" : "play";
}

/** @param {Settings} settings */
export function hasGameBegun({ moves, game_aside: isAside }) {
  return moves.length > 0 && !isAside;
}
