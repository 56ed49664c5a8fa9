// What pasted text does in Solve. It is taken whole or not at all.
import { InputError, LIMIT } from "../game/game.js";
import { readRows } from "../game/pasted.js";
import { claimsWin } from "../game/rules.js";
import { isSpelt, readPattern, spell } from "../game/spelling.js";
import { isAccepted } from "../game/words.js";
import { withLetters } from "./solve-typing.js";
import { colourDraft, hasNextRow, startOwnWord, takePasted } from "./solve.js";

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
  if (rows.length === 1 && !isWholeGame && hasNextRow(state)) {
    const [row] = rows;
    return row.word ? takePasted(settled, rows) : colourDraft(settled, row.pattern, suggested);
  }
  const isSame = (row, at) =>
    row.pattern === rows[at]?.pattern && (rows[at].word ?? row.word) === row.word;
  if (!state.rows.every(isSame)) {
    throw new InputError("Those rows do not start with the rows on the board. Restart first.");
  }
  if (rows.length > LIMIT) throw new InputError(`A game has at most ${LIMIT} rows.`);
  if (claimsWin(rows.slice(0, -1))) throw new InputError("Paste one game at a time.");
  if (rows.length === state.rows.length) throw new InputError("Those rows are on the board.");
  return takePasted(settled, rows.slice(state.rows.length));
}
