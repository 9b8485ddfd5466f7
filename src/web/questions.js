// The questions that the page has asked, and what has come of each.
//
// A reply is filed under the text of its question, and can be had only by asking that question again. So a panel
// cannot show an answer that belongs to other settings, however late it arrives.

import { post } from "./http.js";

/** @import { Answers } from "./answers.js" */
/** @import { Problem, Request } from "./http.js" */

/**
 * @template Answer
 * @typedef {object} Reply it has neither `answer` nor `problem` while it is awaited
 * @property {Request} request
 * @property {Answer} [answer]
 * @property {Problem} [problem]
 */

/** @typedef {{ reply: Reply<unknown>, controller: AbortController, characters: number }} Entry */

/** Old answers are kept, up to these limits, so that Undo and Back need no server. */
const MAX_ENTRIES = 300;
const MAX_CHARACTERS = 10_000_000;

/** @type {Record<keyof Answers, string>} a member that every answer of the route has */
const REQUIRED_MEMBER = {
  probability: "probability",
  walk: "share",
  path: "reachable",
  tour: "exists",
  "tour/count": "count",
  "tour/puzzle": "exists",
  "tour/solve": "solutions",
  "tour/validate": "valid",
};

/** @type {Map<string, Entry>} the one that was asked for last comes last */
const entries = new Map();

/** @type {Set<Entry>} those that the present view has asked for */
let wanted = new Set();

let listener = () => {};

/** @param {Entry} entry */
function isAwaited({ reply }) {
  return !reply.answer && !reply.problem;
}

/**
 * @param {keyof Answers} route
 * @param {string} text
 * @returns {{ answer: unknown } | { problem: Problem }}
 */
function parseAnswer(route, text) {
  try {
    const answer = JSON.parse(text);
    if (REQUIRED_MEMBER[route] in answer) return { answer };
  } catch {
    // It is reported below, like JSON of another kind.
  }
  return {
    problem: { detail: "The reply is not an answer from knightd. A proxy may have changed it.", isRetryable: true },
  };
}

/** @param {Entry} entry */
async function send(entry) {
  const { reply, controller } = entry;
  const { text, problem } = await post(reply.request, "application/json", controller.signal);
  if (controller.signal.aborted) return;
  Object.assign(reply, problem ? { problem } : parseAnswer(reply.request.route, text));
  entry.characters += text?.length ?? 0;
  listener();
}

/**
 * What is known of a question's answer. A new question is sent, and the listener is called when its reply has come.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {Record<string, unknown>} question
 * @returns {Reply<Answers[Route]>}
 */
export function ask(route, question) {
  const key = `${route} ${JSON.stringify(question)}`;
  let entry = entries.get(key);
  if (!entry) {
    entry = { reply: { request: { route, question } }, controller: new AbortController(), characters: key.length };
    send(entry);
  }
  entries.delete(key);
  entries.set(key, entry);
  wanted.add(entry);
  return /** @type {Reply<Answers[Route]>} */ (entry.reply);
}

/** An abandoned question is aborted, and knightd then stops working on it. */
function forgetUnwanted() {
  let characters = [...entries.values()].reduce((sum, entry) => sum + entry.characters, 0);
  for (const [key, entry] of entries) {
    const isFull = entries.size > MAX_ENTRIES || characters > MAX_CHARACTERS;
    const isWorthKeeping = !isAwaited(entry) && !entry.reply.problem?.isRetryable && !isFull;
    if (wanted.has(entry) || isWorthKeeping) continue;
    entry.controller.abort();
    entries.delete(key);
    characters -= entry.characters;
  }
}

/**
 * Makes a view, and abandons the questions that it no longer asks.
 * @template View
 * @param {() => View} makeView
 */
export function withQuestions(makeView) {
  wanted = new Set();
  const view = makeView();
  forgetUnwanted();
  return {
    view,
    isWaiting: [...wanted].some(isAwaited),
    canRetry: [...wanted].some(({ reply }) => reply.problem?.isRetryable),
  };
}

export function cancel() {
  for (const entry of [...wanted].filter(isAwaited)) {
    entry.controller.abort();
    entry.reply.problem = { detail: "The question was cancelled.", code: "cancelled", isRetryable: true };
  }
  listener();
}

export function retry() {
  for (const [key, { reply }] of entries) {
    if (reply.problem?.isRetryable) entries.delete(key);
  }
  listener();
}

/** @param {() => void} action */
export function onReply(action) {
  listener = action;
}
