// One exchange with the server. URLs are relative, so the page works under any path prefix.

/** @import { Advised, Answers, Verdict } from "./answers.js" */

/** @typedef {{ route: keyof Answers, question: Record<string, unknown> }} Request */

/**
 * @typedef {object} Problem
 * @property {string} detail
 * @property {string} [code]
 * @property {string} [field]
 * @property {Advised["advice"]} [advice]
 * @property {number} [line] of a pasted text
 * @property {Verdict[]} [tours] those of the text that could be read
 * @property {boolean} [isRetryable] asking again might succeed
 */

/**
 * @param {Response} response
 * @returns {Promise<Problem>}
 */
async function problemIn(response) {
  const isRetryable = response.status >= 500;
  if (response.headers.get("Content-Type")?.includes("problem+json"))
    return { ...(await response.json()), isRetryable };
  if (response.status === 413) return { detail: "The question is too long for a proxy in front of the server." };
  const detail = `The reply (status ${response.status}) is not from knightd. A proxy or a login page may be in the way.`;
  return { detail, isRetryable: true };
}

/**
 * Never throws: whatever goes wrong becomes a problem, in words for the user.
 * @param {Request} request
 * @param {string} mediaType that of a good answer
 * @param {AbortSignal} [signal]
 * @returns {Promise<{ text: string, problem?: undefined } | { text?: undefined, problem: Problem }>}
 */
export async function post({ route, question }, mediaType, signal) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(route, { method: "POST", headers, body: JSON.stringify(question), signal });
    const isAnswer = response.ok && response.headers.get("Content-Type")?.startsWith(mediaType);
    return isAnswer ? { text: await response.text() } : { problem: await problemIn(response) };
  } catch {
    return { problem: { detail: "The server cannot be reached.", isRetryable: true } };
  }
}
