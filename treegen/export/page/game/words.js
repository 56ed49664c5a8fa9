// The accepted words, and how likely each is. A word's id is its place in the sorted list.
//
// A `scope` says which words can be the answer. In "any" they all can, as in the real game. In
// "listed" the answer is drawn evenly from the answer list, as it is in the Play view.
import { columnReader, fromHalfFloat } from "./bytes.js";
import { LENGTH, game, once, total } from "./game.js";

const [LISTED, NEVER_PLAY, TIER_SHIFT] = [1, 2, 2];
const LATER_TIER = 1e-7;

export const allWords = once(() => game.words.match(new RegExp(`.{${LENGTH}}`, "gsu")));
export const allIds = once(() => {
  const ids = [];
  for (let id = 0; id < game.marks.length; id++) ids.push(id);
  return ids;
});
export const listedIds = once(() => allIds().filter(isListed));

// Splitting the text would delay the start, so it is done only if some letter takes two units.
const isEven = game.words.length === game.marks.length * LENGTH;

export function wordOf(id) {
  return isEven ? game.words.slice(id * LENGTH, (id + 1) * LENGTH) : allWords()[id];
}

/** It is -1 for anything but an accepted word. */
export function idOf(word) {
  if (!isEven) return allWords().indexOf(word);
  if (typeof word !== "string" || word.length !== LENGTH) return -1;
  let at = game.words.indexOf(word);
  while (at > 0 && at % LENGTH) at = game.words.indexOf(word, at + 1);
  return at < 0 ? -1 : at / LENGTH;
}

export function isAccepted(word) {
  return idOf(word) >= 0;
}

function marksOf(id) {
  const digit = game.marks.charCodeAt(id);
  return digit < 97 ? digit - 48 : digit - 87; // hexadecimal
}

export function isListed(id) {
  return (marksOf(id) & LISTED) !== 0;
}

/** Whether the word is off the never-play list. */
export function isPlayable(id) {
  return (marksOf(id) & NEVER_PLAY) === 0;
}

function tierOf(id) {
  return marksOf(id) >> TIER_SHIFT;
}

/** Those of `ids` that are in the best tier among them. A game with chances has only one tier. */
export function bestTier(ids) {
  const best = ids.reduce((least, id) => Math.min(least, tierOf(id)), Infinity);
  return ids.filter((id) => tierOf(id) === best);
}

/** Each word's weight inside its tier, by id. */
export const wordWeights = once(() => {
  const weights = new Float64Array(game.marks.length).fill(1);
  if (!game.weights) return weights;
  const stored = columnReader({ size: 2, bytes: game.weights });
  for (let id = 0, next = 0; id < weights.length; id++) {
    if (tierOf(id) === 0) weights[id] = fromHalfFloat(stored(next++));
  }
  return weights;
});

/** The chance of each word, by id, when the answer is one of `ids`. As treegen/game/prior.py. */
export function chancesAmong(ids, scope = "any") {
  const chances = new Float64Array(game.marks.length);
  if (scope === "listed") {
    for (const id of ids) chances[id] = 1 / ids.length;
    return chances;
  }
  const weights = wordWeights();
  const sums = game.tierShares.map(() => 0);
  for (const id of ids) sums[tierOf(id)] += weights[id];
  const present = total(game.tierShares.filter((_, tier) => sums[tier]));
  const scales = game.tierShares.map((share, tier) => share / present / sums[tier]);
  for (const id of ids) chances[id] = weights[id] * scales[tierOf(id)];
  return chances;
}

/** What each of `ids` counts for in advice: its chance, but next to nothing in a later tier. */
export function weightsInPlay(ids, chances) {
  if (game.chances) return chances;
  const best = new Set(bestTier(ids));
  const weights = new Float64Array(chances.length);
  for (const id of ids) weights[id] = chances[id] * (best.has(id) ? 1 : LATER_TIER);
  const whole = chanceOfAny(ids, weights);
  return weights.map((weight) => weight / whole);
}

export function likeliestFirst(ids, chances) {
  return [...ids].sort((a, b) => chances[b] - chances[a] || a - b);
}

export function chanceOfAny(ids, chances) {
  return ids.reduce((sum, id) => sum + chances[id], 0);
}
