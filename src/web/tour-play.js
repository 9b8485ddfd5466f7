// The game keeps no rules of its own: /tour/validate judges each move, and /tour gives the hint.

import { ask, cancel, showCommand } from "./api.js";
import { draw } from "./board.js";
import { byId, complain, counted, onClick, say } from "./dom.js";
import { isSame, nameOf } from "./squares.js";
import { boardFields, state, update } from "./state.js";
import { tourPictures } from "./tour-picture.js";

/** @typedef {import("./squares.js").Square} Square */

/** @type {Square[]} */
let options = [];
let refusal = "";

/** @param {Square} [hint] */
function drawGame(hint) {
  const picture = tourPictures(state, state.moves)(state.moves.length);
  draw({
    ...picture,
    cell(square) {
      if (isSame(square, hint)) return { look: "hint", text: "?", label: "the hint" };
      if (options.some((option) => isSame(option, square))) return { look: "option", label: "a legal move" };
      return picture.cell(square);
    },
  });
}

function question() {
  return { ...boardFields(), moves: state.moves, ...(state.closed && { closed: true }) };
}

/** @param {import("./tour-picture.js").Verdict | null} verdict */
function showVerdict(verdict) {
  const violation = verdict?.violation;
  const progress = `${state.moves.length} of ${counted(state.rows * state.columns, "square")}`;
  if (violation && violation.code !== "incomplete" && violation.code !== "not_closed") {
    refusal = violation.message;
    return update({ moves: state.moves.slice(0, violation.move ?? 0) });
  }
  options = violation?.next ?? [];
  drawGame();
  if (verdict?.valid) say("You won", `You visited every square${verdict.closed ? ", and the tour is closed" : ""}.`);
  else if (violation) say(progress, options.length > 0 ? "Go on to any square with a dot." : `${violation.message} Undo to try another way.`);
  if (refusal) complain(refusal);
  refusal = "";
}

function refresh() {
  byId("undo", HTMLButtonElement).disabled = byId("restart", HTMLButtonElement).disabled = state.moves.length === 0;
  if (state.moves.length > 0) {
    // Named squares get messages with names in them.
    const moves = state.columns <= 26 ? state.moves.map((square) => nameOf(square, state)) : state.moves;
    return void ask("tour/validate", { ...question(), moves }, showVerdict);
  }
  cancel();
  showCommand("tour", question());
  options = [];
  refusal = "";
  drawGame();
  say("Your move", `Visit every square once with the ${state.piece}. Click any square to begin.`);
}

function hint() {
  ask("tour", { ...question(), include: ["moves"] }, (/** @type {import("./tour-picture.js").TourAnswer | null} */ answer) => {
    const next = answer?.moves?.[state.moves.length];
    drawGame(next);
    if (answer?.reason) say("This game can no longer be won", answer.reason.message);
    else if (next) say(`Try ${nameOf(next, state)}`, "The game can still be won from there.");
  });
}

onClick("hint", hint);
onClick("undo", () => update({ moves: state.moves.slice(0, -1) }));
onClick("restart", () => update({ moves: [] }));

/** @type {import("./main.js").Panel} */
export const play = {
  refresh,
  instruction: () => "Click a square to move there, or use the arrow keys and Enter.",
  choose([square]) {
    if (state.moves.length < state.rows * state.columns) update({ moves: [...state.moves, square] });
  },
};
