// Draws a picture: the canvas, the grid of cells over it, the axes and the legend.

import { byId, setText, setVisible } from "../dom.js";
import { css, darkScheme, palette } from "./colours.js";
import { showGrid } from "./grid.js";
import { paint } from "./paint.js";
import { canZoom, labelAxes, layOut, sight } from "./viewport.js";
import { listenForZoom, showZoom } from "./zoom.js";

/** @import { Picture } from "./picture.js" */

/** In CSS pixels. On smaller squares, a tour's thread would be a blur. */
const MIN_SIDE_FOR_THREAD = 6;

/** @type {Picture} */
let picture = { rows: 8, columns: 8 };

/**
 * @param {Picture} shown
 * @param {string} advice takes the place of a legend where there is none
 */
function showLegend({ legend }, advice) {
  const { title, low, high } = legend ?? { title: advice, low: "", high: "" };
  setText("legend-title", title);
  setText("legend-low", low);
  setText("legend-high", high);
  setVisible("legend-ramp", !!legend);
  byId("legend-ramp", HTMLElement).style.background = `linear-gradient(to right, ${palette.scale.map(css)})`;
}

function repaint() {
  const shown = sight().side < MIN_SIDE_FOR_THREAD ? { ...picture, ...picture.whenZoomedOut } : picture;
  const textsFit = paint(byId("canvas", HTMLCanvasElement), shown, sight());
  const hidesTexts = !!picture.textAt && !textsFit;
  const scrollAdvice = canZoom().out ? "Scroll to see the rest of the board." : "";
  showLegend(shown, hidesTexts ? "Zoom in to see the numbers." : scrollAdvice);
  showZoom(hidesTexts);
  labelAxes();
}

/** @param {Picture | undefined} next without one, the board is blank and keeps its size and its zoom */
export function draw(next) {
  picture = next ?? { rows: picture.rows, columns: picture.columns, isPlayedOn: picture.isPlayedOn };
  byId("frame", HTMLElement).classList.toggle("unavailable", !!picture.isOnlyNote);
  showGrid(picture);
  layOut(picture);
  repaint();
  setText("note", picture.note ?? "");
}

listenForZoom(repaint);
byId("viewport", HTMLElement).addEventListener("scroll", repaint);
new ResizeObserver(() => draw(picture)).observe(byId("room", HTMLElement));
darkScheme.addEventListener("change", () => draw(picture));
