// What a key does in Solve. The same keys type colours and words: B, Y and G count as colours
// until some other letter shows that they were the start of a word.
import { LENGTH } from "../game/game.js";
import { breachOf } from "../game/rules.js";
import { colourFor, lengthOf, letterFor, withLetter, withoutLast } from "../game/spelling.js";
import { isAccepted } from "../game/words.js";
import {
  NEW_DRAFT,
  colourDraft,
  draftWord,
  enterRow,
  hasNextRow,
  reopenRow,
  useWord,
  withFreeRow,
} from "./solve.js";

/** The state after `key`, or null if the key ends a row whose word is not known yet. */
export function typeKey(state, key, suggested, mode, isOnScreen = false) {
  if (state.editing) return typeLetter(state, key, mode, isOnScreen);
  if (!hasNextRow(state)) return state;
  const keys = [...state.draft.keys, key];
  const letters = keys.map(letterFor);
  const spelt = letters.every(Boolean) && !state.draft.was ? letters.reduce(withLetter, "") : null;
  // In a game of digits, say, a word can be made of nothing but colour symbols.
  const isWord = spelt && keys.length === LENGTH && isAccepted(spelt) && spelt !== state.draft.word;
  if (colourFor(key) && !isWord) return typeColours(state, keys, suggested);

  const start = spelt ?? letterFor(key, 0);
  if (!start) return state;
  const free = withFreeRow(state);
  const editing = { row: free.rows.length, letters: "", byTouch: false };
  return hasNextRow(free) ? withLetters({ ...free, editing }, start, mode) : free;
}

function typeColours(state, keys, suggested) {
  if (keys.length < LENGTH) return withColourKeys(state, keys.join(""), suggested);
  const word = draftWord(state, suggested);
  return word && enterRow(state, word, keys.map(colourFor).join(""));
}

function withColourKeys(state, keys, suggested) {
  const pattern = keys ? Array.from(keys, colourFor).join("").padEnd(LENGTH, "b") : null;
  return colourDraft(state, pattern, suggested, keys);
}

/** The screen's keyboard waits for Enter, or a thumb on its way to a key would hit something else. */
function typeLetter(state, key, mode, isOnScreen) {
  const before = state.editing.letters;
  const letters = withLetter(before, letterFor(key, lengthOf(before)) ?? "");
  if (letters === before) return state;
  if (!isOnScreen) return withLetters(state, letters, mode);
  return { ...state, editing: { ...state.editing, letters } };
}

/** Puts `letters` in the row being edited. A whole word is taken at once, unless it is in doubt. */
export function withLetters(state, letters, mode) {
  const next = { ...state, editing: { ...state.editing, letters } };
  return lengthOf(letters) === LENGTH && !doubtAbout(next, mode) ? useWord(next, letters) : next;
}

/** What is wrong with the whole word being edited: "unknown", a breach of the mode, or null. */
export function doubtAbout({ rows, editing }, mode) {
  if (lengthOf(editing.letters) < LENGTH) return null;
  if (!isAccepted(editing.letters)) return "unknown";
  return breachOf(editing.letters, rows.slice(0, editing.row), mode);
}

/**
 * Takes back one letter or one colour. From an untouched row it goes back into the row before, but
 * not straight after erasing a word, when the key was only pressed once too often.
 */
export function erase(state, suggested) {
  const { rows, draft, editing } = state;
  if (editing) return eraseLetter(state, suggested);
  if (hasNextRow(state)) {
    if (draft.pattern) return withColourKeys(state, withoutLast(draft.keys || draft.pattern));
    if (draft.word && draft.word !== suggested) {
      const whole = { row: rows.length, letters: draft.word, byTouch: false };
      return eraseLetter({ ...state, draft: NEW_DRAFT, editing: whole }, suggested, true);
    }
    if (!rows.length || draft.isErased) return state;
  }
  const reopened = reopenRow(state);
  return erase({ ...reopened, draft: { ...reopened.draft, was: reopened.draft.pattern } });
}

/** A slip among the colours starts a word. Once it is erased, they are colours again. */
function eraseLetter(state, suggested, isWord = state.editing.isWord) {
  const editing = { ...state.editing, letters: withoutLast(state.editing.letters), isWord };
  const { letters, byTouch } = editing;
  if (byTouch) return { ...state, editing };
  if (!letters) return { ...state, editing: null, draft: { ...state.draft, isErased: true } };
  if (isWord || ![...letters].every(colourFor)) return { ...state, editing };
  return withColourKeys(state, letters, suggested);
}
