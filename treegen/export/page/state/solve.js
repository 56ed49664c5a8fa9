// The state of the Solve view, and what each action makes of it. Nothing here touches the page.
//
//   rows     the rows entered so far, each { word, pattern }
//   draft    the next row: { word, pattern, keys }. Its word is null while it follows the
//            suggestion, and its pattern is null until a tile is coloured. `keys` were typed
//            as colours, but may yet turn out to be the start of a word.
//   editing  null, or { row, letters, byTouch } while the word of a row is being typed
//   pasted   rows that wait for the word of the first of them; a word that is not known is null
//   opener   the player's own first word, or null
//   listsWords  whether the list of the words left is open
import { ALL_GREY, LENGTH, LIMIT } from "../game/game.js";
import { claimsWin, cycled } from "../game/rules.js";
import { isLetters, isPattern, isSpelt } from "../game/spelling.js";
import { isCount, isListOf } from "./storage.js";

export const NEW_DRAFT = { word: null, pattern: null, keys: "" };
export const NEW_SOLVE = {
  rows: [],
  draft: NEW_DRAFT,
  editing: null,
  pasted: [],
  opener: null,
  listsWords: false,
};

export function isSolveState({ rows, draft, editing, pasted, opener }) {
  const isWord = (word) => word === null || isSpelt(word);
  return (
    isListOf(rows, (row) => isSpelt(row.word) && isPattern(row.pattern)) &&
    isListOf(pasted, (row) => isWord(row.word) && isPattern(row.pattern)) &&
    isWord(opener) &&
    isWord(draft?.word) &&
    (draft.pattern === null || isPattern(draft.pattern)) &&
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
  return { ...state, editing: null, draft: { word: draftWord(state, suggested), pattern, keys } };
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

export function enterRow(state, word, pattern) {
  const rows = [...state.rows, { word, pattern }];
  return { ...state, rows, draft: NEW_DRAFT, editing: null, listsWords: false };
}

export function startEditing(state, row) {
  return { ...state, editing: { row, letters: "", byTouch: true } };
}

export function stopEditing(state) {
  return { ...state, editing: null, pasted: [] };
}

/** Gives `word` to the row that is being edited, or else to the next row. */
export function useWord(state, word) {
  const row = state.editing?.row ?? state.rows.length;
  const opener = row === 0 && !state.pasted.length ? word : state.opener;
  const next = { ...state, opener, editing: null, listsWords: false };
  if (row < state.rows.length) return takePasted(changeRow(next, row, { word }), state.pasted);
  if (!state.pasted.length) return { ...next, draft: { ...state.draft, word, keys: "" } };
  const [first, ...rest] = state.pasted;
  return takePasted(next, [{ ...first, word }, ...rest]);
}

/** Goes back to the page's word for the next row. */
export function useSuggestion(state) {
  return { ...state, draft: NEW_DRAFT, opener: state.rows.length ? state.opener : null };
}

/** Enters pasted rows as far as their words are known, and asks for the next word. */
export function takePasted(state, pasted) {
  const [first, ...rest] = pasted;
  if (!first) return { ...state, pasted };
  if (first.word) return takePasted(enterRow(state, first.word, first.pattern), rest);
  return startEditing({ ...state, pasted, draft: NEW_DRAFT }, state.rows.length);
}

export function restart(state, rows = []) {
  return { ...NEW_SOLVE, opener: state.opener, rows };
}
