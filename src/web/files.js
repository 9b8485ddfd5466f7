// Opens a file of tours, a path or clues, from the picker or dropped anywhere on the page.

import { DEFAULTS } from "./defaults.js";
import { byId, onClick } from "./dom.js";
import { settings, update } from "./settings.js";

/** @import { Panel } from "./view.js" */

/** A larger text would make the box that holds it too slow. */
const MAX_FILE_MIB = 4;

/** @type {File | undefined} */
let latestFile;

/** Replacing this loses nothing, since it is still in its file. */
let lastFileText = "";

/**
 * UTF-16 shows in its byte-order mark, or else in the zero half of its first character.
 * @param {Uint8Array} bytes
 */
function decode(bytes) {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return new TextDecoder("utf-16le").decode(bytes);
  if ((first === 0xfe && second === 0xff) || first === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes); // as Excel saves CSV
  }
}

/**
 * @param {File} file
 * @returns {Promise<{ text: string, problem?: undefined } | { text?: undefined, problem: string }>}
 */
async function readText(file) {
  if (file.size > MAX_FILE_MIB * 2 ** 20) {
    return { problem: `is too large for this page, which takes ${MAX_FILE_MIB} MiB. Send it to the server with curl.` };
  }
  const buffer = await file.arrayBuffer().catch(() => undefined);
  if (!buffer) return { problem: "cannot be read. It may be a folder, or have been moved." };
  const text = decode(new Uint8Array(buffer)).replace(/\r\n?/g, "\n"); // a text area knows only LF
  if (text.startsWith("PK\x03\x04")) {
    return {
      problem: "is a zip archive, or a spreadsheet or a document. Unpack it, or save it as CSV or plain text.",
    };
  }
  if (text.includes("\0") || text.startsWith("%PDF-")) return { problem: "is not text. Save it as CSV or plain text." };
  return text.trim() ? { text } : { problem: "is empty." };
}

/**
 * A panel that takes no text leaves the file to the one that checks tours.
 * @param {File[]} files
 * @param {Panel} openPanel
 */
async function open(files, openPanel) {
  if (files.length === 0) return;
  const file = (latestFile = files[0]);
  const several = { text: undefined, problem: "came with other files. Open one at a time." };
  const { text, problem } = files.length > 1 ? several : await readText(file);
  if (file !== latestFile) return;

  const key = openPanel.keys?.text ?? "text";
  const panel = key === "text" ? { tab: "tour", mode: "check", shown_tour: null } : {};
  if (text === undefined)
    return update(panel, { transient: { fileName: file.name, fileProblem: `${file.name} ${problem}` } });
  const replacesWork = ![DEFAULTS[key], "", text, lastFileText].includes(settings[key]);
  lastFileText = text;
  update(
    { ...panel, [key]: text },
    { transient: { fileName: file.name }, loses: replacesWork ? "The file replaced the text." : undefined },
  );
}

/** @param {() => Panel} currentPanel */
export function listenForFiles(currentPanel) {
  const picker = byId("file", HTMLInputElement);
  onClick("open-file", () => picker.click());
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])], currentPanel());
    picker.value = ""; // or choosing the same file again, after it was edited, would be no change
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open([...event.dataTransfer.files], currentPanel());
    });
  }
}
