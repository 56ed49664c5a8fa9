// Sets of guesses, with one bit for each accepted word, so that one step deals with 32 of them.
import { LENGTH, game } from "./game.js";
import { bitCount, indexOfLetter, letterIndexes, placesByLetter, tableFor } from "./splitting.js";

/** @typedef {Int32Array} GuessSet */

export const SET_SIZE = Math.ceil(game.marks.length / 32);
const MOST_KEPT = Math.ceil(4e6 / SET_SIZE); // 16 MB of sets

/** @type {Map<number | string, GuessSet>} */
const kept = new Map();
/** @type {number[][]} */
const holdersByLetter = [];

/** @param {number[]} ids */
export function setOf(ids) {
  const set = new Int32Array(SET_SIZE);
  for (const id of ids) set[id >> 5] |= 1 << id;
  return set;
}

/** @param {GuessSet} set */
export function membersOf(set) {
  const ids = [];
  for (let at = 0; at < SET_SIZE; at++) {
    for (let bits = set[at]; bits; bits &= bits - 1) ids.push(32 * at + lowestBit(bits));
  }
  return ids;
}

/**
 * The least member, or -1.
 * @param {GuessSet} set
 */
export function firstMember(set) {
  for (let at = 0; at < SET_SIZE; at++) if (set[at]) return 32 * at + lowestBit(set[at]);
  return -1;
}

/** @type {(set: GuessSet, id: number) => boolean} */
export const hasMember = (set, id) => (set[id >> 5] & (1 << id)) !== 0;

/** @type {(set: GuessSet, id: number) => void} */
export const dropMember = (set, id) => {
  set[id >> 5] &= ~(1 << id);
};

/** @type {(set: GuessSet, other: GuessSet) => void} */
export const keepOnly = (set, other) => {
  for (let at = 0; at < SET_SIZE; at++) set[at] &= other[at];
};

/** @type {(set: GuessSet, other: GuessSet) => void} */
export const dropAll = (set, other) => {
  for (let at = 0; at < SET_SIZE; at++) set[at] &= ~other[at];
};

/** @type {(set: GuessSet, other: GuessSet) => boolean} */
export const isSubset = (set, other) => {
  for (let at = 0; at < SET_SIZE; at++) if (set[at] & ~other[at]) return false;
  return true;
};

/** @type {(set: GuessSet, other: GuessSet) => boolean} */
export const overlap = (set, other) => {
  for (let at = 0; at < SET_SIZE; at++) if (set[at] & other[at]) return true;
  return false;
};

/**
 * Keeps in `set` only the guesses that give two words different colours.
 * @param {GuessSet} set
 * @param {number} one
 * @param {number} other
 */
export function keepTelling(set, one, other) {
  const [first, second = first, ...rest] = tellingSets(one, other);
  for (let at = 0; at < SET_SIZE; at++) {
    if (!set[at]) continue;
    let telling = first[at] | second[at];
    for (let index = 0; index < rest.length; index++) telling |= rest[index][at];
    set[at] &= telling;
  }
}

/**
 * Keeps in `set` only the guesses that give all of `ids` the same colours.
 * @param {GuessSet} set
 * @param {number[]} ids
 */
export function keepBlind(set, [first, ...rest]) {
  for (const telling of new Set(rest.flatMap((id) => tellingSets(first, id)))) {
    dropAll(set, telling);
  }
}

/**
 * The guesses that meet one demand of hard mode.
 * @param {{ letter: string, place?: number, copies?: number }} demand
 */
export function meeting({ letter, place, copies = 1 }) {
  const wanted = place === undefined ? -1 : 1 << place;
  const isMet = (/** @type {number} */ places) => bitCount(places & wanted) >= copies;
  const key = `${letter} ${wanted} ${copies}`;
  return kept.get(key) ?? keep(key, indexOfLetter.get(letter) ?? 0, isMet);
}

/**
 * For each letter that two words have in different places, the guesses in which it tells them
 * apart. A letter's colours depend on its places alone, so no other letter can.
 * @param {number} one
 * @param {number} other
 */
function tellingSets(one, other) {
  const letters = letterIndexes();
  const differing = new Set();
  for (let place = 0; place < LENGTH; place++) {
    const mine = letters[one * LENGTH + place];
    const theirs = letters[other * LENGTH + place];
    if (mine !== theirs) differing.add(mine).add(theirs);
  }
  return [...differing].map((letter) => tellingBy(letter, one, other));
}

/** @type {(letter: number, one: number, other: number) => GuessSet} */
const tellingBy = (letter, one, other) => {
  const places = placesByLetter()[letter];
  const low = Math.min(places[one], places[other]);
  const high = Math.max(places[one], places[other]);
  const key = ((low << LENGTH) + high) * 256 + letter;
  return kept.get(key) ?? keep(key, letter, (at) => tableFor(at)[low] !== tableFor(at)[high]);
};

/**
 * Makes the set of the guesses that hold `letter` in places that pass a test, and remembers it.
 * @param {number | string} key
 * @param {number} letter
 * @param {(places: number) => boolean} passes
 */
function keep(key, letter, passes) {
  const places = placesByLetter()[letter];
  const holders = (holdersByLetter[letter] ??= holdersOf(places));
  const verdicts = new Int8Array(1 << LENGTH).fill(-1);
  const set = new Int32Array(SET_SIZE);
  for (let at = 0; at < holders.length; at++) {
    const id = holders[at];
    if (verdicts[places[id]] < 0) verdicts[places[id]] = Number(passes(places[id]));
    set[id >> 5] |= verdicts[places[id]] << id;
  }
  if (kept.size >= MOST_KEPT) kept.clear();
  kept.set(key, set);
  return set;
}

/** @param {Uint16Array} places */
function holdersOf(places) {
  const ids = [];
  for (let id = 0; id < places.length; id++) if (places[id]) ids.push(id);
  return ids;
}

/** @param {number} bits */
function lowestBit(bits) {
  return 31 - Math.clz32(bits & -bits);
}
