// One game in the Play view. Only words are stored, so a round outlives a rebuilt tree.
//
//   day, lastDay  the days on which it was dealt and last played
//   answer, guesses, typed  the secret word, the words played, and the letters of the next one
//   hard       whether every guess so far was made in hard or strict mode
//   hints, hintedRow, showsHint  how many rows had a hint, the last such row, and if it is shown
//   gaveUp
import { LIMIT } from "../game/game.js";
import { isLetters, isSpelt } from "../game/spelling.js";
import { isAccepted, isPlayable, listedIds, wordOf } from "../game/words.js";
import { dailyWord } from "./daily.js";
import { isCount, isListOf } from "./storage.js";

export function isRound({ day, answer, guesses, typed, hints }) {
  return (
    typeof day === "string" &&
    isListOf(guesses, isSpelt) &&
    isLetters(typed) &&
    isCount(hints) &&
    isAccepted(answer)
  );
}

/** `kind` is "daily" or "random". */
export function newRound(kind, day) {
  const playable = listedIds().filter(isPlayable);
  const words = (playable.length ? playable : listedIds()).map(wordOf);
  const answer =
    kind === "daily" ? dailyWord(words, day) : words[Math.floor(Math.random() * words.length)];
  const unplayed = { guesses: [], typed: "", hard: false, gaveUp: false };
  return { day, lastDay: day, answer, ...unplayed, hints: 0, hintedRow: null, showsHint: false };
}

export function hasWon({ guesses, answer }) {
  return guesses.at(-1) === answer;
}

export function isOver(round) {
  return hasWon(round) || round.gaveUp || round.guesses.length >= LIMIT;
}

/** Whether a daily round can make way for today's. One under way waits for the player. */
export function hasExpired(round, day) {
  if (round.day === day) return false;
  return isOver(round) ? round.lastDay !== day : !round.guesses.length && !round.typed;
}

export function withGuess(round, mode, day) {
  const hard = mode !== "normal" && (round.hard || !round.guesses.length);
  const guesses = [...round.guesses, round.typed];
  return { ...round, guesses, hard, typed: "", showsHint: false, lastDay: day };
}

export function givenUp(round, day) {
  return { ...round, gaveUp: true, typed: "", showsHint: false, lastDay: day };
}

/** A row is charged one hint, however often it is shown. */
export function withHint(round) {
  const row = round.guesses.length;
  const hints = round.hintedRow === row ? round.hints : round.hints + 1;
  return { ...round, hints, hintedRow: row, showsHint: true };
}
