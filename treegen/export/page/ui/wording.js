// Phrases that more than one view uses.
import { LIMIT, game } from "../game/game.js";
import { capitals, capitalsOfTiles } from "../game/spelling.js";
import { isListed } from "../game/words.js";

export const COLOUR_NAMES = { b: "grey", y: "yellow", g: "green" };

/** 14855 as 14,855. Intl would cost more start-up time than the rest of the page. */
export function figure(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

export function counted(number, one, many = `${one}s`) {
  return `${figure(number)} ${number === 1 ? one : many}`;
}

/** Nothing short of a certainty is shown as 100%, and nothing possible as 0%. */
export function percent(chance, isCertain = false) {
  if (isCertain) return "100%";
  if (chance === 0) return "0%";
  if (chance < 0.001) return "<0.1%";
  const digits = chance < 0.0995 || chance > 0.95 ? 1 : 0;
  return `${(100 * Math.min(chance, 0.999)).toFixed(digits)}%`;
}

export function sentenceCase(text) {
  return text[0].toUpperCase() + text.slice(1);
}

/** A row for screen readers: "S grey, A yellow...". */
export function describeRow({ word, pattern }) {
  const letters = capitalsOfTiles(word);
  const describe = (colour, place) => `${letters[place] ?? ""} ${COLOUR_NAMES[colour]}`.trim();
  return Array.from(pattern, describe).join(", ");
}

export function describeBreach({ letter, place, copies, row }) {
  if (row) return `Guess must fit the colours of ${capitals(row.word)}`;
  if (copies) {
    return `Guess must contain ${capitals(letter)}${copies > 1 ? ` ${copies} times` : ""}`;
  }
  return `${place + 1}${["st", "nd", "rd"][place] ?? "th"} letter must be ${capitals(letter)}`;
}

/** What a hint promises: a sure win, or else its chance. */
export function describePromise({ winsBy, winChance }, ending = ", whatever the word") {
  if (winsBy) return `Wins by row ${winsBy}${ending}`;
  return `${percent(winChance)} chance of winning by row ${LIMIT}`;
}

/** "12 words", or in a game without chances, "2 listed answers and 10 other words". */
export function describeWords(ids) {
  const listed = ids.filter(isListed).length;
  if (game.chances || !listed) return counted(ids.length, "word");
  const others = ids.length > listed ? ` and ${counted(ids.length - listed, "other word")}` : "";
  return counted(listed, "listed answer") + others;
}
