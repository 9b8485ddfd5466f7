// Practising a route through stars or pawns. The server knows the best route, and coaches.

import { describeProblem } from "../messages.js";
import { counted } from "../numbers.js";
import { ask } from "../questions.js";
import { settings, transient, undoLoss, update, updateTransient } from "../settings.js";
import { holds, isSame, nameOf } from "../squares.js";
import { attackerOf, CHESSBOARD, drillFields, drillIn, MAX_TARGETS, objectionTo, randomDrill } from "./drill.js";
import { GLYPHS } from "./position.js";

/** @import { PathAnswer, Progress } from "../answers.js" */
/** @import { Mark, Picture } from "../board/picture.js" */
/** @import { Square } from "../squares.js" */
/** @import { Panel, View } from "../view.js" */
/** @import { Drill } from "./drill.js" */

/** @type {Record<string, string>} by tool */
const INSTRUCTIONS = {
  move: "Click a square to move there.",
  start: "Click a square to start there.",
  place: "Click to place a target, or to remove one.",
};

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
    const choices = new Intl.ListFormat("en", { type: "disjunction" }).format(namesOf(hints));
    return `Try ${choices}. From here it can be done in ${counted(remaining, "move")}.`;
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
    instruction: INSTRUCTIONS[settings.drill_tool] + (drill.hasPawns ? " Pawns attack the striped squares." : ""),
    route: isDone ? (answer?.path ?? undefined) : "A best route is shown here once you have finished.",
    enabled: [isDone ? "" : "hint", hasMoved || transient.loss ? "undo" : "", hasMoved ? "restart" : ""],
    request,
    svg: answer && request,
  };
}

/** @param {string} notice */
function lossOfAttempt(notice) {
  const { route, standing } = drillIn(settings);
  return route.length > 1 && standing.length > 0 ? notice : undefined;
}

/** @param {Square} square */
function toggleTarget(square) {
  const { targets, route } = drillIn(settings);
  if (isSame(square, route[0])) return updateTransient({ refusal: "The knight starts there." });
  const others = targets.filter((target) => !isSame(target, square));
  if (others.length === MAX_TARGETS) return updateTransient({ refusal: `A drill has at most ${MAX_TARGETS} targets.` });
  update(
    { targets: holds(targets, square) ? others : [...targets, square], attempt: [] },
    { loses: lossOfAttempt("The drill starts again.") },
  );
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
  else update({ drill_from: square, attempt: [] }, { loses: lossOfAttempt("The drill starts again.") });
}

/** @type {Panel} */
export const practise = {
  view,
  choose: ([square]) => choose(square),
  edit: (key, value) =>
    key === "drill"
      ? { changes: { drill: String(value), attempt: [] }, loses: lossOfAttempt("The drill starts again.") }
      : undefined,
  buttons: {
    hint: () => updateTransient({ wantsHint: true, refusal: undefined }),
    undo() {
      const { route } = drillIn(settings);
      if (route.length > 1) update({ attempt: route.slice(1, -1) });
      else undoLoss();
    },
    restart: () => update({ attempt: [] }, { loses: "The drill starts again." }),
    "new-drill": () =>
      update(randomDrill(drillIn(settings).targets.length || 3), { loses: lossOfAttempt("This is a new drill.") }),
  },
};
