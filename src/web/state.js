// All that the page shows follows from this state, which lives in the URL's fragment. The fragment,
// unlike a query, is not sent to the server, so a long list of obstacles meets no limit.

/** @typedef {import("./squares.js").Square} Square */

const EXAMPLE_TOUR = `Two numbers are swapped
 1 50 43 12 63 16 45 14
10 31 64 49 44 13 62 17
51  2 11 42 19 60 15 46
30  9 32 59 48 41 18 61
 7 52  3 20 33 58 40 47
26 29  8 37  4 21 34 57
53  6 27 24 55 36 39 22
28 25 54  5 38 23 56 35
`;

const DEFAULTS = {
  tab: "probability",
  rows: 8,
  columns: 8,
  piece: "knight",
  from: /** @type {Square} */ ([7, 1]),
  k: 6,
  heat: "by_start",
  to: /** @type {Square} */ ([0, 7]),
  tool: "ends",
  blocked: /** @type {Square[]} */ ([]),
  fen: "",
  avoid: false,
  mode: "build",
  closed: false,
  holes: false,
  text: EXAMPLE_TOUR,
  moves: /** @type {Square[]} */ ([]),
};

/** @typedef {typeof DEFAULTS} State */

/** @type {Record<string, string[]>} */
const CHOICES = {
  tab: ["probability", "path", "tour"],
  heat: ["by_start", "distribution"],
  tool: ["ends", "obstacles"],
  mode: ["build", "check", "play"],
};

/** @param {string} text */
function readSquares(text) {
  return [...text.matchAll(/(\d+)\.(\d+)/g)].map((match) => [Number(match[1]), Number(match[2])]);
}

/**
 * Reads a value by the type of its default. What makes no sense gives the default.
 * @param {string} key
 * @param {string} text
 * @param {unknown} fallback
 */
function decode(key, text, fallback) {
  if (Array.isArray(fallback)) return fallback.length === 0 ? readSquares(text) : (readSquares(text)[0] ?? fallback);
  if (typeof fallback === "number") return Number.isFinite(Number(text)) ? Number(text) : fallback;
  if (typeof fallback === "boolean") return text === "true";
  return CHOICES[key]?.includes(text) === false ? fallback : text;
}

/**
 * Squares are written 7.1_5.2, which needs no escaping.
 * @param {unknown} value
 * @returns {string}
 */
function encode(value) {
  return Array.isArray(value) ? value.map(encode).join(Array.isArray(value[0]) ? "_" : ".") : String(value);
}

/**
 * @param {string} url
 * @returns {State}
 */
function readUrl(url) {
  const given = new URLSearchParams(new URL(url).hash.slice(1));
  const entries = Object.entries(DEFAULTS).map(([key, fallback]) => {
    const text = given.get(key);
    return [key, text === null ? fallback : decode(key, text, fallback)];
  });
  return Object.fromEntries(entries);
}

function writeUrl() {
  const changed = new URLSearchParams();
  for (const [key, fallback] of Object.entries(DEFAULTS)) {
    const text = encode(state[/** @type {keyof State} */ (key)]);
    if (text !== encode(fallback) && text.length < 500_000) changed.set(key, text);
  }
  history.replaceState(null, "", `#${changed}`);
}

/** Read it freely, and change it through update(). */
export const state = readUrl(location.href);

let listener = () => {};
let urlTimer = 0;

/** @param {Partial<State>} changes */
export function update(changes) {
  Object.assign(state, changes);
  clearTimeout(urlTimer);
  urlTimer = setTimeout(writeUrl, 150); // browsers limit how often the URL may change
  listener();
}

/** @param {() => void} action */
export function onChange(action) {
  listener = action;
  // Not location.href: writeUrl() may have put the old state back while this event was queued.
  addEventListener("hashchange", (event) => update(readUrl(event.newURL)));
}

/** The fields that describe the board in every question. */
export function boardFields() {
  const size = state.rows === state.columns ? { n: state.rows } : { rows: state.rows, columns: state.columns };
  return { ...size, ...pieceField() };
}

export function pieceField() {
  return state.piece === "knight" ? {} : { piece: state.piece };
}
