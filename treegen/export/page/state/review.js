// The state of the Review view, and the game that it describes.
//
//   guesses, answer  the text of the two fields. A guess may carry its colours, as crane:bybbg
//   scope            "listed" for a game from Play, and otherwise "any"
//   isShown          whether the review is shown, and not the form
//   mode             the game's mode if it came from a link for another than the player's, or null
import { InputError, LENGTH, LIMIT, WON } from "../game/game.js";
import { runsIn } from "../game/grid.js";
import { readRows } from "../game/pasted.js";
import { claimsWin, feedback, isWon } from "../game/rules.js";
import { capitals, isSpelt, readPattern, spell, textOf } from "../game/spelling.js";
import { wordsLeft } from "../game/splitting.js";
import { idOf, isAccepted, isListed } from "../game/words.js";

export const NEW_REVIEW = { guesses: "", answer: "", scope: "any", isShown: false, mode: null };
const ANSWER_STEP = "answer:";
const NO_WORDS = "Colours alone will not do. Give the words.";

export function isReviewState({ guesses, answer, scope }) {
  const isText = (value) => typeof value === "string";
  return isText(guesses) && isText(answer) && ["any", "listed"].includes(scope);
}

/** A game as the steps of a link. Its words carry their colours unless the last one won. */
export function asEntries(rows, answer = null) {
  if (isWon(rows)) return rows.map(({ word }) => textOf(word));
  const entries = rows.map(({ word, pattern }) => `${textOf(word)}:${pattern}`);
  return answer ? [...entries, ANSWER_STEP + textOf(answer)] : entries;
}

/** The text of the two fields for the steps of a link. */
export function fromEntries(entries) {
  const answer =
    entries.at(-1)?.startsWith(ANSWER_STEP) && entries.at(-1).slice(ANSWER_STEP.length);
  if (!answer || !isAccepted(spell(answer))) return { guesses: entries.join(" "), answer: "" };
  return { guesses: entries.slice(0, -1).join(" "), answer };
}

/**
 * { rows, answer }, where the answer is null unless it was given. Throws an InputError that says
 * what to mend, if there is no such game.
 */
export function gameOfReview({ guesses, answer, scope }) {
  const entries = readEntries(guesses);
  if (!entries.length) throw new InputError("Enter the words that you played, in order.");
  if (entries.length > LIMIT) throw new InputError(`A game has at most ${LIMIT} guesses.`);
  const secret = answer.trim() ? acceptedWord(answer) : entries.at(-1).word;
  const rows = entries.map(({ word, pattern }) => ({
    word,
    pattern: pattern ?? feedback(word, secret),
  }));
  const wrong = rows.find(({ word, pattern }) => pattern !== feedback(word, secret));
  if (wrong && answer.trim()) {
    const [guess, given] = [capitals(wrong.word), capitals(secret)];
    throw new InputError(`${guess} does not get those colours against ${given}. Mend one of them.`);
  }
  const early = rows.slice(0, -1).findIndex((row) => row.pattern === WON);
  if (early >= 0) throw new InputError(`Guess ${early + 1} already won. Leave out the rest.`);
  if (!wordsLeft(rows, scope).length) {
    const reason = claimsWin(rows) ? "That cannot be: no" : "No";
    throw new InputError(`${reason} ${scope === "listed" ? "listed answer" : "word"} fits.`);
  }
  const given = answer.trim() ? secret : null;
  if (given && scope === "listed" && !isListed(idOf(given))) {
    throw new InputError(`${capitals(given)} is not a listed answer. Clear the box below it.`);
  }
  return { rows, answer: given };
}

/** A pasted message is read as in Solve, if it is more than a list of words and their colours. */
function readEntries(text) {
  try {
    return readListed(text);
  } catch (error) {
    if (!(error instanceof InputError) || !runsIn(text.replaceAll("\ufe0f", "")).length) throw error;
    const { rows } = readRows(text);
    if (rows.some((row) => !row.word)) throw new InputError(NO_WORDS);
    return rows.map(({ word, pattern }) => ({ word: acceptedWord(textOf(word)), pattern }));
  }
}

function readListed(text) {
  const entries = [];
  const visible = text
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .replace(/^\d{1,2}[.)] |\|\|/gm, " ");
  // The signs of an equation may have spaces around them.
  const pieces = visible.replace(/ *([×÷+*/=−-]) */g, "$1").split(/[\s,;]+/);
  for (const piece of pieces.filter(Boolean).flatMap(splitOffColours)) {
    const pattern = readPattern(piece);
    const last = entries.at(-1);
    const isWord = isAccepted(spell(piece));
    if (pattern && last && !last.pattern && !isWord) last.pattern = pattern;
    else if (pattern && !isWord) throw new InputError(NO_WORDS);
    else entries.push({ word: acceptedWord(piece), pattern: null });
  }
  return entries;
}

function splitOffColours(piece) {
  return isSpelt(spell(piece)) ? [piece] : piece.split(/:(?=[^:]*$)/).filter(Boolean);
}

function acceptedWord(text) {
  const word = spell(text);
  const shown = capitals([...word].slice(0, 20).join(""));
  if (!isSpelt(word)) throw new InputError(`${shown} is not ${LENGTH} of this game's letters.`);
  if (!isAccepted(word)) throw new InputError(`${shown} is not in the word list.`);
  return word;
}
