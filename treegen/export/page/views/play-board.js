// Draws a round of Play: the toolbar, the board, the line under it, and the keyboard.
import { today } from "../game/game.js";
import { rowsFor } from "../game/rules.js";
import { hasWon, isOver } from "../state/round.js";
import { byId, fill, patch } from "../ui/dom.js";
import { colourKeyboard } from "../ui/keyboard.js";
import { boardHeight, tileRow, wordText } from "../ui/widgets.js";
import { drawHint } from "./play-hint.js";

/** With `isDailyDue`, the next game is today's daily. */
export function drawRound(round, kind, isDailyDue) {
  const focused = document.activeElement;
  const [played, over] = [rowsFor(round.guesses, round.answer), isOver(round)];
  const rows = over ? played : [...played, { word: round.typed }];
  const height = boardHeight(rows.length);
  const board = byId("play-board");
  board.style.setProperty("--rows", height);
  patch(
    board,
    Array.from({ length: height }, (_, index) => tileRow(rows[index] ?? {})),
  );
  if (rows.length > boardHeight(0)) board.lastChild.scrollIntoView({ block: "nearest" });
  colourKeyboard(byId("keyboard"), played);

  const isOld = kind === "daily" && round.day !== today();
  byId("play").classList.toggle("over", over);
  fill(byId("play-status"), status(round, isOld));
  for (const name of ["daily", "random"]) {
    byId(`play-${name}`).setAttribute("aria-pressed", name === kind);
  }
  byId("play-hint").hidden = byId("play-give-up").hidden = over;
  byId("play-new").hidden = !over;
  byId("play-today").hidden = over || !isDailyDue;
  byId("play-new").textContent = byId("results-new").textContent = isDailyDue
    ? "Today's word"
    : "New word";
  drawHint(round);
  if (focused?.closest("#play [hidden]")) byId("play").focus();
}

function status(round, isOld) {
  if (hasWon(round)) return [`Solved in ${round.guesses.length}.`];
  if (isOver(round)) return ["Game over. The word was ", wordText(round.answer), "."];
  return isOld ? [`This is the word of ${round.day}.`] : [];
}
