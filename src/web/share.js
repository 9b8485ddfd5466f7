// Ways to take a question away from the page: as a curl command, and as an SVG picture.

import { byId, create, onClick, setText } from "./dom.js";
import { post } from "./http.js";
import { describeProblem } from "./messages.js";
import { updateTransient } from "./settings.js";

/** @import { Request } from "./http.js" */
/** @import { View } from "./view.js" */

/** Linux allows 128 KiB in one argument. A longer body goes to curl's standard input. */
const MAX_ARGUMENT_BYTES = 120_000;

/** Laying out more than this at each change would make the page slow. Copy still gives all of it. */
const MAX_CHARACTERS_SHOWN = 100_000;

/** The usual limit of a proxy is 8 KiB. */
const MAX_URL_LENGTH = 8000;

const svgLink = byId("svg", HTMLAnchorElement);

/** @type {Request | undefined} */
let commandRequest;

/** @type {(() => void) | undefined} set if the picture cannot be had from a URL */
let saveSvg;

/** @param {string} text */
function shellQuoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/** @param {Request} request */
function commandFor({ route, question }) {
  const curl = `curl ${shellQuoted(new URL(route, document.baseURI).href)}`;
  const body = JSON.stringify(question);
  if (new Blob([body]).size <= MAX_ARGUMENT_BYTES) return `${curl} -d ${shellQuoted(body)}`;
  return `${curl} --data-binary @- <<'END'\n${body}\nEND`;
}

/**
 * The URL of a GET, if the question fits in one.
 * @param {Request} request
 */
function urlFor({ route, question }) {
  if (["text", "grid", "map"].some((field) => field in question)) return undefined;
  const fields = Object.entries(question).map(([field, value]) => {
    const isList = ["blocked", "moves", "via"].includes(field) && Array.isArray(value);
    return [field, isList ? value.join(" ") : String(value)];
  });
  const url = `${route}?${new URLSearchParams(fields)}`.replaceAll("%2C", ",").replaceAll("%2F", "/");
  return url.length <= MAX_URL_LENGTH ? url : undefined;
}

/** @param {string} svg */
function saveFile(svg) {
  const href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  create("a", { href, download: "knightd.svg" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000); // by when the download has surely begun
}

/** @param {Request} request */
async function fetchAndSave(request) {
  const { text, problem } = await post(request, "image/svg+xml");
  if (problem) updateTransient({ svgProblem: `The picture was not saved. ${describeProblem(problem)}` });
  else saveFile(text);
}

/**
 * @param {View["svg"]} source
 * @returns {{ url?: string, save?: () => void }}
 */
function wayToSvg(source) {
  if (!source) return {};
  const request = { ...source, question: { ...source.question, format: "svg" } };
  const url = urlFor(request);
  return url ? { url } : { save: () => fetchAndSave(request) };
}

/** @param {View["svg"]} source */
function showSvgLink(source) {
  const { url, save } = wayToSvg(source);
  saveSvg = save;
  svgLink.classList.toggle("unavailable", !source);
  svgLink.href = url ?? "#";
  setText("svg", save ? "Save as SVG" : "Open as SVG");
}

/**
 * @param {Request | undefined} request
 * @param {View["svg"]} svg
 */
export function showRequests(request, svg) {
  commandRequest = request;
  const command = request ? commandFor(request) : "";
  const isCut = command.length > MAX_CHARACTERS_SHOWN;
  setText("curl", isCut ? `${command.slice(0, 500)}… (Copy gives the whole command.)` : command);
  byId("copy", HTMLButtonElement).disabled = !request;
  showSvgLink(svg);
}

svgLink.addEventListener("click", (event) => {
  if (!saveSvg) return;
  event.preventDefault();
  saveSvg();
});

onClick("copy", async () => {
  const command = commandRequest ? commandFor(commandRequest) : "";
  try {
    await navigator.clipboard.writeText(command);
    setText("copy", "Copied");
    setTimeout(() => setText("copy", "Copy"), 1500);
  } catch {
    // A page on plain HTTP has no clipboard, so the command is selected for the user to copy.
    setText("curl", command);
    getSelection()?.selectAllChildren(byId("curl", HTMLElement));
  }
});
