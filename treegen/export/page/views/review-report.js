// What the Review view says about a game, and about each of its rows.
import { LIMIT, WON } from "../game/game.js";
import { breachOf, fits, isWon } from "../game/rules.js";
import { spell } from "../game/spelling.js";
import { wordsLeft } from "../game/splitting.js";
import { wordOf } from "../game/words.js";
import { element } from "../ui/dom.js";
import { figures, note, tileRow, wordText } from "../ui/widgets.js";
import { describeBreach, describeWords, percent } from "../ui/wording.js";

/** The cards of a review. `review` is the library's, or undefined while that is computed. */
export function reportOf(rows, review, mode, scope) {
  let title = rows.length < LIMIT ? "Not finished" : "Not solved";
  if (isWon(rows)) title = `Solved in ${rows.length}`;
  const heading = element("h2", {}, title, element("small", {}, `Estimates, for ${mode} mode`));
  const rowCard = (row, index) => {
    const turn = review?.turns[index];
    const flags = turn ? flagsOf(turn, !review.won && review.weakest === index) : [];
    return element(
      "div",
      { class: flags.length ? "card review-row marked" : "card review-row" },
      element("div", { class: "review-head" }, tileRow(row, "medium"), scoreFigures(turn)),
      flags.map((flag) => element("p", { class: "facts flag" }, flag)),
      turn ? remarks(row, turn, rows.slice(0, index), mode, scope) : note("Thinking…"),
    );
  };
  return [
    element(
      "div",
      { class: "card advice" },
      element("div", { class: "review-head" }, heading, scoreFigures(review)),
      review && !review.won && element("p", { class: "facts" }, ending(review, rows, scope)),
    ),
    ...rows.map(rowCard),
  ];
}

function scoreFigures(score) {
  return figures([
    ["Skill", score?.skill ?? "–"],
    ["Luck", score?.luck ?? "–"],
  ]);
}

function ending({ answer, weakest }, rows, scope) {
  const fault =
    weakest === null ? "No guess could be bettered." : `The weakest guess was row ${weakest + 1}.`;
  if (answer) return ["The answer was ", wordText(spell(answer)), `. ${fault}`];
  return `${describeWords(wordsLeft(rows, scope))} still fit. ${fault}`;
}

function flagsOf({ risky, best }, isWeakest) {
  return [
    risky && ["This gave up a certain win. ", wordText(spell(best)), " would have kept it."],
    isWeakest && "This was the weakest guess.",
  ].filter(Boolean);
}

function remarks(row, turn, earlier, mode, scope) {
  const [before, after] = [wordsLeft(earlier, scope), wordsLeft([...earlier, row], scope)];
  const left = after.length === 1 ? ["only ", wordText(wordOf(after[0]))] : [describeWords(after)];
  const outcome =
    row.pattern === WON ? [`Won, out of ${describeWords(before)}.`] : ["It left ", ...left, "."];
  const isBest = turn.best === turn.guess;
  const verdict = isBest ? ["No better guess was found."] : advantageOf(turn);
  if (!isBest && !fits(row.word, earlier)) verdict.push(" Yours could not be the answer.");
  const breach = breachOf(row.word, earlier, mode);
  return [
    element("p", { class: "facts" }, outcome),
    element("p", { class: "facts verdict" }, verdict),
    ...(breach ? [note(`Not allowed in ${mode} mode: ${describeBreach(breach)}.`)] : []),
  ];
}

function advantageOf({ best, cost, addedRisk }) {
  const gains = [];
  if (addedRisk) gains.push(`safer, by ${percent(addedRisk, addedRisk > 1 - 1e-9)}`);
  if (cost >= 0.005) gains.push(`quicker, by ${cost.toFixed(2)} guesses`);
  return [
    wordText(spell(best)),
    ` was ${gains.join(", and ") || "quicker, by under 0.01 guesses"}.`,
  ];
}
