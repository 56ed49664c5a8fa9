"""A game: its lists and its rules."""

from dataclasses import dataclass, field
from functools import cached_property

from lookup.errors import InputError
from lookup.spelling import Spelling
from lookup.treefile import MAX_GUESSES, MAX_LETTERS, MODES
from treegen.game.chances import Chances
from treegen.game.rules import Mode
from treegen.game.wordlist import WordList


@dataclass(frozen=True)
class Game:
    """A game's lists and rules. Make one with `load_game`.

    The game is weighted when its answers have weights. The last three fields say only how the game
    was asked for, which decides its defaults.
    """

    answers: WordList
    guesses: WordList
    mode: Mode = "normal"
    max_guesses: int = 6
    spelling: Spelling = field(default_factory=Spelling)
    chances: Chances | None = None
    is_open: bool = field(default=False, compare=False)  # it picks words that are not listed too
    avoids_offence: bool = field(default=False, compare=False)
    is_limit_given: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise InputError(f"There is no mode {self.mode!r}. Choose from {', '.join(MODES)}.")
        if not 1 <= self.max_guesses <= MAX_GUESSES:
            raise InputError(f"--max-guesses must be from 1 to {MAX_GUESSES}.")
        if len(self.alphabet) > MAX_LETTERS:
            raise InputError(
                f"The lists use {len(self.alphabet):,} different symbols, and the limit is "
                f"{MAX_LETTERS}. Leave out the words with rare ones, or merge accents with --fold."
            )

    @cached_property
    def accepted(self) -> tuple[str, ...]:
        """Every word that may be played, sorted. Answers are always accepted."""
        return tuple(sorted({*self.answers.words, *self.guesses.words}))

    @cached_property
    def alphabet(self) -> str:
        return self.spelling.alphabet_of(self.answers.words + self.guesses.words)

    @cached_property
    def _accepted_set(self) -> frozenset[str]:
        return frozenset(self.accepted)

    @property
    def length(self) -> int:
        return len(self.answers.words[0])

    @property
    def notes(self) -> tuple[str, ...]:
        """How the lists were read."""
        return tuple(dict.fromkeys(self.answers.notes + self.guesses.notes))

    def describe(self) -> str:
        """Return a line that names the lists and rules, to be shown beside every score."""
        weighted = ", weighted" if self.answers.weights else ""
        return (
            f"Answers: {self.answers.name} ({len(self.answers):,}{weighted}). "
            f"Guesses: {self.guesses.name} ({len(self.accepted):,}). "
            f"{self.mode.capitalize()} mode, within {self.max_guesses}."
            + (f" {self.chances.describe()}" if self.chances else "")
        )

    def accepted_word(self, text: str, role: str = "word") -> str:
        """Return `text` in the game's spelling.

        Raises InputError if the game does not accept it.
        """
        word = self.spelling.normalise(text.strip())
        if len(word) != self.length:
            raise InputError(f"The {role} {text!r} must have {self.length} letters.")
        if word not in self._accepted_set:
            raise InputError(
                f"The {role} {text!r} is not an accepted word in the list {self.guesses.name}. "
                "Check its spelling, or use a guess list that holds it."
            )
        return word
