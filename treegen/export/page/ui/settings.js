// The theme, and the dialogs for settings and help.
import { game } from "../game/game.js";
import { TEMPLATE_CREDIT } from "../screenshot/templates.js";
import { hidesWords } from "../state/hints.js";
import { settings } from "../state/records.js";
import { wordle } from "../library/wordle.js";
import { byId, element, fill } from "./dom.js";
import { note } from "./widgets.js";

const choices = () => [...byId("settings-form").elements.theme];

const hidingBoxes = () => document.querySelectorAll("[name=hide]");

export function setUpSettings(redraw) {
  for (const box of hidingBoxes()) {
    box.onchange = () => {
      settings.set({ hidesWords: box.checked });
      applySettings();
      redraw();
    };
  }
  for (const choice of choices()) {
    choice.onchange = () => {
      settings.set({ theme: choice.value });
      applySettings();
    };
  }
  const describe = (tree) => note(tree.description);
  fill(byId("about-game"), game.trees.map(describe), note(TEMPLATE_CREDIT));
  for (const holder of document.querySelectorAll(".credit")) fill(holder, withLinks(wordle.credit));
  byId("open-settings").onclick = () => byId("settings").showModal();
  byId("open-help").onclick = () => byId("help").showModal();
  applySettings();
}

function withLinks(text) {
  const link = (href) => element("a", { href, target: "_blank", rel: "noreferrer" }, href);
  return (text ?? "").split(/(https:[^)]+)/).map((part, at) => (at % 2 ? link(part) : part));
}

export function applySettings() {
  const isTheme = (name) => choices().some((choice) => choice.value === name);
  const theme = settings.get("theme", isTheme, "dark");
  document.documentElement.dataset.theme = theme;
  for (const choice of choices()) choice.checked = choice.value === theme;
  for (const box of hidingBoxes()) box.checked = hidesWords();
}
