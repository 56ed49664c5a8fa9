"""The defaults: what a user gets for each option that they leave out.

An option that is given is a demand, and is never given up. A default is the best that can be had,
so it may give way to a second best. docs/builder/building.md has the table.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from typing import Literal

from lookup import InputError
from lookup.treefile import MAX_GUESSES
from treegen.game.builtin import OFFENSIVE
from treegen.game.game import Game
from treegen.game.loading import GameSource, ListSource, as_game, load_game, load_list
from treegen.game.prior import first_tier
from treegen.game.rules import breach, feedback
from treegen.game.wordlist import WordList
from treegen.tree.recipe import Recipe, Strategy, Width, make_recipe

Cover = int | Literal["none"] | None

# Where hints must be used, some loss cannot be avoided. The last rare words then cost far more to
# protect than they are worth, so a loss counts as this many more guesses.
COST_OF_A_LOSS = 200
BOARDS_LIST = "original"


def recipes_for(
    game: Game,
    strategy: Strategy = "optimal",
    width: Width = None,
    opener: str | Sequence[str] = (),
    cover_within: Cover = None,
    never_play: ListSource | None = None,
    aim: int | None = None,
    miss_cost: int | None = None,
    wanted: Collection[str] = (),
) -> list[Recipe]:
    """The recipes that meet these options, best first. Each is for when those before have no tree.

    The user has asked for the `wanted` words, so no default bars them.
    """
    is_open = cover_within is None and (game.is_open or game.chances is not None)
    if is_open and aim is None and miss_cost is not None:
        aim = game.max_guesses
    if isinstance(cover_within, str) and cover_within != "none":
        raise InputError(f"--cover-within takes a whole number or none, not {cover_within!r}.")
    cover = None if cover_within == "none" else cover_within
    asked = make_recipe(game, strategy, width, opener, cover, never_play, aim, miss_cost)
    if never_play is None:
        asked = replace(asked, never_play=_barred_by_default(game, asked.opener, wanted))
    if cover_within == "none":
        asked = replace(asked, game=listed_alone(game))
    return _from_best_to_worst(asked) if is_open else [asked]


def has_limits_of(recipe: Recipe, defaults: list[Recipe]) -> bool:
    """Whether `recipe` is a cover whose limits one of `defaults` gave, and so were no demand."""
    return recipe.cover_within is not None and any(recipe.limits == d.limits for d in defaults)


def for_boards(game: GameSource | None) -> Game:
    """`game` as it is played on several boards. Quordle accepts only the original game's words."""
    if game is None:
        return replace(load_game(BOARDS_LIST), avoids_offence=True)
    game = as_game(game)
    if game.avoids_offence and game.guesses.name != "everyday":  # the guesses were our choice
        quordle = load_list(BOARDS_LIST, "guesses", spelling=game.spelling, length=game.length)
        return replace(game, guesses=quordle)
    return game


def _barred_by_default(
    game: Game, opening: Sequence[str], wanted: Collection[str]
) -> WordList | None:
    if not (game.avoids_offence or game.chances):
        return None
    offensive = load_list(OFFENSIVE, "guesses", spelling=game.spelling, length=game.length)
    needed = {*opening, *wanted}
    if opening and game.mode != "normal":
        needed.update(_not_told_apart(game, opening[0], set(offensive.words)))
    return offensive.where(lambda word: word not in needed) or None


def _not_told_apart(game: Game, opener: str, barred: set[str]) -> Iterator[str]:
    """One of each two barred words that no other legal guess tells apart after `opener`.

    A barred word is played only as the last word left, so no tree could find both.
    """
    buckets = defaultdict(list)
    for word in sorted(barred.intersection(game.accepted)):
        buckets[feedback(opener, word)].append(word)
    for pattern, words in buckets.items():
        rows = [(opener, pattern)]
        legal = (w for w in game.accepted if w not in barred and not breach(w, rows, game.mode))
        pairs = list(combinations(words, 2))
        while pairs and (guess := next(legal, None)):
            pairs = [(a, b) for a, b in pairs if feedback(guess, a) == feedback(guess, b)]
        yield from (first for first, _ in pairs)


def listed_alone(game: Game) -> Game:
    """`game` without its chances. The listed answers keep theirs, as weights."""
    if game.chances is None:
        return game
    weights = first_tier(game).where(set(game.answers.words).__contains__).weights
    return replace(game, answers=replace(game.answers, weights=weights), chances=None)


def _from_best_to_worst(asked: Recipe) -> list[Recipe]:
    """Win every word in time; or else the listed answers; or else as much as can be."""
    game, limit = asked.game, asked.game.max_guesses
    wins_listed = replace(asked, cover_within=MAX_GUESSES)
    if asked.strategy == "optimal":
        wins_listed = replace(wins_listed, aim=asked.aim or limit)
    loses_least = replace(wins_listed, answers_within=MAX_GUESSES)
    if asked.strategy == "optimal" and asked.aim is None and game.mode != "normal":
        wins_listed = replace(wins_listed, miss_cost=COST_OF_A_LOSS)

    recipes = [wins_listed] if game.is_limit_given else [wins_listed, loses_least]
    if asked.aim is None or asked.aim < limit:  # or else the user has said what a loss is worth
        recipes.insert(0, replace(asked, cover_within=limit))
    return recipes
