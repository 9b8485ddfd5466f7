import { ask } from "./api.js";
import { draw, drawEmpty } from "./board.js";
import { byId, counted, onClick, say, setText } from "./dom.js";
import { clampTo, nameOf } from "./squares.js";
import { boardFields, state, update } from "./state.js";
import { tourPictures } from "./tour-picture.js";

const scrubber = byId("scrubber", HTMLInputElement);

/** @type {ReturnType<typeof tourPictures> | null} */
let pictures = null;
let frame = 0;

/** @param {number} shown */
function showMoves(shown) {
  scrubber.valueAsNumber = shown;
  if (pictures) draw(pictures(scrubber.valueAsNumber));
}

function pause() {
  cancelAnimationFrame(frame);
  frame = 0;
  setText("playback", "Watch");
}

function play() {
  const total = Number(scrubber.max);
  const first = scrubber.valueAsNumber < total ? scrubber.valueAsNumber : 1;
  const movesPerMs = Math.max(1 / 130, total / 12_000);
  const began = performance.now();
  const advance = () => {
    const shown = Math.min(total, first + Math.floor((performance.now() - began) * movesPerMs));
    if (shown !== scrubber.valueAsNumber) showMoves(shown);
    if (shown < total) frame = requestAnimationFrame(advance);
    else pause();
  };
  setText("playback", "Pause");
  advance();
}

function refresh() {
  const from = clampTo(state.from, state);
  const question = { ...boardFields(), from, ...(state.closed && { closed: true }), include: ["moves"] };
  pictures = null;
  ask("tour", question, (/** @type {import("./tour-picture.js").TourAnswer | null} */ answer) => {
    scrubber.disabled = byId("playback", HTMLButtonElement).disabled = !answer?.moves;
    if (answer?.reason) say(`No ${state.closed ? "closed " : ""}tour from ${nameOf(from, state)}`, answer.reason.message);
    if (!answer?.moves) return drawEmpty(state);
    const { moves, closed } = answer;
    const ending = closed ? "one move from its start" : `on ${nameOf(moves[moves.length - 1], state)}`;
    say(closed ? "A closed tour" : "An open tour", `of ${counted(moves.length, "square")} from ${nameOf(from, state)}. It ends ${ending}.`);
    pictures = tourPictures(state, moves);
    scrubber.max = String(moves.length);
    showMoves(moves.length);
  });
}

onClick("playback", () => (frame ? pause() : play()));
scrubber.addEventListener("input", () => {
  pause();
  showMoves(scrubber.valueAsNumber);
});

/** @type {import("./main.js").Panel} */
export const build = {
  refresh,
  halt: pause,
  instruction: () => "Click a square to start the tour there.",
  choose: ([from]) => update({ from }),
};
