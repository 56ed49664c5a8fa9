// A chat bot's use of the package: it plays a game from an opener of its own, and reviews it.
import wordle, { type Hint, type Row } from "wordle";

const answer = "hoist";
const rows: Row[] = [];
const guesses: string[] = [];
let word: string | undefined = "crane";
while (word) {
  guesses.push(word);
  rows.push([word, wordle.feedback(word, answer)]);
  const hint: Hint | null = await wordle.hint(rows, { mode: "normal" });
  word = hint?.word;
}
const { won, skill, turns } = await wordle.review(guesses, answer, { mode: "normal" });
if (!won || turns.some((turn) => !turn.legal)) throw new Error(`The bot played ${guesses}.`);
console.log(`${guesses.join(" ")}: skill ${skill}`);

// @ts-expect-error The declarations must be more than `any`.
wordle.hint(rows, { mode: "easy" }).catch(() => {});
