// Finds the tile that the player may have copied wrongly.
import { LENGTH, WON, game } from "../game/game.js";
import { claimsWin, isWon, withColour } from "../game/rules.js";
import { codeOf, split, wordsLeft } from "../game/splitting.js";
import { allIds, chanceOfAny, chancesAmong, isListed } from "../game/words.js";

// A slip is rare, so it is worth a mention only if it explains the colours this much better.
const TIMES_LIKELIER = 200;

/**
 * A job that gives the changes of one tile that are worth offering, likeliest first, each as
 * { index, place, row, ids }. All green is left out: nobody mistakes a win.
 */
export function* corrections(rows) {
  const left = isWon(rows) || !claimsWin(rows) ? wordsLeft(rows) : [];
  if (isWon(rows) || left.some(isListed)) return [];
  const chances = chancesAmong(allIds());
  const isWorthIt = ({ ids, chance }) =>
    !left.length ||
    (game.chances ? chance > TIMES_LIKELIER * chanceOfAny(left, chances) : ids.some(isListed));

  const found = [];
  for (const [index, { word, pattern }] of rows.entries()) {
    const others = rows.filter((_, at) => at !== index);
    const buckets = split(word, wordsLeft(others));
    for (let place = 0; place < LENGTH; place++) {
      for (const colour of "byg".replace(pattern[place], "")) {
        const row = { word, pattern: withColour(pattern, place, colour) };
        const ids = buckets.get(codeOf(row.pattern));
        if (!ids || row.pattern === WON) continue;
        found.push({ index, place, row, ids, chance: chanceOfAny(ids, chances) });
      }
    }
    yield;
  }
  return found.filter(isWorthIt).sort((a, b) => b.chance - a.chance);
}
