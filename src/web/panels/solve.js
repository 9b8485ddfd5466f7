// Solves a puzzle whose clues were pasted.

import { counted } from "../numbers.js";
import { pieceField } from "../pieces.js";
import { settings, update } from "../settings.js";
import { sentences, withoutAnswer } from "../view.js";
import { askWithNames, remarkOnExample, sizeFields, viewBeforeAsking } from "./paste.js";
import { describeClash, numbersIn, sheetOf, sheetPicture } from "./sheet.js";

/** @import { Matrix } from "../answers.js" */
/** @import { Panel, View } from "../view.js" */

function askForSolution() {
  return askWithNames("tour/solve", {
    ...sizeFields(settings.clues_rows, settings.clues_columns),
    ...pieceField(settings.clues_piece),
    ...(settings.clues_closed && { closed: true }),
    clues: settings.clues_text,
    include: ["clues"],
  });
}

/** @param {Matrix} clues */
function boardOf(clues) {
  return { rows: clues.length, columns: clues[0].length, piece: settings.clues_piece };
}

/** @returns {View} */
function view() {
  const { clues_text: text, clues_rows: rows, clues_columns: columns } = settings;
  const invitation = { headline: "Solve a puzzle", detail: "Paste its grid, with a dot for each empty square." };
  const before = viewBeforeAsking(text, invitation, [rows, columns]);
  if (before) return before;

  const reply = askForSolution();
  const { answer, problem, request } = reply;
  if (!answer?.clues)
    return { ...withoutAnswer(reply), ...(problem?.field === "clues" && { invalid: "text" }), request };
  const [board, clues, [solution]] = [boardOf(answer.clues), numbersIn(answer.clues), answer.solutions];
  const sheet = sheetOf(board, clues, numbersIn(solution ?? []));
  const reading = `the ${counted(clues.length, "clue")} on ${board.rows}x${board.columns}`;
  const [headline, detail] = !solution
    ? ["No solution", `No tour fits ${reading}. ${describeClash(sheet) || "Check them, and the Piece."}`]
    : answer.unique
      ? ["The only solution", `No other tour fits ${reading}.`]
      : ["One of several solutions", `Other tours fit ${reading} too.`];
  return {
    headline,
    detail: sentences(detail, remarkOnExample("clues_text")),
    picture: sheetPicture(sheet),
    enabled: solution && clues.length > 0 && solution.flat().every((number) => number !== null) ? ["play-it"] : [],
    request,
    svg: { ...request, question: { ...request.question, include: undefined } },
  };
}

function playIt() {
  const { clues, closed = false } = askForSolution().answer ?? {};
  if (!clues) return;
  const { rows, columns, piece } = boardOf(clues);
  const puzzle = {
    puzzle_rows: rows,
    puzzle_columns: columns,
    puzzle_piece: piece,
    puzzle_closed: closed,
  };
  update(
    { ...puzzle, puzzle_mode: "play", clues: numbersIn(clues), entries: [] },
    { loses: settings.entries.length > 0 ? "This replaced the last puzzle." : undefined },
  );
}

/** @type {Panel} */
export const solve = {
  view,
  keys: {
    text: "clues_text",
    text_rows: "clues_rows",
    text_columns: "clues_columns",
    piece: "clues_piece",
    closed: "clues_closed",
  },
  buttons: { "play-it": playIt },
};
