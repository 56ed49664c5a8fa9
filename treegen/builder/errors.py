"""The error for a search that finds no tree, and its message."""

import shlex
from collections.abc import Sequence
from typing import NamedTuple

from lookup import NoResultError
from lookup.treefile import MAX_GUESSES
from treegen.game.familiar import name_some
from treegen.solver.remedies import Remedy
from treegen.tree.recipe import Recipe

_ANY_OPENER = "any opener"
_WORDS_SHOWN = 30


class Obstacle(NamedTuple):
    """Words that could not all be won in time after some clues."""

    clues: str
    words: tuple[str, ...]

    def __str__(self) -> str:
        return f"After {self.clues}, these stand in the way: {name_some(self.words, _WORDS_SHOWN)}."


class NoTreeError(NoResultError):
    """No tree keeps the limit. `proven` tells "none exists" from "none was found"."""

    def __init__(
        self, message: str, proven: bool = False, obstacle: Obstacle | None = None
    ) -> None:
        super().__init__(message)
        self.proven = proven
        self.obstacle = obstacle


def naming_openers(error: NoTreeError, working: Sequence[str]) -> NoTreeError:
    """The same error, with a last line for any openers that work."""
    hint = f"\nOpeners that work: {', '.join(working)}." if working else ""
    return NoTreeError(f"{error}{hint}", error.proven, error.obstacle)


def naming_remedy(error: NoTreeError, recipe: Recipe, remedy: Remedy | None) -> NoTreeError:
    """The same error, with a line for the options that give a tree."""
    hint = f"\nThere is a tree with {remedy_options(recipe, remedy)}." if remedy else ""
    return NoTreeError(f"{error}{hint}", error.proven, error.obstacle)


def next_best(error: NoTreeError, following: Recipe) -> str:
    """The notice that a default has failed with `error`, and gives way to `following`."""
    plan = "loses as little as it can" if following.answers_within else "wins the listed answers"
    return f"{str(error).splitlines()[0]} Looking for one that {plan}."


def remedy_options(recipe: Recipe, remedy: Remedy) -> str:
    """What to add to the command that failed."""
    options = []
    if remedy.answers > recipe.game.max_guesses:
        options += ["--max-guesses", str(remedy.answers)]
    if recipe.cover_within and remedy.every_word > recipe.cover_within:
        options += ["--cover-within", str(remedy.every_word)]
    if not recipe.opener:
        options += ["--opener", ",".join(remedy.opening)]
    return " ".join(each if each.isalnum() else shlex.quote(each) for each in options)


def no_opener(recipe: Recipe, proven: bool, obstacle: Obstacle | None = None) -> NoTreeError:
    """The error for a search of all the openers."""
    return no_tree(recipe, _ANY_OPENER, proven, obstacle)


def no_tree(recipe: Recipe, opening: str, proven: bool, obstacle: Obstacle | None) -> NoTreeError:
    """The error for `opening`, the word or two that were tried."""
    game, cover = recipe.game, recipe.cover_within
    if cover == MAX_GUESSES:  # the answers' limit is the only real one
        cover = None
    goals = [f"every accepted word within {cover}"] if cover else []
    if not cover or recipe.limit_for(listed=True) < cover:
        goals.insert(0, f"every answer within {recipe.limit_for(listed=True)}")
    goal = f"wins {' and '.join(goals)} in {game.mode} mode"
    if recipe.never_play:
        goal += f" and keeps to the never-play list {recipe.never_play.name}"
    if proven:
        verdict = f"Proven: no tree from {opening} {goal}."
    else:
        verdict = f"Found no tree from {opening} that {goal}, though one may exist."
    limit = "--cover-within" if cover else "--max-guesses"
    fix = f"Try a higher {limit}{'' if opening == _ANY_OPENER else ', or another opener'}."
    if cover and recipe.aim is None:
        fix += "\nFor the tree that is least often too slow, "
        is_default = (game.is_open or game.chances) and cover == game.max_guesses
        lifted = f"use --aim {cover} --cover-within {MAX_GUESSES}."
        fix += "leave out --cover-within." if is_default else lifted
    lines = [verdict, *([str(obstacle)] if obstacle else []), fix]
    return NoTreeError("\n".join(lines), proven, obstacle)
