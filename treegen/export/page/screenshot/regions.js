// Finds the patches of one colour that are shaped like a tile: its fill, or what its outline holds.
import { lightOf, onWhite } from "./pixels.js";

/** @import { Box, Pixels } from "./pixels.js" */

const MOST_SAMPLES = 6e5;
const SMALLEST_SIDE = 8;
const MOST_BOXES = 1000;
// JPEG blurs hue far more than brightness.
const HUE_SLACK = 2.5;

/**
 * The largest such patches. Inside one, brightness differs by at most `tolerance`.
 * @param {Pixels} picture
 * @param {number} tolerance
 * @returns {Box[]}
 */
export function tileShapes(picture, tolerance) {
  const step = Math.ceil(Math.sqrt((picture.width * picture.height) / MOST_SAMPLES));
  const samples = sampled(picture, step);
  const { light, width } = samples;
  const seen = new Uint8Array(light.length);
  const queue = new Int32Array(light.length);
  const boxes = [];
  for (let seed = seen.indexOf(0); seed >= 0; seed = seen.indexOf(0, seed + 1)) {
    // A patch starts where the colour is level, and not on the blur of an edge.
    const isLevel =
      Math.abs(light[seed + width + 1] - light[seed]) <= tolerance / 3 &&
      Math.abs(light[seed + 2] - light[seed]) <= tolerance / 3 &&
      Math.abs(light[seed + 2 * width] - light[seed]) <= tolerance / 3;
    if (!isLevel) continue;
    const area = flood(samples, seed, tolerance, seen, queue);
    if (area < SMALLEST_SIDE ** 2 / 2) continue;
    const box = boxAround(queue.subarray(0, area), width);
    const shortest = Math.max(SMALLEST_SIDE, 0.6 * Math.max(box.width, box.height));
    if (Math.min(box.width, box.height) < shortest || area < 0.45 * box.width * box.height)
      continue;
    boxes.push({
      x: box.x * step,
      y: box.y * step,
      width: box.width * step,
      height: box.height * step,
    });
  }
  return boxes.sort((one, other) => other.width - one.width).slice(0, MOST_BOXES);
}

/**
 * Puts the patch around `seed` into `queue`, marks it as seen, and gives its area.
 * @param {ReturnType<typeof sampled>} samples
 * @param {number} seed
 * @param {number} tolerance
 * @param {Uint8Array} seen
 * @param {Int32Array} queue
 */
function flood({ light, red, blue, width }, seed, tolerance, seen, queue) {
  const strides = Int32Array.of(-1, 1, -width, width);
  let area = 1;
  queue[0] = seed;
  seen[seed] = 1;
  for (let next = 0; next < area; next++) {
    for (let way = 0; way < 4; way++) {
      const at = queue[next] + strides[way];
      if (at < 0 || at >= seen.length || seen[at]) continue;
      if (Math.abs(light[at] - light[seed]) > tolerance) continue;
      const hueShift = Math.max(Math.abs(red[at] - red[seed]), Math.abs(blue[at] - blue[seed]));
      const isWrapped = way < 2 && Math.max(at, queue[next]) % width === 0;
      if (hueShift > HUE_SLACK * tolerance || isWrapped) continue;
      seen[at] = 1;
      queue[area++] = at;
    }
  }
  return area;
}

/**
 * @param {Int32Array} patch
 * @param {number} width  of the picture
 * @returns {Box}
 */
function boxAround(patch, width) {
  let [left, right, first, last] = [width, 0, patch[0], patch[0]];
  for (let at = 0; at < patch.length; at++) {
    left = Math.min(left, patch[at] % width);
    right = Math.max(right, (patch[at] % width) + 1);
    first = Math.min(first, patch[at]);
    last = Math.max(last, patch[at]);
  }
  const [top, bottom] = [Math.floor(first / width), Math.floor(last / width) + 1];
  return {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    width: right - left,
    height: bottom - top,
  };
}

/**
 * For each square of `step` pixels, its brightness and how much redder and bluer than that it is.
 * The brightness is the mean along its diagonal, which even the thinnest outline crosses.
 * @param {Pixels} picture
 * @param {number} step
 */
function sampled(picture, step) {
  const { data } = picture;
  const [width, height] = [Math.floor(picture.width / step), Math.floor(picture.height / step)];
  const [light, red, blue] = [0, 1, 2].map(() => new Int16Array(width * height));
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, at = 4 * y * step * picture.width; x < width; x++, to++, at += 4 * step) {
      let sum = 0;
      let last = 0;
      let pixel = at;
      for (let along = 0; along < step; along++) {
        pixel = at + 4 * along * (picture.width + 1);
        last = onWhite(lightOf(data[pixel], data[pixel + 1], data[pixel + 2]), data[pixel + 3]);
        sum += last;
      }
      light[to] = sum / step;
      red[to] = onWhite(data[pixel], data[pixel + 3]) - last;
      blue[to] = onWhite(data[pixel + 2], data[pixel + 3]) - last;
    }
  }
  return { light, red, blue, width };
}
