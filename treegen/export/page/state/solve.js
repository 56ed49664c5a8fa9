// The state of the Solve view, and what each action makes of it. Nothing here touches the page.
//
//   rows     the rows entered so far, each { word, pattern }
//   draft    the next row: { word, pattern, keys }. Its word is null while it follows the
//            suggestion, and its pattern is null until a tile is coloured. `keys` were typed
//            as colours, but may yet turn out to be the start of a word. `was` is its pattern, if
//            Backspace has reopened an entered row. `isErased` says that Backspace took its word.
//   editing  null, or { row, letters, byTouch } while the word of a row is being typed
//   pasted   rows that wait for the word of the first of them; a word that is not known is null
//   opener   the player's usual first word, or null for the page's
//   isOpenerChosen  whether the player has asked for that, so that no game may change it
//   mode     the game's mode if it came from a link for another than the player's, or else null
import { ALL_GREY, LENGTH, LIMIT, MODES } from "../game/game.js";
import { claimsWin, cycled } from "../game/rules.js";
import { isLetters, isPattern, isSpelt } from "../game/spelling.js";
import { openerFor } from "../game/trees.js";
import { isAccepted } from "../game/words.js";
import { isCount, isListOf } from "./storage.js";

export const NEW_DRAFT = { word: null, pattern: null, keys: "" };
export const NEW_SOLVE = {
  rows: [],
  draft: NEW_DRAFT,
  editing: null,
  pasted: [],
  opener: null,
  isOpenerChosen: false,
  mode: null,
};

export function isSolveState({ rows, draft, editing, pasted, opener }) {
  const isWord = (word) => word === null || isSpelt(word);
  return (
    isListOf(rows, (row) => isSpelt(row.word) && isPattern(row.pattern)) &&
    isListOf(pasted, (row) => isWord(row.word) && isPattern(row.pattern)) &&
    isWord(opener) &&
    isWord(draft?.word) &&
    (draft.pattern === null || isPattern(draft.pattern)) &&
    (draft.was === undefined || isPattern(draft.was)) &&
    typeof draft.keys === "string" &&
    [...draft.keys].length < LENGTH &&
    (editing === null ||
      (isCount(editing?.row) && editing.row <= rows.length && isLetters(editing.letters)))
  );
}

export function hasNextRow({ rows }) {
  return !claimsWin(rows) && rows.length < LIMIT;
}

/** The word of the next row. `suggested` is the page's word, if it has one yet. */
export function draftWord({ rows, draft, opener }, suggested) {
  return draft.word ?? (rows.length ? null : opener) ?? suggested ?? null;
}

/** Colours the next row. From then on it keeps its word, whatever happens to the suggestion. */
export function colourDraft(state, pattern, suggested, keys = "") {
  const was = keys ? state.draft.was : undefined;
  return {
    ...state,
    editing: null,
    draft: { word: draftWord(state, suggested), pattern, keys, was },
  };
}

export function cycleTile(state, row, place, suggested) {
  const pattern = state.rows[row]?.pattern ?? state.draft.pattern ?? ALL_GREY;
  if (row < state.rows.length) return changeRow(state, row, { pattern: cycled(pattern, place) });
  return colourDraft(state, cycled(pattern, place), suggested);
}

export function changeRow(state, index, changes) {
  const rows = state.rows.map((row, at) => (at === index ? { ...row, ...changes } : row));
  return { ...state, rows };
}

/** Enters a row that the player has just played. Their first opener of their own is remembered. */
export function enterRow(state, word, pattern) {
  const isFirstOwn =
    !(state.rows.length || state.opener || state.isOpenerChosen) &&
    MODES.every((mode) => openerFor(mode) !== word);
  return { ...withRow(state, word, pattern), opener: isFirstOwn ? word : state.opener };
}

function withRow(state, word, pattern) {
  return { ...state, rows: [...state.rows, { word, pattern }], draft: NEW_DRAFT, editing: null };
}

/**
 * Makes way for another word. Colours belong to the word that they were given to, so a row that has
 * them all is entered first, and a part of them is dropped.
 */
export function withFreeRow(state) {
  const { word, pattern, keys, was } = state.draft;
  if (!hasNextRow(state) || !pattern) return state;
  const colours = was ?? (keys || pattern === ALL_GREY ? null : pattern);
  if (word && colours) return enterRow(state, word, colours);
  return { ...state, draft: { ...NEW_DRAFT, word } };
}

/** Takes the last row back into the draft, with its word and its colours. */
export function reopenRow(state) {
  const { word, pattern } = state.rows.at(-1);
  return {
    ...state,
    rows: state.rows.slice(0, -1),
    draft: { word, pattern, keys: "" },
    editing: null,
  };
}

/** Starts on a word of the player's own for the next row. */
export function startOwnWord(state) {
  const free = withFreeRow(state);
  return hasNextRow(free) ? startEditing(free, free.rows.length) : free;
}

export function startEditing(state, row) {
  return { ...state, editing: { row, letters: "", byTouch: true } };
}

export function stopEditing(state) {
  return { ...state, editing: null, pasted: [] };
}

/** Gives `word` to the row that is being edited, or else to the next free row. */
export function useWord(before, word) {
  const state = before.editing ? before : withFreeRow(before);
  const row = state.editing?.row ?? state.rows.length;
  const next = { ...state, editing: null };
  if (row < state.rows.length) return takePasted(changeRow(next, row, { word }), state.pasted);
  if (state.pasted.length) {
    const [first, ...rest] = state.pasted;
    return takePasted(withRow(next, word, first.pattern), rest);
  }
  const { pattern, was } = state.draft;
  return hasNextRow(next) ? { ...next, draft: { word, pattern: was ?? pattern, keys: "" } } : next;
}

/** Goes back to the page's word for the next row, in this game only. */
export function useSuggestion(state, suggested) {
  const word = !state.rows.length && state.opener ? suggested : null;
  return { ...state, draft: { ...NEW_DRAFT, word } };
}

/** `opener` starts every game from now on. With null, the page's word does. */
export function chooseOpener(state, opener) {
  return { ...state, opener, isOpenerChosen: true };
}

/** Enters pasted rows as far as their words are known and accepted, and asks about the next. */
export function takePasted(state, pasted) {
  const [first, ...rest] = pasted;
  if (!first) return { ...state, pasted };
  if (isAccepted(first.word)) return takePasted(withRow(state, first.word, first.pattern), rest);
  const editing = { row: state.rows.length, letters: first.word ?? "", byTouch: true };
  return { ...state, pasted, draft: NEW_DRAFT, editing };
}

export function restart({ opener, isOpenerChosen = false }, rows = [], mode = null) {
  return { ...NEW_SOLVE, opener, isOpenerChosen, rows, mode };
}
