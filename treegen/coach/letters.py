"""`likely_letters`: what the answer probably looks like, even if it is on no list."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import NamedTuple

from lookup import ClueError
from lookup.patterns import GREEN, GREY, to_tiles
from treegen.coach.clues import GivenClues, read_rows
from treegen.game.game import Game
from treegen.game.loading import GameSource, as_game
from treegen.game.prior import probabilities
from treegen.game.rules import Row, feedback, fits

Spelt = tuple[str, ...]  # a word's letters or tiles, some of which may be blank

_INVENTED = 0.025  # the probability given to strings that are only spelled like the answers
_BEAM = 600  # invented words kept at each place
_SHOWN = 6
_BLANK = "\0"


class Run(NamedTuple):
    """`letters` from `place` on, counted from 1, and the chance that the answer has them there."""

    place: int
    letters: str
    chance: float


@dataclass(frozen=True)
class Letters:
    """Each tuple of runs is likeliest first. All are empty if no string of letters fits."""

    greens: tuple[str | None, ...]
    places: tuple[tuple[Run, ...], ...]  # one for each place that is not green
    pairs: tuple[Run, ...]
    triples: tuple[Run, ...]


def likely_letters(game: GameSource | None = None, clues: GivenClues = ()) -> Letters:
    """The likeliest letters, pairs and triples after `clues`, each of which must name its word."""
    game = as_game(game)
    rows, _ = read_rows(game, clues, _needs_word)
    greens: list[str | None] = [None] * game.length
    for guess, pattern in rows:
        for place, tile in enumerate(to_tiles(pattern, game.length)):
            greens[place] = guess[place] if tile == GREEN else greens[place]
    chances = _chances(game, rows, tuple(green or _BLANK for green in greens))

    def likeliest(starts: Iterable[int], size: int) -> tuple[Run, ...]:
        runs: defaultdict[tuple[int, str], float] = defaultdict(float)
        for start in starts:
            if None in greens[start : start + size]:
                for word, chance in chances.items():
                    runs[start + 1, "".join(word[start : start + size])] += chance
        best = sorted(runs, key=lambda run: (-runs[run], run))[:_SHOWN]
        return tuple(Run(*run, min(runs[run], 1.0)) for run in best)

    places = (likeliest([place], 1) for place in range(game.length))
    pairs, triples = (likeliest(range(game.length - size + 1), size) for size in (2, 3))
    return Letters(tuple(greens), tuple(filter(None, places)), pairs, triples)


def _needs_word(_: object) -> str:
    raise ClueError("Give each clue with its word, as in crate:bybbg.")


def _chances(game: Game, rows: Sequence[Row], greens: Spelt) -> dict[Spelt, float]:
    """Each string that may be the answer, with its chance."""
    accepted, invented = probabilities(game, partial(fits, rows=rows)), _invent(game, rows, greens)
    invented_share = _INVENTED if accepted and invented else float(bool(invented))
    chances = {tuple(word): chance * (1 - invented_share) for word, chance in accepted.items()}
    whole = sum(invented.values())
    for word, weight in invented.items():
        chances[word] = chances.get(word, 0.0) + invented_share * weight / whole
    return chances


class _Speller:
    """How likely a letter is, from its place and the two letters before it in the answers."""

    def __init__(self, game: Game) -> None:
        self._alphabet = game.alphabet
        self._counts: defaultdict[object, Counter[str]] = defaultdict(Counter)
        for word in game.answers.words:
            for place, letter in enumerate(word):
                for context in self._contexts(tuple(word), place):
                    self._counts[context][letter] += 1

    def next_letters(self, word: Spelt, place: int) -> dict[str, float]:
        """Each context refines the one before, as far as the answers have examples of it."""
        chances = dict.fromkeys(self._alphabet, 1 / len(self._alphabet))
        for context in self._contexts(word, place):
            counts = self._counts[context]
            seen, doubt = counts.total(), len(counts) + 1
            chances = {c: (counts[c] + doubt * old) / (seen + doubt) for c, old in chances.items()}
        return chances

    @staticmethod
    def _contexts(word: Spelt, place: int) -> list[tuple[int, Spelt]]:
        return [(place, word[place - size : place]) for size in range(min(place, 2) + 1)]


def _invent(game: Game, rows: Sequence[Row], greens: Spelt) -> dict[Spelt, float]:
    """The strings that fit `rows` and are spelled most like the answers, by a beam search."""
    speller, beam = _Speller(game), {greens: 1.0}
    for place, green in enumerate(greens):
        letters = [
            letter
            for letter in (game.alphabet if green == _BLANK else [green])
            if _may_fit(_with(greens, place, letter), rows)
        ]
        longer = {}
        for word, chance in beam.items():
            chances = speller.next_letters(word, place)
            for letter in letters:
                longer[_with(word, place, letter)] = chance * chances.get(letter, 1)
        likeliest = sorted(longer, key=lambda word: -longer[word])
        kept = islice((word for word in likeliest if _may_fit(word, rows)), _BEAM)
        beam = {word: longer[word] for word in kept}
    return {word: chance for word, chance in beam.items() if fits(word, rows)}


def _with(word: Spelt, place: int, letter: str) -> Spelt:
    return (*word[:place], letter, *word[place + 1 :])


def _may_fit(partial: Spelt, rows: Sequence[Row]) -> bool:
    """Whether `partial` shows no colour too many, and has blanks enough for those that it lacks."""
    lacking: Counter[str] = Counter()
    for guess, pattern in rows:
        wanted, shown = (to_tiles(each, len(guess)) for each in (pattern, feedback(guess, partial)))
        balance: Counter[str] = Counter()
        for letter, want, show in zip(guess, wanted, shown, strict=True):
            if (want == GREEN) != (show == GREEN):
                return False
            if want != show:
                balance[letter] += 1 if show == GREY else -1
        if min(balance.values(), default=0) < 0:
            return False
        lacking |= balance
    return lacking.total() <= partial.count(_BLANK)
