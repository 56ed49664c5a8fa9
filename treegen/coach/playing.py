"""`path`: one game, as a tree plays it or as a picture. See docs/player/grids-and-absurdle.md."""

from collections.abc import Sequence
from dataclasses import dataclass

from lookup import InputError, NoResultError, Tree
from lookup.console import counted
from lookup.patterns import TILE_LETTERS, to_text
from treegen.coach.pictures.painter import GaveUp, Painter
from treegen.coach.pictures.shapes import ShapeRow, parse_shape
from treegen.game.builtin import OFFENSIVE, builtin_list
from treegen.game.rules import feedback
from treegen.tree.files import TreeSource, as_tree
from treegen.tree.recipe import Recipe, read_recipe
from treegen.tree.walking import walk_to

_AS_SQUARES = str.maketrans(TILE_LETTERS, "⬛🟨🟩")


@dataclass(frozen=True)
class PlayedGame:
    """`picture` names what a pretty grid shows.

    A tree's `guesses` go on past the limit, but `share_grid` ends there, with the score X.
    """

    answer: str
    guesses: tuple[str, ...]
    patterns: tuple[str, ...]
    share_grid: str
    picture: str | None = None


def path(
    tree: TreeSource,
    word: str,
    *,
    pretty: bool = False,
    shape: str | None = None,
    any_word: bool = False,
) -> PlayedGame:
    """The game that `tree` plays when the answer is `word`.

    With `pretty`, or a `shape` drawn as text, it is instead a game under the tree's rules whose
    grid makes a picture. That keeps to everyday words unless `any_word` is set.
    """
    if pretty and shape is not None:
        raise InputError("--pretty chooses the picture, and --shape gives one. Use one of them.")
    if any_word and not pretty and shape is None:
        raise InputError("--any-word is for pictures. Add --pretty or --shape, or drop it.")
    tree = as_tree(tree)
    recipe, picture = read_recipe(tree), None
    game = recipe.game
    answer, limit = game.accepted_word(word), game.max_guesses
    if shape is not None:
        guesses = _drawn(recipe, answer, parse_shape(shape, game.length), any_word)
    elif pretty:
        picture, guesses = _pretty(recipe, answer, any_word)
    else:
        guesses = _winning_guesses(tree, answer)
    patterns = tuple(to_text(feedback(guess, answer), game.length) for guess in guesses)
    score = len(guesses) if answer in guesses[:limit] else "X"
    header = f"Wordle {score}/{limit}{'' if game.mode == 'normal' else '*'}"
    grid = "\n".join([header, "", *(row.translate(_AS_SQUARES) for row in patterns[:limit])])
    return PlayedGame(answer, tuple(guesses), patterns, grid, picture)


def _winning_guesses(tree: Tree, answer: str) -> list[str]:
    guesses = walk_to(tree, answer)
    if guesses[-1] != answer:
        raise NoResultError(
            f"{answer} is an accepted word, but not one that this tree wins. "
            "Use a tree built with --cover-within, such as daily."
        )
    return list(guesses)


def _painter(recipe: Recipe, answer: str, any_word: bool) -> Painter:
    """Answers come first, as the most familiar words. In other games they are the everyday ones."""
    game = recipe.game
    everyday = set(builtin_list("everyday", "guesses").words).intersection(game.accepted)
    listed = set(game.answers.words)
    if 2 * len(everyday & listed) < len(listed):
        everyday = listed
    barred = set(builtin_list(OFFENSIVE, "guesses", game.length).words)
    barred.update(recipe.never_play.words if recipe.never_play else ())
    words = (set(game.accepted) if any_word else everyday) - barred
    ordered = sorted(words, key=lambda word: (word not in listed, word not in everyday, word))
    return Painter(answer, ordered, game.mode)


def _pretty(recipe: Recipe, answer: str, any_word: bool) -> tuple[str, list[str]]:
    found = _painter(recipe, answer, any_word).prettiest(recipe.game.max_guesses - 1)
    if found is None:
        fix = "Draw one with --shape" if any_word else "Try --any-word, or draw one with --shape"
        raise NoResultError(f"Found no pretty grid for {answer}. {fix}.")
    return found[0], [*(guess for guess, _ in found[1]), answer]


def _drawn(recipe: Recipe, answer: str, shape: Sequence[ShapeRow], any_word: bool) -> list[str]:
    game, painter = recipe.game, _painter(recipe, answer, any_word)
    if len(shape) > game.max_guesses:
        limit = counted(game.max_guesses, "guess", "guesses")
        raise InputError(f"The shape has more rows than the game's {limit}. Remove some.")
    kind = "accepted" if any_word else "everyday"
    fix = "Change the shape" + ("." if any_word else ", or try --any-word.")
    for number, row in enumerate(shape, 1):
        if not painter.choices(row):
            if not _painter(recipe, answer, any_word=True).choices(row):
                kind, fix = "accepted", "Change that row."
            raise NoResultError(
                f"No {kind} word draws row {number} when the answer is {answer}. {fix}"
            )
    games = f"game of different {kind} words in {game.mode} mode"
    try:
        rows = painter.draw(shape)
    except GaveUp:
        raise NoResultError(f"Found no {games} with that shape, but one may exist. {fix}") from None
    if rows is None:
        raise NoResultError(
            f"Each row can be drawn for {answer}, but no {games} has them all. {fix}"
        )
    return [*(guess for guess, _ in rows), answer][: game.max_guesses]
