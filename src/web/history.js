// Keeps the settings in the browser's history, so that Back, Forward, a reload and a copied link all work.

import { readFragment, writeFragment } from "./link.js";

/** @import { Settings } from "./link.js" */

/** Safari refuses more than 100 changes of the URL in ten seconds, and the others not many more. */
const MAX_WRITES = 90;
const WINDOW_MS = 10_000;

/** A long drag must leave some of those for the clicks that follow it. */
const MAX_WRITES_WHILE_DRAGGING = 50;

const UNSAVED_KEY = "knightd-unsaved";

/** @type {number[]} */
let writeTimes = [];

/** @type {{ settings: Settings, isNewStep: boolean } | null} */
let unsaved = null;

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

function write() {
  clearTimeout(timer);
  if (!unsaved) return;
  writeTimes = writeTimes.filter((time) => time > performance.now() - WINDOW_MS);
  if (writeTimes.length >= (unsaved.isNewStep ? MAX_WRITES : MAX_WRITES_WHILE_DRAGGING)) {
    timer = setTimeout(write, 250);
    return;
  }
  writeTimes.push(performance.now());

  // An entry's state survives a reload, and has room for what the URL has not.
  const { whole, short } = writeFragment(unsaved.settings);
  const method = unsaved.isNewStep ? "pushState" : "replaceState";
  unsaved = null;
  attempt(() => history[method](null, "", `#${short}`));
  if (whole !== short) attempt(() => history.replaceState(whole, ""));
}

/**
 * @param {Settings} settings
 * @param {boolean} isNewStep whether Back should return to the settings before these
 */
export function save(settings, isNewStep) {
  unsaved = { settings, isNewStep: isNewStep || !!unsaved?.isNewStep };
  write();
}

function readEntry() {
  return readFragment(typeof history.state === "string" ? history.state : location.hash.slice(1));
}

/** The settings that the page opens with. */
export function load() {
  const stashed = attempt(() => JSON.parse(sessionStorage.getItem(UNSAVED_KEY) ?? "null"));
  attempt(() => sessionStorage.removeItem(UNSAVED_KEY));
  if (stashed?.href !== location.href) return readEntry();
  const settings = readFragment(stashed.fragment);
  save(settings, false);
  return settings;
}

/** @param {(settings: Settings) => void} action called after Back or Forward, or when a link is loaded */
export function onNavigate(action) {
  addEventListener("popstate", () => {
    unsaved = null;
    action(readEntry());
  });
}

// By now a reload has chosen its URL, so changes that are still waiting go to the next page through storage.
addEventListener("pagehide", () => {
  const fragment = unsaved && writeFragment(unsaved.settings).whole;
  if (fragment === null) return;
  attempt(() => sessionStorage.setItem(UNSAVED_KEY, JSON.stringify({ href: location.href, fragment })));
});
