// Start-up, and the events that come from outside any view.
import { act, currentView, goTo, redo, redraw, startApp, undo } from "./app.js";
import { LENGTH, game } from "./game/game.js";
import { settings } from "./state/records.js";
import { watchTrouble } from "./state/storage.js";
import { startBackground } from "./ui/background.js";
import { isDialogOpen, setUpDialogs } from "./ui/dialogs.js";
import { afterPaint, byId, icon } from "./ui/dom.js";
import { setUpInstalling } from "./ui/installing.js";
import { applySettings, setUpSettings } from "./ui/settings.js";
import { ignoreDoubleTaps } from "./ui/taps.js";
import { exploreView } from "./views/explore.js";
import { showPicture } from "./views/picture.js";
import { playView } from "./views/play.js";
import { reviewView } from "./views/review.js";
import { solveView } from "./views/solve.js";

const TROUBLES = {
  refused: "This browser's storage is full or blocked, so your games will not be saved.",
  newer: "A newer version of this page saved your games, so this one will not save over them.",
};

function isForView({ target }) {
  return !isDialogOpen() && !target.matches?.("input, textarea");
}

/** AltGr, and Option on a Mac, also type letters, but never plain ones. */
function isShortcut(event) {
  if (event.getModifierState("AltGraph")) return false;
  return event.metaKey || event.ctrlKey || (event.altKey && /^\w+$/.test(event.key));
}

function onKey(event) {
  if (!isForView(event) || (event.repeat && event.key === "Enter")) return;
  const isCommand = isShortcut(event) && !event.altKey;
  const key = event.key.toLowerCase();
  if (isCommand && key === "z" && !event.shiftKey) undo();
  else if (isCommand && (key === "z" || key === "y")) redo();
  else if (isShortcut(event) || !currentView().onKey?.(event)) return;
  event.preventDefault();
}

function onPaste(event) {
  const { files } = event.clipboardData;
  const text = event.clipboardData.getData("text");
  // A word processor copies a picture of its text too, but text may also be just a file's name.
  if (files.length && (!text || text.includes(files[0].name) || /^\w+:\/\//.test(text))) {
    event.preventDefault();
    takePicture(files[0]);
  } else if (isForView(event)) currentView().onPaste?.(text);
}

function onDrag(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // or the browser would leave the page for the file
  if (event.type === "drop") takePicture(event.dataTransfer.files[0]);
}

function takePicture(file) {
  if (!file) return;
  if (!currentView().onRows) goTo("solve");
  showPicture(file, (rows) => act(currentView().onRows, rows));
}

async function onShared(contents) {
  if (contents.type.startsWith("text/")) solveView.onPaste(await contents.text());
  else takePicture(contents);
}

/** A clicked button must not keep the focus, or Enter would press it again and not enter the row. */
function onMouseDown(event) {
  if (!event.target.closest("body > header :is(a, button), #solve button, #play button")) return;
  event.preventDefault();
  document.querySelector(".view:not([hidden])").focus({ preventScroll: true });
}

/** Another tab has saved something, or this one has been away, perhaps overnight. */
function catchUp() {
  settings.refresh();
  applySettings();
  act(() => currentView().wake?.());
}

document.body.lang = "en"; // of the page's own text, whatever the words' language
document.documentElement.style.setProperty("--length", LENGTH);
document.documentElement.style.setProperty("--letter-scale", game.tiles?.scale ?? 1);
document.documentElement.classList.toggle("long-words", LENGTH > 6);
for (const holder of document.querySelectorAll("[data-icon]")) {
  holder.prepend(icon(holder.dataset.icon));
}
watchTrouble((trouble) => {
  byId("storage-notice").hidden = !trouble;
  byId("storage-notice").textContent = TROUBLES[trouble] ?? "";
});
setUpSettings(redraw);
setUpDialogs();
ignoreDoubleTaps();
document.addEventListener("keydown", onKey);
document.addEventListener("paste", onPaste);
document.addEventListener("dragover", onDrag);
document.addEventListener("drop", onDrag);
for (const view of ["solve", "review"]) {
  byId(`${view}-picture`).onclick = () => byId("picture-file").click();
}
byId("picture-file").onchange = ({ target }) => {
  takePicture(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
};
document.addEventListener("mousedown", onMouseDown);
document.addEventListener("visibilitychange", () => document.hidden || catchUp());
addEventListener("focus", catchUp);
addEventListener("storage", catchUp);
startApp({ solve: solveView, play: playView, review: reviewView, explore: exploreView });
afterPaint(() => {
  startBackground();
  setUpInstalling(onShared);
});
