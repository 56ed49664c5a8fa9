"""The groups of options that commands share."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from lookup import InputError
from lookup.tree import DEFAULT_TREE, TREE_VARIABLE, default_tree
from treegen.game.game import Game
from treegen.game.loading import load_game

TreeArgument = Annotated[
    str,
    Argument(
        metavar="[TREE]",
        help=f"A tree file or a shipped tree. Default: {TREE_VARIABLE}, or else {DEFAULT_TREE}.",
        default_factory=default_tree,
        show_default=False,
    ),
]
JsonFlag = Annotated[bool, Option("--json", help="Print JSON.")]
BoardsOption = Annotated[
    int | None,
    Option(metavar="N", help="Play 2 to 32 boards at once, as in Quordle, within N + 5 guesses."),
]
PlotOption = Annotated[
    Path | None, Option(metavar="FILE", help="Draw a picture: .png, .svg or .pdf.")
]

TilesOption = Annotated[
    str | None,
    Option(
        "--tiles",
        metavar="LIST",
        help="Pieces that take one tile each, such as ij,ch, or a file of them.",
        rich_help_panel="Game",
    ),
]
DateOption = Annotated[
    str | None,
    Option(
        "--date",
        metavar="DATE",
        help="The day to give chances for. Default: the day after the history's last.",
        rich_help_panel="Game",
    ),
]


class ModeName(StrEnum):
    normal = "normal"
    hard = "hard"
    strict = "strict"


class StrategyName(StrEnum):
    optimal = "optimal"
    entropy = "entropy"
    expected = "expected"
    positional = "positional"


def option(panel: str, text: str, *names: str, metavar: str | None = None) -> Any:
    return Option(*names, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


TwinOption = Annotated[
    ModeName | None, Option("--mode", metavar="MODE", help="hard takes a shipped tree's hard twin.")
]


@dataclass(frozen=True)
class GameOptions:
    """None stands for "not given", so that `--from` can take the old tree's value."""

    answers: Annotated[
        str | None,
        option("Game", "A file, - or a built-in list. Default: daily.", metavar="LIST"),
    ] = None
    guesses: Annotated[
        str | None,
        option("Game", "The accepted words. Default: chosen from the answers.", metavar="LIST"),
    ] = None
    mode: Annotated[
        ModeName | None, option("Game", "normal (the default), hard or strict.", metavar="MODE")
    ] = None
    max_guesses: Annotated[
        int | None, option("Game", "The limit for the answers. Default: 6.", metavar="N")
    ] = None
    length: Annotated[
        int | None, option("Game", "The word length to take from a mixed list.", metavar="N")
    ] = None
    language: Annotated[
        str | None, option("Game", "The language's rules for letters, such as tr.", metavar="CODE")
    ] = None
    fold: Annotated[bool, option("Game", "Merge accents and final forms.", "--fold")] = False
    tiles: TilesOption = None
    weighted: Annotated[bool, option("Game", "Use the count beside each answer.", "--weighted")] = (
        False
    )
    header: Annotated[
        bool | None,
        option("Game", "Whether a list's first line is a header.", "--header/--no-header"),
    ] = None

    def given(self) -> dict[str, Any]:
        """The options that were given, as keywords for `load_game`."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        if self.mode:
            given["mode"] = self.mode.value
        return given

    def flags(self) -> list[str]:
        """The flags that were given, other than --mode."""
        return [
            "--no-header" if value is False else f"--{name.replace('_', '-')}"
            for name, value in vars(self).items()
            if name != "mode" and value != getattr(type(self), name)
        ]

    def suits_a_shipped_tree(self) -> bool:
        """Whether nothing is asked for that the default tree, or its hard twin, cannot give."""
        return not self.flags() and self.mode != ModeName.strict

    def load(self) -> Game:
        return load_game(**self.given())


@dataclass(frozen=True)
class HistoryGameOptions(GameOptions):
    """The options of a game whose chances may be learnt from past answers."""

    history: Annotated[
        str | None,
        option("Game", "Dated past answers, to learn each word's chance from.", metavar="FILE"),
    ] = None
    date: DateOption = None


@dataclass(frozen=True)
class SearchOptions:
    strategy: Annotated[
        StrategyName | None,
        option("Search", "optimal (the default), entropy, expected or positional.", metavar="NAME"),
    ] = None
    width: Annotated[
        str | None,
        option(
            "Search",
            "Guesses tried at each position; all gives a proof. Default: prove where it is quick.",
            metavar="N|all",
        ),
    ] = None
    never_play: Annotated[
        str | None,
        option(
            "Search",
            "Words played only as the last word left. Default: offensive with the Times's guesses.",
            metavar="LIST|none",
        ),
    ] = None
    jobs: Annotated[
        int | None, option("Search", "Threads. Default: one for each core.", metavar="N")
    ] = None

    def given(self) -> dict[str, Any]:
        """The options that were given, as keywords for the library's functions."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        if self.strategy:
            given["strategy"] = self.strategy.value
        if self.width is not None:
            given["width"] = _number_or("all", self.width, "--width")
        return given


@dataclass(frozen=True)
class LimitOptions:
    cover_within: Annotated[
        str | None,
        option(
            "Search",
            "Win every accepted word within N guesses, or with none only the listed answers. "
            "Default: the limit for the Times's game, and otherwise none.",
            metavar="N|none",
        ),
    ] = None
    aim: Annotated[
        int | None,
        option("Search", "A game of more than N guesses is a miss. Miss the least.", metavar="N"),
    ] = None
    miss_cost: Annotated[
        int | None,
        option("Search", "Allow a miss that saves more than C guesses.", metavar="C"),
    ] = None

    def given(self) -> dict[str, Any]:
        """The options that were given, as keywords for the library's functions."""
        given = {name: value for name, value in vars(self).items() if value is not None}
        if self.cover_within is not None:
            given["cover_within"] = _number_or("none", self.cover_within, "--cover-within")
        return given


@dataclass(frozen=True)
class LongOptions:
    checkpoint: Annotated[
        Path | None, option("Long runs", "Keep progress here, and go on from it.", metavar="FILE")
    ] = None
    scheduler: Annotated[
        str | None, option("Long runs", "Run the jobs on this Dask cluster.", metavar="ADDRESS")
    ] = None


def _number_or(word: str, text: str, flag: str) -> int | str:
    if text.lower() == word:
        return word
    try:
        return int(text)
    except ValueError:
        raise InputError(f"{flag} takes a whole number or {word}, not {text!r}.") from None


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Show Typer the fields of each dataclass parameter, and give the command the dataclass."""
    groups: dict[str, Any] = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if isinstance(parameter.annotation, type) and is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            parameters += inspect.signature(parameter.annotation).parameters.values()
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def regrouped(**values: Any) -> None:
        grouped = {
            name: group(**{field.name: values.pop(field.name) for field in fields(group)})
            for name, group in groups.items()
        }
        command(**values, **grouped)

    keywords = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in parameters]
    regrouped.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
    regrouped.__annotations__ = {each.name: each.annotation for each in keywords}
    return regrouped
