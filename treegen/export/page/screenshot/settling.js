// Settles each row's word by the word list, and by the rule that one answer fits every row.
import { LENGTH, WON, once, total } from "../game/game.js";
import { feedback } from "../game/rules.js";
import { wordsLeft } from "../game/splitting.js";
import { allWords, wordOf } from "../game/words.js";
import { isLetter } from "./glyphs.js";

/**
 * @typedef {object} Sighting
 * @property {Float64Array[]} costs  for each tile, how unlike each letter it is
 * @property {string} colours
 * @property {boolean} isClear  nothing covers the row, and its colours are plain
 *
 * @typedef {{ word: string, cost: number }} Choice  it costs so much more than the letters seen
 * @import { SeenRow } from "../library/index.mjs"
 */

// These are costs, as glyphs.js gives them.
const RIVAL = 0.02; // a word that is this close to the best leaves it in doubt
const FURTHEST_WORD = 0.08; // if every word costs more, the letters are a word that is on no list

const MOST_TRIALS = 50_000;
const UNREAD = "?".repeat(LENGTH);
const CODE_OF_A = 97;

/** @type {() => string[]} */
const plainWords = once(() =>
  allWords().filter((/** @type {string} */ word) => /^[a-z]+$/.test(word)),
);

/**
 * @param {Sighting[]} sightings
 * @returns {SeenRow[]}
 */
export function settledRows(sightings) {
  const rows = sightings.map(weighed);
  /** @type {string[]} */
  let answers = allWords();
  const settled = [];
  let isConsistent = true;
  for (const row of [...rows].sort((one, other) => one.doubt - other.doubt)) {
    /** @type {(word: string) => (answer: string) => boolean} */
    const fitting = (word) => (answer) => feedback(word, answer) === row.colours;
    /** @param {Choice} choice */
    const isPossible = ({ word }) => answers.some(fitting(word));
    const best = row.choices.slice(0, Math.ceil(MOST_TRIALS / answers.length)).find(isPossible);
    if (!best) {
      isConsistent &&= !(row.isClear && row.choices.length);
      continue;
    }
    const rivals = row.choices.filter((each) => each !== best && each.cost < best.cost + RIVAL);
    const isSettled = row.isClear && !rivals.some(isPossible);
    row.word = best.word;
    row.sure = isSettled && best.cost < RIVAL / 2;
    if (!isSettled) continue;
    settled.push({ word: best.word, pattern: row.colours });
    answers = wordsLeft([...settled]).map(wordOf);
  }
  // If the rows contradict each other, any of them may be the one that was misread.
  return rows.map(({ word, colours, sure }) => ({ word, colours, sure: sure && isConsistent }));
}

/**
 * A row as its letters alone show it, with the words that it may be, best first.
 * @param {Sighting} sighting
 */
function weighed({ costs, colours, isClear: isUncovered }) {
  const isClear = isUncovered && costs.every(isLetter);
  const least = costs.map((each) => Math.min(...each));
  const floor = total(least);
  const isHidden = costs.filter((each) => Math.max(...each) < 2 * RIVAL).length > LENGTH / 2;
  /** @type {Choice[]} */
  const choices = [];
  for (const word of isHidden ? [] : plainWords()) {
    let cost = -floor;
    for (let at = 0; at < LENGTH; at++) cost += costs[at][word.charCodeAt(at) - CODE_OF_A];
    if (cost < FURTHEST_WORD * (isClear ? 1 : 2)) choices.push({ word, cost });
  }
  choices.sort((one, other) => one.cost - other.cost);
  const close = choices.filter(({ cost }) => cost < choices[0].cost + RIVAL).length;
  const letters = costs.map((each, at) => CODE_OF_A + each.indexOf(least[at]));
  const isRead = !isHidden && costs.every(isLetter);
  const word = choices[0]?.word ?? (isRead ? String.fromCharCode(...letters) : UNREAD);
  // Rows that need no help are settled first, and of those the one that names the answer.
  const doubt = (isClear ? 0 : 4) + (close > 1 ? 2 : 0) + (colours === WON ? 0 : 1);
  return { word, colours, sure: false, isClear, choices, doubt };
}
