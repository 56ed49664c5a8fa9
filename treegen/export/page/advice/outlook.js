// What following a move leads to, found by playing it out against every word that is left.
import { LIMIT } from "../game/game.js";
import { WON_CODE, split } from "../game/splitting.js";
import { chanceOfAny, isListed, likeliestFirst } from "../game/words.js";

const WORTH_A_BREAK = 100; // words in a bucket

/**
 * The length of the game for each of `ids`, by id, when `move` is guess number `turn`. It is 0 for
 * a word that the move never wins. This is a job: see jobs.js.
 */
export function* gameLengths(move, ids, turn) {
  const lengths = new Uint8Array(ids.reduce((most, id) => Math.max(most, id), 0) + 1);
  const pending = [{ move, ids, turn }];
  while (pending.length) {
    const { move, ids, turn } = pending.pop();
    for (const [code, bucket] of split(move.word, ids)) {
      const next = code === WON_CODE ? null : move.after(code, bucket);
      if (code === WON_CODE) lengths[bucket[0]] = turn;
      else if (next) pending.push({ move: next, ids: bucket, turn: turn + 1 });
    }
    if (ids.length > WORTH_A_BREAK) yield;
  }
  return lengths;
}

/**
 * A job that gives { within, listedWithin, chance, mean, late, listedLate, unplanned }.
 *
 * `within` is the last guess that any word can take, or null if some word is not won in time, and
 * `listedWithin` is the same for the listed answers. `chance` is the chance of a win in time.
 * `late` holds the words that are won too late, likeliest first. `unplanned` counts those that the
 * move knows nothing of, as when a tree was built for the listed answers alone.
 */
export function* outlookOf(move, ids, chances, turn) {
  const lengths = yield* gameLengths(move, ids, turn);
  const planned = ids.filter((id) => lengths[id]);
  const isInTime = (id) => lengths[id] > 0 && lengths[id] <= LIMIT;
  const longest = (some) =>
    some.every(isInTime) ? some.reduce((most, id) => Math.max(most, lengths[id]), 0) : null;
  const late = planned.filter((id) => !isInTime(id));
  const guesses = planned.reduce((sum, id) => sum + chances[id] * lengths[id], 0);
  return {
    within: longest(ids),
    listedWithin: longest(ids.filter(isListed)),
    chance: chanceOfAny(ids.filter(isInTime), chances),
    mean: guesses / chanceOfAny(planned, chances),
    late: likeliestFirst(late, chances),
    listedLate: late.filter(isListed).length,
    unplanned: ids.length - planned.length,
  };
}
