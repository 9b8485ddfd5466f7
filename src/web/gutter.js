// Line numbers beside the box for pasted text, since the verdicts speak of lines. Its lines do not wrap.

import { byId, create } from "./dom.js";

/** @import { Lines } from "./view.js" */

const box = byId("text", HTMLTextAreaElement);
const gutter = byId("gutter", HTMLElement);

/** @type {Lines | undefined} */
let marked;

let lineCount = 1;

function lineHeight() {
  return parseFloat(getComputedStyle(box).lineHeight);
}

/** A text may have a million lines, so only those in view are numbered. */
function paint() {
  const height = lineHeight();
  const first = Math.floor(box.scrollTop / height) + 1;
  const length = Math.min(lineCount - first, Math.ceil(box.clientHeight / height)) + 1;
  const numbers = Array.from({ length }, (_, index) => {
    const line = first + index;
    return create(marked && marked[0] <= line && line <= marked[1] ? "mark" : "span", { textContent: String(line) });
  });
  gutter.replaceChildren(...numbers);
  gutter.style.translate = `0 ${(first - 1) * height - box.scrollTop}px`;
  gutter.style.width = `${Math.max(2, String(lineCount).length)}ch`;
}

/** @param {Lines | undefined} lines to be marked, and scrolled to unless the user is typing */
export function showLines(lines) {
  if (!box.offsetParent) return;
  if (lines && String(lines) !== String(marked) && document.activeElement !== box)
    box.scrollTop = (lines[0] - 3) * lineHeight();
  marked = lines;
  lineCount = box.value.split("\n").length;
  paint();
}

box.addEventListener("scroll", paint);
new ResizeObserver(() => showLines(marked)).observe(box);
