// The ways to zoom: two buttons, two fingers, and the wheel with Ctrl, which is also how a trackpad's pinch arrives.

import { byId, onClick, setEnabled, setVisible } from "../dom.js";
import { canZoom, sight, zoomAt, zoomBy } from "./viewport.js";

const BUTTON_FACTOR = 2;

/** Turning the wheel by this many pixels doubles the size. */
const WHEEL_PIXELS_TO_DOUBLE = 150;

/** In CSS pixels. With squares this large, the page is calmer without the buttons. */
const MIN_SIDE_WITHOUT_ZOOM = 36;

const viewport = byId("viewport", HTMLElement);

let isOffered = false;

/** @param {boolean} hidesTexts whether the squares are too small for what is written on them */
export function showZoom(hidesTexts) {
  const can = canZoom();
  isOffered = can.out || (can.in && (hidesTexts || sight().side < MIN_SIDE_WITHOUT_ZOOM));
  setVisible("zoom", isOffered);
  viewport.classList.toggle("zoomable", isOffered);
  setEnabled("zoom-in", can.in);
  setEnabled("zoom-out", can.out);
}

/** @param {TouchList} fingers */
function spanOf([one, other]) {
  const width = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  return { width, x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
}

/** @param {() => void} repaint */
function listenForPinch(repaint) {
  let last = { width: 0, x: 0, y: 0 };

  /** @param {TouchEvent} event */
  function follow(event) {
    if (!isOffered || event.touches.length !== 2) return;
    const span = spanOf(event.touches);
    if (event.type === "touchmove" && last.width > 0) {
      zoomAt(span.width / last.width, last.x, last.y);
      viewport.scrollBy(last.x - span.x, last.y - span.y); // the only way to scroll while one finger paints
    }
    last = span;
    if (event.cancelable) event.preventDefault();
    repaint();
  }
  viewport.addEventListener("touchstart", follow, { passive: false });
  viewport.addEventListener("touchmove", follow, { passive: false });
}

/** @param {() => void} repaint */
export function listenForZoom(repaint) {
  for (const [id, factor] of Object.entries({ "zoom-in": BUTTON_FACTOR, "zoom-out": 1 / BUTTON_FACTOR })) {
    onClick(id, () => {
      zoomBy(factor);
      repaint();
    });
  }

  /** @param {WheelEvent} event */
  function followWheel(event) {
    if (!isOffered || !event.ctrlKey) return;
    event.preventDefault();
    zoomAt(2 ** (-event.deltaY / WHEEL_PIXELS_TO_DOUBLE), event.clientX, event.clientY);
    repaint();
  }
  viewport.addEventListener("wheel", followWheel, { passive: false });
  listenForPinch(repaint);
}
