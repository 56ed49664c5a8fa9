"""Seeded random games, each shaped to strain some part of the search."""

import random
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from tests.reference import AimedReference, Reference
from tests.support import random_words
from treegen import Game, NoTreeError, build, load_game
from treegen.game.chances import from_probabilities
from treegen.solver.problem import whole_game
from treegen.solver.search import ALL, Search
from treegen.solver.solver import Solver
from treegen.tree.recipe import make_recipe

MODES = ("normal", "hard", "strict")
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def neighbours(rng):
    """Few letters, so words repeat them and differ little."""
    length, letters = rng.choice([(2, 6), (3, 3), (3, 5), (4, 3), (5, 2), (5, 4), (7, 2)])
    accepted = random_words(rng.random(), rng.randint(2, 24), length, LETTERS[:letters])
    return rng.sample(accepted, rng.randint(1, min(14, len(accepted)))), accepted


def families(rng):
    """Words that differ in one place, and a few probes that hold several of their letters."""
    length, words = rng.randint(3, 5), set()
    for stem in random_words(rng.random(), rng.randint(1, 2), length, "abcd"):
        place = rng.randrange(length)
        letters = rng.sample(LETTERS[:10], rng.randint(3, 7))
        words.update(stem[:place] + letter + stem[place + 1 :] for letter in letters)
    answers = sorted(words)
    return answers, answers + random_words(rng.random(), rng.randint(1, 7), length, LETTERS[:10])


def few_buckets(rng):
    """Many answers of two letters, which no guess puts in more than six buckets."""
    answers = random_words(rng.random(), rng.randint(16, 26), 2, LETTERS[: rng.randint(5, 6)])
    return answers, answers


def many_guesses(rng):
    """Two to four blocks of guesses, which hard and strict mode copy once they are sparse."""
    length, letters = rng.choice([(3, 9), (4, 5), (3, 12)])
    accepted = random_words(
        rng.random(), rng.choice([129, 200, 257, 400]), length, LETTERS[:letters]
    )
    centre = rng.choice(accepted)
    near = sorted(accepted, key=lambda word: sum(map(str.__ne__, word, centre)) + 2 * rng.random())
    return near[: rng.randint(6, 11)], accepted


class Case(NamedTuple):
    game: Game
    never_play: list[str] | None
    opening: list[str]
    cover_within: int | None = None
    aim: int | None = None
    miss_cost: int | None = None

    def reference(self):
        if self.aim:
            return AimedReference(*self[:2], self.cover_within, self.aim, self.miss_cost)
        return Reference(self.game, self.never_play, self.cover_within)

    def aiming(self):
        return {"aim": self.aim, "miss_cost": self.miss_cost}

    def solver(self):
        options = {"never_play": self.never_play, "cover_within": self.cover_within}
        return Solver(whole_game(make_recipe(self.game, **options, **self.aiming())))

    def build(self, **options):
        """The tree, or the error that says why there is none."""
        options = {"opener": self.opening, "cover_within": self.cover_within, "jobs": 1, **options}
        try:
            return build(self.game, never_play=self.never_play, **options, **self.aiming())
        except NoTreeError as error:
            return error


def search_for(solver, position, width=ALL, memo=None):
    return Search(solver, solver.objective, position, width, memo)


def random_case(seed, shape=None, weighted=False, limit=None):
    rng = random.Random(seed)
    answers, accepted = (shape or rng.choice([neighbours, neighbours, families]))(rng)
    if weighted:
        top = rng.choice([2, 5, 60])
        answers = {word: rng.randint(1, top) for word in answers}
    limit = limit or rng.choice([1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 5, 5, 6, 9])
    game = load_game(answers, accepted, mode=MODES[seed % 3], max_guesses=limit, weighted=weighted)
    barred = rng.sample(game.accepted, int(len(game.accepted) * rng.choice([0, 0, 0.2, 0.5])))
    playable = [word for word in game.accepted if word not in barred]
    opening = rng.sample(playable, min(len(playable), rng.choice([0, 0, 1, 1, 2])))
    return Case(game, barred or None, opening)


def random_cover(seed, shape=None, weighted=False):
    """The other words get fewer guesses than the answers may take, as many, or more."""
    rng = random.Random(-seed)
    case = random_case(seed, shape, weighted, limit=rng.choice([1, 2, 3, 3, 4, 4, 4, 5, 5, 6]))
    limit = max(1, case.game.max_guesses + rng.choice([-1, 0, 0, 1, 2, 3]))
    return case._replace(cover_within=limit)


def with_chances(game, seed):
    """Some games get equal chances, some mild ones, and some very uneven ones."""
    rng = random.Random(seed)
    skew = rng.choice([0, 1, 3, 12])
    sizes = [rng.uniform(0.2, 1) ** skew for _ in game.accepted]
    chances = [size / sum(sizes) for size in sizes]
    return replace(game, chances=from_probabilities(date(2026, 1, 1), None, game.accepted, chances))


def random_chances(seed, shape=None):
    case = random_cover(seed, shape)
    return case._replace(game=with_chances(case.game, seed))


def random_aim(seed, shape=None):
    """Plain, weighted, covered or with chances; for the fewest misses, or at a cost for each."""
    rng = random.Random(seed + 0.5)
    limit, weighted = rng.choice([2, 3, 4, 4, 5, 6, 9]), rng.random() < 0.4
    case = random_case(seed, shape, weighted, limit)
    kind = rng.choice(["answers", "cover", "chances", "chances"])
    if kind != "answers":
        case = case._replace(cover_within=rng.choice([limit, limit + 1, limit + 2, 50]))
    if kind == "chances" and not weighted:
        case = case._replace(game=with_chances(case.game, seed))
    aim = rng.choice([1, 2, 2, 3, 3, 3, 4, 4, 5])
    return case._replace(aim=aim, miss_cost=rng.choice([None, None, 1, 3, 40]))
