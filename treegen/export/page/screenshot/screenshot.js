// Reads the rows of a game from a picture of its board. docs/player/page.md gives the method.
import { LENGTH, LIMIT } from "../game/game.js";
import { colourReader } from "./fills.js";
import { isLetter, letterCosts } from "./glyphs.js";
import { lattices } from "./lattice.js";
import { medianOf } from "./pixels.js";
import { isWhole, playedRows } from "./played.js";
import { tileShapes } from "./regions.js";
import { settledRows } from "./settling.js";

/**
 * @import { Place } from "./lattice.js"
 * @import { Box, Pixels } from "./pixels.js"
 * @import { Tile } from "./tile.js"
 * @import { SeenRow } from "../library/index.mjs"
 */

// The first suits most pictures, the second a noisy one, and the third faint tiles.
const TOLERANCES = [14, 26, 6];
const MOST_BOARDS = 8;

/**
 * The played rows of the board in `picture`, or null if it shows none.
 * @param {Pixels} picture
 * @returns {SeenRow[] | null}
 */
export function rowsInPicture(picture) {
  for (const tolerance of TOLERANCES) {
    const [rows, ...others] = lattices(tileShapes(picture, tolerance))
      .slice(0, MOST_BOARDS)
      .map((lattice) => readBoard(picture, lattice))
      .filter((board) => board.length)
      .sort((one, other) => other.length - one.length);
    // With several boards in the picture, this may not be the one that the player means.
    if (rows) return rows.map((row) => ({ ...row, sure: row.sure && !others.length }));
  }
  return null;
}

/**
 * No rows, unless the tiles show words.
 * @param {Pixels} picture
 * @param {Place[][]} lattice
 * @returns {SeenRow[]}
 */
function readBoard(picture, lattice) {
  const { rows, mayBeTyped } = playedRows(picture, lattice);
  const whole = rows.flat().filter((tile) => isWhole(tile) && tile.place.isFound);
  if (!whole.length) return [];
  const usual = usualGlyph(whole);
  const colourOf = colourReader(whole.map((tile) => tile.fill));
  /** @param {Tile} tile  Q and J may hang below the other letters. */
  const isUsualHeight = ({ glyph }) => glyph && Math.abs(glyph.height / usual.height - 1.12) < 0.26;

  const sightings = rows.map((row, at) => {
    const colours = row.map((tile) => colourOf(tile.fill));
    return {
      costs: row.map((tile) => letterCosts(tile, usual)),
      colours: colours.map((each) => each.colour).join(""),
      isClear:
        row.every((tile) => isWhole(tile) && isUsualHeight(tile)) &&
        colours.every((each) => each.isSure) &&
        !(mayBeTyped && at === rows.length - 1),
    };
  });
  const read = settledRows(sightings);
  const letters = rows.flatMap((row, at) =>
    row.filter((tile, place) => isWhole(tile) && isLetter(sightings[at].costs[place])),
  );
  // A few letters are enough in a board of the game's own shape.
  const isBoard = letters.length >= (lattice.length - 2 === LIMIT ? 2 : 1.5 * LENGTH);
  return isBoard || read.some((row) => row.sure) ? read : [];
}

/**
 * @param {Tile[]} tiles
 * @returns {Box}
 */
function usualGlyph(tiles) {
  const glyphs = tiles.flatMap((tile) => tile.glyph ?? []);
  /** @param {keyof Box} key */
  const usual = (key) => medianOf(glyphs.map((glyph) => glyph[key]));
  return { x: usual("x"), y: usual("y"), width: usual("width"), height: usual("height") };
}
