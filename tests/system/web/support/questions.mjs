// Questions by route, for the tests that hold real answers to openapi.yaml.
const RING = { n: 3, blocked: ["b2"] };
const TOUR = [[0, 3, 6, 9], [11, 8, 1, 4], [2, 5, 10, 7]];
const PASTED = "1 4 7 10\n12 9 2 5\n3 6 11 8";
const FAR = [1e15, 1e15];
const FAR_BACK = [-1e15, -1e15];

/** Between them, these bring out every member of every answer. */
export const QUESTIONS = {
  "/probability": [
    { ...RING, k: 3, from: "a1", include: ["exact", "curve", "by_start", "distribution", "expected_moves"] },
    { n: 3, k: 2, from: "b2", include: ["curve", "by_start", "distribution"], scale: "log10" },
    { n: 1, k: 1, row: 0, column: 0 },
    { k: 1e12, from: { row: 3, column: 3 } },
    { map: ["....", ".#..", "...."], piece: [0, 1], k: 0, from: [0, 0] },
  ],
  "/path": [
    { fen: "8/8/8/8/1p6/2p5/8/1N6", avoid_attacked: true, from: "b1", via: ["c3", "b4"], order: "best", moves: ["b1", "c3"], include: ["progress", "attacked", "moves", "mover"] },
    { from: "a1", via: ["b3"], moves: ["b3"], include: ["progress"], notation: "algebraic" },
    { from: "a1", to: "h8", include: ["count", "paths", "distances"], max_paths: 2 },
    { ...RING, from: "a1", include: ["distances"] },
    { ...RING, from: "a1", to: "b2", include: ["count", "paths"] },
    { fen: "8/8/8/3q4/8/8/8/8", from: "b4", include: ["attacked"] },
    { fen: "8/8/8/3q4/8/8/8/8", from: "b4", include: ["attacked", "distances"] },
    { ...RING, from: "a1", via: ["b2"], moves: ["a2"], include: ["progress"] },
    { unbounded: true, from: [-1e15, 0], to: [1e15, 1] },
    // Its moves add up to more than 2^53.
    { unbounded: true, piece: "wazir", from: FAR_BACK, via: [FAR, FAR_BACK, FAR], moves: [FAR_BACK], include: ["progress"] },
    { fen: "8/8/8/3q4/8/8/8/8", avoid_attacked: true, from: "b4", to: "a4", distance_only: true },
    { from: "a1", to: "b3", moves: ["a1", "b3"] },
    { from: "a1", to: "b3", moves: ["a1", "c2"] },
    { from: "a1", to: "b3", moves: ["c1", "b3"] },
    { text: "1. (1, 1)\n2. (3, 2)\n3. (5, 3)", origin: 1, axes: "xy", from: { x: 1, y: 1 } },
    { map: "K . *\n. . H", walls: "*", ends: "KH" },
    { map: [[0, 0, 1], [0, "0", 0]], walls: "1", from: [0, 0], to: [1, 2] },
  ],
  "/tour/validate": [
    { grid: TOUR, include: ["tour"] },
    { moves: ["a1"], include: ["tour"] },
    { grid: TOUR, closed: true },
    { grid: [...TOUR].reverse(), classic: true },
    { grid: [[0, 3, 6], [5, null, 1], [2, 7, 4]], empty_is_hole: true },
    { grid: [[0, 0], [1, 2]] },
    { grid: [[0, 9], [1, 2]] },
    { grid: [[null, null], [null, null]] },
    { moves: ["a1", "b3"] },
    { moves: ["a1", "b3", "a1"] },
    { moves: ["a1", "b2"] },
    { moves: [[0, 0], [-1, 2]] },
    { moves: ["a1", "b3"], blocked: ["b3"] },
    { text: `My tour\n${PASTED}` },
    { text: `${PASTED}\n\n${PASTED}` },
    { text: "1. a1\n2. b3\n3. c5" },
    { text: "a1 b3 c5" },
  ],
  "/walk": [
    { ...RING, from: "a1", k: 3, include: ["distribution"] },
    { ...RING, from: "a1", to: "b2" },
    { n: 1000, from: [0, 0], to: [1, 2], k: 1 },
    { n: 100000, piece: "camel", from: [0, 0], k: 2 },
  ],
  "/walk/count": [
    { from: "a1", to: "a1", k: 26 },
    { ...RING, k: 1000, modulus: 7 },
    { unbounded: true, leaps: [[1, 2], [2, 1]], from: [0, 0], to: [9, 9] },
  ],
  "/tour/count": [
    { ...RING, closed: true, include: ["by_start"] },
    { n: 5, from: "a1", include: ["next"] },
  ],
  "/tour/solve": [
    { clues: [[1, null, null, null], [12, null, null, null], [null, null, null, null]], include: ["hint"] },
    { clues: "1 . . .\n. . . .\n. . . .", max_solutions: 9, first_number: 1 },
    { ...RING, include: ["hint"] },
    { clues: "closed = true\n1 . . .\n. . . .", include: ["clues"] },
    { n: 4 },
  ],
  "/tour/puzzle": [{ n: 6, seed: 7, level: "hard" }, { ...RING, closed: true }, { n: 3, piece: "ferz" }],
  "/tour": [
    { n: 5, from: "a1", include: ["next"] },
    { n: 4, from: "a1", include: ["next"] },
    { from: "a1", to: "h8", seed: 1 },
    { ...RING, closed: true, include: ["moves"] },
    { rows: 3, columns: 4, from: [0, 0] },
    { n: 5, closed: true, include: ["moves"] },
    { n: 4 },
    { piece: "camel" },
    { n: 3, piece: "king" },
    { rows: 1, columns: 3, leaps: [[0, 1], [0, -1]] },
    { n: 5, moves: ["c5", "b3", "d2", "c4"] },
  ],
};

export const DRAWN_ROUTES = ["/probability", "/path", "/tour/validate", "/tour"];

/** Between them, these bring out every member of a problem. */
export const REFUSED = {
  "/path": [{}, { text: "No path." }],
  "/tour": [{ n: 1e6 }],
  "/tour/validate": [{ text: `${PASTED}\n\n${PASTED}\n\n1 4 7 10\n12 9 2\n3 6 11 8` }],
};
