// What the fills of a board's tiles mean. Themes differ, so each is judged beside the others.
import { isSameRgb } from "./pixels.js";

/** @import { Rgb } from "./pixels.js" */

/** Each name holds up to this hue, in degrees. */
const HUES = Object.entries({
  red: 10,
  orange: 33,
  yellow: 68,
  green: 180,
  blue: 255,
  purple: 335,
});
// How far apart a fill's channels may be if it is grey, and must be if it is plainly coloured.
// Many greys lean to blue.
const [GREY_SPREAD, COLOUR_SPREAD] = [16, 30];
const BLUE_ALLOWANCE = 28;

/**
 * Gives a function from a fill to its colour, b, y or g, and whether that is beyond doubt.
 * @param {Rgb[]} fills  those of the board's whole tiles
 */
export function colourReader(fills) {
  const names = fills.map(hueName);
  const [hasGreen, hasYellow] = [names.includes("green"), names.includes("yellow")];
  // Orange and blue are the high-contrast green and yellow, unless those are on the board too.
  const isContrast = !hasGreen && !hasYellow;
  /** @type {Record<string, [string, boolean]>} */
  const meanings = {
    grey: ["b", true],
    green: ["g", true],
    yellow: ["y", true],
    orange: hasGreen ? ["y", !hasYellow] : ["g", isContrast],
    blue: hasGreen && hasYellow ? ["b", false] : [hasYellow ? "g" : "y", isContrast],
    purple: [hasYellow ? "b" : "y", false],
    red: [hasGreen ? "b" : "g", false],
  };
  return (/** @type {Rgb} */ fill) => {
    const name = hueName(fill);
    const [colour, isUsual] = meanings[name];
    const isOnlyShade = fills.every((other, at) => names[at] !== name || isSameRgb(fill, other));
    const isPlain = name === "grey" || spreadOf(fill) > COLOUR_SPREAD;
    return { colour, isSure: isUsual && isOnlyShade && isPlain };
  };
}

/** @param {Rgb} fill */
export function hueName(fill) {
  if (spreadOf(fill) <= GREY_SPREAD) return "grey";
  return HUES.find(([, end]) => hueOf(fill) < end)?.[0] ?? "red";
}

/** @param {Rgb} fill */
function spreadOf(fill) {
  const isBluish = Math.abs(hueOf(fill) - 225) < 30;
  return Math.max(...fill) - Math.min(...fill) - (isBluish ? BLUE_ALLOWANCE : 0);
}

/** @param {Rgb} fill */
function hueOf([red, green, blue]) {
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue);
  return ((angle * 180) / Math.PI + 360) % 360;
}
