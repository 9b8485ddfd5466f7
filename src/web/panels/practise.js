// Practising a route through stars or pawns. The server knows the best route, and coaches.

import { DEFAULTS } from "../defaults.js";
import { counted, listed } from "../numbers.js";
import { ask } from "../questions.js";
import { settings, transient, update, updateTransient } from "../settings.js";
import { holds, isSame, nameOf } from "../squares.js";
import { describeProblem, sentences } from "../view.js";
import { attackerOf, CHESSBOARD, drillFields, drillIn, MAX_TARGETS, objectionTo, randomDrill } from "./drill.js";
import { GLYPHS } from "./position.js";

/** @import { PathAnswer, Progress } from "../answers.js" */
/** @import { Mark, Picture } from "../board/picture.js" */
/** @import { Settings } from "../defaults.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */
/** @import { Drill } from "./drill.js" */

/** @type {Record<string, string>} by tool */
const INSTRUCTIONS = {
  move: "Click a square to move there.",
  start: "Click a square to start there.",
  place: "Click to place a target, or to remove one.",
};

/**
 * What Undo takes back once no move is left: each change to the drill, with the layout that it made.
 * @type {{ before: Partial<Settings>, after: string }[]}
 */
const edits = [];

/** That of the last drill which the page dealt. Any other is someone's work. */
let dealtLayout = layoutOf(DEFAULTS);

/** @param {Pick<Settings, "drill_from" | "targets">} drill */
function layoutOf({ drill_from: from, targets }) {
  return String([from, targets]);
}

/** A link, or Back, may have brought another drill since. */
function lastEdit() {
  return edits.at(-1)?.after === layoutOf(settings) ? edits.at(-1) : undefined;
}

/**
 * Changes the drill, which then starts again, and remembers that for Undo.
 * @param {Partial<Settings>} changes
 * @param {string} [loses] what to say, if it replaces more than an attempt
 */
function edit(changes, loses) {
  const { drill, drill_from: from, targets, attempt } = settings;
  const { route, standing } = drillIn(settings);
  edits.push({ before: { drill, drill_from: from, targets, attempt }, after: layoutOf({ ...settings, ...changes }) });
  const isUnderWay = route.length > 1 && standing.length > 0;
  return { changes: { ...changes, attempt: [] }, loses: loses ?? (isUnderWay ? "The drill starts again." : undefined) };
}

/** @type {(...change: Parameters<typeof edit>) => void} */
function apply(...change) {
  const { changes, loses } = edit(...change);
  update(changes, { loses });
}

/** @param {Square[]} squares */
function namesOf(squares) {
  return squares.map((square) => nameOf(square, CHESSBOARD));
}

/**
 * @param {Drill} drill
 * @param {Square[]} hints
 * @returns {Picture}
 */
function pictureOf(drill, hints) {
  const { hasPawns, standing, route } = drill;
  const here = route[route.length - 1];
  /** @type {Mark[]} */
  const marks = route
    .slice(0, -1)
    .map((square, move) => ({ square, look: "stop", text: String(move), label: `move ${move}` }));
  for (const square of standing) {
    marks.push(
      hasPawns
        ? { square, look: "piece", text: GLYPHS.p, label: "black pawn" }
        : { square, look: "star", text: "★", label: "star" },
    );
  }
  for (const square of hints) marks.push({ square, look: "hint", text: "?", label: "the hint" });
  marks.push({ square: here, look: "mover", text: GLYPHS.N, label: "your knight" });
  return {
    ...CHESSBOARD,
    marks,
    lines: [{ squares: route, look: "arrows" }],
    groundAt: (square) => (attackerOf(drill, square) ? "attacked" : undefined),
  };
}

/**
 * @param {Drill} drill
 * @param {number} par
 * @param {Progress} progress
 */
function coach({ standing, hasPawns }, par, { moves, remaining, wasted, first_detour: detour, best_next: hints }) {
  if (standing.length === 0) {
    return wasted
      ? `${par} would do. Move ${detour} was the first detour. A best route is written below.`
      : "No route is shorter.";
  }
  if (remaining === null) return "There is no way to finish from here. Undo, and try another.";
  if (transient.wantsHint) {
    return `Try ${listed(namesOf(hints), "disjunction")}. From here it can be done in ${counted(remaining, "move")}.`;
  }
  const warning = hasPawns ? " Never land where a pawn attacks." : "";
  if (moves === 0) return `It can be done in ${counted(par, "move")}, in the best order.${warning}`;
  if (!wasted) return `On course: ${counted(remaining, "move")} to go.`;
  const blame = detour === moves ? "That was a detour" : `Move ${detour} was the first detour`;
  return `${blame}. You will need ${moves + remaining} moves, where ${par} would do. Undo, or go on.`;
}

