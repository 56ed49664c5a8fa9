// The word of each day in Play. The days go through the whole list, and then start again.

const FIRST_DAY = "2026-01-01";
const DAY_MS = 86_400_000;

/**
 * Each day takes, of the words not yet taken, the one whose hash with the day is least. Adding an
 * answer then changes only a few days, where an index into a shuffled list would move them all.
 * @param {string[]} words
 * @param {string} day As 2026-01-31.
 */
export function dailyWord(words, day) {
  const days = (Date.parse(day) - Date.parse(FIRST_DAY)) / DAY_MS;
  const place = ((days % words.length) + words.length) % words.length;
  const [untaken, hashes] = [[...words], words.map(hashOf)];
  for (let turn = 0; turn < place; turn++) {
    const taken = leastAt(hashes, turn);
    untaken.splice(taken, 1);
    hashes.splice(taken, 1);
  }
  return untaken[leastAt(hashes, place)];
}

/**
 * @param {number[]} hashes
 * @param {number} turn
 */
function leastAt(hashes, turn) {
  const salt = stirred(turn + 1);
  let [index, least] = [0, Infinity];
  for (let at = 0; at < hashes.length; at++) {
    const hash = stirred(hashes[at] ^ salt);
    if (hash >= least) continue;
    least = hash;
    index = at;
  }
  return index;
}

/** @param {string} word */
function hashOf(word) {
  let state = 0;
  for (let at = 0; at < word.length; at++) state = stirred(state ^ word.charCodeAt(at));
  return state;
}

/** @param {number} number */
function stirred(number) {
  const spread = Math.imul(number, 0x9e3779b1);
  return Math.imul(spread ^ (spread >>> 15), 0x85ebca6b);
}
