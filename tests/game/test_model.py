"""The model's promises. Every history here is made up."""

import random
from datetime import date, timedelta

import numpy as np
import pytest

from tests.support import random_words
from treegen.game.builtin import DATA
from treegen.game.history import Day, History
from treegen.game.loading import load_game
from treegen.game.model import familiarity, fit_chances

START = date(2020, 1, 1)
NYT = load_game()
FIRST_LIST = (DATA / "answers-2309.txt").read_text("utf-8").split()
ADDED = sorted(set(NYT.answers.words) - set(FIRST_LIST))
WORDS = random_words(0, 1000)


def history_of(words, step=1):
    return History(
        "made up", tuple(Day(START + timedelta(step * n), w) for n, w in enumerate(words))
    )


def fit(answers, accepted, words, at=None, step=1):
    day = START + timedelta(step * len(words) if at is None else at)
    chances = fit_chances(answers, accepted, history_of(words, step), day)
    assert chances.dtype == np.float64
    assert chances.min() > 0
    assert chances.sum() == pytest.approx(1, abs=1e-12)
    return dict(zip(accepted, chances.tolist(), strict=True))


def share(chances, words):
    return sum(chances[word] for word in set(words))


def sample(words, count):
    return random.Random(1).sample(list(words), count)


@pytest.fixture(scope="module")
def past():
    words = sample(FIRST_LIST, 300)
    return [*words, ADDED[0], words[3]]


@pytest.fixture(scope="module")
def chances(past):
    return fit(FIRST_LIST, NYT.accepted, past)


def test_words_added_to_the_times_list_tell_nothing(past, chances):
    assert fit(NYT.answers.words, NYT.accepted, past) == chances
    assert fit([*NYT.answers.words, "opgaf", "wakfs"], NYT.accepted, past) == chances


def test_a_guess_list_made_with_hindsight_only_narrows_the_chances(past, chances):
    game = load_game("everyday")
    total = share(chances, game.accepted)
    narrowed = {word: chances[word] / total for word in game.accepted}
    assert fit(game.answers.words, game.accepted, past) == pytest.approx(narrowed)


def test_rows_from_the_day_on_tell_nothing(past, chances):
    later = [ADDED[1], past[0], "qqqqq"]
    assert fit(FIRST_LIST, NYT.accepted, past + later, at=len(past)) == chances


def test_a_new_word_looks_like_an_answer(chances):
    assert chances["scuff"] > 20 * max(chances["cakes"], chances["opgaf"])


def test_with_no_history_the_listed_answers_are_equal_and_likely():
    chances = fit(WORDS[:200], WORDS, [])
    assert len({chances[word] for word in WORDS[:200]}) == 1
    assert share(chances, WORDS[:200]) > 0.85


def test_a_few_days_change_little():
    answers = sample(WORDS, 400)
    chances = fit(answers, WORDS, answers[:3])
    unused = [chances[word] for word in answers[3:]]
    assert max(unused) < 3 * min(unused)
    assert max(chances[word] for word in answers[:3]) < min(unused)


def test_a_known_editor_is_recovered():
    rng = random.Random(3)
    words = random_words(3, 6000)
    rng.shuffle(words)
    answers, others, past = words[:2000], words[2000:], []

    def appeal(word):
        return 0.5 ** (5 - len(set(word)))

    unused = list(answers)
    for day in range(900):
        if day % 10 == 9:
            past.append(others.pop())
        else:
            past.append(rng.choices(unused, list(map(appeal, unused)))[0])
            unused.remove(past[-1])
    chances = fit(answers, sorted(words), past)
    assert share(chances, others) == pytest.approx(0.1, abs=0.02)
    liked = [word for word in unused if appeal(word) == 1]
    assert share(chances, liked) / share(chances, unused) == pytest.approx(
        len(liked) / sum(map(appeal, unused)), abs=0.06
    )


def test_a_game_that_repeats_freely_stays_near_uniform():
    answers = WORDS[::4]
    chances = fit(answers, answers, random.Random(4).choices(answers, k=600))
    assert -np.log2(list(chances.values())).mean() < np.log2(len(answers)) + 0.1


def test_repeats_of_the_oldest_words_are_learnt():
    past = sample(WORDS, 700)
    chances = fit(WORDS, WORDS, past + sample(past[:100], 20))
    assert share(chances, past[:100]) > 0.7 * share(chances, past)


def test_a_rest_between_repeats_is_learnt():
    rng, answers, past = random.Random(5), WORDS[:80], []
    for _ in range(500):
        past.append(rng.choice([word for word in answers if word not in past[-29:]]))
    assert share(fit(answers, answers, past), past[-29:]) < 0.05


def test_a_gap_forgets_nothing():
    past = sample(WORDS, 200)
    assert fit(WORDS, WORDS, past, at=5000) == pytest.approx(fit(WORDS, WORDS, past))


@pytest.mark.parametrize(
    ("answers", "accepted", "past"),
    [
        (WORDS[:50], WORDS, WORDS[:50]),
        (WORDS[:50], WORDS[:51], WORDS[:51] * 3),
        (WORDS[:50], WORDS, WORDS[50:300]),
        (WORDS, WORDS, WORDS[:1] * 800),
        (["ab"], ["ab"], []),
        (["ab"], ["ab"], ["ab", "ab"]),
        (["ёжик"], ["ёжик", "ёлка", "𝒜𝒜𝒜𝒜"], ["ёлка"]),
    ],
)
@pytest.mark.parametrize("step", [1, 400])
def test_every_word_has_a_chance_in_odd_games(answers, accepted, past, step):
    fit(answers, accepted, past, step=step)


@pytest.mark.parametrize(("name", "length"), [("primel", None), ("english", 4), ("original", 5)])
def test_other_built_in_games(name, length):
    game = load_game(name, length=length)
    past = sample(game.answers.words, 200)
    chances = fit(game.answers.words, game.accepted, past)
    assert share(chances, set(game.answers.words) - set(past)) > 0.95


def test_ordinary_words_are_more_familiar_than_names_and_oddities():
    ordinary = familiarity(["about", "brick", "crane", "llama"])
    names = familiarity(["james", "texas", "maria", "peter"])
    assert min(ordinary) > max(names)
    assert min(names) > 0
    assert familiarity(["opgaf", "wakfs", "12347"]) == [0, 0, 0]
