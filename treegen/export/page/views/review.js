// The Review view. Its link holds the whole game: #review/normal/crane/moist/hoist.
// Each tab has a review of its own.
import { act, mentionMode, redraw } from "../app.js";
import { InputError, MODES } from "../game/game.js";
import { asLinkedMode, modeWith, ownAndSaved } from "../state/records.js";
import {
  NEW_REVIEW,
  asEntries,
  fromEntries,
  gameOfReview,
  isReviewState,
} from "../state/review.js";
import { Timeline } from "../state/timeline.js";
import { Background } from "../ui/background.js";
import { byId, copy, fill, patch } from "../ui/dom.js";
import { askReview } from "./asking.js";
import { reportOf } from "./review-report.js";

const timeline = new Timeline(ownAndSaved, "review", isReviewState, NEW_REVIEW);
const reviewJob = new Background(redraw);

export const reviewView = {
  ...{ timeline: () => timeline, mode: currentMode, dropLinkedMode },
  ...{ setUp, open, steps, draw, onRows },
};

function currentMode() {
  return modeWith(timeline.now.mode);
}

function dropLinkedMode() {
  if (timeline.now.mode) timeline.amend({ ...timeline.now, mode: null });
}

function edit(changes) {
  timeline.change({ ...timeline.now, ...changes });
}

function onRows(rows) {
  edit({ ...NEW_REVIEW, ...fromEntries(asEntries(rows)), isShown: true });
}

function setUp() {
  for (const name of ["guesses", "answer"]) {
    const field = byId(`review-${name}`);
    field.oninput = () => act(edit, { [name]: field.value, isShown: false });
  }
  byId("review-listed").onchange = ({ target }) =>
    act(edit, { scope: target.checked ? "listed" : "any", isShown: false });
  byId("review-form").onsubmit = (event) => {
    event.preventDefault();
    act(edit, { isShown: true });
    if (byId("review-form").hidden) byId("review").focus();
  };
  byId("review-guesses").onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    byId("review-form").requestSubmit();
  };
  const backToForm = (changes) => {
    act(edit, changes);
    byId("review-guesses").focus();
  };
  byId("review-edit").onclick = () => backToForm({ isShown: false });
  byId("review-new").onclick = () => backToForm(NEW_REVIEW);
  byId("review-copy").onclick = () => copy(location.href);
}

/** { rows, answer } or { problem } for a game that has been submitted, and otherwise neither. */
function gameOf(state) {
  try {
    return state.isShown ? gameOfReview(state) : {};
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

function steps() {
  const { rows, answer } = gameOf(timeline.now);
  const rules = currentMode() + (timeline.now.scope === "listed" ? ":listed" : "");
  return rows ? [rules, ...asEntries(rows, answer)] : [];
}

function open(linked) {
  if (!linked.length || linked.join() === steps().join()) return;
  const [mode, scope] = linked[0].split(":");
  const namesMode = ["normal", "hard", "strict"].includes(mode) && linked.length > 1;
  edit({
    ...fromEntries(linked.slice(namesMode ? 1 : 0)),
    scope: scope === "listed" ? scope : "any",
    mode: namesMode && MODES.includes(mode) ? asLinkedMode(mode) : null,
    isShown: true,
  });
  mentionMode(currentMode());
}

function draw() {
  const state = timeline.now;
  const { rows, answer, problem } = gameOf(state);
  for (const name of ["guesses", "answer"]) {
    if (byId(`review-${name}`).value !== state[name]) byId(`review-${name}`).value = state[name];
  }
  byId("review-listed").checked = state.scope === "listed";
  fill(byId("review-problem"), problem);
  byId("review-form").hidden = Boolean(rows);
  byId("review-result").hidden = !rows;
  const options = { mode: currentMode(), listedOnly: state.scope === "listed" };
  const ask = (signal) => askReview(rows, answer, { ...options, signal });
  const review = rows ? reviewJob.result([rows, answer, options], ask) : null;
  if (!rows) reviewJob.stop();
  byId("review").ariaBusy = review === undefined;
  patch(byId("review-report"), rows ? reportOf(rows, review, currentMode(), state.scope) : []);
}
