// The dialog after a game: the player's path beside the hints', the statistics, the share grid.
import { goTo } from "../app.js";
import { LIMIT, WON, game, total } from "../game/game.js";
import { rowsFor } from "../game/rules.js";
import { wordsLeft } from "../game/splitting.js";
import { playersMode } from "../state/records.js";
import { asEntries } from "../state/review.js";
import { hasWon, isOver } from "../state/round.js";
import { statistics } from "../state/statistics.js";
import { Background } from "../ui/background.js";
import { byId, copy, element, fill, spoken } from "../ui/dom.js";
import { boardHeight, figures, histogram, note, tileRow, wordText } from "../ui/widgets.js";
import { counted, figure } from "../ui/wording.js";
import { askHint } from "./asking.js";
import { hintOptions, scopeOf } from "./play-hint.js";

const SQUARES = {
  dark: { b: "⬛", y: "🟨", g: "🟩" },
  light: { b: "⬜", y: "🟨", g: "🟩" },
  contrast: { b: "⬛", y: "🟦", g: "🟧" },
};

let shownRound;
const pathJob = new Background(() => drawPaths(shownRound));

export function showResults(round, kind) {
  shownRound = round;
  let title = ["Statistics"];
  if (hasWon(round)) title = [`Solved in ${round.guesses.length}`];
  else if (isOver(round)) title = ["The word was ", wordText(round.answer)];
  fill(byId("results-title"), title);
  drawPaths(round);
  fill(byId("results-stats"), summary(round));
  byId("results-actions").hidden = !isOver(round);
  byId("results-share").onclick = () => copy(shareGrid(round, kind));
  byId("results-review").hidden = !round.guesses.length;
  byId("results-review").onclick = () => {
    const entries = asEntries(rowsFor(round.guesses, round.answer), round.answer);
    goTo("review", `${playersMode()}:${scopeOf(round)}`, ...entries);
  };
  byId("results").showModal();
}

/** The rows of a player who takes every hint. */
async function hintedRows(answer, options) {
  const guesses = [];
  for (;;) {
    const advice = await askHint(rowsFor(guesses, answer), options);
    if (!advice) return rowsFor(guesses, answer);
    guesses.push(advice.word);
  }
}

function drawPaths(round) {
  if (!isOver(round)) return fill(byId("results-paths"));
  const [{ answer }, options] = [round, hintOptions(round)];
  const hinted = pathJob.result([answer, options], (signal) =>
    hintedRows(answer, { ...options, signal }),
  );
  const path = (title, rows) => {
    const step = (row, index) => {
      const left = wordsLeft(rows.slice(0, index + 1), scopeOf(round)).length;
      const count = row.pattern === WON ? [spoken("won")] : [figure(left), spoken(" left")];
      return element("li", {}, tileRow(row, "small"), element("span", {}, count));
    };
    return element("div", {}, element("h3", {}, title), element("ol", {}, rows.map(step)));
  };
  const paths = [
    path("You", rowsFor(round.guesses, round.answer)),
    path("With every hint", hinted ?? []),
  ];
  fill(
    byId("results-paths"),
    element("div", { class: "paths", "aria-busy": String(!hinted) }, paths),
    note("Beside each row: the answers left after it."),
  );
}

function summary(round) {
  const { wins, lost, streak, longestStreak } = statistics();
  const [won, played] = [total(wins), total(wins) + lost];
  const bars = boardHeight(wins.findLastIndex(Boolean) + 1);
  return [
    figures([
      ["Played", figure(played)],
      ["Won", figure(won)],
      ["Win rate", played ? `${winRate(won, lost)}%` : "–"],
      ["Best try", wins.findIndex(Boolean) + 1 || "–"],
      ["Current streak", figure(streak)],
      ["Longest streak", figure(longestStreak)],
    ]),
    element("h3", {}, "Guess distribution"),
    histogram(wins.slice(0, bars), hasWon(round) && round.guesses.length),
  ];
}

/** It is 100 only with no loss, and 0 only with no win. */
function winRate(won, lost) {
  const rounded = Math.round((100 * won) / (won + lost));
  return Math.min(Math.max(rounded, won ? 1 : 0), lost ? 99 : 100);
}

function shareGrid(round, kind) {
  const squares = SQUARES[document.documentElement.dataset.theme];
  const score = `${hasWon(round) ? round.guesses.length : "X"}/${LIMIT}`;
  const heading = [
    `${byId("brand").textContent} ${kind === "daily" ? round.day : "random"}`,
    round.hard ? `${score}*` : score,
    ...(round.hints ? [`(${counted(round.hints, "hint")})`] : []),
  ];
  // Squares have no direction of their own: a right-to-left mark lends them one.
  const mark = game.direction === "rtl" ? "\u200f" : "";
  const line = ({ pattern }) => mark + Array.from(pattern, (colour) => squares[colour]).join("");
  return [heading.join(" "), "", ...rowsFor(round.guesses, round.answer).map(line)].join("\n");
}
