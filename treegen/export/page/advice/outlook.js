// What following a move leads to, found by playing it out against every word that is left.
import { LIMIT } from "../game/game.js";
import { WON_CODE, split } from "../game/splitting.js";
import { chanceOfAny, isListed } from "../game/words.js";

/**
 * @import { Job, Move, Words } from "./types.js"
 */

/**
 * @typedef {object} Outlook
 * @property {number | null} within The last row that any word can take, if all are won in time.
 * @property {number | null} listedWithin The same for the listed answers.
 * @property {number} chance Of a win in time.
 * @property {number} loss The weight of the words that are not won in time.
 * @property {number} guesses The sum of each game's length times its word's weight.
 * @property {number[]} lost Those words. A tree for the listed answers alone may not know them.
 */

const WORTH_A_BREAK = 100; // words in a bucket, or buckets

/**
 * The length of the game for each of `ids`, by id, when `move` is guess number `turn`. It is 0 for
 * a word that the move never wins.
 * @param {Move} move
 * @param {number[]} ids
 * @param {number} turn
 * @returns {Job<Uint8Array>}
 */
export function* gameLengths(move, ids, turn) {
  const lengths = new Uint8Array(ids.reduce((most, id) => Math.max(most, id), 0) + 1);
  const pending = [{ move, ids, turn }];
  for (const [index, { move, ids, turn }] of pending.entries()) {
    for (const [code, bucket] of split(move.word, ids)) {
      const next = code === WON_CODE ? null : move.after(code, bucket);
      if (code === WON_CODE) lengths[bucket[0]] = turn;
      else if (next) pending.push({ move: next, ids: bucket, turn: turn + 1 });
    }
    if (ids.length > WORTH_A_BREAK || index % WORTH_A_BREAK === 0) yield;
  }
  return lengths;
}

/**
 * @param {Move} move
 * @param {Words} words
 * @param {number} turn
 * @returns {Job<Outlook>}
 */
export function* outlookOf(move, { ids, chances, weights }, turn) {
  const lengths = yield* gameLengths(move, ids, turn);
  const isInTime = (/** @type {number} */ id) => lengths[id] > 0 && lengths[id] <= LIMIT;
  const longest = (/** @type {number[]} */ some) =>
    some.every(isInTime) ? some.reduce((most, id) => Math.max(most, lengths[id]), 0) : null;
  const lost = ids.filter((id) => !isInTime(id));
  return {
    within: longest(ids),
    listedWithin: longest(ids.filter(isListed)),
    chance: lost.length ? chanceOfAny(ids.filter(isInTime), chances) : 1,
    loss: chanceOfAny(lost, weights),
    guesses: ids.reduce((sum, id) => sum + weights[id] * (lengths[id] || LIMIT + 1), 0),
    lost,
  };
}
