// What the page remembers. The format is permanent: see docs/player/page.md.
import { game } from "./game.js";

const VERSION = 1;

/** One record in localStorage. When that is blocked, full or newer, it lives in memory. */
class Store {
  #key;
  #header;
  #record = {};
  #inMemory = false;

  constructor(key, header = {}) {
    this.#key = key;
    this.#header = { version: VERSION, ...header };
  }

  /** The stored part if it passes `isValid`, else `fallback`. */
  get(part, isValid, fallback) {
    const value = this.#read()[part];
    return value != null && isValid(value) ? value : fallback;
  }

  set(part, value) {
    this.#record = { ...this.#read(), ...this.#header, [part]: value };
    try {
      if (!this.#inMemory) localStorage.setItem(this.#key, JSON.stringify(this.#record));
    } catch {
      this.#inMemory = true;
    }
  }

  /** Calls `listener` when another tab changes the record. */
  watch(listener) {
    addEventListener("storage", (event) => event.key === this.#key && listener());
  }

  /** Always afresh, so that two tabs do not undo each other. */
  #read() {
    if (this.#inMemory) return this.#record;
    try {
      const stored = JSON.parse(localStorage.getItem(this.#key));
      if (stored?.version === VERSION) this.#record = stored;
      else if (stored?.version > VERSION) this.#inMemory = true;
    } catch {
      // Blocked or damaged: go on with what is known.
    }
    return this.#record;
  }
}

export const saved = new Store(gameKey(), { sketch: game.sketch });
export const settings = new Store("wordle-tree:settings");

/** This game's key, or the one from an earlier edition of its list, which shares most words. */
function gameKey() {
  const prefix = `wordle-tree:game:${game.id}:`;
  const own = prefix + game.edition;
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    return keys.includes(own) ? own : (keys.sort().find(holdsThisGame) ?? own);
  } catch {
    return own;
  }
}

function holdsThisGame(key) {
  const sketch = new Store(key).get("sketch", Array.isArray, []);
  const shared = sketch.filter((hash) => game.sketch.includes(hash));
  return 2 * shared.length > Math.max(sketch.length, game.sketch.length);
}

export function isCount(value) {
  return Number.isSafeInteger(value) && value >= 0;
}

export function isListOf(value, isValid) {
  return Array.isArray(value) && value.every(isValid);
}
