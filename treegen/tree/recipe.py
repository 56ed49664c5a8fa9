"""A recipe: the lists and options that a tree is built from, and its record in the tree file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Literal, get_args

from lookup import InputError, Tree, TreeFileError, treefile
from lookup.internals import internals
from lookup.nodes import unpack_word
from lookup.treefile import Fields
from treegen.game.builtin import find_by_hash, picks_other_words
from treegen.game.chances import Chances
from treegen.game.game import Game
from treegen.game.loading import ListSource, load_list
from treegen.game.prior import first_tier
from treegen.game.wordlist import MAX_TOTAL_WEIGHT, WordList
from treegen.readers.textfile import printable
from treegen.tree.packing import pack_words

Greedy = Literal["entropy", "expected", "positional"]
Strategy = Literal["optimal", Greedy]
Width = int | Literal["all"] | None

MAX_WIDTH = 1_000_000


@dataclass(frozen=True)
class Recipe:
    """`parent` is the checksum of the tree that this one was regenerated from.

    A game longer than `aim` is a miss. It costs `miss_cost` guesses, or else more than any saving.
    `answers_within` is set where even some listed answers take more guesses than the game allows.
    """

    game: Game
    strategy: Strategy | Literal["imported"] = "optimal"
    width: Width = None
    opener: tuple[str, ...] = ()
    cover_within: int | None = None
    never_play: WordList | None = None
    parent: str | None = None
    aim: int | None = None
    miss_cost: int | None = None
    answers_within: int | None = None

    @property
    def words_to_win(self) -> tuple[str, ...]:
        return self.game.accepted if self.cover_within else self.game.answers.words

    @property
    def greedy(self) -> Greedy | None:
        """The strategy, unless it is one that searches."""
        return None if self.strategy == "optimal" or self.strategy == "imported" else self.strategy

    @property
    def limits(self) -> tuple[int | None, ...]:
        """All that differs between a default recipe and those that it falls back on."""
        return self.cover_within, self.answers_within, self.aim, self.miss_cost

    @property
    def rules(self) -> tuple[object, ...]:
        """All but the lists and the opener, to compare with another recipe's."""
        game, barred = self.game, self.never_play and self.never_play.words
        search = self.strategy, self.width
        return game.mode, game.max_guesses, game.spelling, *self.limits, barred, *search

    @property
    def lists(self) -> tuple[object, ...]:
        """What a tree's file holds of the lists, but for their names."""
        game, chances = self.game, self.game.chances
        learnt = chances and (chances.day, chances.last_day, chances.added)
        return game.answers.words, game.accepted, first_tier(game).weights, learnt

    def limit_for(self, listed: bool) -> int:
        """The most guesses that an answer, or else another word, may take."""
        limit = self.cover_within or treefile.MAX_GUESSES
        return min(limit, self.answers_within or self.game.max_guesses) if listed else limit


def make_recipe(
    game: Game,
    strategy: Strategy = "optimal",
    width: Width = None,
    opener: str | Sequence[str] = (),
    cover_within: int | None = None,
    never_play: ListSource | None = None,
    aim: int | None = None,
    miss_cost: int | None = None,
) -> Recipe:
    """Make the recipe of just these options. Raises InputError if one is not valid.

    `defaults.py` fills in those that are left out.
    """
    if strategy not in get_args(Strategy):
        raise InputError(f"There is no strategy {strategy!r}. Use {', '.join(get_args(Strategy))}.")
    if width not in (None, "all") and not (isinstance(width, int) and 1 <= width <= MAX_WIDTH):
        raise InputError(f"--width must be all, or a number from 1 to {MAX_WIDTH:,}.")
    if cover_within is not None and not 1 <= cover_within <= treefile.MAX_GUESSES:
        raise InputError(f"--cover-within must be from 1 to {treefile.MAX_GUESSES}, or none.")
    _check_aim(strategy, aim, miss_cost)
    barred = None
    if never_play is not None and not _names_no_list(never_play):
        barred = load_list(never_play, "guesses", spelling=game.spelling, length=game.length)

    typed = opener.split(",") if isinstance(opener, str) else opener
    if len(typed) > 2:
        raise InputError("--opener takes one word, or two with a comma between: salet,crony.")
    opening = tuple(game.accepted_word(word, "opener") for word in typed)
    if len(set(opening)) < len(opening):
        raise InputError(f"--opener has {opening[0]} twice. Give two different words, or one.")
    for word in opening:
        if barred and word in barred.words:
            raise InputError(f"The opener {word} is on the never-play list. Choose another.")
    return Recipe(
        game, strategy, width, opening, cover_within, barred or None, aim=aim, miss_cost=miss_cost
    )


