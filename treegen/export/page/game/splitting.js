// The rules again, for thousands of words at a time. A pattern is here a `code`: its base-3 number.
//
// A letter's colours depend only on its places in the guess and in the answer. So a code is the
// sum of one table entry for each distinct letter of the guess.
import { fromText } from "../patterns.js";
import { LENGTH, game, once } from "./game.js";
import { allIds, listedIds } from "./words.js";

export const WON_CODE = 3 ** LENGTH - 1;

export const indexOfLetter = new Map(Array.from(game.alphabet, (letter, index) => [letter, index]));
const tables = Array(1 << LENGTH).fill(null);
const scratch = new Int32Array(game.marks.length);

/** The letters of all the words in a row, each as its place in the alphabet. */
export const letterIndexes = once(() => {
  const indexes = new Uint8Array(game.marks.length * LENGTH);
  const byCodePoint = [];
  for (const [letter, index] of indexOfLetter) byCodePoint[letter.codePointAt(0)] = index;
  for (let at = 0, unit = 0; at < indexes.length; at++) {
    const codePoint = game.words.codePointAt(unit);
    indexes[at] = byCodePoint[codePoint];
    unit += codePoint > 0xffff ? 2 : 1;
  }
  return indexes;
});

/** For each letter and each word, a bit for every place where the word has the letter. */
export const placesByLetter = once(() => {
  const places = Array.from(game.alphabet, () => new Uint16Array(game.marks.length));
  const letters = letterIndexes();
  for (let id = 0, at = 0; at < letters.length; id++) {
    for (let place = 0; place < LENGTH; place++) places[letters[at++]][id] |= 1 << place;
  }
  return places;
});

export function bitCount(bits) {
  let count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

/** What a letter in the places `played` adds to the code, by its places in the answer. */
export function tableFor(played) {
  return (tables[played] ??= Int32Array.from({ length: 1 << LENGTH }, (_, wanted) => {
    let yellows = bitCount(wanted & ~played);
    let code = 0;
    for (let bit = 1; bit < 1 << LENGTH; bit <<= 1) {
      code *= 3;
      if (played & wanted & bit) code += 2;
      else if (played & bit && yellows-- > 0) code += 1;
    }
    return code;
  }));
}

/** The code of `guess` against each of `ids`. The next call overwrites the array. */
export function codesOf(guess, ids) {
  const letters = [...guess];
  scratch.fill(0, 0, ids.length);
  for (let first = 0; first < LENGTH; first++) {
    let played = 0;
    for (let place = 0; place < LENGTH; place++) {
      if (letters[place] === letters[first]) played |= 1 << place;
    }
    addLetter(placesByLetter()[indexOfLetter.get(letters[first])], played, first, ids);
  }
  return scratch;
}

/** The same, and quicker, for a guess that is given by its id. */
export function codesOfId(guess, ids) {
  const letters = letterIndexes();
  const byLetter = placesByLetter();
  for (let at = 0; at < ids.length; at++) scratch[at] = 0;
  for (let place = 0; place < LENGTH; place++) {
    const places = byLetter[letters[guess * LENGTH + place]];
    addLetter(places, places[guess], place, ids);
  }
  return scratch;
}

function addLetter(places, played, place, ids) {
  if (played & ((1 << place) - 1)) return; // it was added at its first place
  const table = tableFor(played);
  for (let at = 0; at < ids.length; at++) scratch[at] += table[places[ids[at]]];
}

/** A Map from each code that `guess` can get to its bucket: the `ids` that give it, in order. */
export function split(guess, ids) {
  const codes = codesOf(guess, ids);
  const buckets = new Map();
  for (let at = 0; at < ids.length; at++) {
    const bucket = buckets.get(codes[at]);
    if (bucket) bucket.push(ids[at]);
    else buckets.set(codes[at], [ids[at]]);
  }
  return buckets;
}

export function codeOf(pattern) {
  return fromText(pattern, LENGTH);
}

export function fitting(ids, { word, pattern }) {
  const [codes, code] = [codesOf(word, ids), codeOf(pattern)];
  return ids.filter((_, at) => codes[at] === code);
}

/** The words of `scope` that can be the answer after `rows`. */
export function wordsLeft(rows, scope = "any") {
  return rows.reduce(fitting, scope === "listed" ? listedIds() : allIds());
}
