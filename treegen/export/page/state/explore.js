// The state of the Explore view, of which each mode has its own.
//
//   opener    which of the mode's trees is shown, or null for the first
//   patterns  the colours that lead to the position
//   tapped    the colours given to the position's own row, or null
//   message   why the last search or link failed, or null
import { LENGTH, WON } from "../game/game.js";
import { feedback, fits } from "../game/rules.js";
import { capitals, isPattern, isSpelt, readPattern, spell } from "../game/spelling.js";
import { moveAfter } from "../game/trees.js";
import { isAccepted } from "../game/words.js";
import { isListOf } from "./storage.js";

export const NEW_EXPLORE = {
  opener: null,
  patterns: [],
  tapped: null,
  message: null,
};

export function isExploreState({ patterns, tapped, message }) {
  return (
    isListOf(patterns, isPattern) &&
    (tapped === null || isPattern(tapped)) &&
    (message === null || typeof message === "string")
  );
}

/** The rows for as many of `patterns` as can be, and the word after them; null after a win. */
export function follow(tree, patterns) {
  const rows = [];
  let word = tree.opener;
  for (const pattern of patterns) {
    if (!isPattern(pattern)) break;
    if (pattern === WON) {
      return fits(word, rows) ? { rows: [...rows, { word, pattern }], word: null } : { rows, word };
    }
    const next = moveAfter(tree, [...rows, { word, pattern }]);
    if (!next) break;
    rows.push({ word, pattern });
    word = next.word;
  }
  return { rows, word };
}

/** The state at `patterns`, or as near as they can lead, with a message. */
export function stateAt(tree, patterns) {
  const { rows } = follow(tree, patterns);
  const wrong = patterns[rows.length];
  let message = null;
  if (wrong !== undefined) {
    message = isPattern(wrong)
      ? `That cannot be: no word here gives the colours ${wrong.toUpperCase()}.`
      : "Part of that link cannot be read.";
  }
  return { ...NEW_EXPLORE, opener: tree.opener, patterns: rows.map((row) => row.pattern), message };
}

/** The patterns that the tree gets on its way to `answer`, or null if it does not win that. */
export function patternsTo(tree, answer) {
  const rows = [];
  for (let move = tree.root; move; move = moveAfter(tree, rows)) {
    rows.push({ word: move.word, pattern: feedback(move.word, answer) });
    if (move.word === answer) return rows.map((row) => row.pattern);
  }
  return null;
}

/** The state after a search for a word, or for a pattern of the position's own row. A slip stays put. */
export function search(state, tree, text) {
  const [word, pattern] = [spell(text), readPattern(text)];
  const failure = (message) => ({ ...state, message });
  if (isAccepted(word)) {
    const patterns = patternsTo(tree, word);
    if (patterns) return stateAt(tree, patterns);
    return failure(`The game accepts ${capitals(word)}, but this strategy does not cover it.`);
  }
  if (!pattern && isSpelt(word)) return failure(`${capitals(word)} is not in the word list.`);
  if (!pattern)
    return failure(`Type one word of ${LENGTH} letters, or one row of ${LENGTH} colours.`);
  const start = state.patterns.includes(WON) ? [] : state.patterns;
  const found = stateAt(tree, [...start, pattern]);
  return found.message ? failure(found.message) : found;
}
