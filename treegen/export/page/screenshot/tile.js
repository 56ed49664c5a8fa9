// Looks at one place on a board: its fill, its letter's ink, and whether anything lies over it.
import { lightAt, lightOf, medianRgb, rgbAt } from "./pixels.js";

/**
 * @import { Place } from "./lattice.js"
 * @import { Box, Pixels, Rgb } from "./pixels.js"
 *
 * @typedef {object} Tile
 * @property {Place} place
 * @property {Rgb} fill
 * @property {Float32Array} ink  PATCH by PATCH, from 0 for the fill to 1; NaN where it is hidden
 * @property {Box | null} glyph  the ink's bounds in the patch, unless the tile is blank
 * @property {boolean} isCovered
 */

export const PATCH = 48;
const MARGIN = 4; // of the patch; it may hold an outline, or the blur of the tile's edge
const FAINTEST_INK = 28;

/**
 * @param {Pixels} picture
 * @param {Place} place
 * @param {Rgb} [fill]  by default, the colour around its rim
 * @returns {Tile}
 */
export function tileAt(picture, place, fill = medianRgb(rimOf(picture, place))) {
  const level = lightOf(fill[0], fill[1], fill[2]);
  const ink = patchOf(picture, place, level);
  const isCut = Math.abs(2 * place.y - picture.height) + 0.8 * place.height > picture.height;
  const isCovered = hideCover(ink) || isCut;

  let contrast = 0;
  eachInner((at) => {
    if (Math.abs(ink[at]) > Math.abs(contrast)) contrast = ink[at];
  });
  const scale = Math.abs(contrast) < FAINTEST_INK ? 0 : 1 / contrast;
  for (let at = 0; at < ink.length; at++) ink[at] = Math.min(Math.max(ink[at] * scale, 0), 1);
  return { place, fill, ink, glyph: scale ? boundsOf(ink) : null, isCovered };
}

/**
 * Colours from all over a place, as far as it is in the picture.
 * @param {Pixels} picture
 * @param {Box} box
 */
export function coloursIn(picture, { x, y, width, height }) {
  const offsets = Array.from({ length: 12 }, (_, at) => (at - 5.5) / 13);
  return offsets
    .map((down) => y + down * height)
    .filter((row) => row >= 0 && row < picture.height)
    .flatMap((row) => offsets.map((across) => rgbAt(picture, x + across * width, row)));
}

/**
 * @param {Pixels} picture
 * @param {Box} box
 */
function rimOf(picture, { x, y, width, height }) {
  return [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3].flatMap((along) =>
    [-0.38, 0.38].flatMap((side) => [
      rgbAt(picture, x + along * width, y + side * height),
      rgbAt(picture, x + side * width, y + along * height),
    ]),
  );
}

/**
 * How much brighter than `level` each point of the box is.
 * @param {Pixels} picture
 * @param {Box} box
 * @param {number} level
 */
function patchOf(picture, { x, y, width, height }, level) {
  const patch = new Float32Array(PATCH * PATCH);
  for (let at = 0; at < patch.length; at++) {
    const across = ((at % PATCH) + 0.5) / PATCH - 0.5;
    const down = (Math.floor(at / PATCH) + 0.5) / PATCH - 0.5;
    patch[at] = lightAt(picture, x + across * width, y + down * height) - level;
  }
  return patch;
}

/**
 * A letter stands clear of its tile's sides, so what reaches in from them is a cover. This marks
 * it as NaN, and says whether there is one.
 * @param {Float32Array} ink
 */
function hideCover(ink) {
  const [near, far] = [MARGIN, PATCH - 1 - MARGIN];
  const hidden = [];
  // The corners are left out, since they may be round.
  for (let line = 2 * MARGIN; line < PATCH - 2 * MARGIN; line++) {
    const ways = [
      [line * PATCH + near, 1],
      [line * PATCH + far, -1],
      [near * PATCH + line, PATCH],
      [far * PATCH + line, -PATCH],
    ];
    for (const [start, stride] of ways) {
      // The cover's own text passes through the fill's brightness, but does not stay at it.
      for (let depth = 0, clear = 1; depth <= far - near && clear < 3; depth++) {
        const at = start + depth * stride;
        if (Math.abs(ink[at]) > FAINTEST_INK) {
          hidden.push(at, at + stride);
          clear = 0;
        } else clear += depth ? 1 : 2;
      }
    }
  }
  for (const at of hidden) ink[at] = NaN;
  return hidden.length > PATCH;
}

/** @param {Float32Array} ink */
function boundsOf(ink) {
  const [columns, rows] = [new Float32Array(PATCH), new Float32Array(PATCH)];
  eachInner((at, x, y) => {
    if (ink[at] > columns[x]) columns[x] = ink[at];
    if (ink[at] > rows[y]) rows[y] = ink[at];
  });
  const [[x, width], [y, height]] = [spanOf(columns), spanOf(rows)];
  return { x, y, width, height };
}

/**
 * The middle and length of the inked part of a line. Faint ink at its ends counts in part.
 * @param {Float32Array} line
 */
function spanOf(line) {
  const inked = Array.from(line, (ink) => ink > 0.5);
  const [first, last] = [inked.indexOf(true), inked.lastIndexOf(true)];
  const start = first + 1 - line[first] - line[first - 1];
  const end = last + line[last] + line[last + 1];
  return [(start + end) / 2, end - start];
}

/** @param {(at: number, x: number, y: number) => void} visit */
function eachInner(visit) {
  const edge = MARGIN + 2;
  for (let y = edge; y < PATCH - edge; y++) {
    for (let x = edge; x < PATCH - edge; x++) visit(y * PATCH + x, x, y);
  }
}
