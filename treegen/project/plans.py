"""What a project is made of. Its paths are ready to open, and its options are Python's keywords."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lookup import WordleError
from treegen.game.game import Game


@dataclass(frozen=True)
class TreePlan:
    """`options` decide the tree, and `running` only how it is searched. Both are for `build`."""

    output: Path
    game: Game
    options: Mapping[str, Any]
    running: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class ExportPlan:
    """Each of `trees` is a file or a shipped tree's name. Those after the first are `--also`."""

    output: Path
    format: str
    trees: Sequence[Path | str]
    options: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Project:
    """`inputs` are the files that it reads, and `notes` say how they were read."""

    folder: Path
    trees: Sequence[TreePlan]
    exports: Sequence[ExportPlan]
    inputs: Sequence[Path | str] = ()
    notes: Sequence[str] = ()


@contextmanager
def about(place: object) -> Iterator[None]:
    """Begin an error's message with the part of the project that it is about."""
    try:
        yield
    except WordleError as error:
        error.args = (f"{place}: {error}",)
        raise
