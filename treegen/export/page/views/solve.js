// The Solve view: the player copies in the real game's colours, and reads off the next word.
import { corrections } from "../advice/corrections.js";
import { inSlices } from "../advice/jobs.js";
import { act, goTo, mentionMode, redraw } from "../app.js";
import { ALL_GREY, InputError, LENGTH } from "../game/game.js";
import { colourFor, lengthOf, letterFor } from "../game/spelling.js";
import { openerFor } from "../game/trees.js";
import { HINT_STEPS, askForStep, hintStep } from "../state/hints.js";
import { asLinkedMode, listsWords, modeWith, saved, toggleWords } from "../state/records.js";
import { asEntries } from "../state/review.js";
import { putAwayOldGame, touchGame } from "../state/solve-day.js";
import { paste } from "../state/solve-pasting.js";
import { erase, typeKey } from "../state/solve-typing.js";
import {
  NEW_SOLVE,
  changeRow,
  chooseOpener,
  cycleTile,
  draftWord,
  enterRow,
  hasNextRow,
  isSolveState,
  reopenRow,
  restart,
  startEditing,
  startOwnWord,
  stopEditing,
  useSuggestion,
  useWord,
} from "../state/solve.js";
import { Timeline } from "../state/timeline.js";
import { Background } from "../ui/background.js";
import { activatesControl, byId, toast } from "../ui/dom.js";
import { buildKeyboard } from "../ui/keyboard.js";
import { askHint } from "./asking.js";
import { drawAdvice } from "./solve-advice.js";
import { drawBoard } from "./solve-board.js";
import { drawCorrections, drawWordsLeft } from "./solve-extras.js";

const timeline = new Timeline(saved, "solve", isSolveState, NEW_SOLVE);
const adviceJob = new Background(catchUp);
const [promiseJob, correctionsJob] = [new Background(redraw), new Background(redraw)];
// Steps that came in while the row's word was still being worked out.
const waiting = [];

export const solveView = {
  ...{ timeline: () => timeline, mode: currentMode, dropLinkedMode },
  ...{ setUp, open: wake, wake, draw, onKey, onPaste, onRows },
};

/** Replaces the game on the board, as a step that Undo can take back. */
export function solveFrom(rows, mode) {
  timeline.change(restart(timeline.now, rows, asLinkedMode(mode)));
  touchGame();
  goTo("solve");
  mentionMode(mode);
}

function currentMode() {
  return modeWith(timeline.now.mode);
}

function dropLinkedMode() {
  if (timeline.now.mode) timeline.amend({ ...timeline.now, mode: null });
}

function wake() {
  if (putAwayOldGame(timeline)) toast("A new day, a new game. Undo brings back the last one");
}

/** A first word that has a tree of its own is the page's word too. */
function openerOf(state) {
  return openerFor(currentMode(), draftWord(state, null));
}

/** The advice for `state`: null if there is none to give, and undefined while it is computed. */
function adviceFor(state) {
  const { rows } = state;
  const options = { mode: currentMode(), guess: rows.length ? undefined : openerOf(state) };
  return adviceJob.result([rows, options], (signal) => askHint(rows, { ...options, signal }));
}

function isHidden({ rows }) {
  return hintStep(rows) !== HINT_STEPS.word;
}

function suggestionFor(state) {
  const advice = adviceFor(state);
  if (isHidden(state)) return null;
  return state.rows.length ? advice && advice.word : openerOf(state);
}

/** What the player's own `guess` promises, or undefined while that is computed. */
function promiseFor({ rows }, guess) {
  const options = { mode: currentMode(), guess };
  return promiseJob.result([rows, options], (signal) => askHint(rows, { ...options, signal }));
}

/** `next` takes the state and the suggested word. It gives null if it must wait for that word. */
function step(next) {
  waiting.push(next);
  catchUp();
}

function catchUp() {
  act(() => {
    while (waiting.length) {
      const suggested = suggestionFor(timeline.now);
      const state = waiting[0](timeline.now, suggested);
      if (!state && suggested === undefined) return;
      waiting.shift();
      if (state) timeline.change(state);
      touchGame();
    }
  });
}

const actions = {
  tapTile: (row, place) =>
    step((state, suggested) =>
      row === state.rows.length && needsOwnWord(state)
        ? startOwnWord(state)
        : cycleTile(state, row, place, suggested),
    ),
  ask: (hint) => act(askForStep, timeline.now.rows, hint),
  edit: (row) => step((state) => startEditing(state, row)),
  use: (word) => step((state) => useWord(state, word)),
  useSuggestion: () => step(useSuggestion),
  chooseOpener: (word) => step((state) => chooseOpener(state, word)),
  correct: (index, row) => step((state) => changeRow(state, index, row)),
  enter: () => step(enter),
};

