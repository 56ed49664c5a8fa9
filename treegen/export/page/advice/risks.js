// Judges how likely a guess is to lose words, without looking further ahead.
//
// Most losses come from a `family`: words that differ in one place, such as bills, fills and gills.
// A guess tells apart only the members whose own letter it holds, and leaves the rest together.
import { LENGTH } from "../game/game.js";
import { hasMember } from "../game/guess-sets.js";
import { WON_CODE, codesOfId, letterIndexes } from "../game/splitting.js";
import { toTiles } from "../patterns.js";
import { bestFirst } from "./estimates.js";
import { shortlist } from "./shortlist.js";

/**
 * @import { Position } from "./position.js"
 * @import { Meter } from "./types.js"
 */

// For each tile that is free to test a letter, a guess finds about so many members of a family, and
// copes with about so many times more words.
const [MEMBERS_PER_TILE, BRANCHES_PER_TILE] = [0.6, 1.5];
const GREEN_COST = 0.25; // for each later guess that a green keeps from testing a letter there
const [MOST_WORDS_JUDGED, MOST_WINNERS] = [200, 30];

// Families are counted under a hash. A clash only blurs an estimate.
const HASH_BITS = 16;
const HASH_MASK = (1 << HASH_BITS) - 1;
const counts = new Uint16Array(1 << HASH_BITS);
const bucketSizes = new Int32Array(WON_CODE + 1);
const greyTiles = new Int8Array(WON_CODE + 1).fill(-1);

/**
 * For each of `ids`, in order, the hash and the size of its largest family among them.
 * @param {number[]} ids
 */
export function familiesOf(ids) {
  const letters = letterIndexes();
  const hashes = [];
  for (const id of ids) {
    let whole = 0;
    for (let at = 0; at < LENGTH; at++) whole += mixed(letters[id * LENGTH + at] * 16 + at);
    for (let at = 0; at < LENGTH; at++) {
      const hash = mixed(whole - mixed(letters[id * LENGTH + at] * 16 + at)) >>> (32 - HASH_BITS);
      hashes.push(hash);
      counts[hash]++;
    }
  }
  const [labels, sizes] = [ids.map(() => 0), ids.map(() => 0)];
  for (let at = 0; at < hashes.length; at++) {
    const word = Math.floor(at / LENGTH);
    if (counts[hashes[at]] <= sizes[word]) continue;
    labels[word] = hashes[at];
    sizes[word] = counts[hashes[at]];
  }
  for (const hash of hashes) counts[hash] = 0;
  return { labels, sizes };
}

/**
 * A few guesses from `pool`, with the least expected loss first.
 * @param {Position} position
 * @param {object} options
 * @param {number[] | null} options.pool With null, only the words that can win are judged.
 * @param {number} options.count How many to take from the pool.
 * @param {number} options.most How many to give.
 * @param {(id: number) => number} options.stakeOf What it costs to lose a word.
 * @param {Meter} meter
 * @returns {number[]}
 */
export function safestGuesses(position, { pool, count, most, stakeOf }, meter) {
  const { ids } = position;
  const families = familiesOf(ids);
  // Where hints must be used, unlikely words are lost in such numbers that they count for more.
  const [power, greenCost] =
    position.pool.mode === "normal" ? [1, 0] : [0.5, GREEN_COST * (position.left - 2)];
  const dangers = ids.map((id, at) => stakeOf(id) ** power * families.sizes[at] ** 2);
  const winners = ids
    .slice(0, Math.min(count / 2, MOST_WINNERS))
    .filter((id) => hasMember(position.pool.set, id));
  /** @type {(id: number, at: number) => number} */
  const dangerOf = (_, at) => dangers[at];
  /** @type {number[]} */
  const telling = pool ? shortlist(pool, ids, dangerOf, count, greenCost) : [];
  const guesses = winners.concat(telling.filter((id) => !winners.includes(id)));

  let places = ids.map((_, at) => at);
  if (ids.length > MOST_WORDS_JUDGED) {
    places = places.sort((a, b) => dangers[b] - dangers[a]).slice(0, MOST_WORDS_JUDGED);
    places.sort((a, b) => a - b);
  }
  const judged = {
    ids: places.map((at) => ids[at]),
    labels: places.map((at) => families.labels[at]),
    stakes: places.map((at) => stakeOf(ids[at])),
  };
  meter.work += (pool?.length ?? 0) / 3 + 10 * ids.length + guesses.length * (places.length + 10);
  const capacities = capacitiesAfter(position);
  return bestFirst(guesses, (/** @type {number} */ id) => riskOf(id, judged, capacities), most);
}

/**
 * How many words of one family, and how many in all, can be won after the next guess, by the number
 * of its grey tiles. Where hints must be used, only those are free to test other letters.
 * @param {Position} position
 */
function capacitiesAfter({ left, pool }) {
  const [family, bucket] = [new Float64Array(LENGTH + 1), new Float64Array(LENGTH + 1)];
  const tests = Math.max(0, left - 2);
  for (let greys = 0; greys <= LENGTH; greys++) {
    const free = pool.mode === "normal" ? LENGTH : greys;
    family[greys] = 1 + tests * Math.max(1, MEMBERS_PER_TILE * free);
    bucket[greys] = (1 + BRANCHES_PER_TILE * Math.max(1, free)) ** tests;
  }
  return { family, bucket };
}

/**
 * A word is at risk as far as likelier words use up the capacity of its bucket. A guess that tells
 * nothing has an infinite risk.
 * @param {number} guess
 * @param {{ ids: number[], labels: number[], stakes: number[] }} words
 * @param {{ family: Float64Array, bucket: Float64Array }} capacities
 */
function riskOf(guess, { ids, labels, stakes }, { family, bucket }) {
  const codes = codesOfId(guess, ids);
  let risk = 0;
  for (let at = 0; at < ids.length; at++) {
    const code = codes[at];
    const ahead = bucketSizes[code]++;
    const kinAhead = counts[(labels[at] + code) & HASH_MASK]++;
    if (!ahead) continue;
    const greys = greysIn(code);
    const load = Math.max(kinAhead / family[greys], ahead / bucket[greys]);
    risk += stakes[at] * (load < 1 ? (load * load * load) / 2 : 1);
  }
  const tellsNothing = bucketSizes[codes[0]] === ids.length && codes[0] !== WON_CODE;
  for (let at = 0; at < ids.length; at++) {
    bucketSizes[codes[at]] = counts[(labels[at] + codes[at]) & HASH_MASK] = 0;
  }
  return tellsNothing ? Infinity : risk;
}

/** @param {number} code */
export function greysIn(code) {
  if (greyTiles[code] < 0) greyTiles[code] = toTiles(code, LENGTH).filter((tile) => !tile).length;
  return greyTiles[code];
}

/** @param {number} number */
function mixed(number) {
  const spread = Math.imul(number + 1, 0x9e3779b1);
  return Math.imul(spread ^ (spread >>> 15), 0x85ebca6b);
}
