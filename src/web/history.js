// Keeps the settings in the browser's history, so that Back, Forward and a reload all work. An entry's state has all
// of them. Its address is the open panel's link, since people copy that too.

import { readFragment, writeAll, writeLink } from "./link.js";

/** @import { Settings } from "./defaults.js" */

/** Safari refuses more than 100 changes of the URL in ten seconds, and the others not many more. */
const MAX_WRITES = 90;
const WINDOW_MS = 10_000;

/** After this many, a drag is written only now and then. So even a long one leaves some for the clicks that follow. */
const MAX_QUICK_WRITES = 25;
const SLOW_WRITE_MS = 250;

const UNSAVED_KEY = "knightd-unsaved";

/** @type {number[]} */
let writeTimes = [];

/** @type {{ settings: Settings, isNewStep: boolean } | null} */
let unsaved = null;

/** @type {Settings | null} the last that were saved, whether or not they have been written */
let latest = null;

/** @type {number | undefined} */
let timer;

/**
 * A browser may forbid storage, or refuse a very long URL or state. The page then works on without it.
 * @template T
 * @param {() => T} action
 * @returns {T | undefined}
 */
function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** @param {boolean} mayWait */
function write(mayWait) {
  clearTimeout(timer);
  if (!unsaved) return;
  const now = performance.now();
  writeTimes = writeTimes.filter((time) => time > now - WINDOW_MS);
  const isTooSoon = writeTimes.length >= MAX_QUICK_WRITES && now < Math.max(...writeTimes) + SLOW_WRITE_MS;
  if (writeTimes.length >= MAX_WRITES || (mayWait && isTooSoon)) {
    timer = setTimeout(() => write(false), SLOW_WRITE_MS);
    return;
  }
  writeTimes.push(now);

  const [state, address] = [writeAll(unsaved.settings), `#${writeLink(unsaved.settings)}`];
  const method = unsaved.isNewStep ? "pushState" : "replaceState";
  unsaved = null;
  try {
    history[method](state, "", address);
  } catch {
    attempt(() => history[method](null, "", address)); // the state may have been too long
  }
}

/**
 * @param {Settings} settings
 * @param {boolean} isNewStep whether Back should return to the settings before these
 */
export function save(settings, isNewStep) {
  if (isNewStep) write(false); // the last step must end on its last value
  latest = settings;
  unsaved = { settings, isNewStep: isNewStep || !!unsaved?.isNewStep };
  write(!isNewStep);
}

/** A link from outside has no state. It may be an old one that holds more than it shows, so it is written afresh. */
function readEntry() {
  if (typeof history.state === "string") return readFragment(history.state);
  const settings = readFragment(location.hash.slice(1));
  if (location.hash) save(settings, false);
  return settings;
}

/** The settings that the page opens with. */
export function load() {
  const stashed = attempt(() => sessionStorage.getItem(UNSAVED_KEY));
  attempt(() => sessionStorage.removeItem(UNSAVED_KEY));
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (!stashed || navigation?.type !== "reload") return readEntry();
  const settings = readFragment(stashed);
  save(settings, false);
  return settings;
}

/** @param {(settings: Settings) => void} action called after Back or Forward, or when a link is loaded */
export function onNavigate(action) {
  addEventListener("popstate", () => {
    unsaved = latest = null;
    action(readEntry());
  });
}

addEventListener("pointerup", () => write(false));

// A reload may have chosen its entry before the last changes were written, so they go to the next page through storage.
addEventListener("pagehide", () =>
  attempt(() => {
    sessionStorage.removeItem(UNSAVED_KEY); // in case these are too long for it
    if (latest) sessionStorage.setItem(UNSAVED_KEY, writeAll(latest));
  }),
);
