// The game, as contents.py wrote it.
import { gameJson } from "./data.js";

export const game = JSON.parse(gameJson);
export const LENGTH = game.length;
const ENDING = new RegExp(`.{${LENGTH - [...game.words[0][0]].length}}`, "gsu");
game.words = game.words.map(([stem, endings]) => stem + endings.match(ENDING).join(stem)).join("");
export const LIMIT = game.limit;
export const WON = "g".repeat(LENGTH);
export const ALL_GREY = "b".repeat(LENGTH);

/** The modes on offer. Hard mode needs no tree of its own, since advice can be computed. */
export const MODES = ["normal", "hard", "strict"].filter((mode) =>
  game.trees.some((tree) => tree.mode === mode || (mode === "hard" && tree.mode === "normal")),
);

/** Its message tells the player what is wrong with some text of theirs. */
export class InputError extends Error {}

/** Puts off work until its result is first needed. */
export function once(compute) {
  let value;
  return () => (value ??= compute());
}

/** The player's calendar day, as 2026-01-31. */
export function today() {
  const now = new Date();
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

export function total(numbers) {
  return numbers.reduce((sum, number) => sum + number, 0);
}
