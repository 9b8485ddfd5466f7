// One scale serves every picture. Its lightness changes steadily from end to end, so it reads the
// same with any kind of colour blindness, and its low end is the one that is nearer the page.

/** @typedef {[red: number, green: number, blue: number]} Colour */
/** @typedef {{ scale: Colour[], squares: Colour[], blocked: Colour, attacked: Colour }} Palette */

/** @type {Palette} */
const LIGHT = {
  scale: [
    [248, 246, 226],
    [190, 226, 196],
    [104, 186, 190],
    [44, 126, 166],
    [28, 58, 108],
  ],
  squares: [
    [250, 249, 244],
    [228, 227, 217],
  ],
  blocked: [62, 70, 75],
  attacked: [246, 205, 190],
};

/** @type {Palette} */
const DARK = {
  scale: [
    [24, 38, 62],
    [30, 84, 120],
    [48, 140, 154],
    [130, 196, 176],
    [232, 238, 196],
  ],
  squares: [
    [41, 52, 58],
    [30, 39, 44],
  ],
  blocked: [4, 6, 8],
  attacked: [92, 44, 34],
};

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export let palette = darkScheme.matches ? DARK : LIGHT;
darkScheme.addEventListener("change", () => (palette = darkScheme.matches ? DARK : LIGHT));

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
