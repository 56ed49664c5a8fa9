// Colours and brightness in a picture. What is transparent is seen against white.

/**
 * @typedef {{ data: ArrayLike<number>, width: number, height: number }} Pixels
 * @typedef {{ x: number, y: number, width: number, height: number }} Box  x and y are its centre
 * @typedef {number[]} Rgb
 */

/**
 * Beyond the picture's edge, this is the colour at the edge.
 * @param {Pixels} picture
 * @param {number} x
 * @param {number} y
 * @returns {Rgb}
 */
export function rgbAt(picture, x, y) {
  const at = offsetOf(picture, x, y);
  const { data } = picture;
  return [0, 1, 2].map((channel) => onWhite(data[at + channel], data[at + 3]));
}

/**
 * The brightness at a point, blended from the four pixels around it.
 * @param {Pixels} picture
 * @param {number} x
 * @param {number} y
 */
export function lightAt(picture, x, y) {
  const { data } = picture;
  let sum = 0;
  for (let corner = 0; corner < 4; corner++) {
    const column = Math.floor(x - 0.5) + (corner & 1);
    const row = Math.floor(y - 0.5) + (corner >> 1);
    const at = offsetOf(picture, column, row);
    const share = (1 - Math.abs(column + 0.5 - x)) * (1 - Math.abs(row + 0.5 - y));
    sum += share * onWhite(lightOf(data[at], data[at + 1], data[at + 2]), data[at + 3]);
  }
  return sum;
}

/** @type {(red: number, green: number, blue: number) => number} */
export const lightOf = (red, green, blue) => 0.299 * red + 0.587 * green + 0.114 * blue;

/** @type {(value: number, alpha: number) => number} */
export const onWhite = (value, alpha) => 255 - ((255 - value) * alpha) / 255;

/** @type {(one: Rgb, other: Rgb) => boolean} */
export const isSameRgb = (one, other) => one.every((value, at) => Math.abs(value - other[at]) < 22);

/** @param {ArrayLike<number>} numbers */
export function medianOf(numbers) {
  return Float64Array.from(numbers).sort()[numbers.length >> 1];
}

/** @param {Rgb[]} colours */
export function medianRgb(colours) {
  return [0, 1, 2].map((channel) => medianOf(colours.map((colour) => colour[channel])));
}

/** @type {(picture: Pixels, x: number, y: number) => number} */
const offsetOf = ({ width, height }, x, y) => 4 * (within(y, height) * width + within(x, width));

/** @type {(place: number, size: number) => number} */
const within = (place, size) => Math.min(Math.max(Math.floor(place), 0), size - 1);
