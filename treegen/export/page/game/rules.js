// The rules of the game, as in treegen/game/rules.py. A row is { word, pattern }, and a pattern
// is text such as "bybbg": b for grey, y for yellow and g for green.
import { WON } from "./game.js";

/** Greens claim their letters first, then yellows from the left. */
export function feedback(guess, answer) {
  const [played, wanted] = [[...guess], [...answer]];
  const unclaimed = wanted.filter((letter, place) => letter !== played[place]);
  const colour = (letter, place) => {
    if (letter === wanted[place]) return "g";
    if (!unclaimed.includes(letter)) return "b";
    unclaimed.splice(unclaimed.indexOf(letter), 1);
    return "y";
  };
  return played.map(colour).join("");
}

export function rowsFor(guesses, answer) {
  return guesses.map((word) => ({ word, pattern: feedback(word, answer) }));
}

export function withColour(pattern, place, colour) {
  return pattern.slice(0, place) + colour + pattern.slice(place + 1);
}

/** The pattern after a tap on one of its tiles. */
export function cycled(pattern, place) {
  return withColour(pattern, place, { b: "y", y: "g", g: "b" }[pattern[place]]);
}

/** Whether `word` can be the answer after `rows`. */
export function fits(word, rows) {
  return rows.every((row) => feedback(row.word, word) === row.pattern);
}

/** Whether some row is all green. The game is then over, or its colours are wrong. */
export function claimsWin(rows) {
  return rows.some((row) => row.pattern === WON);
}

/** Whether the game ends in its only green row, with a word that fits the rows before. */
export function isWon(rows) {
  return claimsWin(rows) && !claimsWin(rows.slice(0, -1)) && fits(rows.at(-1).word, rows);
}

/**
 * Why `mode` forbids `word` after `rows`, or null if it allows it. A breach is { letter, place },
 * { letter, copies } or, in strict mode, { row }.
 */
export function breachOf(word, rows, mode) {
  if (mode === "normal") return null;
  const letters = [...word];
  const isUnmet = ({ letter, place, copies }) =>
    copies ? count(letters, letter) < copies : letters[place] !== letter;
  const unmet = rows.flatMap(demandsOf).find(isUnmet);
  if (unmet || mode === "hard") return unmet ?? null;
  const row = rows.find((row) => !fits(word, [row]));
  return row ? { row } : null;
}

/** What hard mode asks after a row: greens stay in place, and every revealed copy is used. */
export function demandsOf({ word, pattern }) {
  const letters = [...word];
  const revealed = letters.filter((_, place) => pattern[place] !== "b");
  return [
    ...letters.flatMap((letter, place) => (pattern[place] === "g" ? [{ letter, place }] : [])),
    ...revealed.map((letter) => ({ letter, copies: count(revealed, letter) })),
  ];
}

function count(letters, wanted) {
  return letters.reduce((copies, letter) => copies + (letter === wanted), 0);
}
