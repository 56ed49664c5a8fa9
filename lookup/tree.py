"""A strategy tree, and the walk along it."""

from __future__ import annotations

import os
from collections.abc import Iterator

from lookup import treefile
from lookup.clues import TILES, Clue, parse_clues
from lookup.errors import ClueError, InputError, OffTreeError, TreeFileError
from lookup.internals import Internals
from lookup.patterns import TILE_LETTERS, Pattern, all_green, from_tiles, one_tile_away, to_text

DEFAULT_TREE = "daily"
TREE_VARIABLE = "WORDLE_TREE"
_HARD_TWIN = "-hard"  # the end of a shipped tree's name, for the same game in hard mode


class Tree:
    """The contents of a tree file. `name` is what error messages call it."""

    def __init__(self, data: bytes, name: str = "The tree") -> None:
        self._internals = Internals(data, name)
        fields = self._internals.fields
        self.alphabet: str = self._internals.nodes.alphabet
        self.length: int = fields["length"]
        self.recipe: treefile.Fields = fields["recipe"]
        self.stats: treefile.Fields = fields["stats"]
        self._data = data
        self._all_green = all_green(self.length)
        self._nodes = self._internals.nodes  # Every move reads this.
        # This caches the pattern of each clue that has been given in the form `bybbg`.
        self._known_patterns: dict[str, Pattern] = {}

    def __bytes__(self) -> bytes:
        return self._data

    def __repr__(self) -> str:
        return f"<Tree from {self.root.word}, {self.stats['answers']} answers>"

    @property
    def root(self) -> Node:
        """The start of a game."""
        return Node(self, 0)

    def walk(self, *clues: str) -> Node:
        """Return the position after `clues`, which may be in any notation.

        Raises ClueError if a clue cannot be read, and OffTreeError if it leads off the tree.
        """
        node = self.root
        for text in clues:
            for clue in parse_clues(text, self.length, self._internals.spelling):
                node = follow_clue(node, clue)
        return node

    def next_word(self, *clues: str) -> str:
        """Return the word to play after `clues`. After all green, that is the word that won."""
        return self.walk(*clues).word

    def paths(self, *, answers_only: bool = False) -> Iterator[tuple[str, ...]]:
        """Yield the guesses of each game that the tree wins, in the order of their patterns."""
        nodes = self._nodes
        pending: list[tuple[int, tuple[str, ...]]] = [(0, ())]
        while pending:
            node, before = pending.pop()
            path = (*before, nodes.word(node))
            if nodes.wins(node) and (nodes.listed(node) or not answers_only):
                yield path
            pending += [(child, path) for child in reversed(nodes.children(node))]


