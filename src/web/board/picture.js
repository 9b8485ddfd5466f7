// What a panel wants drawn on the board. These are only types, so the file is not served.

/** @import { Square } from "../squares.js" */

/**
 * @typedef {object} Mark something that stands on one square
 * @property {Square} square
 * @property {"start" | "target" | "stop" | "clue" | "fault" | "hint" | "option" | "piece" | "mover" | "star"} look
 *   a mover is a chess piece that moves, or that is to be captured
 * @property {string} [text]
 * @property {string} label what a screen reader says of it
 */

/**
 * @typedef {object} Line
 * @property {Square[]} squares
 * @property {"arrows" | "thread" | "closing" | "fault"} look a thread joins a tour's squares, and may be closed
 */

/**
 * A board has up to 90,000 squares, so what differs from square to square is asked for only when it is needed.
 * @typedef {object} Picture
 * @property {number} rows
 * @property {number} columns
 * @property {(square: Square) => number | undefined} [shareAt] its place on the colour scale, from 0 to 1
 * @property {(square: Square) => "blocked" | "hole" | "attacked" | undefined} [groundAt]
 * @property {(square: Square) => string} [textAt] drawn where it fits, and where no mark stands
 * @property {string} [widestText] by which all the texts are sized
 * @property {(square: Square) => string} [labelAt] what a screen reader says, after the name and the marks
 * @property {Mark[]} [marks] later ones are drawn on top
 * @property {Line[]} [lines]
 * @property {{ title: string, low: string, high: string }} [legend]
 * @property {Partial<Picture>} [whenZoomedOut] what takes the place of these members while the squares are tiny
 * @property {string} [note] written across the board, to say why something is missing from it
 * @property {boolean} [isOnlyNote] the board itself cannot be drawn
 * @property {Square[]} [focus] a zoomed board scrolls to a square when that is new here
 * @property {boolean} [isPlayedOn] its squares must be large enough for a finger
 * @property {boolean} [takesDrags] a drag chooses every square that it crosses
 */

export {};
