// The whole state of a view is one JSON value. A timeline keeps that value in a store, with the
// values before and after it for Undo and Redo. Nothing else holds state, so the page looks the
// same after a reload, and in a second tab.
import { isListOf } from "./storage.js";

const MOST_STEPS = 100;

export class Timeline {
  #store;
  #name;
  #isValid;
  #initial;

  /** The value is `initial` until the store has one that passes `isValid`. */
  constructor(store, name, isValid, initial) {
    [this.#store, this.#name, this.#isValid, this.#initial] = [store, name, isValid, initial];
  }

  get now() {
    return this.#history().now;
  }

  get canUndo() {
    return this.#leadsToValid(this.#history().past.at(-1));
  }

  get canRedo() {
    return this.#leadsToValid(this.#history().future[0]);
  }

  /** Takes one step that Undo can take back. A change that changes nothing is no step. */
  change(value) {
    const { past, now } = this.#history();
    if (JSON.stringify(value) === JSON.stringify(now)) return;
    this.#save({ past: [...past, now].slice(-MOST_STEPS), now: value, future: [] });
  }

  /** Changes the value in place, with no step, so that Undo and Redo lead where they did. */
  amend(value) {
    this.#save({ ...this.#history(), now: value });
  }

  /** Takes a step that is final, such as a guess in Play, and saves `otherParts` along with it. */
  commit(value, otherParts = {}) {
    this.#save({ past: [], now: value, future: [] }, otherParts);
  }

  undo() {
    const { past, now, future } = this.#history();
    if (!this.canUndo) return;
    this.#save({ past: past.slice(0, -1), now: past.at(-1), future: [now, ...future] });
  }

  redo() {
    const { past, now, future } = this.#history();
    if (!this.canRedo) return;
    this.#save({ past: [...past, now], now: future[0], future: future.slice(1) });
  }

  #leadsToValid(value) {
    return value !== undefined && this.#isValid(value);
  }

  #history() {
    const isValid = ({ past, now, future }) =>
      isListOf(past, Boolean) && isListOf(future, Boolean) && now != null && this.#isValid(now);
    return this.#store.get(this.#name, isValid, { past: [], now: this.#initial, future: [] });
  }

  #save(history, otherParts = {}) {
    this.#store.set({ ...otherParts, [this.#name]: history });
  }
}
