// Judges a guess by its buckets, without looking further ahead.
import { WON_CODE, codesOf } from "../game/splitting.js";
import { wordOf } from "../game/words.js";

// A bucket takes about 2 - p + SPREAD * H² more guesses, where p is the share of its likeliest word
// and H its entropy in bits. The first part is exact when that word tells the others apart.
const SPREAD = 0.02;
// Each further guess copes with about this many times more words.
const BRANCHING = 12;

const sizes = new Int32Array(WON_CODE + 1);
const [masses, tops, logs, stakes, topStakes] = Array.from(
  { length: 5 },
  () => new Float64Array(WON_CODE + 1),
);

/**
 * { id, guesses, risk } for each of `guesses` that tells something about `ids`, which come
 * likeliest first. `guesses` estimates the guesses after this one, weighted by `chances`. `risk`
 * estimates the `penalties` of the words that `left` more guesses would not win.
 */
export function estimate(guesses, ids, { chances, penalties }, left) {
  const ownLogs = ids.map((id) => chances[id] * Math.log2(chances[id]));
  const estimates = [];
  const seen = [];
  for (const id of guesses) {
    const codes = codesOf(wordOf(id), ids);
    let seenCount = 0;
    for (let at = 0; at < ids.length; at++) {
      const code = codes[at];
      if (sizes[code]++ === 0) {
        seen[seenCount++] = code;
        tops[code] = chances[ids[at]];
        masses[code] = logs[code] = stakes[code] = topStakes[code] = 0;
      }
      masses[code] += chances[ids[at]];
      logs[code] += ownLogs[at];
      stakes[code] += penalties[ids[at]];
      topStakes[code] = Math.max(topStakes[code], penalties[ids[at]]);
    }
    const found = { id, guesses: 0, risk: 0 };
    for (let at = 0; at < seenCount; at++) {
      const code = seen[at];
      if (code !== WON_CODE) {
        found.guesses += guessesFor(code);
        found.risk += (stakes[code] - topStakes[code]) * shareLost(sizes[code], left);
      }
      sizes[code] = 0;
    }
    if (seenCount > 1) estimates.push(found);
  }
  return estimates;
}

function guessesFor(code) {
  const mass = masses[code];
  if (sizes[code] <= 2) return 2 * mass - tops[code];
  const entropy = Math.log2(mass) - logs[code] / mass;
  return 2 * mass - tops[code] + mass * SPREAD * entropy * entropy;
}

function shareLost(size, left) {
  if (size <= left) return 0;
  return left <= 1 ? 1 : size / (size + BRANCHING ** (left - 1));
}
