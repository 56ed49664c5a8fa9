// The Play view: the whole game, with hints. The link says which of its two games a tab shows.
import { act, goTo, redraw } from "../app.js";
import { LENGTH, LIMIT, today } from "../game/game.js";
import { breachOf, rowsFor } from "../game/rules.js";
import { capitalsOfTiles, lengthOf, letterFor, withLetter, withoutLast } from "../game/spelling.js";
import { isAccepted } from "../game/words.js";
import { playersMode, saved } from "../state/records.js";
import {
  givenUp,
  hasExpired,
  hasWon,
  isOver,
  isRound,
  newRound,
  withGuess,
  withHint,
} from "../state/round.js";
import { statisticsWith } from "../state/statistics.js";
import { Timeline } from "../state/timeline.js";
import { isDialogOpen } from "../ui/dialogs.js";
import { activatesControl, animate, announce, byId, toast } from "../ui/dom.js";
import { buildKeyboard } from "../ui/keyboard.js";
import { describeBreach, describeRow } from "../ui/wording.js";
import { drawRound } from "./play-board.js";
import { hintFor } from "./play-hint.js";
import { showResults } from "./results.js";

const KINDS = ["daily", "random"];
const PRAISE = ["First try!", "Brilliant", "Excellent", "Well played", "Nicely done"];
const RESULTS_DELAY_MS = 1200;

const timelines = Object.fromEntries(
  KINDS.map((name) => [name, new Timeline(saved, name, isRound, null)]),
);
let kind = null;
let roundToGiveUp = null; // as text, while the dialog asks about it

export const playView = {
  timeline,
  setUp,
  open,
  wake,
  steps: () => (kind ? [kind] : []),
  draw,
  onKey,
};

function timeline() {
  return timelines[kind];
}

function round() {
  return timeline().now;
}

function edit(changes) {
  if (!isOver(round())) timeline().change({ ...round(), ...changes });
}

function setUp() {
  buildKeyboard(byId("keyboard"), press);
  for (const name of KINDS)
    byId(`play-${name}`).onclick = () => name === kind || goTo("play", name);
  byId("play-hint").onclick = () => {
    const hadFocus = document.activeElement === byId("play-hint");
    act(() => isOver(round()) || timeline().commit(withHint(round())));
    if (hadFocus) byId("hint-dismiss").focus();
  };
  byId("hint-dismiss").onclick = () => act(edit, { showsHint: false });
  byId("hint-use").onclick = () =>
    act(() => hintFor(round()) && edit({ typed: hintFor(round()).word, showsHint: false }));
  byId("play-give-up").onclick = () => {
    roundToGiveUp = JSON.stringify(round());
    byId("give-up-dialog").showModal();
  };
  byId("give-up-confirm").onclick = giveUp;
  byId("play-new").onclick = byId("results-new").onclick = byId("play-today").onclick = newWord;
  byId("play-stats").onclick = () => showResults(round(), kind);
}

function open([name]) {
  const lastPlayed = saved.get("playing", (stored) => KINDS.includes(stored), "daily");
  kind = KINDS.includes(name) ? name : lastPlayed;
  if (kind !== lastPlayed) saved.set({ playing: kind });
  wake();
}

function wake() {
  if (round() && !(kind === "daily" && hasExpired(round(), today()))) return;
  timeline().commit(newRound(kind, today()));
}

function draw() {
  // Another tab may have moved on, and the question was not about that game.
  if (JSON.stringify(round()) !== roundToGiveUp) byId("give-up-dialog").close();
  drawRound(round(), kind, isDailyDue());
}

function isDailyDue() {
  const daily = timelines.daily.now;
  return daily !== null && daily.day !== today();
}

/** Today's daily if the last one was an earlier day's, and otherwise a random word. */
function newWord() {
  byId("results").close();
  saved.refresh();
  const next = isDailyDue() ? "daily" : "random";
  if (next === "daily") timelines.daily.change(newRound(next, today()));
  if (next !== kind) goTo("play", next);
  act(() => isOver(round()) && timeline().change(newRound(kind, today())));
  byId("play").focus();
}

function onKey(event) {
  if (activatesControl(event)) return false;
  const isCommand = ["Enter", "Backspace", "Escape"].includes(event.key);
  const key = isCommand ? event.key : letterFor(event.key, lengthOf(round().typed));
  if (!key) return false;
  byId("play").focus({ preventScroll: true }); // so that Enter submits the word
  press(key);
  return true;
}

function press(key) {
  saved.refresh();
  const { typed } = round();
  if (isOver(round())) return;
  if (key === "Enter") return submit();
  if (key === "Escape") return act(edit, { showsHint: false });
  if (key === "Backspace") act(edit, { typed: withoutLast(typed) });
  else if (withLetter(typed, key) !== typed) {
    act(edit, { typed: withLetter(typed, key) });
    animate(rowAt(round().guesses.length).children[lengthOf(round().typed) - 1], "pop");
  }
  announce(capitalsOfTiles(round().typed).join(" "));
}

function rowAt(index) {
  return byId("play-board").children[index];
}

function problemWith({ typed, guesses, answer }) {
  if (lengthOf(typed) < LENGTH) return "Not enough letters";
  if (!isAccepted(typed)) return "Not in word list";
  const breach = breachOf(typed, rowsFor(guesses, answer), playersMode());
  return breach && describeBreach(breach);
}

/** A guess is final, as in the real game. The last one also goes into the statistics. */
function settle(next) {
  act(() => timeline().commit(next, isOver(next) ? { stats: statisticsWith(next) } : {}));
}

async function submit() {
  const problem = problemWith(round());
  const index = round().guesses.length;
  if (problem) {
    toast(problem);
    return animate(rowAt(index), "shake");
  }
  const played = withGuess(round(), playersMode(), today());
  settle(played);
  announce(describeRow(rowsFor(played.guesses, played.answer).at(-1)));
  const row = rowAt(index);
  await animate(row, "flip");
  if (!isOver(played)) return;
  if (hasWon(played)) {
    animate(row, "bounce");
    toast(index + 1 === LIMIT ? "Just in time" : (PRAISE[index] ?? PRAISE.at(-1)));
  }
  setTimeout(() => {
    const isWatching = !byId("play").hidden && JSON.stringify(round()) === JSON.stringify(played);
    if (isWatching && !isDialogOpen()) showResults(played, kind);
  }, RESULTS_DELAY_MS);
}

function giveUp() {
  byId("give-up-dialog").close();
  saved.refresh();
  if (JSON.stringify(round()) !== roundToGiveUp) return redraw();
  settle(givenUp(round(), today()));
  byId("play").focus();
  showResults(round(), kind);
}
