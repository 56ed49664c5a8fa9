// Hints by steps: for each position, the player asks for a letter, and then for the word.
import { wordsLeft } from "../game/splitting.js";
import { chancesAmong, wordOf } from "../game/words.js";
import { settings, thisTab } from "./records.js";

/** @import { Row } from "../advice/types.js" */

export const HINT_STEPS = { count: 0, letter: 1, word: 2 };

export function hidesWords() {
  return settings.get("hidesWords", (/** @type {unknown} */ value) => value === true, false);
}

/**
 * How much the player has asked to see. Asking is no part of a game, and so no step for Undo.
 * @param {Row[]} rows
 * @returns {number}
 */
export function hintStep(rows) {
  if (!hidesWords()) return HINT_STEPS.word;
  /** @param {{ position?: unknown } | null} asked */
  const isForRows = (asked) => asked?.position === JSON.stringify(rows);
  return thisTab.get("hint", isForRows, { step: HINT_STEPS.count }).step;
}

/**
 * @param {Row[]} rows
 * @param {number} step
 */
export function askForStep(rows, step) {
  thisTab.set({ hint: { position: JSON.stringify(rows), step } });
}

/**
 * The untried letter of `word` that the answer most likely holds. If all have been tried, it is one
 * that is new in its `place`, which counts from 1.
 * @param {string} word
 * @param {Row[]} rows
 * @returns {{ letter: string, place?: number }}
 */
export function letterToTry(word, rows) {
  const letters = [...word];
  const untried = letters.filter((letter) => !rows.some((row) => row.word.includes(letter)));
  if (!untried.length) {
    const isNew = letters.map((letter, at) => rows.every((row) => [...row.word][at] !== letter));
    const at = Math.max(isNew.indexOf(true), 0);
    return { letter: letters[at], place: at + 1 };
  }
  /** @type {number[]} */
  const ids = wordsLeft(rows);
  const chances = chancesAmong(ids);
  const held = untried.map((letter) =>
    ids.reduce((sum, id) => sum + (wordOf(id).includes(letter) ? chances[id] : 0), 0),
  );
  return { letter: untried[held.indexOf(Math.max(...held))] };
}
