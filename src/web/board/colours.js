// The board's colours. They are the style sheets', and palette.css has those of the server's SVG pictures.

/** @typedef {[red: number, green: number, blue: number]} Colour */

/**
 * @param {string} hex as #rrggbb
 * @returns {Colour}
 */
function parse(hex) {
  const number = parseInt(hex.slice(1), 16);
  return [number >> 16, (number >> 8) & 0xff, number & 0xff];
}

function readPalette() {
  const style = getComputedStyle(document.documentElement);
  /** @type {(name: string) => string} */
  const get = (name) => style.getPropertyValue(`--${name}`).trim();
  return {
    // Squares are painted pixel by pixel, so their colours are numbers.
    scale: get("heat").split(/\s+/).map(parse),
    squares: [parse(get("light-square")), parse(get("dark-square"))],
    blocked: parse(get("blocked")),

    card: get("card"),
    ink: get("ink"),
    onMark: get("on-accent"),
    route: get("route"),
    start: get("start"),
    target: get("target"),
    fault: get("fault"),
    attacked: get("attacked"),
  };
}

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export let palette = readPalette();
darkScheme.addEventListener("change", () => (palette = readPalette()));

/**
 * @param {number} share from 0 to 1
 * @returns {Colour}
 */
export function shade(share) {
  const { scale } = palette;
  const place = Math.max(0, Math.min(1, share)) * (scale.length - 1);
  const below = Math.min(Math.floor(place), scale.length - 2);
  const [low, high, past] = [scale[below], scale[below + 1], place - below];
  return [low[0] + (high[0] - low[0]) * past, low[1] + (high[1] - low[1]) * past, low[2] + (high[2] - low[2]) * past];
}

/** @param {Colour} colour */
export function css(colour) {
  return `rgb(${colour.map(Math.round).join(" ")})`;
}

/**
 * Black or white, whichever stands out more by WCAG's measure.
 * @param {Colour} colour
 */
export function inkOn(colour) {
  const [red, green, blue] = colour.map((part) => ((part / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}
