// Checks a pasted path.

import { counted } from "../numbers.js";
import { boardFields } from "../pieces.js";
import { ask } from "../questions.js";
import { settings } from "../settings.js";
import { fromServer, hasNames, ifOn, isOn, isSame, nameOf, notationField } from "../squares.js";
import { inWords, sentences, withoutAnswer } from "../view.js";
import { enabledForObstacles, OBSTACLE_BUTTONS, obstacleFields, obstaclesAround, paintObstacles } from "./obstacles.js";
import { describeSkipped, remarkOnExample, viewBeforeAsking } from "./paste.js";
import { editPosition, pathPicture, positionFields, positionParts, remarkOnPosition } from "./scenery.js";

/** @import { Named, PathAnswer } from "../answers.js" */
/** @import { Reply } from "../questions.js" */
/** @import { Square } from "../squares.js" */
/** @import { Cures, Panel, View } from "../view.js" */
/** @import { Obstacles } from "./obstacles.js" */

/** @type {Cures} */
const CURES = {
  from_and_to: "If that is the whole path, fill in Start and End.",
  axes: "Say which comes first under “Pairs are”.",
  axes_xy: "If the column comes first, say so under “Pairs are”.",
  origin: "If you count from 1, say so under “Pairs are”.",
};

/** How the pasted pairs count. That holds for every pair of the question and of its answer. */
function counting() {
  return { axes: settings.pairs.slice(0, 2), origin: Number(settings.pairs.slice(2)) };
}

/**
 * @param {Square} square
 * @returns {Named}
 */
function write(square) {
  if (hasNames(settings)) return nameOf(square, settings);
  const [row, column] = square.map((index) => index + counting().origin);
  return counting().axes === "xy" ? [column, row] : [row, column];
}

/**
 * @param {Named} square
 * @returns {Square}
 */
function read(square) {
  if (typeof square === "string") return fromServer(square, settings);
  const [first, second] = square.map((index) => index - counting().origin);
  return counting().axes === "xy" ? [second, first] : [first, second];
}

/**
 * As the server's messages about this path write it.
 * @param {Square} square
 */
function say(square) {
  return hasNames(settings) ? nameOf(square, settings) : `[${write(square)}]`;
}

function ends() {
  return { start: ifOn(settings.path_start, settings), end: ifOn(settings.path_end, settings) };
}

/** @param {Obstacles} obstacles */
function askForVerdict(obstacles) {
  const { start, end } = ends();
  return ask("path", {
    ...boardFields(settings),
    ...(start && { from: write(start) }),
    ...(end && { to: write(end) }),
    ...obstacleFields(obstacles, write),
    ...positionFields(),
    ...(settings.pairs && counting()),
    ...notationField(settings),
    text: settings.path_text,
    include: ["moves", "progress", ...positionParts()],
  });
}

/**
 * @param {PathAnswer} answer
 * @param {Square[]} squares
 */
function describe({ check, distance }, squares) {
  const [from, to] = [ends().start ?? squares[0], ends().end ?? squares[squares.length - 1]];
  const journey = `from ${say(from)} to ${say(to)}`;
  const moves = counted(squares.length - 1, "move");
  if (check?.violation) {
    const best =
      distance === null
        ? `There is no path ${journey}.`
        : `A shortest path ${journey} has ${counted(distance, "move")}.`;
    return { headline: "Not a legal path", detail: `${inWords(check.violation)} ${best}` };
  }
  if (check?.shortest)
    return { headline: "A shortest path", detail: `It takes ${moves} ${journey}, and none is shorter.` };
  const detour = check?.progress?.first_detour;
  const detail = sentences(
    `It takes ${moves} ${journey}, where ${distance} would do.`,
    !!detour && `Move ${detour} is the first detour.`,
  );
  return { headline: "Legal, but not shortest", detail };
}

/**
 * The path is drawn up to its first fault.
 * @param {Partial<Reply<PathAnswer>>} reply
 * @param {Square[]} squares
 * @param {Obstacles} obstacles
 */
function pictureOf(reply, squares, obstacles) {
  const violation = reply.answer?.check?.violation;
  const legal = squares.slice(0, violation && violation.code !== "wrong_end" ? (violation.move ?? 0) : undefined);
  const end = ends().end ?? squares.at(-1);
  const hasArrived = isSame(end, legal.at(-1));
  const target = end ? { square: end, text: hasArrived ? String(legal.length - 1) : "?" } : null;
  const picture = pathPicture({ squares: legal, target, obstacles }, reply);
  if (violation?.square) {
    const fault = read(violation.square);
    const marked = isOn(fault, settings) ? fault : legal.at(-1);
    picture.lines.push({
      squares: [...legal.slice(-1), ...squares.slice(legal.length, legal.length + 1)],
      look: "fault",
    });
    if (marked) picture.marks.push({ square: marked, look: "fault", text: "×", label: "the fault" });
  }
  return picture;
}

/** @returns {View} */
function view() {
  const invitation = { headline: "Check a path", detail: "Paste its squares, as names such as b1 or as pairs." };
  const common = { instruction: "Click a square to block it, or to open it again.", enabled: enabledForObstacles() };
  const obstacles = obstaclesAround(ends().start);
  const before = viewBeforeAsking(settings.path_text, invitation);
  if (before) return { ...before, ...common, picture: pictureOf({}, [], obstacles) };

  const reply = askForVerdict(obstacles);
  const { answer, request } = reply;
  const squares = (answer?.moves ?? []).map(read);
  const rest = { ...common, picture: pictureOf(reply, squares, obstacles), request };
  if (!answer) return { ...rest, ...withoutAnswer(reply, CURES) };
  const { headline, detail } = describe(answer, squares);
  const skipped = describeSkipped(settings.path_text, answer.read_as?.skipped_lines ?? []);
  return {
    ...rest,
    headline,
    detail: sentences(
      detail,
      remarkOnPosition(answer, ends().start ?? squares[0]),
      skipped,
      remarkOnExample("path_text"),
    ),
    route: answer.path?.map(read),
    svg: request,
  };
}

/** @type {Panel} */
export const checkPath = {
  view,
  keys: { text: "path_text", start: "path_start", end: "path_end" },
  choose: (squares, continues) => paintObstacles(squares, continues, ends().start),
  edit: editPosition,
  buttons: OBSTACLE_BUTTONS,
};
