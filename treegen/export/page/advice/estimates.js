// Judges guesses by their buckets, without looking further ahead. The words left, `ids`, come
// likeliest first. Each function gives the guesses in order, best first.
import { WON_CODE, codesOfId } from "../game/splitting.js";
import { chanceOfAny } from "../game/words.js";

// A bucket takes about 2 - p + SPREAD * H² more guesses, where p is the share of its likeliest word
// and H its entropy in bits. The first part is exact when that word tells the others apart.
const SPREAD = 0.02;
// Each further guess copes with about this many times more words.
const BRANCHING = 12;
export const SAMPLE_SIZE = 300;

// What is known of each bucket of the guess in hand, by its code. `seen` lists the codes.
const [sizes, seen] = [new Int32Array(WON_CODE + 1), new Int32Array(WON_CODE + 1)];
const [masses, tops, logs] = Array.from({ length: 3 }, () => new Float64Array(WON_CODE + 1));
const scores = []; // of the guesses being sorted

/** By the guesses that are expected to follow. */
export function quickestFirst(guesses, ids, chances) {
  const { words, weights } = sample(ids, chances);
  const ownLogs = weights.map((weight, at) => weight * Math.log2(chances[words[at]]));
  return sortedBy(guesses, (id) => {
    const codes = codesOfId(id, words);
    let count = 0;
    for (let at = 0; at < words.length; at++) {
      const code = codes[at];
      if (sizes[code]++ === 0) {
        seen[count++] = code;
        tops[code] = chances[words[at]];
        masses[code] = logs[code] = 0;
      }
      masses[code] += weights[at];
      logs[code] += ownLogs[at];
    }
    let sum = 0;
    for (let at = 0; at < count; at++) {
      const code = seen[at];
      const mass = masses[code];
      const entropy = sizes[code] > 2 ? Math.log2(mass) - logs[code] / mass : 0;
      if (code !== WON_CODE) sum += 2 * mass - tops[code] + mass * SPREAD * entropy * entropy;
      sizes[code] = 0;
    }
    return count > 1 ? sum : Infinity;
  });
}

/** By the `penalties` of the words that `left` more guesses are not expected to win. */
export function safestFirst(guesses, ids, penalties, left) {
  const manageable = left > 1 ? BRANCHING ** (left - 1) : 0;
  return sortedBy(guesses, (id) => {
    const codes = codesOfId(id, ids);
    let count = 0;
    for (let at = 0; at < ids.length; at++) {
      const code = codes[at];
      const penalty = penalties[ids[at]];
      if (sizes[code]++ === 0) {
        seen[count++] = code;
        masses[code] = tops[code] = 0;
      }
      masses[code] += penalty;
      if (penalty > tops[code]) tops[code] = penalty;
    }
    let risk = 0;
    for (let at = 0; at < count; at++) {
      const code = seen[at];
      const size = sizes[code];
      if (size > left) risk += ((masses[code] - tops[code]) * size) / (size + manageable);
      sizes[code] = 0;
    }
    return count > 1 ? risk : Infinity;
  });
}

/** A guess that tells nothing has an infinite score, and is left out. Ties keep their order. */
function sortedBy(guesses, scoreOf) {
  const sorted = [];
  // An insertion sort: nearly every list is short, and `sort` would make garbage for each.
  for (const id of guesses) {
    const score = scoreOf(id);
    if (score === Infinity) continue;
    let rank = sorted.length;
    for (; rank > 0 && score < scores[rank - 1]; rank--) {
      sorted[rank] = sorted[rank - 1];
      scores[rank] = scores[rank - 1];
    }
    sorted[rank] = id;
    scores[rank] = score;
  }
  return sorted;
}

/** Every likely word, and evenly spaced unlikely ones that carry the weight of those between. */
function sample(ids, chances) {
  if (ids.length <= SAMPLE_SIZE) return { words: ids, weights: ids.map((id) => chances[id]) };
  const step = chanceOfAny(ids, chances) / SAMPLE_SIZE;
  const [words, weights] = [[], []];
  let weight = 0;
  for (let at = 0; at < ids.length; at++) {
    weight += chances[ids[at]];
    if (weight < step && at < ids.length - 1) continue;
    words.push(ids[at]);
    weights.push(weight);
    weight = 0;
  }
  return { words, weights };
}