class Node:
    """A position on a tree. Get one from `Tree.root` or `Tree.walk`."""

    __slots__ = ("_index", "_tree", "won")

    def __init__(self, tree: Tree, index: int, won: bool = False) -> None:
        self._tree = tree
        self._index = index
        self.won = won

    def __repr__(self) -> str:
        return f"<Node {self.word}>"

    @property
    def word(self) -> str:
        """The word to play here, or the word that won."""
        return self._tree._nodes.word(self._index)

    @property
    def probe(self) -> bool:
        """Whether the word cannot be the answer, and is played only to learn more."""
        return not (self.won or self._tree._nodes.wins(self._index))

    @property
    def listed(self) -> bool:
        """Whether the word is on the answer list."""
        return self._tree._nodes.listed(self._index)

    @property
    def candidate_count(self) -> int:
        """How many listed answers fit the clues."""
        return sum(self._histogram(listed=True))

    @property
    def other_count(self) -> int:
        """How many other accepted words fit the clues, of those that the tree wins."""
        return sum(self._histogram(listed=False))

    @property
    def guesses_left(self) -> int:
        """The most guesses that the game can still take, this one included."""
        return 0 if self.won else len(self._levels())

    def candidates(self) -> list[str]:
        """Return the listed answers that fit the clues, sorted."""
        return self._words(listed=True)

    def others(self) -> list[str]:
        """Return the other accepted words that fit the clues and that the tree wins, sorted."""
        return self._words(listed=False)

    def children(self) -> dict[str, Node]:
        """Return the position after each pattern that can come next, except all green."""
        tree, nodes = self._tree, self._tree._nodes
        below = [] if self.won else nodes.children(self._index)
        return {to_text(nodes.pattern(child), tree.length): Node(tree, child) for child in below}

    def follow(self, clue: str) -> Node:
        """Return the position after one clue. The notations and errors are those of `Tree.walk`."""
        tree = self._tree
        pattern = tree._known_patterns.get(clue)
        if pattern is None and len(clue) == tree.length and not clue.strip(TILE_LETTERS):
            pattern = tree._known_patterns[clue] = from_tiles(TILES[tile] for tile in clue)
        if pattern is not None:
            return self._follow_pattern(pattern)
        clues = parse_clues(clue, tree.length, tree._internals.spelling)
        if len(clues) != 1:
            raise ClueError(f"{clue!r} holds {len(clues)} rows. Give one, or use Tree.walk.")
        return follow_clue(self, clues[0])

    def _follow_pattern(self, pattern: Pattern) -> Node:
        tree = self._tree
        if self.won:
            raise OffTreeError(f"The game was already won with {self.word}. Drop the later clues.")
        if pattern == tree._all_green:
            return Node(tree, self._index, won=True)
        child = tree._nodes.follow(self._index, pattern)
        if child is None:
            raise self._no_word_fits(pattern)
        return Node(tree, child)

    def _another_word(self, guess: str, bare: bool) -> ClueError | OffTreeError:
        not_colours = [letter for letter in guess if letter not in TILES]
        strangers = [letter for letter in not_colours if letter not in self._tree.alphabet]
        # Such text is far more often mistyped colours than a word.
        if bare and (strangers or len(not_colours) == 1):
            return ClueError(
                f"Cannot read the clue {guess!r}: it is not {self.word}, the tree's word, and "
                f"{(strangers or not_colours)[0]!r} is no colour. "
                "Use b for grey, y for yellow and g for green."
            )
        return OffTreeError(
            f"That clue is for {guess}, but the tree plays {self.word} here. "
            f"To go on from your own words, give the same clues to "
            f"`treegen assist --tree {self._tree_argument()}`."
        )

    def _tree_argument(self) -> str:
        """How to name the tree in a command. One that was made from bytes has no such name."""
        import shlex

        name = self._tree._internals.name
        return shlex.quote(name) if os.path.isfile(name) or name in shipped_trees() else "TREE"

    def _no_word_fits(self, pattern: Pattern) -> OffTreeError:
        length, children = self._tree.length, self.children()
        near = (to_text(other, length) for other in one_tile_away(pattern, length))
        corrections = tuple(text for text in near if text in children)
        message = f"No word in the tree fits {self.word}:{to_text(pattern, length)}."
        if corrections:
            offers = ", ".join(f"{text} ({children[text]._preview()})" for text in corrections)
            message += f" One tile away: {offers}."
        else:
            message += " Check the colours of this row and the ones before."
        if self._tree.stats["cover"] is None:
            message += " If the colours are right, the answer is not on this tree's list."
        return OffTreeError(message, corrections)

    def _preview(self) -> str:
        """Name the word, unless it is the last one left: that may be on the never-play list."""
        if self.guesses_left == 1 and self._tree.recipe["never_play"]:
            return "one word left"
        return f"then {self.word}"

    def _levels(self) -> list[tuple[range, ...]]:
        if self.won:
            return [(range(self._index, self._index + 1),)]
        return list(self._tree._nodes.levels(self._index))

    def _histogram(self, listed: bool) -> list[int]:
        """Count the words that are won by this guess, by the next, and so on."""
        count = self._tree._nodes.count_wins
        return [sum(count(span, listed) for span in level) for level in self._levels()]

    def _words(self, listed: bool) -> list[str]:
        nodes = self._tree._nodes
        below = (node for level in self._levels() for span in level for node in span)
        return sorted(nodes.word(n) for n in below if nodes.wins(n) and nodes.listed(n) == listed)


