// Opens a file of tours, from the picker or dropped anywhere on the page.

import { byId, onClick } from "./dom.js";
import { DEFAULTS } from "./link.js";
import { settings, update } from "./settings.js";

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
      problem: "is a zip archive, or a spreadsheet or a document. Unpack it, or save the tour as CSV or plain text.",
    };
  }
  if (text.includes("\0") || text.startsWith("%PDF-"))
    return { problem: "is not text. Save the tour as CSV or plain text." };
  return text.trim() ? { text } : { problem: "is empty." };
}

/** @param {File[]} files */
async function open(files) {
  if (files.length === 0) return;
  const file = (latestFile = files[0]);
  const several = { text: undefined, problem: "came with other files. Open one at a time." };
  const { text, problem } = files.length > 1 ? several : await readText(file);
  if (file !== latestFile) return;

  const panel = { tab: "tour", mode: "check" };
  if (text === undefined)
    return update(panel, { transient: { fileName: file.name, fileProblem: `${file.name} ${problem}` } });
  const replacesWork = ![DEFAULTS.text, "", text, lastFileText].includes(settings.text);
  lastFileText = text;
  update(
    { ...panel, text, shown_tour: null },
    { transient: { fileName: file.name }, loses: replacesWork ? "The file replaced the text." : undefined },
  );
}

export function listenForFiles() {
  const picker = byId("file", HTMLInputElement);
  onClick("open-file", () => picker.click());
  picker.addEventListener("change", () => {
    open([...(picker.files ?? [])]);
    picker.value = ""; // or choosing the same file again, after it was edited, would be no change
  });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") open([...event.dataTransfer.files]);
    });
  }
}
