// Picks out the rows of a board that were played, from those that are empty or still being typed.
import { LIMIT } from "../game/game.js";
import { hueName } from "./fills.js";
import { isSameRgb, medianRgb, rgbAt } from "./pixels.js";
import { coloursIn, tileAt } from "./tile.js";

/**
 * @import { Place } from "./lattice.js"
 * @import { Pixels, Rgb } from "./pixels.js"
 * @import { Tile } from "./tile.js"
 */

const LEAST_SHOWING = 10; // of the 144 samples that coloursIn takes

/** @param {Tile} tile */
export const isWhole = (tile) => tile.glyph !== null && !tile.isCovered;

/**
 * The played rows, and whether the last of them may only have been typed.
 * @param {Pixels} picture
 * @param {Place[][]} lattice
 * @returns {{ rows: Tile[][], mayBeTyped: boolean }}
 */
export function playedRows(picture, lattice) {
  const seen = lattice.map((row) => row.map((place) => tileAt(picture, place)));
  const ground = groundOf(picture, lattice.slice(1, -1));
  const found = seen
    .slice(1, -1)
    .flat()
    .filter((tile) => tile.place.isFound && !tile.isCovered);
  const blanks = [ground, ...found.filter((tile) => !tile.glyph).map((tile) => tile.fill)];
  /** @param {Rgb} fill */
  const isBlank = (fill) => blanks.some((blank) => isSameRgb(blank, fill));
  const fills = found.filter(isWhole).map((tile) => tile.fill);
  const palette = fills.filter(
    (fill, at) => fills.findIndex((each) => isSameRgb(each, fill)) === at,
  );
  const filled = palette.filter((fill) => !isBlank(fill));
  if (!filled.length) return { rows: [], mayBeTyped: false };

  /** @param {Tile} tile */
  const isPlain = (tile) => !tile.isCovered && (tile.place.isFound || isBlank(tile.fill));
  const rows = seen.map((row) =>
    row.map((tile) => (isPlain(tile) ? tile : refilled(picture, tile, filled, isBlank))),
  );
  /** @param {Tile} tile */
  const isScored = ({ fill, glyph, isCovered }) =>
    hueName(fill) === "grey"
      ? filled.some((each) => isSameRgb(each, fill))
      : !isBlank(fill) && (glyph !== null || isCovered);
  /** @param {Tile[]} row */
  const isPlayed = (row) => row.some(isScored) || row.every(isWhole);

  // Above and below a board there are titles and keys, so it takes more to show a row there.
  const [above, ...rest] = rows;
  const [inner, below] = [rest.slice(0, -1), rest[rest.length - 1]];
  /** @param {Tile[]} row */
  const isRow = (row) =>
    row.every((tile) => isWhole(tile) && isBlank(tile.fill)) ||
    showsTiles(picture, row, filled) ||
    (inner.length < LIMIT && row.some((tile) => tile.place.isFound && isWhole(tile)));
  const isHidden =
    inner.length < LIMIT &&
    coveredShare(picture, above, ground) > (inner.length === LIMIT - 1 ? 0.5 : 0.85);
  const first = isRow(above) || isHidden ? [above] : [];
  const last =
    isPlayed(inner[inner.length - 1]) && inner.length < LIMIT && isRow(below) ? [below] : [];
  const board = [...first, ...inner, ...last];
  const played = board.slice(0, board.map(isPlayed).lastIndexOf(true) + 1);
  // A lone row of unfilled tiles is an example in a game's instructions.
  const isExample = board.length === 1 && board[0].some((tile) => isBlank(tile.fill));
  return isExample || !played.length
    ? { rows: [], mayBeTyped: false }
    : withoutTyped(played, isBlank);
}

/**
 * A last row with no colour was played if its grey is that of the rows above.
 * @param {Tile[][]} rows
 * @param {(fill: Rgb) => boolean} isBlank
 */
function withoutTyped(rows, isBlank) {
  const [earlier, last] = [rows.slice(0, -1), rows[rows.length - 1]];
  /** @param {Tile} tile */
  const isGrey = (tile) => isWhole(tile) && hueName(tile.fill) === "grey";
  if (last.some((tile) => tile.isCovered || hueName(tile.fill) !== "grey")) {
    return { rows, mayBeTyped: false };
  }
  const greys = earlier.flat().filter(isGrey);
  const isOtherGrey = greys.length > 0 && !greys.some(({ fill }) => isSameRgb(fill, last[0].fill));
  const isUnfilled = isBlank(last[0].fill);
  if (isOtherGrey && isUnfilled) return { rows: earlier, mayBeTyped: false };
  return { rows, mayBeTyped: isOtherGrey || isUnfilled };
}

/**
 * A covered tile's rim may have the cover's colour. Its fill is the board's one that shows most.
 * @param {Pixels} picture
 * @param {Tile} tile
 * @param {Rgb[]} palette
 * @param {(fill: Rgb) => boolean} isBlank
 * @returns {Tile}
 */
function refilled(picture, tile, palette, isBlank) {
  const colours = coloursIn(picture, tile.place);
  const coloured = colours.filter((colour) => hueName(colour) !== "grey");
  const choices = coloured.length ? [...palette, medianRgb(coloured)] : palette;
  const counts = choices.map((fill) => colours.filter((each) => isSameRgb(each, fill)).length);
  const most = Math.max(...counts);
  if (most < LEAST_SHOWING) {
    const hidden = { ...tile, ink: tile.ink.map(() => NaN), glyph: null, isCovered: true };
    return isBlank(tile.fill) ? tile : hidden;
  }
  const fill = choices[counts.indexOf(most)];
  return isSameRgb(fill, tile.fill)
    ? tile
    : { ...tileAt(picture, tile.place, fill), isCovered: true };
}

/**
 * Whether some of a row's places show a tile's fill from side to side, and no further.
 * @param {Pixels} picture
 * @param {Tile[]} row
 * @param {Rgb[]} palette
 */
function showsTiles(picture, row, palette) {
  const pitch = row[1].place.x - row[0].place.x;
  const showing = row.filter(({ place: { x, y, width, height } }) =>
    [-0.42, -0.3, 0.3, 0.42].some((down) => {
      const level = y + down * height;
      if (level < 0 || level >= picture.height) return false;
      const fill = rgbAt(picture, x, level);
      /** @param {number} across */
      const hasFill = (across) => isSameRgb(rgbAt(picture, x + across, level), fill);
      return (
        (hueName(fill) !== "grey" || palette.some((each) => isSameRgb(each, fill))) &&
        [-0.4, -0.2, 0.2, 0.4].every((across) => hasFill(across * width)) &&
        !hasFill(-pitch / 2) &&
        !hasFill(pitch / 2)
      );
    }),
  );
  return showing.length >= 2;
}

/**
 * @param {Pixels} picture
 * @param {Tile[]} row
 * @param {Rgb} ground
 */
function coveredShare(picture, row, ground) {
  const colours = row.flatMap((tile) => coloursIn(picture, tile.place));
  const hidden = colours.filter((colour) => !isSameRgb(colour, ground));
  return row[0].place.y > 0 ? hidden.length / colours.length : 0;
}

/**
 * The colour between and beside the tiles.
 * @param {Pixels} picture
 * @param {Place[][]} rows
 */
function groundOf(picture, rows) {
  const gaps = rows.flatMap((row) => {
    const pitch = row[1].x - row[0].x;
    return row.slice(1).map(({ x, y }) => rgbAt(picture, x - pitch / 2, y - pitch / 2));
  });
  return medianRgb(gaps);
}
