"""Playing a game by the coach's advice."""

import random
from dataclasses import replace
from datetime import date

from tests.support import random_words
from treegen import Game, assist, feedback, load_game
from treegen.game.builtin import DATA
from treegen.game.chances import from_probabilities

# Given as a file, the Times's answers are a closed list, and no word is barred.
CLOSED_NYT = load_game(DATA / "answers-nyt.txt", "nyt")


def follow(secret: str, opener: str | None = None, **options) -> list[tuple[str, str]]:
    """The clues of the game in which every first suggestion is played."""
    clues = [(opener, feedback(opener, secret))] if opener else []
    while not (advice := assist(clues=clues, **options)).won:
        word = advice.suggestions[0].word
        clues.append((word, feedback(word, secret)))
    return clues


def longest_game(clues: list[tuple[str, str]], claims: list, **options) -> int:
    """The most guesses that the advice takes from `clues`, whichever accepted word is the answer.

    Each piece of advice on the way is added to `claims`, with the longest game that follows it.
    """
    advice = assist(clues=clues, top=1, **options)
    if advice.won:
        return len(clues)
    word = advice.suggestions[0].word
    patterns = {feedback(word, each) for each in {*advice.candidates, *advice.others}}
    longest = max(longest_game([*clues, (word, each)], claims, **options) for each in patterns)
    claims.append((advice, longest))
    return longest


def family_game(seed: int, mode: str = "normal", limit: int = 4, weighted: bool = False) -> Game:
    """Two families and a few probes, so that some advice is safe and some is not."""
    rng = random.Random(seed)
    words = [first + rest for rest in ("ab", "cb") for first in rng.sample("defghijk", 6)]
    words += random_words(seed, 4, length=3, alphabet="adefghijk")
    answers = {word: rng.randint(1, 30) for word in rng.sample(words, 6)}
    listed = answers if weighted else list(answers)
    return load_game(listed, words, mode=mode, max_guesses=limit, weighted=weighted)


def with_chances(game: Game, seed: int) -> Game:
    """`game`, with chances that differ widely."""
    rng = random.Random(seed)
    weights = [rng.choice([1, 2, 50, 1000]) for _ in game.accepted]
    shares = [weight / sum(weights) for weight in weights]
    return replace(game, chances=from_probabilities(date(2026, 1, 1), None, game.accepted, shares))
