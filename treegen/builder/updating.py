"""`update`: keeps a folder's daily trees and their page true to a history."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from lookup import InputError, NoResultError, Tree, load
from treegen.builder.errors import NoTreeError
from treegen.export.site import SITE_MARKS, site_files
from treegen.game.builtin import DAILY
from treegen.game.game import Game
from treegen.game.history import Day, read_history
from treegen.game.learning import with_history
from treegen.game.loading import load_game
from treegen.game.rules import Mode
from treegen.jobs.progress import Reporter
from treegen.readers.textfile import TextSource
from treegen.tree.defaults import COST_OF_A_LOSS, recipes_for
from treegen.tree.files import check_writable, holds, write_whole
from treegen.tree.ownership import TREE_MARK, check_ours, refusal
from treegen.tree.recipe import Recipe, read_recipe, record_recipe


class DailyTree(NamedTuple):
    """How one of the daily trees is built. `options` are further keywords for `build`."""

    mode: Mode
    opener: str
    options: Mapping[str, Any]
    former_options: Mapping[str, Any] | None = None  # as an earlier release shipped them

    def options_after(self, old: Recipe) -> Mapping[str, Any]:
        """Return the aim and miss cost of `old` if its owner chose them, and otherwise ours."""
        own = {"aim": old.aim, "miss_cost": old.miss_cost}
        return own if old.aim and own != self.former_options else self.options


# build/rebuild.py makes the shipped trees of these names from the same table.
DAILY_TREES = {
    "daily": DailyTree("normal", "saint", {}),
    "daily-hard": DailyTree(
        "hard",
        "plait",
        {"aim": 6, "miss_cost": COST_OF_A_LOSS},
        former_options={"aim": 6, "miss_cost": 3000},
    ),
}


class Update(NamedTuple):
    """What a run did: the days that it added to the history, and the files that it wrote."""

    game: Game
    added: list[Day]
    written: list[Path]

    @property
    def changed(self) -> bool:
        return bool(self.added or self.written)


def daily_game() -> Game:
    """Return the Times's game before any history. Its name files the page's saved games."""
    game = load_game("nyt")
    answers, guesses = (replace(words, name=DAILY) for words in (game.answers, game.guesses))
    return replace(game, answers=answers, guesses=guesses)


def page_files(trees: Mapping[str, Tree]) -> dict[str, bytes]:
    """Return the contents of each file of the site. It opens in the first tree's mode."""
    first, *others = trees.values()
    return site_files(first, others)


def update(
    history: TextSource, folder: Path, source: str | None = None, progress: Reporter | None = None
) -> Update:
    """Write whatever in `folder` is missing or stale, and leave the rest untouched.

    With `source`, an address that holds {date}, the history first gets the days that it lacks.
    """
    game = daily_game()
    _check_folder(folder, game)
    added = [] if source is None else _catch_up(history, game, source, progress)
    game = with_history(game, read_history(history, game))
    folder.mkdir(parents=True, exist_ok=True)
    written = []

    def keep(path: Path, data: bytes) -> None:
        if not holds(path, data):
            write_whole(path, data)
            written.append(path)

    trees = {}
    for name, plan in DAILY_TREES.items():
        path = folder / f"{name}.tree"
        trees[name] = _current_tree(path, replace(game, mode=plan.mode), plan, progress)
        keep(path, bytes(trees[name]))
    for name, data in page_files(trees).items():
        keep(folder / name, data)
    return Update(game, added, written)


def _check_folder(folder: Path, game: Game) -> None:
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Give -o a folder.")
    check_ours(folder, {f"{name}.tree": TREE_MARK for name in DAILY_TREES} | SITE_MARKS)
    for name, plan in DAILY_TREES.items():
        path = folder / f"{name}.tree"
        try:
            old = read_recipe(load(path)).game
        except InputError:  # it is missing or damaged
            continue
        if not (old.chances and old.mode == plan.mode and {*game.accepted} <= {*old.accepted}):
            raise refusal(path, f"it is not a tree of the daily puzzle in {plan.mode} mode")


def _catch_up(history: TextSource, game: Game, source: str, progress: Reporter | None) -> list[Day]:
    from treegen.builder.days.catching_up import catch_up  # only this needs the HTTP library

    path = Path(history).expanduser()
    if history == "-" or (path.exists() and not path.is_file()):
        raise InputError("--source adds days to the history, so the history must be a file.")
    return catch_up(path, game, source, progress)


def _current_tree(path: Path, game: Game, plan: DailyTree, progress: Reporter | None) -> Tree:
    """Return the tree at `path` if a build would have its recipe, and otherwise a new tree."""
    opener: tuple[str, ...] = (plan.opener,)
    options = plan.options
    with suppress(InputError):  # the file is missing or damaged, or its opener cannot be played
        tree = load(path)
        old = read_recipe(tree)
        own = plan.options_after(old)
        wanted = recipes_for(game, opener=old.opener or tree.root.word, **own)
        if any(_same(old, recipe) for recipe in wanted):
            return tree
        opener, options = wanted[0].opener, own

    from treegen.builder.building import build  # a run with nothing to do needs no search

    check_writable(path)
    try:
        return build(game, opener=opener, progress=progress, **options)
    except NoTreeError as error:
        raise NoResultError(
            f"Cannot renew {path}. {str(error).splitlines()[0]}\n"
            "Build that file with `treegen build --history` and another --opener, which `update` "
            "will keep."
        ) from None


def _same(old: Recipe, new: Recipe) -> bool:
    """The chances are compared too, since a corrected row changes them and not their dates."""
    return record_recipe(old) == record_recipe(new) and old.game.chances == new.game.chances
