// The theme, and the dialogs for settings and help.
import { game } from "../game/game.js";
import { settings } from "../state/records.js";
import { byId, fill } from "./dom.js";
import { note } from "./widgets.js";

const choices = () => [...byId("settings-form").elements.theme];

export function setUpSettings() {
  for (const choice of choices()) {
    choice.onchange = () => {
      settings.set({ theme: choice.value });
      applyTheme();
    };
  }
  const describe = (tree) => note(tree.description);
  fill(byId("about-game"), game.trees.map(describe));
  byId("open-settings").onclick = () => byId("settings").showModal();
  byId("open-help").onclick = () => byId("help").showModal();
  applyTheme();
}

export function applyTheme() {
  const isTheme = (name) => choices().some((choice) => choice.value === name);
  const theme = settings.get("theme", isTheme, "dark");
  document.documentElement.dataset.theme = theme;
  for (const choice of choices()) choice.checked = choice.value === theme;
}
