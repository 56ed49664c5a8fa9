// What pasted text does in Solve. It is taken whole or not at all.
import { InputError, LIMIT, WON } from "../game/game.js";
import { readRows } from "../game/pasted.js";
import { claimsWin, fits } from "../game/rules.js";
import { isSpelt, readPattern, spell } from "../game/spelling.js";
import { wordsLeft } from "../game/splitting.js";
import { isAccepted } from "../game/words.js";
import { withLetters } from "./solve-typing.js";
import { colourDraft, draftWord, hasNextRow, startOwnWord, takePasted } from "./solve.js";

/** The state after pasting `text`. Throws an InputError that says why, if it cannot be used. */
export function paste(state, text, suggested, mode) {
  const word = spell(text);
  const isWord = isSpelt(word) && (isAccepted(word) || !readPattern(text));
  if (isWord && (state.editing || hasNextRow(state))) {
    const typing = state.editing ? state : startOwnWord(state);
    return typing.editing ? withLetters(typing, word, mode) : typing;
  }
  const { rows, isWholeGame } = readRows(text);
  const settled = { ...state, editing: null, pasted: [] };
  const [first] = rows;
  if (rows.length === 1 && !first.word && !isWholeGame && hasNextRow(state)) {
    const played = draftWord(state, suggested);
    const isKnown = played && (first.pattern !== WON || fits(played, state.rows));
    return isKnown ? colourDraft(settled, first.pattern, suggested) : takePasted(settled, rows);
  }
  const added = newRows(state.rows, rows, isWholeGame);
  const merged = [...state.rows, ...added];
  if (!added.length) throw new InputError("Those rows are on the board.");
  if (merged.length > LIMIT) throw new InputError(`A game has at most ${LIMIT} rows.`);
  if (claimsWin(merged.slice(0, -1))) throw new InputError("Paste one game at a time.");
  return takePasted(settled, added);
}

/** The pasted rows that are not on the board. Rows with their words may be any part of the game. */
function newRows(board, pasted, isWholeGame) {
  const isSame = (row, other) =>
    row.pattern === other.pattern && (other.word ?? row.word) === row.word;
  if (board.every((row, at) => !pasted[at] || isSame(row, pasted[at]))) {
    return pasted.slice(board.length);
  }
  if (!isWholeGame && pasted.every((row) => row.word)) {
    const added = pasted.filter((other) => !board.some((row) => isSame(row, other)));
    // One row that leaves no word is more likely a slip, which the page then offers to mend.
    if (added.length < 2 || wordsLeft([...board, ...added]).length) return added;
  }
  throw new InputError("Those rows do not start with the rows on the board. Restart first.");
}
