// Compares a tile's ink with the templates of A to Z.
import { once } from "../game/game.js";
import { TEMPLATE_DIGITS, TEMPLATE_FONTS, TEMPLATE_NARROWEST, TEMPLATE_SIDE } from "./templates.js";
import { PATCH } from "./tile.js";

/**
 * @import { Box } from "./pixels.js"
 * @import { Tile } from "./tile.js"
 * @typedef {{ letter: number, aspect: number, shades: Float32Array }} Template
 */

const SIDE = TEMPLATE_SIDE;
const ASPECT_COST = 0.1;
const WORST_LETTER = 0.11;

/** @type {() => Template[]} */
const templates = once(() =>
  TEMPLATE_FONTS.flatMap((font) =>
    Array.from({ length: 26 }, (_, letter) => {
      const size = font.length / 26;
      const text = font.slice(letter * size, (letter + 1) * size);
      const [width, ...triples] = Array.from(text, (digit) => TEMPLATE_DIGITS.indexOf(digit));
      const shades = triples.flatMap((triple) => [triple >> 4, (triple >> 2) & 3, triple & 3]);
      return { letter, aspect: width / 32, shades: Float32Array.from(shades, (each) => each / 3) };
    }),
  ),
);

/**
 * How unlike each letter the tile is, from 0 to about 1. A covered letter has no bounds of its own,
 * so what shows of it is compared in the `usual` ones of its board.
 * @param {Tile} tile
 * @param {Box} usual
 */
export function letterCosts({ ink, glyph, isCovered, place }, usual) {
  const costs = new Float64Array(26).fill(1);
  const stretch = place.width / place.height;
  const box = isCovered || !glyph ? usual : glyph;
  const ownAspect = Math.max((stretch * box.width) / box.height, TEMPLATE_NARROWEST);
  /** @type {Map<number, Float32Array>} */
  const byAspect = new Map();
  for (const template of templates()) {
    const aspect = box === usual ? template.aspect : ownAspect;
    const shades =
      byAspect.get(aspect) ?? shadesIn(ink, { ...box, width: (aspect * box.height) / stretch });
    byAspect.set(aspect, shades);
    const misshape = ASPECT_COST * Math.log(aspect / template.aspect) ** 2;
    const cost = difference(shades, template.shades) + misshape;
    costs[template.letter] = Math.min(costs[template.letter], cost);
  }
  return costs;
}

/** @param {Float64Array} costs */
export function isLetter(costs) {
  return Math.min(...costs) < WORST_LETTER;
}

/**
 * The ink inside `box`, at a template's size.
 * @param {Float32Array} ink
 * @param {Box} box
 */
function shadesIn(ink, { x, y, width, height }) {
  const shades = new Float32Array(SIDE * SIDE);
  const fine = 3 * SIDE;
  for (let down = 0; down < fine; down++) {
    const row = Math.floor(y + ((down + 0.5) / fine - 0.5) * height);
    for (let across = 0; across < fine; across++) {
      const column = Math.floor(x + ((across + 0.5) / fine - 0.5) * width);
      shades[((down / 3) | 0) * SIDE + ((across / 3) | 0)] += ink[row * PATCH + column] / 9;
    }
  }
  return shades;
}

/**
 * The mean square of the differences, to which hidden shades add nothing.
 * @param {Float32Array} seen
 * @param {Float32Array} drawn
 */
function difference(seen, drawn) {
  let sum = 0;
  for (let at = 0; at < seen.length; at++) sum += (seen[at] - drawn[at]) ** 2 || 0;
  return sum / seen.length;
}
