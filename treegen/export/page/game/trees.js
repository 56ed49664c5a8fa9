// The trees that the page holds.
//
// A `move` is the guess to play in one position: { word, after(code, ids) }. `after` gives the move
// that follows a pattern which leaves the words `ids`, or null if there is none. A tree is one kind
// of move, and a plan that the page has computed is another.
import { columnReader } from "./bytes.js";
import { game } from "./game.js";
import { codeOf, fitting } from "./splitting.js";
import { allIds, isListed, wordOf } from "./words.js";

/** Each is { mode, opener, winsEveryWord, description, risk, provenFor, root }. */
export const TREES = game.trees.map((fields) => ({ ...fields, root: rootOf(fields) }));

export function lastMove(id) {
  return { word: wordOf(id), after: () => null };
}

/** `moves` is a Map from each code to the move that follows it. */
export function branchingMove(word, moves) {
  return { word, after: (code) => moves.get(code) ?? null };
}

function rootOf(fields) {
  const [childCount, codeAt, guessAt] = ["childCounts", "patterns", "guesses"].map((column) =>
    columnReader(fields[column]),
  );
  const firsts = [1]; // of each node's children, as far as they have been needed
  const firstChild = (node) => {
    while (firsts.length <= node) firsts.push(firsts.at(-1) + childCount(firsts.length - 1));
    return firsts[node];
  };
  const moveAt = (node, word) => ({
    word,
    after(code, ids) {
      for (let child = firstChild(node), end = firstChild(node + 1); child < end; child++) {
        if (codeAt(child) === code) return moveAt(child, wordOf(guessAt(child)));
      }
      // Leaves are not stored: one word is left, of those that the tree wins.
      const last = fields.winsEveryWord ? ids[0] : ids.find(isListed);
      return last === undefined ? null : lastMove(last);
    },
  });
  return moveAt(0, fields.opener);
}

export function treesFor(mode) {
  return TREES.filter((tree) => tree.mode === mode);
}

/** The tree of `mode` that opens with `opener`, or else its first tree, if it has one. */
export function treeFor(mode, opener) {
  return treesFor(mode).find((tree) => tree.opener === opener) ?? treesFor(mode)[0];
}

/** The first word to suggest. It is `wished` if the page has a tree for that. */
export function openerFor(mode, wished = null) {
  return (treeFor(mode, wished) ?? TREES[0]).opener;
}

/** The move of `tree` after `rows`, or null if they leave it. */
export function moveAfter(tree, rows) {
  let [move, ids] = [tree?.root ?? null, allIds()];
  for (const row of rows) {
    if (move?.word !== row.word) return null;
    ids = fitting(ids, row);
    move = move.after(codeOf(row.pattern), ids);
  }
  return move;
}
