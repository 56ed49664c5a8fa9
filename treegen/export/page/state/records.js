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

/** The player's own mode. It holds in every view and tab, but for a game that came from a link. */
export function playersMode() {
  return saved.get("mode", (mode) => MODES.includes(mode), game.trees[0].mode);
}

/** What a view stores for a game in `mode`: null if that is the player's own. */
export function asLinkedMode(mode) {
  return mode === playersMode() ? null : mode;
}

/** The mode of a view that has stored `linked`. */
export function modeWith(linked) {
  return MODES.includes(linked) ? linked : playersMode();
}

/**
 * A store whose parts are this tab's own. Each change is also saved, for a new tab to start from.
 */
export const ownAndSaved = {
  get(name, isValid, fallback) {
    if (!thisTab.get(name, isValid, null))
      thisTab.set({ [name]: saved.get(name, isValid, fallback) });
    return thisTab.get(name, isValid, fallback);
  },
  set(parts) {
    thisTab.set(parts);
    saved.set(parts);
  },
};

/** Whether a view's list of words is open. This is no part of a game, and so no step for Undo. */
export function listsWords(view) {
  return thisTab.get(`lists:${view}`, (isOpen) => isOpen === true, false);
}

export function toggleWords(view) {
  thisTab.set({ [`lists:${view}`]: !listsWords(view) });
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
