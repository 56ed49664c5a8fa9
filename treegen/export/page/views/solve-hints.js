// The card at the top of the Solve view, while the player has not asked for the word.
import { wordsLeft } from "../game/splitting.js";
import { HINT_STEPS, hintStep, letterToTry } from "../state/hints.js";
import { element, spoken } from "../ui/dom.js";
import { note, wordText } from "../ui/widgets.js";
import { describePromise, describeWords } from "../ui/wording.js";

/**
 * @param {import("../advice/types.js").Row[]} rows
 * @param {import("../library/index.mjs").Hint | undefined} hint  undefined while it is computed
 * @param {string | null} ownWord
 * @param {(step: number) => void} ask
 */
export function stepwiseCard(rows, hint, ownWord, ask) {
  const ids = wordsLeft(rows);
  const title = `${describeWords(ids)} ${ids.length === 1 ? "fits" : "fit"}`;
  if (!hint) return { title, lines: [] };
  const step = hintStep(rows);
  const promise = hint.winsBy
    ? "With the best play, a win is certain"
    : `A win is not certain. ${describePromise(hint)}`;
  const { letter, place } = letterToTry(hint.word, rows);
  const told =
    step === HINT_STEPS.letter
      ? ["Try the letter ", wordText(letter), place ? ` in place ${place}.` : "."]
      : [ownWord ? "Tap the tiles to match your game." : "Type the word that you play."];
  const button = { id: "solve-hint", class: "chip", onclick: () => ask(step + 1) };
  const label = step === HINT_STEPS.letter ? "Show the word" : "Show a letter";
  const lines = [
    element("p", { class: "promise" }, promise, spoken(". ")),
    note(...told),
    element("div", { class: "chips" }, element("button", button, label)),
  ];
  return { title, lines };
}
