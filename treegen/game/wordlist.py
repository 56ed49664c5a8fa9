"""A list of words, as every other part sees it."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import compress, repeat

# The search adds weights as whole numbers, so that equal totals compare as equal.
MAX_TOTAL_WEIGHT = 1 << 36


@dataclass(frozen=True)
class WordList:
    """Distinct, normalised words of one length, sorted by code point.

    `weights`, one for each word, are at least 1 and sum to at most MAX_TOTAL_WEIGHT.
    `notes` tell the user how the list was read and what was left out.
    """

    name: str
    words: tuple[str, ...] = field(repr=False)
    weights: tuple[int, ...] | None = field(default=None, repr=False)
    notes: tuple[str, ...] = field(default=(), compare=False)

    def __len__(self) -> int:
        return len(self.words)

    def weight_of(self) -> dict[str, int]:
        """Each word's weight, which is 1 if the list has none."""
        return dict(zip(self.words, self.weights or repeat(1), strict=False))

    def where(self, wanted: Callable[[str], bool]) -> "WordList":
        """The same list with only the `wanted` words."""
        keep = list(map(wanted, self.words))
        weights = tuple(compress(self.weights or (), keep))
        return WordList(self.name, tuple(compress(self.words, keep)), weights or None)

    @cached_property
    def sha256(self) -> str:
        """The hash of the words in UTF-8, each followed by a line feed."""
        return hashlib.sha256("".join(f"{word}\n" for word in self.words).encode()).hexdigest()
