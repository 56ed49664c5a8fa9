"""How long work reports on itself."""

import logging
from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    """`done` of `total` units of the task called `title`. `detail` is a few words for people."""

    title: str
    done: int
    total: int
    detail: str = ""


Reporter = Callable[[Progress], None]

# For what is worth a line but is no error, such as that a run goes on from a checkpoint.
notices = logging.getLogger("treegen")
