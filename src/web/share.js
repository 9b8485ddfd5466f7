// Ways to take a question away from the page: as a link, a curl command, an SVG picture or a printed sheet.

import { byId, create, onClick, setEnabled, setText, setVisible } from "./dom.js";
import { post } from "./http.js";
import { writeLink } from "./link.js";
import { settings, updateTransient } from "./settings.js";
import { describeProblem } from "./view.js";

/** @import { Request } from "./http.js" */
/** @import { View } from "./view.js" */

/** Linux allows 128 KiB in one argument. A longer body goes to curl's standard input. */
const MAX_ARGUMENT_BYTES = 120_000;

/** Laying out more than this at each change would make the page slow. Copy still gives all of it. */
const MAX_CHARACTERS_SHOWN = 100_000;

/** The usual limit of a proxy is 8 KiB. */
const MAX_URL_LENGTH = 8000;

const svgLink = byId("svg", HTMLAnchorElement);
const printout = byId("printout", HTMLImageElement);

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
  if (["text", "grid", "map"].some((field) => field in question) || typeof question.clues === "string")
    return undefined;
  const fields = Object.entries(question).map(([field, value]) => {
    const separator = { blocked: " ", moves: " ", via: " ", clues: ";" }[field];
    return [field, separator && Array.isArray(value) ? value.join(separator) : String(value)];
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

/** @param {View} view */
function showPicture({ svg, isPrintable }) {
  const { url, save } = wayToSvg(svg);
  saveSvg = save;
  svgLink.classList.toggle("unavailable", !svg);
  svgLink.href = url ?? "#";
  setText("svg", save ? "Save as SVG" : "Open as SVG");

  // The sheet is loaded ahead, so that the browser's own command to print finds it too.
  if (!isPrintable || !url) printout.removeAttribute("src");
  else if (printout.getAttribute("src") !== url) printout.src = url;
  setEnabled("print", printout.hasAttribute("src"));
}

/** @param {View} view */
export function showSharing(view) {
  commandRequest = view.request;
  const command = view.request ? commandFor(view.request) : "";
  const isCut = command.length > MAX_CHARACTERS_SHOWN;
  setText("curl", isCut ? `${command.slice(0, 500)}… (Copy gives the whole command.)` : command);
  setEnabled("copy", !!view.request);
  setVisible("link", false);
  showPicture(view);
}

/**
 * A page on plain HTTP has no clipboard, so there the text is shown and selected for the user to copy.
 * @param {string} button its id
 * @param {string} box the id of where to show it
 * @param {() => string} makeText
 */
function copyOnClick(button, box, makeText) {
  const label = byId(button, HTMLElement).textContent ?? "";
  onClick(button, async () => {
    const text = makeText();
    try {
      await navigator.clipboard.writeText(text);
      setText(button, "Copied");
      setTimeout(() => setText(button, label), 1500);
    } catch {
      setText(box, text);
      setVisible(box, true);
      getSelection()?.selectAllChildren(byId(box, HTMLElement));
    }
  });
}

svgLink.addEventListener("click", (event) => {
  if (!saveSvg) return;
  event.preventDefault();
  saveSvg();
});

copyOnClick("copy", "curl", () => (commandRequest ? commandFor(commandRequest) : ""));
copyOnClick("copy-link", "link", () => new URL(`#${writeLink(settings)}`, location.href).href);

onClick("print", () =>
  printout.decode().then(print, () => {
    printout.removeAttribute("src"); // so that it is loaded again
    updateTransient({ svgProblem: "The server did not give the sheet to print." });
  }),
);
