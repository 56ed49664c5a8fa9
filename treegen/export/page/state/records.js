// The page's three records: the settings, this game's saved state, and what is one tab's own.
import { MODES, game } from "../game/game.js";
import { fromVersion1 } from "./migration.js";
import { Store, keysStartingWith, readRecord } from "./storage.js";

export const settings = new Store("wordle-tree:settings", { version: 1 });
export const saved = openSaved();
export const thisTab = new Store(
  `wordle-tree:tab:${game.ids[0]}`,
  { version: 2 },
  {
    area: "sessionStorage",
  },
);

let linkedMode = null;

/** The mode in force, in every view and every tab, unless a link for another mode is being shown. */
export function currentMode() {
  return linkedMode ?? saved.get("mode", (mode) => MODES.includes(mode), game.trees[0].mode);
}

/** Holds until the next link. It is not saved, so it cannot change the rule of a game under way. */
export function setLinkedMode(mode) {
  linkedMode = mode;
}

export function setMode(mode) {
  linkedMode = null;
  saved.set({ mode });
}

function openSaved() {
  const header = { version: 2, sketch: game.sketch };
  const key = findKey("wordle-tree:state");
  if (key) return new Store(key, header);
  // The old record stays as it is, for any copy of the old page that is still in use.
  const oldKey = findKey("wordle-tree:game");
  const wantsHardMode = settings.get("hardMode", (value) => value === true, false);
  const parts = fromVersion1((oldKey && readRecord(oldKey)) || {}, wantsHardMode);
  return new Store(`wordle-tree:state:${game.ids[0]}:${game.edition}`, header, { parts });
}

/** This game's key, or the one from an earlier edition of its list, which shares most words. */
function findKey(family) {
  const keys = game.ids.flatMap((id) => keysStartingWith(`${family}:${id}:`).sort());
  return keys.find((key) => key.endsWith(`:${game.edition}`)) ?? keys.find(holdsThisGame);
}

function holdsThisGame(key) {
  const sketch = readRecord(key)?.sketch;
  if (!Array.isArray(sketch)) return false;
  const shared = sketch.filter((hash) => game.sketch.includes(hash));
  return 2 * shared.length > Math.max(sketch.length, game.sketch.length);
}
