"""What `assist` returns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Suggestion:
    """A guess and its figures. Those that may be None are for one strategy each."""

    word: str
    probe: bool  # it cannot be the answer
    entropy: float  # in bits
    expected_left: float  # candidates, a win counting as one
    expected_eliminated: float
    largest: int  # the largest bucket
    positional: float | None = None
    expected_guesses: float | None = None  # from here on, this one included
    exact: bool | None = None  # if not, `expected_guesses` is an upper bound
    win_chance: float | None = None  # at least this; the most there is, with two guesses left
    offensive: bool = False


@dataclass(frozen=True)
class Advice:
    """The words that fit some clues, and the best guesses.

    `certain` says whether the first suggestion wins every candidate in time. `safe` says whether
    it, and then the later advice, wins every accepted word that fits. Each is None if not known.

    In a game that has chances, the candidates are all the accepted words that fit, likeliest first.
    """

    clues: tuple[str, ...]
    candidates: tuple[str, ...]
    listed: bool  # if not, no answer fits, and the candidates are other accepted words
    guesses_left: int
    won: bool = False
    suggestions: tuple[Suggestion, ...] = ()
    certain: bool | None = None
    proven: bool = False  # the first suggestion has the least expected guesses
    narrowed: bool = False  # some guesses were not tried
    notes: tuple[str, ...] = ()
    chances: tuple[float, ...] | None = None  # of each candidate, in a game that has chances
    others: tuple[str, ...] = ()  # the unlisted words that fit, likeliest first
    safe: bool | None = None
    clean: Suggestion | None = None  # the best guess that is not offensive, if the first one is
    on_tree: bool = False  # the first suggestion is the tree's word
