// A tour that the server builds, and its playback.

import { counted } from "../numbers.js";
import { boardFields } from "../pieces.js";
import { ask } from "../questions.js";
import { settings, transient, update, updateTransient } from "../settings.js";
import { forServer, fromServer, ifOn, isSame, nameOf, notationField } from "../squares.js";
import { inWords, sentences, withoutAnswer } from "../view.js";
import { obstaclesAreIgnored } from "./obstacles.js";
import { followGrid, tourPicture } from "./tour-picture.js";

/** @import { Matrix, TourAnswer } from "../answers.js" */
/** @import { Mark } from "../board/picture.js" */
/** @import { Square } from "../squares.js" */
/** @import { Cures, Panel, View } from "../view.js" */

/** Playback is slow enough to follow, unless it would then take longer than this in all. */
const MS_PER_MOVE = 130;
const MAX_PLAYBACK_MS = 12_000;

/** @type {Cures} */
const CURES = {
  reachable_only: "To leave the others out, tick “Only the squares it can reach”.",
  closed: "For a round trip, tick “It must be closed”, and empty End.",
};

let frame = 0;

function ends() {
  return { from: ifOn(settings.start, settings), end: ifOn(settings.end, settings) };
}

function askForTour() {
  const { from, end } = ends();
  return ask("tour", {
    ...boardFields(settings),
    ...(from && { from: forServer(from, settings) }),
    ...(end && { to: forServer(end, settings) }),
    ...(settings.closed && { closed: true }),
    ...(settings.reachable && { reachable_only: true }),
    ...(settings.seed !== 0 && { seed: settings.seed }),
    ...notationField(settings),
  });
}

/**
 * The board with no tour on it.
 * @param {TourAnswer["reason"]} reason
 */
function pictureOfEnds(reason) {
  const { from, end } = ends();
  /** @type {Mark[]} */
  const marks = [];
  if (from) marks.push({ square: from, look: "start", text: "0", label: "start" });
  if (end) marks.push({ square: end, look: "target", text: "end", label: "end" });
  if (reason?.square)
    marks.push({ square: fromServer(reason.square, settings), look: "fault", text: "×", label: "the reason" });
  return { rows: settings.rows, columns: settings.columns, marks, focus: marks.map((mark) => mark.square) };
}

/**
 * @param {Matrix} grid
 * @param {boolean} isClosed
 * @returns {View}
 */
function viewOfTour(grid, isClosed) {
  const squares = followGrid(grid, 0);
  const lastMove = squares.length - 1;
  const move = Math.min(transient.lastMoveShown ?? lastMove, lastMove);
  const [start, end] = [nameOf(squares[0], settings), nameOf(squares[lastMove], settings)];
  const holes = settings.rows * settings.columns - squares.length;
  const ending = `It ends on ${end}${isClosed ? ", one move from its start" : ""}.`;
  const isRepeat = transient.lastTour !== undefined && transient.lastTour === String(grid);
  return {
    headline: isClosed ? "A closed tour" : "An open tour",
    detail: sentences(
      `of ${counted(squares.length, "square")} from ${start}. ${ending}`,
      holes > 0 && `It leaves out ${counted(holes, "square")} that it cannot reach.`,
      isRepeat && "It is the same again: there may be few.",
      obstaclesAreIgnored(),
    ),
    picture: {
      ...tourPicture(settings, squares.slice(0, move + 1), { isClosed: isClosed && move === lastMove }),
      groundAt: ([row, column]) => (grid[row][column] === null ? "hole" : undefined),
      focus: [squares[transient.lastMoveShown === undefined ? 0 : move]],
    },
    route: squares,
    playback: { move, lastMove, isWatching: !!transient.isWatching },
    enabled: ["playback", "another"],
  };
}

/** @returns {View} */
function view() {
  const { from, end } = ends();
  const instruction = `Click a square to ${settings.pick === "start" ? "start" : "end"} the tour there.`;
  if (settings.reachable && !from) {
    const detail = "Which squares it can reach depends on where it starts.";
    return { headline: "Choose a start", detail, picture: pictureOfEnds(undefined), instruction };
  }
  const reply = askForTour();
  const { answer, request } = reply;
  const common = { picture: pictureOfEnds(answer?.reason), instruction, request, svg: answer && request };

  // A search that is slow with one seed may be quick with the next.
  if (!answer) return { ...common, ...withoutAnswer(reply), enabled: ["another"] };
  if (answer.grid) return { ...common, ...viewOfTour(answer.grid, !!answer.closed) };
  const journey = `from ${from ? nameOf(from, settings) : "any start"}${end ? ` to ${nameOf(end, settings)}` : ""}.`;
  return {
    ...common,
    headline: `No ${settings.closed ? "closed " : ""}tour`,
    detail: sentences(journey, answer.reason && inWords(answer.reason, CURES)),
  };
}

/** It stops by itself when a setting changes, since that clears what is transient. */
function togglePlayback() {
  cancelAnimationFrame(frame);
  const grid = askForTour().answer?.grid;
  if (!grid || transient.isWatching) return updateTransient({ isWatching: false });
  const lastMove = followGrid(grid, 0).length - 1;
  const firstMove = (transient.lastMoveShown ?? lastMove) < lastMove ? Number(transient.lastMoveShown) : 0;
  const msPerMove = Math.min(MS_PER_MOVE, MAX_PLAYBACK_MS / lastMove);
  const began = performance.now();
  const advance = () => {
    if (!transient.isWatching) return;
    const move = Math.min(lastMove, firstMove + Math.floor((performance.now() - began) / msPerMove));
    if (move !== transient.lastMoveShown || move === lastMove)
      updateTransient({ lastMoveShown: move, isWatching: move < lastMove });
    frame = requestAnimationFrame(advance);
  };
  updateTransient({ isWatching: true, lastMoveShown: firstMove });
  advance();
}

/** @param {Square} square */
function choose(square) {
  if (settings.pick === "start") update({ start: square });
  else update({ end: isSame(square, ends().end) ? null : square });
}

/** @type {Panel} */
export const build = {
  view,
  choose: ([square]) => choose(square),
  buttons: {
    playback: togglePlayback,
    another: () =>
      update({ seed: settings.seed + 1 }, { transient: { lastTour: askForTour().answer?.grid?.toString() } }),
  },
};