function setUp() {
  buildKeyboard(byId("solve-keyboard"), (key) => press(key, true));
  const buttons = {
    "solve-next": enter,
    "solve-grey": (state, suggested) => enterColours(state, ALL_GREY, suggested),
    "solve-own": startOwnWord,
    "solve-mend": (state) => (state.rows.length ? reopenRow(state) : state),
    "solve-cancel": stopEditing,
    "solve-restart": (state) => restart(state),
    "solve-new": (state) => restart(state),
  };
  for (const [id, next] of Object.entries(buttons)) byId(id).onclick = () => step(next);
  byId("solve-words-toggle").onclick = () => {
    act(() => {
      if (!(isHidden(timeline.now) && listsWords("solve"))) toggleWords("solve");
      askForStep(timeline.now.rows, HINT_STEPS.word);
    });
    const isFarDown = byId("solve-words").getBoundingClientRect().top > 0.6 * innerHeight;
    if (isFarDown) byId("solve-words").scrollIntoView({ block: "start" });
  };
  byId("solve-review").onclick = () =>
    goTo("review", currentMode(), ...asEntries(timeline.now.rows));
  byId("solve-paste").onclick = () => {
    byId("paste-text").value = byId("paste-problem").textContent = "";
    byId("paste-dialog").showModal();
  };
  byId("paste-form").onsubmit = (event) => {
    event.preventDefault();
    const problem = tryPaste(byId("paste-text").value);
    byId("paste-problem").textContent = problem ?? "";
    if (!problem) byId("paste-dialog").close();
  };
}

/** A row with no colours is never entered, so a second Enter or tap cannot add a grey one. */
function enter(state, suggested) {
  if (state.editing) {
    if (lengthOf(state.editing.letters) === LENGTH) return useWord(state, state.editing.letters);
    toast("Not enough letters");
  } else if (hasNextRow(state)) {
    if (state.draft.pattern) return enterColours(state, state.draft.pattern, suggested);
    if (needsOwnWord(state)) return startOwnWord(state);
    toast("Colour the row first, or press All grey");
  }
  return state;
}

/** While the page's word is hidden, a row needs the player's before it can take colours. */
function needsOwnWord(state) {
  return isHidden(state) && !draftWord(state, null);
}

function enterColours(state, pattern, suggested) {
  if (needsOwnWord(state)) return startOwnWord(state);
  const word = draftWord(state, suggested);
  return word && enterRow(state, word, pattern);
}

function press(key, isOnScreen = false) {
  if (key === "Enter") step(enter);
  else if (key === "Backspace") step(erase);
  else if (key === "Escape") step(stopEditing);
  else step((state, suggested) => typeKey(state, key, suggested, currentMode(), isOnScreen));
}

function onKey(event) {
  const { key } = event;
  // A key that is held down stops at the start of its row.
  const { draft, editing } = timeline.now;
  if (key === "Backspace" && event.repeat && !draft.pattern && !editing) return true;
  const isCommand = ["Enter", "Backspace", "Escape"].includes(key);
  if (activatesControl(event) || !(isCommand || letterFor(key, 0) || colourFor(key))) return false;
  if (!isCommand) byId("solve").focus({ preventScroll: true }); // so that Enter is the row's
  press(key);
  return true;
}

function onRows(rows) {
  timeline.change(restart(timeline.now, rows));
  touchGame();
}

function onPaste(text) {
  const problem = tryPaste(text);
  if (problem) toast(problem);
}

/** Gives the reason, if the text cannot be used. */
function tryPaste(text) {
  try {
    act(() => {
      timeline.change(paste(timeline.now, text, suggestionFor(timeline.now), currentMode()));
      touchGame();
    });
    return null;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function draw() {
  const state = timeline.now;
  const [advice, suggested] = [adviceFor(state), suggestionFor(state)];
  if (advice !== undefined) waiting.length = 0; // Undo, or another tab, has overtaken them
  const { rows } = state;
  const offers = rows.length
    ? correctionsJob.result(rows, (signal) => inSlices(corrections(rows), signal))
    : [];
  const isOwn = advice && !isHidden(state) && draftWord(state, suggested) !== suggested;
  const ownPromise = isOwn ? promiseFor(state, draftWord(state, suggested)) : null;
  if (!isOwn) promiseJob.stop();
  const scene = {
    ...{ state, advice, suggested, ownPromise },
    ...{ mode: currentMode(), offers: offers ?? [], isHidden: isHidden(state) },
  };
  byId("solve").ariaBusy = [advice, offers, ownPromise].includes(undefined);
  drawAdvice(scene, actions);
  drawCorrections(scene, actions);
  drawWordsLeft(scene, actions);
  drawBoard(scene, actions);
}
