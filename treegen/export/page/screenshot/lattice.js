// Arranges tile shapes into boards. One whole row fixes the columns, and so the place of every
// tile, even one that is hidden or has no outline.
import { LENGTH, LIMIT } from "../game/game.js";
import { medianOf } from "./pixels.js";

/**
 * @import { Box } from "./pixels.js"
 * @typedef {Box & { isFound: boolean }} Place  it is found if a shape was seen there
 */

const WIDEST_PITCH = 1.5; // in tiles
const MOST_HIDDEN_ROWS = 3;

/**
 * Each board's rows, from the top. The first and last lie beyond the shapes that were found, and
 * are tiles only if something hides or cuts them.
 * @param {Box[]} shapes
 * @returns {Place[][][]}
 */
export function lattices(shapes) {
  const boards = [];
  const used = new Set();
  for (const first of shapes) {
    if (used.has(first)) continue;
    const peers = shapes.filter((shape) => isSameSize(shape, first));
    const row = rowFrom(first, peers);
    if (!row) continue;
    const aligned = peers.filter((shape) => row.some(({ x }) => isNear(shape.x, x, first.width)));
    const board = boardAround(row, aligned);
    const [top, bottom] = [board[0][0].y, board[board.length - 1][0].y];
    for (const shape of aligned) if (shape.y > top && shape.y < bottom) used.add(shape);
    if (!isKeyboard(board.slice(1, -1), peers)) boards.push(board);
  }
  return boards;
}

/**
 * The row that starts at `first`, if it has exactly a word's tiles, evenly spaced.
 * @param {Box} first
 * @param {Box[]} peers
 */
function rowFrom(first, peers) {
  const level = peers.filter(({ y }) => isNear(y, first.y, first.height));
  level.sort((one, other) => one.x - other.x);
  const start = level.indexOf(first);
  const row = level.slice(start, start + LENGTH);
  if (row.length < LENGTH) return null;
  const pitch = (row[LENGTH - 1].x - first.x) / (LENGTH - 1);
  /** @param {number} place */
  const hasTile = (place) => level.some(({ x }) => isNear(x, first.x + place * pitch, first.width));
  const isEven = row.every((_, place) => hasTile(place)) && pitch < WIDEST_PITCH * first.width;
  return isEven && !hasTile(-1) && !hasTile(LENGTH) ? row : null;
}

/**
 * @param {Box[]} row
 * @param {Box[]} aligned  the shapes that stand in its columns
 */
function boardAround(row, aligned) {
  const width = medianOf(row.map((shape) => shape.width));
  const height = medianOf(row.map((shape) => shape.height));
  const drops = aligned
    .flatMap((upper) => aligned.map((lower) => lower.y - upper.y))
    .filter((drop) => drop > 0.9 * height && drop < WIDEST_PITCH * height);
  const pitch = drops.length ? medianOf(drops) : row[1].x - row[0].x - width + height;

  /** @param {number} expected */
  const rowAt = (expected) => {
    const level = aligned.filter((shape) => isNear(shape.y, expected, height));
    const y = level.length ? medianOf(level.map((shape) => shape.y)) : expected;
    return row.map(({ x }) => {
      const shape = level.find((each) => isNear(each.x, x, width));
      return { x, y, width, height, ...shape, isFound: Boolean(shape) };
    });
  };
  /** @param {number} stride */
  const rowsBeyond = (stride) => {
    const rows = [];
    let [y, known] = [row[0].y, 0];
    while (rows.length <= known + MOST_HIDDEN_ROWS && known < 2 * LIMIT) {
      const next = rowAt(y + stride);
      y = next[0].y;
      rows.push(next);
      // One shape may be a key or an icon that stands in line by chance.
      const found = next.filter((place) => place.isFound).length;
      if (found > (rows.length === known + 1 ? 1 : LENGTH / 2)) known = rows.length;
    }
    return rows.slice(0, known + 1);
  };
  return [...rowsBeyond(-pitch).reverse(), rowAt(row[0].y), ...rowsBeyond(pitch)];
}

/**
 * Some keys may pass for a row, but the rows around them go on to the sides.
 * @param {Place[][]} rows
 * @param {Box[]} peers
 */
function isKeyboard(rows, peers) {
  const longer = rows.filter((row) => {
    const pitch = row[1].x - row[0].x;
    const flanks = [row[0].x - pitch, row[LENGTH - 1].x + pitch];
    const level = peers.filter(({ y, height }) => isNear(y, row[0].y, height));
    return level.some(({ x, width }) => flanks.some((flank) => isNear(x, flank, width)));
  });
  return 2 * longer.length >= rows.length;
}

/** @type {(one: number, other: number, tile: number) => boolean} */
const isNear = (one, other, tile) => Math.abs(one - other) < 1 + 0.1 * tile;

/** @type {(one: Box, other: Box) => boolean} */
const isSameSize = (one, other) =>
  isNear(one.width, other.width, 1.8 * other.width) &&
  isNear(one.height, other.height, 1.8 * other.height);
