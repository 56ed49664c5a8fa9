// Records in the browser's storage. Their format is permanent: see docs/player/page.md.

let onTrouble = () => {};

/** `listener` gets "refused" or "newer" when a change could not be saved, and null when it was. */
export function watchTrouble(listener) {
  onTrouble = listener;
}

/** The record under `key`, or null if storage is blocked, or the record is missing or damaged. */
export function readRecord(key, area = "localStorage") {
  try {
    const record = JSON.parse(window[area].getItem(key));
    return typeof record === "object" ? record : null;
  } catch {
    return null;
  }
}

export function keysStartingWith(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** One record of named parts. While it cannot be saved, it lives in memory. */
export class Store {
  #key;
  #area;
  #header;
  #parts;
  #isUnsaved = false;
  #isNewer = false;

  /** `header` is written with every change. `parts` count until there is a stored record. */
  constructor(key, header, { area = "localStorage", parts = {} } = {}) {
    [this.#key, this.#area, this.#header, this.#parts] = [key, area, header, parts];
    this.refresh();
  }

  /** The stored part if it passes `isValid`, else `fallback`. */
  get(name, isValid, fallback) {
    const value = this.#parts[name];
    return value != null && isValid(value) ? value : fallback;
  }

  /** Saves some parts, all at once. */
  set(parts) {
    this.refresh();
    this.#parts = { ...this.#parts, ...this.#header, ...parts };
    if (this.#isNewer) return onTrouble("newer");
    const wasUnsaved = this.#isUnsaved;
    try {
      window[this.#area].setItem(this.#key, JSON.stringify(this.#parts));
      this.#isUnsaved = false;
      if (wasUnsaved) onTrouble(null);
    } catch {
      this.#isUnsaved = true;
      onTrouble("refused");
    }
  }

  /** Takes in what other tabs have saved, so that no tab undoes another's change. */
  refresh() {
    if (this.#isUnsaved) return;
    const stored = readRecord(this.#key, this.#area);
    this.#isNewer = stored?.version > this.#header.version;
    if (stored?.version === this.#header.version) this.#parts = stored;
  }
}

export function isCount(value) {
  return Number.isSafeInteger(value) && value >= 0;
}

export function isListOf(value, isValid) {
  return Array.isArray(value) && value.every((item) => item != null && isValid(item));
}
