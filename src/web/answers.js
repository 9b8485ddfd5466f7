// The parts of the server's answers that the page reads. These are only types, so the file is not served.

/** @import { Square } from "./squares.js" */

/** @typedef {(number | null)[][]} Matrix */

/**
 * @typedef {object} ProbabilityAnswer
 * @property {number} probability
 * @property {number | null} log10
 * @property {number[]} [curve]
 * @property {{ numerator: string, denominator: string }} [exact]
 * @property {Matrix} [by_start]
 * @property {Matrix} [distribution]
 */

/**
 * @typedef {object} WalkAnswer
 * @property {number | null} expected_moves
 * @property {boolean} [expected_moves_omitted]
 * @property {number | null} share
 * @property {number} probability
 * @property {Matrix} distribution
 */

/**
 * @typedef {object} Violation
 * @property {string} code
 * @property {number | null} move
 * @property {Square | null} square
 * @property {string} message
 * @property {Square[]} [next]
 * @property {"blocked" | "occupied" | "attacked"} [cause]
 * @property {Square[]} [by]
 */

/**
 * @typedef {object} Progress
 * @property {number} moves
 * @property {number | null} remaining
 * @property {number | null} wasted
 * @property {number | null} first_detour
 * @property {Square[]} best_next
 */

/**
 * @typedef {object} PathAnswer
 * @property {boolean} reachable
 * @property {number | null} distance
 * @property {Square[] | null} path
 * @property {string} [count]
 * @property {Matrix} [distances]
 * @property {Square[]} [attacked]
 * @property {{ violation: Violation | null, progress?: Progress }} [check]
 */

/**
 * @typedef {object} TourAnswer
 * @property {boolean} exists
 * @property {boolean} [closed]
 * @property {Matrix | null} grid
 * @property {{ code: string, message: string, square?: Square | string }} [reason]
 */

/**
 * @typedef {object} CountAnswer
 * @property {string} count
 * @property {{ square: Square, count: string }[]} [next]
 */

/**
 * @typedef {object} Reading
 * @property {string} form
 * @property {number} first_number
 * @property {number} [first_move]
 * @property {number[]} skipped_lines
 * @property {{ code: string, message: string }[]} notes
 */

/**
 * @typedef {object} Verdict
 * @property {boolean} valid
 * @property {boolean} closed
 * @property {string} magic
 * @property {number} rows
 * @property {number} columns
 * @property {number} holes
 * @property {boolean} classic
 * @property {Violation | null} violation
 * @property {Reading} read_as
 * @property {{ grid?: Matrix, moves?: Square[] }} tour
 * @property {[first: number, last: number]} [lines]
 * @property {Verdict[]} [tours]
 */

/**
 * @typedef {{
 *   probability: ProbabilityAnswer,
 *   walk: WalkAnswer,
 *   path: PathAnswer,
 *   tour: TourAnswer,
 *   "tour/count": CountAnswer,
 *   "tour/validate": Verdict,
 * }} Answers by route
 */

export {};
