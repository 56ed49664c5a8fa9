// Picks the guesses that are worth a closer look, by judging each of their tiles alone.
import { LENGTH, game, once } from "../game/game.js";
import { letterIndexes } from "../game/splitting.js";

const LETTERS = [...game.alphabet].length;
const SLOTS = LENGTH * LETTERS; // a slot is one letter in one place

/** The slot of each tile of each word. A letter that has come before is SLOTS further on. */
const tileSlots = once(() => {
  const letters = letterIndexes();
  const slots = new Uint16Array(letters.length);
  const lastSeenIn = new Int32Array(LETTERS).fill(-1);
  for (let id = 0, at = 0; at < letters.length; id++) {
    for (let place = 0; place < LENGTH; place++, at++) {
      slots[at] = place * LETTERS + letters[at] + (lastSeenIn[letters[at]] === id ? SLOTS : 0);
      lastSeenIn[letters[at]] = id;
    }
  }
  return slots;
});

const greens = new Float64Array(SLOTS);
const holders = new Float64Array(LETTERS);
const values = new Float64Array(2 * SLOTS);

/** Sets the value of each slot: the chance that its colour tells two words of `ids` apart. */
function valueSlots(ids, weightOf) {
  const [slots, letters] = [tileSlots(), letterIndexes()];
  let whole = 0;
  greens.fill(0);
  holders.fill(0);
  for (const id of ids) {
    const weight = weightOf(id);
    whole += weight;
    for (let at = id * LENGTH; at < (id + 1) * LENGTH; at++) {
      const isFirst = slots[at] < SLOTS;
      greens[isFirst ? slots[at] : slots[at] - SLOTS] += weight;
      if (isFirst) holders[letters[at]] += weight;
    }
  }
  for (let slot = 0; slot < SLOTS; slot++) {
    const green = greens[slot] / whole;
    const held = holders[slot % LETTERS] / whole;
    values[slot] = 1 - green ** 2 - (held - green) ** 2 - (1 - held) ** 2;
    values[SLOTS + slot] = green * (1 - green); // a repeated letter is mostly green or not
  }
}

/** The `size` words of `pool` whose tiles tell the most about `ids`. */
export function shortlist(pool, ids, weightOf, size) {
  if (pool.length <= size) return pool;
  valueSlots(ids, weightOf);
  const slots = tileSlots();
  // The best so far, best first.
  const keptIds = new Int32Array(size);
  const keptValues = new Float64Array(size).fill(-1);
  let floor = -1;
  for (let index = 0; index < pool.length; index++) {
    const start = pool[index] * LENGTH;
    let value = 0;
    for (let at = start; at < start + LENGTH; at++) value += values[slots[at]];
    if (value <= floor) continue;
    let rank = size - 1;
    for (; rank > 0 && value > keptValues[rank - 1]; rank--) {
      keptIds[rank] = keptIds[rank - 1];
      keptValues[rank] = keptValues[rank - 1];
    }
    keptIds[rank] = pool[index];
    keptValues[rank] = value;
    floor = keptValues[size - 1];
  }
  return Array.from(keptIds);
}
