// Joins the views to the page: which one is shown, its link, and drawing it after every change.
//
// A view has { timeline(), draw() }. It may have setUp(), open(steps) for a link that leads to it,
// steps() for its own link, wake() for when the player comes back, onKey(event), onPaste(text), and
// onRows(rows) for a game that was read from a picture.
// One that can show a game in another mode than the player's has mode() and dropLinkedMode().
import { MODES } from "./game/game.js";
import { playersMode, saved } from "./state/records.js";
import { closeDialogs } from "./ui/dialogs.js";
import { byId, element, fill, setEnabled, toast } from "./ui/dom.js";
import { sentenceCase } from "./ui/wording.js";

let views;
let shown = null;
const started = new Set();

export function startApp(allViews) {
  views = allViews;
  const button = (mode) =>
    element(
      "button",
      { id: `mode-${mode}`, onclick: () => act(switchMode, mode) },
      sentenceCase(mode),
    );
  fill(byId("modes"), MODES.map(button));
  byId("undo").onclick = undo;
  byId("redo").onclick = redo;
  for (const name of Object.keys(views)) {
    // A tab leads back to where its view was left.
    byId(`tab-${name}`).onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      if (name !== shown) goTo(name, ...(views[name].steps?.() ?? []));
    };
  }
  addEventListener("hashchange", route);
  route();
}

export function currentView() {
  return views[shown];
}

/** Every change goes through here: it starts from what is saved, and ends on the screen. */
export function act(change, ...parameters) {
  saved.refresh();
  change(...parameters);
  redraw();
}

export function undo() {
  act(() => currentView().timeline().undo());
}

export function redo() {
  act(() => currentView().timeline().redo());
}

/** Shows another view, as a step in the browser's history. */
export function goTo(...steps) {
  history.pushState(null, "", linkTo(steps));
  route();
}

export function linkTo(steps) {
  return `#${steps.map((step) => encodeURIComponent(step).replaceAll("%3A", ":")).join("/")}`;
}

function switchMode(mode) {
  saved.set({ mode });
  for (const view of Object.values(views)) view.dropLinkedMode?.();
}

/** Says so, if a link has brought a game in another mode than the player's. */
export function mentionMode(mode) {
  if (mode === playersMode()) return;
  toast(`Shown in ${mode} mode. Your other games stay in ${playersMode()} mode`);
}

export function redraw() {
  const view = currentView();
  view.draw();
  const shownMode = view.mode?.() ?? playersMode();
  for (const mode of MODES) byId(`mode-${mode}`).setAttribute("aria-pressed", mode === shownMode);
  setEnabled("undo", view.timeline().canUndo);
  setEnabled("redo", view.timeline().canRedo);
  const link = linkTo([shown, ...(view.steps?.() ?? [])]);
  if (location.hash !== link) history.replaceState(null, "", link);
}

function route() {
  const [first, ...steps] = location.hash.slice(1).split("/").filter(Boolean).map(decoded);
  const previous = shown;
  shown = Object.hasOwn(views, first) ? first : "solve";
  for (const name of Object.keys(views)) {
    byId(name).hidden = name !== shown;
    if (name === shown) byId(`tab-${name}`).setAttribute("aria-current", "page");
    else byId(`tab-${name}`).removeAttribute("aria-current");
  }
  closeDialogs();
  if (!started.has(shown)) currentView().setUp?.();
  started.add(shown);
  act(() => currentView().open?.(steps));
  if (previous && previous !== shown) byId(shown).focus({ preventScroll: true });
}

function decoded(step) {
  try {
    return decodeURIComponent(step);
  } catch {
    return step; // cut short, and the view will say so
  }
}
