// The ways to zoom: two buttons, two fingers, and the wheel with Ctrl, which is also how a trackpad's pinch arrives.

import { byId, onClick, setVisible } from "../dom.js";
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

  // A disabled button would lose the keyboard's focus.
  byId("zoom-in", HTMLElement).setAttribute("aria-disabled", String(!can.in));
  byId("zoom-out", HTMLElement).setAttribute("aria-disabled", String(!can.out));
}

/** @param {TouchList} fingers */
function spanOf([one, other]) {
  const width = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
  return { width, x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2 };
}

/** @param {() => void} repaint */
function listenForPinch(repaint) {
  let lastWidth = 0;

  /** @param {TouchEvent} event */
  function follow(event) {
    if (!isOffered || event.touches.length !== 2) return;
    const { width, x, y } = spanOf(event.touches);
    if (event.type === "touchmove" && lastWidth > 0) zoomAt(width / lastWidth, x, y);
    lastWidth = width;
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
