// The figures that Explore shows for one position of a tree.
import { LENGTH, total } from "../game/game.js";
import { WON_CODE, split, wordsLeft } from "../game/splitting.js";
import { moveAfter } from "../game/trees.js";
import { bestTier, chanceOfAny, chancesAmong } from "../game/words.js";
import { toText } from "../patterns.js";
import { gameLengths } from "./outlook.js";

/**
 * A job that gives { ids, chances, main, others, branches }. `main` measures the words that count
 * most, which with chances is all of them, and `others` the rest. There is a branch for each
 * pattern: { pattern, next, chance, main }, where `next` is null for the win.
 */
export function* survey(tree, rows) {
  const move = moveAfter(tree, rows);
  const fitting = wordsLeft(rows);
  const lengths = yield* gameLengths(move, fitting, rows.length + 1);
  const ids = fitting.filter((id) => lengths[id]);
  const chances = chancesAmong(ids);
  const measure = (some) => measureGames(some, lengths, chances);
  const counted = new Set(bestTier(ids));
  yield;

  const branches = Array.from(split(move.word, ids), ([code, bucket]) => {
    const main = bucket.filter((id) => counted.has(id));
    return {
      pattern: toText(code, LENGTH),
      next: code === WON_CODE ? null : move.after(code, bucket).word,
      chance: chanceOfAny(bucket, chances),
      isMinor: !main.length,
      main: measure(main.length ? main : bucket),
    };
  });
  branches.sort((a, b) => a.isMinor - b.isMinor || b.main.chance - a.main.chance);
  const others = ids.filter((id) => !counted.has(id));
  return {
    ...{ ids, chances, branches },
    main: measure([...counted]),
    others: others.length ? measure(others) : null,
  };
}

/** `counts` and `shares` say how many words, and how much chance, take 1, 2, 3... guesses. */
function measureGames(ids, lengths, chances) {
  const worst = ids.reduce((most, id) => Math.max(most, lengths[id]), 0);
  const chance = chanceOfAny(ids, chances);
  const [counts, shares] = [Array(worst).fill(0), Array(worst).fill(0)];
  for (const id of ids) {
    counts[lengths[id] - 1]++;
    shares[lengths[id] - 1] += chances[id] / chance;
  }
  const mean = total(shares.map((share, at) => share * (at + 1)));
  return { first: ids[0], size: ids.length, chance, mean, worst, counts, shares };
}