def has_chances(node: Node) -> bool:
    return "chances" in node._tree.recipe


def chances_at(node: Node) -> dict[str, float] | None:
    """Return the chance of each word that fits, likeliest first, if the tree has chances."""
    if not has_chances(node):
        return None
    stored = node._tree._internals
    weights = stored.weights(index for level in node._levels() for span in level for index in span)
    whole, ordered = sum(weights.values()), sorted(weights, key=lambda word: (-weights[word], word))
    return {word: weights[word] / whole for word in ordered}


def follow_clue(node: Node, clue: Clue) -> Node:
    """Return the position after a clue that is already parsed. This is not public."""
    if clue.guess is None or clue.guess == node.word or node.won:
        return node._follow_pattern(clue.pattern)
    raise node._another_word(clue.guess, clue.bare)


def load(tree: str | os.PathLike[str] | None = None, mode: str | None = None) -> Tree:
    """Open a tree file, or a shipped tree by its name. Raises TreeFileError if that fails.

    Without `tree`, open the one that the variable WORDLE_TREE names, or else `daily`. With `mode`,
    a shipped tree gives way to its twin for that mode, and a tree for another mode is refused.
    """
    if mode not in (None, *treefile.MODES):
        raise InputError(f"There is no mode {mode!r}. Choose from {', '.join(treefile.MODES)}.")
    name = default_tree() if tree is None else os.fspath(tree)
    try:
        opened = _open(twin(name, mode))
    except TreeFileError as error:
        if tree is None and os.environ.get(TREE_VARIABLE):
            raise TreeFileError(f"{error} This tree is named by {TREE_VARIABLE}.") from None
        raise
    if mode not in (None, opened.recipe["mode"]):
        raise InputError(
            f"The tree {name} is for {opened.recipe['mode']} mode. Leave out --mode, or give "
            f"--tree a tree from `treegen build --mode {mode}`."
        )
    return opened


def default_tree() -> str:
    """Return the name of the tree that is meant where none is given."""
    return os.environ.get(TREE_VARIABLE) or DEFAULT_TREE


def twin(name: str, mode: str | None) -> str:
    """Return the shipped tree for the same game as `name` in `mode`, or else `name` itself."""
    if mode not in ("normal", "hard"):
        return name
    other = name.removesuffix(_HARD_TWIN) + (_HARD_TWIN if mode == "hard" else "")
    is_shipped = {name, other} <= shipped_trees().keys() and not os.path.isfile(name)
    return other if is_shipped else name


def _open(name: str) -> Tree:
    path = name if os.path.isfile(name) else shipped_trees().get(name, name)
    try:
        with open(path, "rb") as file:
            return Tree(file.read(treefile.MAX_FILE_BYTES + 1), name)
    except OSError as error:
        shipped = ", ".join(shipped_trees())
        or_shipped = f", or one of: {shipped}" if shipped else ""
        raise TreeFileError(
            f"Cannot read the tree {name}: {error.strerror}. "
            f"Give a file from `treegen build`{or_shipped}."
        ) from None


def shipped_trees() -> dict[str, str]:
    """Map each shipped tree's name to its path, in an installed package or in a checkout."""
    package = os.path.dirname(os.path.abspath(__file__))
    for folder in os.path.join(package, "trees"), os.path.join(os.path.dirname(package), "build"):
        if os.path.isdir(folder):
            files = sorted(file for file in os.listdir(folder) if file.endswith(".tree"))
            return {file.removesuffix(".tree"): os.path.join(folder, file) for file in files}
    return {}
