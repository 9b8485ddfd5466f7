// The parts of the server's answers that the page reads. These are only types, so the file is not served.

/** @import { Square } from "./squares.js" */

/** @typedef {(number | null)[][]} Matrix */

/** @typedef {Square | string} Named a square, which is a name if the question has notation=algebraic */

/**
 * @typedef {object} Advised a message that may end by saying what to send instead
 * @property {string} message
 * @property {{ cause: string, cures: string[] }} [advice]
 */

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
 * @property {Matrix} distribution
 */

/**
 * @typedef {object} Violation
 * @property {string} code
 * @property {number | null} move
 * @property {Named | null} square
 * @property {string} message
 * @property {Advised["advice"]} [advice]
 * @property {Named[]} [next]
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
 * @property {"white" | "black"} [mover]
 * @property {Named[]} [moves]
 * @property {{ shortest: boolean, violation: Violation | null, progress?: Progress }} [check]
 * @property {Reading} [read_as]
 */

/**
 * @typedef {object} TourAnswer
 * @property {boolean} exists
 * @property {boolean} [closed]
 * @property {Matrix | null} grid
 * @property {Advised & { square?: Named }} [reason]
 * @property {{ square: Named, exists: boolean }[]} [next]
 */

/**
 * @typedef {object} PuzzleAnswer
 * @property {boolean} exists
 * @property {Matrix | null} clues
 * @property {Advised} [reason]
 */

/**
 * @typedef {object} SolveAnswer
 * @property {Matrix[]} solutions
 * @property {boolean} unique
 * @property {Matrix} [clues]
 * @property {boolean} [closed]
 * @property {{ square: Square, number: number, message: string } | null} [hint]
 */

/**
 * @typedef {object} CountAnswer
 * @property {string} count
 */

/**
 * @typedef {object} Reading
 * @property {string} form
 * @property {number} first_number
 * @property {number} [first_move]
 * @property {number[]} skipped_lines
 * @property {Advised[]} notes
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
 * @property {{ grid?: Matrix, moves?: Named[] }} tour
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
 *   "tour/puzzle": PuzzleAnswer,
 *   "tour/solve": SolveAnswer,
 *   "tour/validate": Verdict,
 * }} Answers by route
 */

export {};
