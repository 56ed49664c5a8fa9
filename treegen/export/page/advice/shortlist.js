// Picks the guesses that are worth a closer look, by judging each of their tiles alone.
import { LENGTH, game, once } from "../game/game.js";
import { letterIndexes } from "../game/splitting.js";

const LETTERS = [...game.alphabet].length;
const SLOTS = LENGTH * LETTERS; // a slot is one letter in one place
const YELLOW_COST = 0.5; // of a green's, since it leaves the letter free to move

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
const keptIds = new Int32Array(game.marks.length);
const [keptValues, sorted] = [0, 1].map(() => new Float64Array(game.marks.length));

/** Sets the value of each slot: the chance that its colour tells two words of `ids` apart. */
function valueSlots(ids, weightOf, greenCost) {
  const [slots, letters] = [tileSlots(), letterIndexes()];
  let whole = 0;
  greens.fill(0);
  holders.fill(0);
  for (let index = 0; index < ids.length; index++) {
    const id = ids[index];
    const weight = weightOf(id, index);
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
    const telling = 1 - green ** 2 - (held - green) ** 2 - (1 - held) ** 2;
    values[slot] = telling - greenCost * (green + YELLOW_COST * (held - green));
    values[SLOTS + slot] = green * (1 - green - greenCost); // a repeat is mostly green or not
  }
}

/**
 * The `size` words of `pool` whose tiles tell the most about `ids`, in the pool's order. Where
 * hints must be used, each ties the later guesses, and a green takes `greenCost` off its tile.
 */
export function shortlist(pool, ids, weightOf, size, greenCost = 0) {
  if (pool.length <= size) return pool;
  valueSlots(ids, weightOf, greenCost);
  const slots = tileSlots();
  let [count, floor] = [0, -Infinity];
  for (let index = 0; index < pool.length; index++) {
    const start = pool[index] * LENGTH;
    let value = 0;
    for (let at = start; at < start + LENGTH; at++) value += values[slots[at]];
    if (value <= floor) continue;
    keptIds[count] = pool[index];
    keptValues[count++] = value;
    if (count < 2 * size) continue;
    floor = cutDown(count, size);
    count = size;
  }
  if (count > size) cutDown(count, size);
  return Array.from(keptIds.subarray(0, size));
}

/** Keeps the best `size` of the `count` words kept so far, and gives the least of their values. */
function cutDown(count, size) {
  sorted.set(keptValues.subarray(0, count));
  const floor = sorted.subarray(0, count).sort()[count - size];
  let ties = 0;
  while (ties < size && sorted[count - size + ties] === floor) ties++;
  for (let at = 0, next = 0; at < count; at++) {
    if (keptValues[at] < floor || (keptValues[at] === floor && ties-- <= 0)) continue;
    keptIds[next] = keptIds[at];
    keptValues[next++] = keptValues[at];
  }
  return floor;
}
