// The blocked squares, which the walk and the paths share.

import { settings, update } from "../settings.js";
import { forServer, isOn, isSame, placesIn } from "../squares.js";

/** @import { Square } from "../squares.js" */

/** @typedef {{ blocked: Square[], isBlocked: (square: Square) => boolean }} Obstacles */

export const PAINTING_INSTRUCTION = "Click or drag to block squares. Begin on one to erase.";

/** Up to this many obstacles are listed, which is easier to read and to edit than a map. */
const MAX_LISTED_OBSTACLES = 200;

let strokeErases = false;

/**
 * Those off the board are set aside, and not erased. So is one under a start that another panel has chosen.
 * @param {Square | null} from
 * @returns {Obstacles}
 */
export function obstaclesAround(from) {
  const blocked = settings.blocked.filter((square) => isOn(square, settings) && !isSame(square, from));
  const placeOf = placesIn(blocked, settings);
  return { blocked, isBlocked: (square) => placeOf(square) >= 0 };
}

/** For the panels that share the board, but not its obstacles. */
export function obstaclesAreIgnored() {
  return settings.blocked.some((square) => isOn(square, settings)) && "The squares that you blocked do not count here.";
}

/**
 * A map takes one character for each square, so even the largest fits in a shell's command.
 * @param {Obstacles} obstacles
 * @param {(square: Square) => Square | string} [write] puts a square as the question counts
 */
export function obstacleFields({ blocked, isBlocked }, write = (square) => forServer(square, settings)) {
  const { rows, columns } = settings;
  if (blocked.length === 0) return {};
  const listLength = blocked.length * "[123,123],".length;
  if (blocked.length <= MAX_LISTED_OBSTACLES || listLength < rows * columns) return { blocked: blocked.map(write) };
  /** @type {(row: number) => string} */
  const mapRow = (row) =>
    Array.from({ length: columns }, (_, column) => (isBlocked([row, column]) ? "#" : ".")).join("");
  return { map: Array.from({ length: rows }, (_, row) => mapRow(row)) };
}

/**
 * A stroke that begins on an obstacle erases.
 * @param {Square[]} squares
 * @param {boolean} continues
 * @param {Square | null} from which cannot be blocked
 */
export function paintObstacles(squares, continues, from) {
  if (!continues) strokeErases = obstaclesAround(from).isBlocked(squares[0]);
  const placeInStroke = placesIn(squares, settings);
  const others = settings.blocked.filter((square) => placeInStroke(square) < 0);
  update(
    { blocked: strokeErases ? others : [...others, ...squares.filter((square) => !isSame(square, from))] },
    { continues },
  );
}

/**
 * The setting that opens a square which has been picked as an end.
 * @param {Square} square
 */
export function unblock(square) {
  return { blocked: settings.blocked.filter((obstacle) => !isSame(obstacle, square)) };
}

export function enabledForObstacles() {
  return settings.blocked.length > 0 ? ["clear-obstacles"] : [];
}

export const OBSTACLE_BUTTONS = {
  "clear-obstacles": () => update({ blocked: [] }, { loses: "The obstacles were cleared." }),
};
