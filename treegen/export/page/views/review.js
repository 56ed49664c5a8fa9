// The Review view. Its link holds the whole game: #review/normal/crane/moist/hoist.
import { Background } from "../advice/jobs.js";
import { scoreRow } from "../advice/scores.js";
import { act, adoptMode, redraw } from "../app.js";
import { InputError, MODES } from "../game/game.js";
import { currentMode, saved } from "../state/records.js";
import { NEW_REVIEW, asEntries, isReviewState, rowsOfReview } from "../state/review.js";
import { Timeline } from "../state/timeline.js";
import { byId, copy, fill, patch } from "../ui/dom.js";
import { reportOf } from "./review-report.js";

const timeline = new Timeline(saved, "review", isReviewState, NEW_REVIEW);
const scoresJob = new Background(redraw);

export const reviewView = { timeline: () => timeline, setUp, open, steps, draw };

function edit(changes) {
  timeline.change({ ...timeline.now, ...changes });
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

/** { rows } or { problem } for a game that has been submitted, and otherwise neither. */
function gameOf(state) {
  try {
    return state.isShown ? { rows: rowsOfReview(state) } : {};
  } catch (error) {
    if (error instanceof InputError) return { problem: error.message };
    throw error;
  }
}

function steps() {
  const { rows } = gameOf(timeline.now);
  const rules = currentMode() + (timeline.now.scope === "listed" ? ":listed" : "");
  return rows ? [rules, ...asEntries(rows)] : [];
}

function open(linked) {
  if (!linked.length) return;
  const [mode, scope] = linked[0].split(":");
  const namesMode = ["normal", "hard", "strict"].includes(mode) && linked.length > 1;
  if (namesMode && MODES.includes(mode)) adoptMode(mode);
  if (linked.join() === steps().join()) return;
  const guesses = linked.slice(namesMode ? 1 : 0).join(" ");
  edit({ guesses, answer: "", scope: scope === "listed" ? scope : "any", isShown: true });
}

function* scoreRows(rows, mode, scope) {
  const scores = [];
  for (let count = 1; count <= rows.length; count++) {
    scores.push(yield* scoreRow(rows.slice(0, count), mode, scope));
  }
  return scores;
}

function draw() {
  const state = timeline.now;
  const { rows, problem } = gameOf(state);
  for (const name of ["guesses", "answer"]) {
    if (byId(`review-${name}`).value !== state[name]) byId(`review-${name}`).value = state[name];
  }
  byId("review-listed").checked = state.scope === "listed";
  fill(byId("review-problem"), problem);
  byId("review-form").hidden = Boolean(rows);
  byId("review-result").hidden = !rows;
  const question = [rows, currentMode(), state.scope];
  const scores = rows ? scoresJob.result(question, () => scoreRows(...question)) : null;
  byId("review").ariaBusy = scores === undefined;
  patch(byId("review-report"), rows ? reportOf(rows, scores, currentMode()) : []);
}
