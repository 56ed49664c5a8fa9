// Judges guesses by their buckets, without looking further ahead. The words left, `ids`, come
// likeliest first.
import { WON_CODE, codesOfId } from "../game/splitting.js";
import { chanceOfAny } from "../game/words.js";

// A bucket takes about 2 - p + SPREAD * H² more guesses, where p is the share of its likeliest word
// and H its entropy in bits. The first part is exact when that word tells the others apart.
const SPREAD = 0.02;
const MOST_RANKED = 40;
export const SAMPLE_SIZE = 300;

// What is known of each bucket of the guess in hand, by its code. `seen` lists the codes.
const [sizes, seen] = [new Int32Array(WON_CODE + 1), new Int32Array(WON_CODE + 1)];
const [masses, tops, logs] = Array.from({ length: 3 }, () => new Float64Array(WON_CODE + 1));
const scores = []; // of the guesses being sorted

/** The guesses in order, by how many more are expected to follow, if that is at most `ceiling`. */
export function quickestFirst(guesses, ids, chances, ceiling = Infinity) {
  const { words, weights } = sample(ids, chances);
  const ownLogs = weights.map((weight, at) => weight * Math.log2(chances[words[at]]));
  return bestFirst(guesses, (id) => {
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
    return count > 1 && sum <= ceiling ? sum : Infinity;
  });
}

/** Up to `most` guesses, by rising score. An infinite one is left out. Ties keep their order. */
export function bestFirst(guesses, scoreOf, most = MOST_RANKED) {
  const sorted = [];
  // An insertion sort: nearly every list is short, and `sort` would make garbage for each.
  for (const id of guesses) {
    const score = scoreOf(id);
    if (score >= (sorted.length < most ? Infinity : scores[most - 1])) continue;
    let rank = Math.min(sorted.length, most - 1);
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
