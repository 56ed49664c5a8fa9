// The Explore view. A position's link is its patterns, #explore/bybbb/bbgyb, after the mode and the
// opener if the page has several trees. Each tab explores on its own.
import { inSlices } from "../advice/jobs.js";
import { survey } from "../advice/survey.js";
import { act, goTo, linkTo, mentionMode, redraw } from "../app.js";
import { ALL_GREY } from "../game/game.js";
import { cycled } from "../game/rules.js";
import { colourFor } from "../game/spelling.js";
import { TREES, treeFor } from "../game/trees.js";
import { NEW_EXPLORE, follow, isExploreState, search, stateAt } from "../state/explore.js";
import { asLinkedMode, modeWith, thisTab, toggleWords } from "../state/records.js";
import { Timeline } from "../state/timeline.js";
import { Background } from "../ui/background.js";
import { byId, copy } from "../ui/dom.js";
import { drawSheet } from "./cheat-sheet.js";
import { drawBranches, forgetBranches, rememberPlace } from "./explore-branches.js";
import { drawFigures, drawPosition, drawWordsHere } from "./explore-position.js";
import { solveFrom } from "./solve.js";

const surveyJob = new Background(redraw);

export const exploreView = {
  ...{ timeline, mode: currentMode, dropLinkedMode: () => thisTab.set({ exploredMode: null }) },
  ...{ setUp, open, steps, draw, onKey },
};

function currentMode() {
  return modeWith(thisTab.get("exploredMode", Boolean, null));
}

function timeline() {
  return new Timeline(thisTab, `explore:${currentMode()}`, isExploreState, NEW_EXPLORE);
}

function shownTree() {
  return treeFor(currentMode(), timeline().now.opener);
}

function edit(changes) {
  timeline().change({ ...timeline().now, ...changes });
}

function stepsTo(tree, patterns) {
  return TREES.length > 1 ? [`${tree.mode}:${tree.opener}`, ...patterns] : patterns;
}

function steps() {
  const tree = shownTree();
  const patternsOf = ({ rows }) => rows.map((row) => row.pattern);
  return tree ? stepsTo(tree, patternsOf(follow(tree, timeline().now.patterns))) : [];
}

function open(linked) {
  forgetBranches();
  if (linked.join() === steps().join()) return;
  const namesTree = linked[0]?.includes(":");
  const named = TREES.find(({ mode, opener }) => linked[0] === `${mode}:${opener}`);
  if (named && named.mode !== currentMode()) {
    thisTab.set({ exploredMode: asLinkedMode(named.mode) });
    mentionMode(named.mode);
  }
  if (linked.join() === steps().join()) return;
  const tree = named ?? treeFor(currentMode());
  if (!tree) return;
  const patterns = linked.slice(namesTree ? 1 : 0).map((step) => step.toLowerCase());
  const message = "That link is for a strategy that this page does not hold.";
  timeline().change(
    namesTree && !named ? { ...stateAt(tree, []), message } : stateAt(tree, patterns),
  );
}

function setUp() {
  byId("search").onsubmit = (event) => {
    event.preventDefault();
    const tree = shownTree();
    const found = search(timeline().now, tree, byId("search-input").value);
    if (!found.message) byId("search-input").value = "";
    timeline().change(found);
    goTo("explore", ...stepsTo(tree, found.patterns));
  };
  byId("explore").onscroll = rememberPlace;
  byId("explore-copy").onclick = () => copy(location.href);
  byId("explore-solve").onclick = () => solveFrom(position().rows, currentMode());
  byId("explore-all").onclick = () => act(edit, { tapped: null });
  byId("explore-words-toggle").onclick = () => act(toggleWords, "explore");
  byId("explore-print").onclick = () => print();
  addEventListener("beforeprint", () => {
    const isWanted = !byId("explore").hidden && shownTree() && position().word;
    drawSheet(isWanted ? { tree: shownTree(), ...position() } : null);
  });
}

function position() {
  return follow(shownTree(), timeline().now.patterns);
}

/** A colour typed anywhere starts a pattern in the search box. */
function onKey({ key }) {
  if (colourFor(key)) byId("search-input").focus();
  return false;
}

function draw() {
  const [tree, state] = [shownTree(), timeline().now];
  byId("explore-layout").hidden = !tree;
  byId("explore-none").hidden = Boolean(tree);
  byId("explore").ariaBusy = false;
  if (!tree) return;
  const { rows, word } = position();
  const count = (signal) => inSlices(survey(tree, rows), signal);
  const figures = word && surveyJob.result([tree.mode, tree.opener, rows], count);
  const link = (patterns, to = tree) => linkTo(["explore", ...stepsTo(to, patterns)]);
  const scene = { state, tree, rows, word, figures, link };
  const onTap = (place) =>
    act(() => edit({ tapped: cycled(timeline().now.tapped ?? ALL_GREY, place), message: null }));
  byId("explore").ariaBusy = figures === undefined;
  drawPosition(scene, onTap);
  drawWordsHere(scene);
  drawFigures(scene);
  drawBranches(scene);
}
