// The Solve view: the player copies in the real game's colours, and reads off the next word.
import { advise } from "../advice/advice.js";
import { corrections } from "../advice/corrections.js";
import { Background } from "../advice/jobs.js";
import { act, goTo, redraw } from "../app.js";
import { ALL_GREY, InputError, LENGTH } from "../game/game.js";
import { colourFor, lengthOf, letterFor } from "../game/spelling.js";
import { openerFor } from "../game/trees.js";
import { currentMode, saved, setMode } from "../state/records.js";
import { asEntries } from "../state/review.js";
import { paste } from "../state/solve-pasting.js";
import { erase, typeKey } from "../state/solve-typing.js";
import {
  NEW_SOLVE,
  changeRow,
  cycleTile,
  draftWord,
  enterRow,
  hasNextRow,
  isSolveState,
  restart,
  startEditing,
  stopEditing,
  useSuggestion,
  useWord,
} from "../state/solve.js";
import { Timeline } from "../state/timeline.js";
import { activatesControl, byId, toast } from "../ui/dom.js";
import { buildKeyboard } from "../ui/keyboard.js";
import { drawAdvice } from "./solve-advice.js";
import { drawBoard } from "./solve-board.js";
import { drawCorrections, drawWordsLeft } from "./solve-extras.js";

const timeline = new Timeline(saved, "solve", isSolveState, NEW_SOLVE);
const [adviceJob, correctionsJob] = [new Background(catchUp), new Background(redraw)];
// Steps that came in while the row's word was still being worked out.
const waiting = [];

export const solveView = { timeline: () => timeline, setUp, draw, onKey, onPaste };

/** Replaces the game on the board, as a step that Undo can take back. */
export function solveFrom(rows) {
  setMode(currentMode()); // the rows may come from a link for the other mode
  timeline.change(restart(timeline.now, rows));
  goTo("solve");
}

/** The advice for `state`: null if there is none to give, and undefined while it is computed. */
function adviceFor({ rows, opener }) {
  const question = [rows, currentMode(), "any", rows.length ? null : opener];
  return adviceJob.result(question, () => advise(...question));
}

function suggestionFor(state) {
  const advice = adviceFor(state);
  return state.rows.length ? advice && advice.word : openerFor(currentMode(), state.opener);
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
    }
  });
}

const actions = {
  tapTile: (row, place) => step((state, suggested) => cycleTile(state, row, place, suggested)),
  edit: (row) => step((state) => startEditing(state, row)),
  use: (word) => step((state) => useWord(state, word)),
  useSuggestion: () => step(useSuggestion),
  correct: (index, row) => step((state) => changeRow(state, index, row)),
  enter: () => step(enter),
};

function setUp() {
  buildKeyboard(byId("solve-keyboard"), (key) => press(key, true));
  const buttons = {
    "solve-next": enter,
    "solve-grey": (state, suggested) => enterColours(state, ALL_GREY, suggested),
    "solve-own": (state) => startEditing(state, state.rows.length),
    "solve-cancel": stopEditing,
    "solve-restart": (state) => restart(state),
    "solve-new": (state) => restart(state),
  };
  for (const [id, next] of Object.entries(buttons)) byId(id).onclick = () => step(next);
  byId("solve-words-toggle").onclick = () => {
    step((state) => ({ ...state, listsWords: !state.listsWords }));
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
    toast("Colour the row first, or press All grey");
  }
  return state;
}

function enterColours(state, pattern, suggested) {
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
  const isCommand = ["Enter", "Backspace", "Escape"].includes(key);
  if (activatesControl(event) || !(isCommand || letterFor(key, 0) || colourFor(key))) return false;
  if (!isCommand) byId("solve").focus({ preventScroll: true }); // so that Enter is the row's
  press(key);
  return true;
}

function onPaste(text) {
  const problem = tryPaste(text);
  if (problem) toast(problem);
}

/** Gives the reason, if the text cannot be used. */
function tryPaste(text) {
  try {
    act(() =>
      timeline.change(paste(timeline.now, text, suggestionFor(timeline.now), currentMode())),
    );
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
  const offers = rows.length ? correctionsJob.result(rows, () => corrections(rows)) : [];
  const scene = { state, advice, suggested, mode: currentMode(), offers: offers ?? [] };
  byId("solve").ariaBusy = advice === undefined || offers === undefined;
  drawAdvice(scene, actions);
  drawCorrections(scene, actions);
  drawWordsLeft(scene, actions);
  drawBoard(scene, actions);
}
