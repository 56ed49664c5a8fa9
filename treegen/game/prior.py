"""How likely each accepted word is to be the answer, before any clue.

The words come in *tiers*. Any word of one tier matters more than all the words of the next, and
inside a tier the words count by their weights. A game with chances has one tier, of all its words.
Any other game has three: the listed answers, the other familiar words, and the rest.
"""

from collections.abc import Callable
from statistics import median_low

from treegen.game.builtin import builtin_list
from treegen.game.game import Game
from treegen.game.wordlist import WordList

TIER_SHARES = (0.9, 0.075, 0.025)  # of the probability, where one number for each word is needed


def first_tier(game: Game) -> WordList:
    """The words that a strategy's total is counted over, with their weights."""
    if game.chances is None:
        return game.answers
    if game.chances.words.words == game.accepted:
        return game.chances.words
    # The lists have changed since the fit. A new word is as likely as most of its kind.
    known, listed = game.chances.words.weight_of(), set(game.answers.words)
    least = min(known.values())
    usual = median_low([known[word] for word in listed if word in known] or [least])
    weights = (known.get(word, usual if word in listed else least) for word in game.accepted)
    return WordList(game.chances.words.name, game.accepted, tuple(weights))


def tiers(game: Game) -> list[WordList]:
    """Every accepted word, in one tier or in three. The later ones may be empty."""
    first = first_tier(game)
    if game.chances:
        return [first]
    others = set(game.accepted).difference(first.words)
    familiar = others.intersection(builtin_list("everyday", "guesses").words)
    later = familiar, others - familiar
    return [first, *(WordList(game.guesses.name, tuple(sorted(words))) for words in later)]


def probabilities(game: Game, fits: Callable[[str], bool] = bool) -> dict[str, float]:
    """The probability of each word that `fits`. A tier's share goes to those of it that fit."""
    fitting = [tier.where(fits).weight_of() for tier in tiers(game)]
    shares = [(share, tier) for share, tier in zip(TIER_SHARES, fitting, strict=False) if tier]
    found: dict[str, float] = {}
    for share, tier in shares:
        scale = share / sum(each for each, _ in shares) / sum(tier.values())
        found |= {word: weight * scale for word, weight in tier.items()}
    return found