def _names_no_list(source: ListSource) -> bool:
    return isinstance(source, str) and source == "none" and not Path(source).exists()


def _check_aim(strategy: Strategy, aim: int | None, miss_cost: int | None) -> None:
    if aim is None:
        if miss_cost is not None:
            raise InputError("--miss-cost needs --aim N, which says how long a game is a miss.")
        return
    if not (isinstance(aim, int) and 1 <= aim <= treefile.MAX_GUESSES):
        raise InputError(f"--aim must be from 1 to {treefile.MAX_GUESSES}.")
    if miss_cost is not None and not (
        isinstance(miss_cost, int) and 1 <= miss_cost <= treefile.MAX_MISS_COST
    ):
        raise InputError(
            f"--miss-cost must be a whole number of guesses from 1 to "
            f"{treefile.MAX_MISS_COST:,}. Leave it out for the fewest misses at any cost."
        )
    if strategy != "optimal":
        raise InputError(f"The {strategy} strategy cannot aim. Leave out --aim or --strategy.")


def record_recipe(recipe: Recipe) -> Fields:
    """Return the fields of a tree file that say what it was built from."""
    game, never_play = recipe.game, recipe.never_play
    guesses, extra_guesses = game.guesses, None
    if not find_by_hash(guesses.sha256):
        # The nodes already hold every word that the tree wins.
        guesses = WordList(guesses.name, game.accepted)
        extra = sorted(set(game.accepted) - set(recipe.words_to_win))
        extra_guesses = pack_words(extra, game.alphabet, game.length)
    stores_never_play = never_play is not None and not find_by_hash(never_play.sha256)
    return {
        "recipe": {
            "answers": _describe(game.answers),
            "guesses": _describe(guesses),
            "mode": game.mode,
            "max_guesses": game.max_guesses,
            "language": game.spelling.language,
            "fold": game.spelling.fold,
            **tile_fields(game),
            "strategy": recipe.strategy,
            "width": recipe.width,
            "opener": list(recipe.opener),
            "cover_within": recipe.cover_within,
            "never_play": None if never_play is None else _describe(never_play),
            "from": recipe.parent,
            **_chance_dates(game.chances),
            **aim_fields(recipe),
        },
        "alphabet": list(game.alphabet) if game.spelling.tiles else game.alphabet,
        "length": game.length,
        "extra_guesses": extra_guesses,
        "never_play": list(never_play.words) if never_play and stores_never_play else None,
        "weights": list(game.answers.weights) if game.answers.weights else None,
        **({"history_words": list(game.chances.added)} if game.chances else {}),
    }


@lru_cache(maxsize=8)  # an update and its exports ask for the same tree's many times
def read_recipe(tree: Tree) -> Recipe:
    """Return the recipe of `tree`, with all the words of its lists restored."""
    record, stored = tree.recipe, internals(tree)
    weights = stored.fields["weights"]
    answers = _restore(tree, "answers", tree.root.candidates())
    if not answers.words or (weights is not None and len(weights) != len(answers)):
        raise treefile.damaged(stored.name, "its answers and their weights do not match")
    if sum(weights or ()) > MAX_TOTAL_WEIGHT:
        raise treefile.damaged(stored.name, "its weights are too large")
    answers = replace(answers, weights=tuple(weights) if weights else None)
    guesses = _restore(tree, "guesses", _stored_guesses(tree))
    if not set(stored.spelling.alphabet_of(guesses.words)) <= set(tree.alphabet) or any(
        len(word) != tree.length for word in guesses.words
    ):
        raise treefile.damaged(stored.name, "its guess list belongs to another game")
    return Recipe(
        Game(
            answers,
            guesses,
            record["mode"],
            record["max_guesses"],
            stored.spelling,
            _read_chances(tree),
            is_open=picks_other_words(answers.name),
            is_limit_given=record["max_guesses"] != Game.max_guesses,
        ),
        record["strategy"],
        record["width"],
        tuple(record["opener"]),
        record["cover_within"],
        record["never_play"] and _restore(tree, "never_play", stored.fields["never_play"]),
        record["from"],
        record.get("aim"),
        record.get("miss_cost"),
        record.get("answers_within"),
    )