/**
 * @param {Drill} drill
 * @param {PathAnswer | undefined} answer
 */
function headlineOf({ hasPawns, targets, standing, route }, answer) {
  const noun = hasPawns ? "pawn" : "star";
  const moves = counted(route.length - 1, "move");
  if (targets.length === 0) return `There are no ${noun}s`;
  if (standing.length === 0) return answer?.distance === route.length - 1 ? `Perfect: ${moves}` : `Done in ${moves}`;
  if (answer?.reachable === false) return "It cannot be done";
  return route.length === 1 ? `Take ${counted(targets.length, noun)}` : `${counted(standing.length, noun)} left`;
}

/**
 * @param {Drill} drill
 * @param {PathAnswer} answer
 */
function detailOf(drill, { distance, check }) {
  if (drill.targets.length === 0) return "Place some, or ask for a new drill.";
  if (distance === null || !check?.progress) return "No route takes them all. Move one, or ask for a new drill.";
  return coach(drill, distance, check.progress);
}

/** @returns {View} */
function view() {
  const drill = drillIn(settings);
  const { answer, problem, request } = ask("path", {
    ...drillFields(drill),
    moves: namesOf(drill.route),
    include: ["progress"],
  });
  const [hasMoved, isDone] = [drill.route.length > 1, drill.standing.length === 0];
  const hints = (transient.wantsHint && answer?.check?.progress?.best_next) || [];
  const excuse = problem
    ? `${transient.wantsHint ? "There is no hint." : "You can play on without a coach."} ${describeProblem(problem)}`
    : "Working out the best route…";
  return {
    headline: headlineOf(drill, answer),
    detail: answer ? detailOf(drill, answer) : excuse,
    error: transient.refusal,
    picture: pictureOf(drill, hints),
    instruction: sentences(
      !(isDone && settings.drill_tool === "move") && INSTRUCTIONS[settings.drill_tool],
      drill.hasPawns && !isDone && "Stripes are attacked.",
    ),
    route: isDone ? (answer?.path ?? undefined) : "A best route is shown here once you have finished.",
    enabled: [isDone ? "" : "hint", hasMoved || lastEdit() ? "undo" : "", hasMoved ? "restart" : ""],
    request,

    // Until the drill is done, its picture is a worksheet, with no route on it.
    svg: answer && (isDone ? request : { ...request, question: { ...drillFields(drill), distance_only: true } }),
  };
}

/** @param {Square} square */
function toggleTarget(square) {
  const { targets, route } = drillIn(settings);
  if (isSame(square, route[0])) return updateTransient({ refusal: "The knight starts there." });
  const others = targets.filter((target) => !isSame(target, square));
  if (others.length === MAX_TARGETS) return updateTransient({ refusal: `A drill has at most ${MAX_TARGETS} targets.` });
  apply({ targets: holds(targets, square) ? others : [...targets, square] });
}

/** @param {Square} square */
function moveTo(square) {
  const drill = drillIn(settings);
  if (drill.standing.length === 0 || isSame(square, drill.route.at(-1))) return;
  const refusal = objectionTo(drill, square);
  if (refusal) updateTransient({ refusal });
  else update({ attempt: [...drill.route.slice(1), square] });
}

/** @param {Square} square */
function choose(square) {
  if (settings.drill_tool === "move") moveTo(square);
  else if (settings.drill_tool === "place") toggleTarget(square);
  else apply({ drill_from: square });
}

function undo() {
  const { route } = drillIn(settings);
  if (route.length > 1) update({ attempt: route.slice(1, -1) });
  else if (lastEdit()) update(edits.pop()?.before ?? {});
}

function deal() {
  const { targets } = drillIn(settings);
  const isOwnWork = layoutOf(settings) !== dealtLayout && targets.length > 0;
  const drill = randomDrill(targets.length || 3);
  dealtLayout = layoutOf(drill);
  apply(drill, isOwnWork ? "This replaced your drill." : undefined);
}

/** @type {Panel} */
export const practise = {
  view,
  choose: ([square]) => choose(square),
  edit: (key, value) => (key === "drill" ? edit({ drill: String(value) }) : undefined),
  buttons: {
    hint: () => updateTransient({ wantsHint: true, refusal: undefined }),
    undo,
    restart: () => apply({}),
    "new-drill": deal,
  },
};
