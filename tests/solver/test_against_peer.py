"""Games too large for brute force. The totals are those of github.com/alex1770/wordle."""

import random

import pytest

from tests.solver.cases import MODES, Case
from treegen import NoTreeError, load_game

ORIGINAL = load_game("original")

# By seed. None stands for "no tree keeps the limit".
TOTALS = [
    1163, 570, 688, 1259, 901, 1189, 1592, 691, 883, 1195, 1570, 1431,
    1282, 1310, 766, 1004, 1103, 1449, 868, 736, 779, 1481, 815, 634,
    1148, 1466, 892, 698, 716, 726, 1491, 798, 656, 1435, 1463, 1282,
    1050, 670, None, 718, 1286, 1046, 733, 1483, 1175, 700, 723, 999,
]  # fmt: skip


def sample_case(seed):
    """Odd seeds draw on fewer letters, which makes near neighbours. Every fourth has no opener."""
    rng, pool = random.Random(seed), list(ORIGINAL.answers.words)
    if seed % 2:
        letters = set(rng.sample("aeiou", 3) + rng.sample("bcdfghklmnprstwy", 13))
        pool = sorted(pool, key=lambda word: len(set(word) - letters))[:650]
    answers = rng.sample(pool, rng.randint(200, 500))
    guesses = answers + rng.sample(ORIGINAL.guesses.words, rng.choice([0, 150, 600]))
    game = load_game(answers, guesses, mode=MODES[seed % 3], max_guesses=rng.choice([4, 5, 5, 6]))
    return Case(game, None, [rng.choice(answers)] if seed % 4 else [])


@pytest.mark.parametrize(("seed", "total"), list(enumerate(TOTALS)))
def test_the_total_is_the_peers(seed, total):
    built = sample_case(seed).build(width="all")
    if isinstance(built, NoTreeError):
        assert (total, built.proven) == (None, True)
    else:
        assert (built.stats["total"], built.stats["proven"]) == (total, True)