def opening_of(tree: Tree) -> tuple[str, ...]:
    """Return the tree's first word, and its second if that is fixed too."""
    return tuple(map(internals(tree).spelling.normalise, tree.recipe["opener"] or [tree.root.word]))


def tile_fields(game: Game) -> Fields:
    """Return the key that a stored recipe has only if its game has tiles."""
    return {"tiles": list(game.spelling.tiles)} if game.spelling.tiles else {}


def aim_fields(recipe: Recipe) -> Fields:
    """Return the keys that a stored recipe has only if some words may miss."""
    fields = {} if recipe.aim is None else {"aim": recipe.aim, "miss_cost": recipe.miss_cost}
    return fields | ({"answers_within": recipe.answers_within} if recipe.answers_within else {})


def _chance_dates(chances: Chances | None) -> Fields:
    if chances is None:
        return {}
    last_day = chances.last_day and str(chances.last_day)
    return {"chances": {"date": str(chances.day), "last_day": last_day}}


def _read_chances(tree: Tree) -> Chances | None:
    stored, dates = internals(tree), tree.recipe.get("chances")
    if dates is None:
        return None
    try:
        day = date.fromisoformat(dates["date"])
        last_day = date.fromisoformat(dates["last_day"]) if dates["last_day"] else None
    except ValueError:
        raise treefile.damaged(stored.name, "the dates of its chances are malformed") from None
    weight_of = stored.weights(range(stored.nodes.count))
    if sum(weight_of.values()) > MAX_TOTAL_WEIGHT:
        raise treefile.damaged(stored.name, "its chances are too large")
    words = tuple(sorted(weight_of))
    weighted = WordList("chances", words, tuple(map(weight_of.__getitem__, words)))
    return Chances(day, last_day, weighted, tuple(stored.fields.get("history_words", ())))


def _describe(words: WordList) -> Fields:
    # A file's name can hold anything, and a tree file holds only what is safe to print.
    name = printable(words.name[:255])
    return {"name": name, "size": len(words), "sha256": words.sha256}


def _stored_guesses(tree: Tree) -> list[str] | None:
    stored = internals(tree)
    packed, size = stored.fields["extra_guesses"], stored.nodes.layout.word_size
    if packed is None:
        return None
    if len(packed) > size * tree.recipe["guesses"]["size"]:
        raise treefile.damaged(stored.name, "it stores more guesses than it lists")
    chunks = (packed[start : start + size] for start in range(0, len(packed), size))
    extra = [unpack_word(chunk, tree.alphabet, tree.length) for chunk in chunks]
    return extra + tree.root.candidates() + tree.root.others()


def _restore(tree: Tree, key: str, stored: list[str] | None) -> WordList:
    record, name, spelling = tree.recipe[key], internals(tree).name, internals(tree).spelling
    if stored is None:
        builtin = find_by_hash(record["sha256"])
        if builtin is None:
            raise TreeFileError(
                f"{name} uses the built-in list {record['name']!r}, which this release "
                "does not have. Upgrade to use it."
            )
        if not spelling.tiles:
            return WordList(record["name"], builtin.words)
        stored = list(builtin.words)
    if spelling.tiles:
        stored = list(map(spelling.normalise, stored))
    words = WordList(record["name"], tuple(sorted(set(stored))))
    if words.sha256 != record["sha256"]:
        raise treefile.damaged(name, f"its {key} do not match their hash")
    return words
