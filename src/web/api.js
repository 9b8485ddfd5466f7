// A model client. Only the latest question matters, so each new one aborts the last, and knightd
// then stops working on it. URLs are relative, so the page works under any path prefix.

import { complain, onClick, say, setText, setVisible } from "./dom.js";

const PATIENCE_MS = 300;

/** @type {AbortController | undefined} */
let current;

/** @param {string} text */
function shellQuoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} route
 * @param {object} question
 */
export function showCommand(route, question) {
  const url = new URL(route, document.baseURI);
  setText("curl", `curl ${shellQuoted(url.href)} -d ${shellQuoted(JSON.stringify(question))}`);
}

/** Shows progress until the function that it returns is called. */
function showProgress() {
  const began = performance.now();
  const timer = setInterval(() => {
    setText("elapsed", `${((performance.now() - began) / 1000).toFixed(1)} s`);
    setVisible("progress", true);
  }, PATIENCE_MS);
  return () => {
    clearInterval(timer);
    setVisible("progress", false);
  };
}

export function cancel() {
  current?.abort();
}

/**
 * @param {string} route
 * @param {object} question
 * @param {AbortSignal} signal
 */
async function post(route, question, signal) {
  const headers = { "Content-Type": "application/json" };
  const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(question), signal });
  if (response.ok) return response.json();

  // An error is a problem document, unless it comes from a proxy on the way.
  const isProblem = response.headers.get("Content-Type")?.includes("problem+json");
  throw new Error(isProblem ? (await response.json()).detail : `The server answered ${response.status}.`);
}

/**
 * Asks a question, and hands the answer to `show`, or null once a failure has been shown. If a
 * newer question comes first, `show` is not called.
 * @template Answer
 * @param {string} route
 * @param {object} question
 * @param {(answer: Answer | null) => void} show
 */
export async function ask(route, question, show) {
  cancel();
  const { signal } = (current = new AbortController());
  showCommand(route, question);
  const hideProgress = showProgress();
  signal.addEventListener("abort", hideProgress);

  let answer = null;
  try {
    answer = await post(route, question, signal);
  } catch (error) {
    if (signal.aborted) return;
    say("No answer", "");
    complain(error instanceof TypeError ? "The server cannot be reached." : /** @type {Error} */ (error).message);
  }
  if (signal.aborted) return;
  hideProgress();
  show(answer);
}

onClick("cancel", () => {
  cancel();
  say("Cancelled", "Change anything to ask again.");
});
