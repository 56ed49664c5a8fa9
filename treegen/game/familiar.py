"""Which words players know, and which may offend: what a game's own lists do not tell."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import filterfalse, islice

from lookup.console import counted
from treegen.game.builtin import OFFENSIVE, builtin_list
from treegen.game.game import Game
from treegen.game.wordlist import WordList

_ODDS_PER_STEP = 4  # each step of familiarity makes an unlisted word this many times as likely


def familiarity_in(game: Game, words: Iterable[str]) -> list[float]:
    """Return each word's familiarity. In a game that the lexicon does not cover, all have 0."""
    from treegen.game.model import count_known, familiarity  # it loads numpy

    if 2 * count_known(game.answers.words) < len(game.answers):
        return [0.0 for _ in words]
    return familiarity(words)


def weighted_by_familiarity(game: Game, words: tuple[str, ...]) -> WordList:
    """Return `words`, which are not listed, with weights that make the familiar ones likelier."""
    weights = tuple(round(_ODDS_PER_STEP**each) for each in familiarity_in(game, words))
    return WordList(game.guesses.name, words, weights if len(set(weights)) > 1 else None)


def most_familiar_first(game: Game, words: Iterable[str]) -> tuple[str, ...]:
    """Return `words` by falling familiarity, and otherwise in the order given."""
    words = tuple(words)
    familiarity_of = dict(zip(words, familiarity_in(game, words), strict=True))
    return tuple(sorted(words, key=lambda word: -familiarity_of[word]))


@cache
def offensive_words(length: int) -> frozenset[str]:
    return frozenset(builtin_list(OFFENSIVE, "guesses", length).words)


def is_offensive(word: str) -> bool:
    text = str(word)  # a word of tiles is as long as its letters here
    return text in offensive_words(len(text))


def examples(words: Iterable[str], most: int) -> list[str]:
    """Return the first `most` of `words` that do not offend."""
    return list(islice(filterfalse(is_offensive, words), most))


def name_some(words: Sequence[str], most: int) -> str:
    """Return a phrase with examples of `words` and a count of the rest: `a, b and 3 more`."""
    shown = examples(words, most)
    more = len(words) - len(shown)
    if not shown:
        return f"{counted(more, 'word')} that may offend"
    return ", ".join(shown) + f" and {more:,} more" * (more > 0)
