// A chess position, as far as the page needs it for drawing. The server judges what it means.

/** @import { Square } from "../squares.js" */

/** @typedef {{ square: Square, glyph: string, name: string }} Chessman */

/** U+FE0E keeps the black pawn from being drawn as an emoji. */
export const GLYPHS = {
  k: "♚", q: "♛", r: "♜", b: "♝", n: "♞", p: "♟\uFE0E",
  K: "♔", Q: "♕", R: "♖", B: "♗", N: "♘", P: "♙",
};

/** @type {Record<string, string>} */
const KINDS = { k: "king", q: "queen", r: "rook", b: "bishop", n: "knight", p: "pawn" };

/**
 * @param {string} fen
 * @returns {Chessman[]} none, unless the placement is sound
 */
export function chessmenIn(fen) {
  const ranks = fen.trim().split(/[\s_]/)[0].replace(/[1-8]/g, (gap) => " ".repeat(Number(gap))).split("/");
  if (ranks.length !== 8 || !ranks.every((rank) => /^[kqrbnp ]{8}$/i.test(rank))) return [];
  return ranks.flatMap((rank, row) =>
    [...rank].flatMap((letter, column) => {
      if (letter === " ") return [];
      const name = `${letter in KINDS ? "black" : "white"} ${KINDS[letter.toLowerCase()]}`;
      return { square: [row, column], glyph: GLYPHS[/** @type {keyof GLYPHS} */ (letter)], name };
    }),
  );
}

/** @param {(square: Square) => string | undefined} letterOn */
export function writeFen(letterOn) {
  const lines = [0, 1, 2, 3, 4, 5, 6, 7];
  const ranks = lines.map((row) => lines.map((column) => letterOn([row, column]) ?? " ").join(""));
  return ranks.join("/").replace(/ +/g, (gap) => String(gap.length));
}
