// The word to suggest after any rows, and what it promises.
//
// On a tree, it is the tree's word. Elsewhere the page makes a plan. A player who follows a plan
// gets a new one at each turn, but only if it keeps all that the old one promised.
import { LIMIT } from "../game/game.js";
import { claimsWin } from "../game/rules.js";
import { codeOf, wordsLeft } from "../game/splitting.js";
import { moveAfter, openerFor, treeFor } from "../game/trees.js";
import { chancesAmong } from "../game/words.js";
import { remembering } from "./jobs.js";
import { outlookOf } from "./outlook.js";
import { Planner } from "./planner.js";

const ROUNDING = 1e-9;

/**
 * A job that gives { word, move, outlook, ids, chances }, where `ids` are the words left. It gives
 * null if the game is over or no word fits. `opener` chooses among the trees at the first guess.
 */
export function advise(rows, mode, scope = "any", opener = null) {
  return remembered(rows, mode, scope, rows[0]?.word ?? openerFor(mode, opener));
}

const remembered = remembering(function* (rows, mode, scope, opener) {
  const ids = wordsLeft(rows, scope);
  if (!ids.length || claimsWin(rows) || rows.length >= LIMIT) return null;
  const chances = chancesAmong(ids, scope);
  function* adviceFor(move) {
    const outlook = yield* outlookOf(move, ids, chances, rows.length + 1);
    return { word: move.word, move, outlook, ids, chances };
  }
  yield;

  const treeMove = moveAfter(treeFor(mode, opener), rows);
  const onTree = treeMove && (yield* adviceFor(treeMove));
  if (onTree && suits(onTree, rows, scope)) return onTree;

  const before = rows.length ? yield* advise(rows.slice(0, -1), mode, scope, opener) : null;
  const wasFollowed = before !== null && before.word === rows.at(-1).word;
  const oldMove = wasFollowed && before.move.after(codeOf(rows.at(-1).pattern), ids);
  const old = oldMove ? yield* adviceFor(oldMove) : onTree;

  const deadline = (wasFollowed && before.outlook.within) || LIMIT;
  const planner = new Planner({ rows, mode, ids, chances, left: deadline - rows.length });
  const fresh = yield* adviceFor(yield* planner.plan(rows.length ? null : opener));
  return !old || improves(fresh.outlook, old.outlook, deadline) ? fresh : old;
});

/**
 * Whether a tree's move can stand. A tree that goes on past the limit may waste the last guess, and
 * one made for every word spends guesses on words that the scope "listed" rules out.
 */
function suits({ outlook }, rows, scope) {
  if (scope === "listed") return rows.length === 0 && outlook.within !== null;
  return outlook.chance > 0;
}

function improves(fresh, old, deadline) {
  if (old.within !== null) {
    return fresh.within !== null && fresh.within <= deadline && fresh.mean < old.mean - ROUNDING;
  }
  if (fresh.listedLate !== old.listedLate) return fresh.listedLate < old.listedLate;
  if (Math.abs(fresh.chance - old.chance) > ROUNDING) return fresh.chance > old.chance;
  return fresh.within !== null || fresh.mean < old.mean - ROUNDING;
}
