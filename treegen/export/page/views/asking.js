// The views ask the library as any program would. These turn their rows into its arguments.
import { spell } from "../game/spelling.js";
import { wordle } from "../library/wordle.js";

/**
 * @import { Row } from "../advice/types.js"
 * @import { HintOptions, SearchOptions } from "../library/index.mjs"
 */

/**
 * The library writes a word as text. In the result here, `word` is in the page's own spelling.
 * @param {Row[]} rows
 * @param {HintOptions} options
 */
export async function askHint(rows, options) {
  const hint = await wordle.hint(asPairs(rows), options);
  return hint && { ...hint, word: spell(hint.word) };
}

/**
 * @param {Row[]} rows
 * @param {string | null} answer
 * @param {SearchOptions} options
 */
export function askReview(rows, answer, options) {
  return wordle.review(asPairs(rows), answer, options);
}

/** @param {Row[]} rows */
function asPairs(rows) {
  return rows.map(({ word, pattern }) => [word, pattern]);
}
