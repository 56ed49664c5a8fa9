// What the Review view says about a game, and about each of its rows.
import { scoreGame } from "../advice/scores.js";
import { LIMIT, WON } from "../game/game.js";
import { breachOf, fits, isWon } from "../game/rules.js";
import { wordOf } from "../game/words.js";
import { element } from "../ui/dom.js";
import { figures, note, tileRow, wordText } from "../ui/widgets.js";
import { describeBreach, describeWords } from "../ui/wording.js";

/** The cards of a review. `scores` is undefined while they are computed. */
export function reportOf(rows, scores, mode) {
  const whole = scores && scoreGame(scores);
  let title = rows.length < LIMIT ? "Not finished" : "Not solved";
  if (isWon(rows)) title = `Solved in ${rows.length}`;
  const heading = element("h2", {}, title, element("small", {}, `Estimates, for ${mode} mode`));
  const rowCard = (row, index) =>
    element(
      "div",
      { class: "card review-row" },
      element(
        "div",
        { class: "review-head" },
        tileRow(row, "medium"),
        scoreFigures(scores?.[index]),
      ),
      scores ? remarks(row, scores[index], rows.slice(0, index), mode) : note("Thinking…"),
    );
  return [
    element("div", { class: "card advice review-head" }, heading, scoreFigures(whole)),
    ...rows.map(rowCard),
  ];
}

function scoreFigures(score) {
  return figures([
    ["Skill", score?.skill ?? "–"],
    ["Luck", score?.luck ?? "–"],
  ]);
}

function remarks(row, { before, after, cost, better }, earlier, mode) {
  const left = after.length === 1 ? ["only ", wordText(wordOf(after[0]))] : [describeWords(after)];
  const outcome =
    row.pattern === WON ? [`Won, out of ${describeWords(before)}.`] : ["It left ", ...left, "."];
  const verdict = better
    ? [
        wordText(better),
        ` was better, by ${cost < 0.005 ? "under 0.01" : cost.toFixed(2)} guesses.`,
      ]
    : ["No better guess was found."];
  if (better && !fits(row.word, earlier)) verdict.push(" Yours could not be the answer.");
  const breach = breachOf(row.word, earlier, mode);
  return [
    element("p", { class: "facts" }, outcome),
    element("p", { class: "facts verdict" }, verdict),
    ...(breach ? [note(`Not allowed in ${mode} mode: ${describeBreach(breach)}.`)] : []),
  ];
}
