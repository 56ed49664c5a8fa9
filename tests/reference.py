"""Every strategy by brute force, from the plain rules alone. It shares nothing with the search.

A position is its rows. `left` counts the guesses left under the loosest limit.
"""

import math
import random
from collections import Counter, defaultdict
from functools import cache

from lookup.patterns import GREEN, GREY, to_tiles
from tests.support import random_words
from treegen import load_game
from treegen.game.rules import breach, feedback

INFINITY = float("inf")


def small_game(seed, mode="normal", weighted=False, max_guesses=6):
    """Few letters make many near neighbours, so that limits and modes bite."""
    rng = random.Random(seed)
    accepted = random_words(seed, 22, length=3, alphabet="aceñz")
    answers = rng.sample(accepted, 12)
    listed = {word: rng.randint(1, 30) for word in answers} if weighted else answers
    return load_game(listed, accepted, mode=mode, weighted=weighted, max_guesses=max_guesses)


class Reference:
    def __init__(self, game, never_play=(), cover_within=None):
        self.game = game
        scored = game.chances.words if game.chances else game.answers
        self.weights = dict(zip(scored.words, scored.weights or [1] * len(scored), strict=True))
        self.listed = frozenset(game.answers.words)
        self.to_win = game.accepted if cover_within else game.answers.words
        self.limit = cover_within or game.max_guesses
        self.spare = max(0, self.limit - game.max_guesses)
        self.playable = frozenset(game.accepted).difference(never_play or ())
        self.feedback, self._totals = cache(feedback), {}
        self.words, self.legal = cache(self._words), cache(self._legal)
        self.allowed = cache(self._allowed)

    def _words(self, rows):
        if not rows:
            return list(self.to_win)
        guess, pattern = rows[-1]
        return [word for word in self.words(rows[:-1]) if self.feedback(guess, word) == pattern]

    def _legal(self, rows):
        if not rows or self.game.mode == "normal":
            return self.playable
        return self.legal(rows[:-1]) & self.allowed(rows[-1])

    def _allowed(self, row):
        return {guess for guess in self.playable if not breach(guess, [row], self.game.mode)}

    def weight(self, rows):
        return sum(self.weights.get(word, 0) for word in self.words(rows))

    def buckets(self, rows, guess):
        """The rows of each position that `guess` can lead to."""
        patterns = (self.feedback(guess, word) for word in self.words(rows) if word != guess)
        return [(*rows, (guess, pattern)) for pattern in dict.fromkeys(patterns)]

    def guesses(self, rows):
        """The last word, or else the legal guesses that tell something."""
        words = self.words(rows)
        if len(words) == 1:
            return words
        return [
            guess
            for guess in sorted(self.legal(rows))
            if len({self.feedback(guess, word) for word in words}) > 1
        ]

    def out_of_time(self, rows, left):
        return left <= (0 if self.listed.isdisjoint(self.words(rows)) else self.spare)

    def total_after(self, rows, guess, left):
        if self.out_of_time(rows, left):
            return INFINITY
        return self.weight(rows) + sum(
            self.total(bucket, left - 1) for bucket in self.buckets(rows, guess)
        )

    def total(self, rows, left):
        words = self.words(rows)
        if self.out_of_time(rows, left):
            return INFINITY
        if len(words) == 1:
            return self.weight(rows)
        left = min(left, len(words) + self.spare)  # each guess rules out a word
        key = tuple(words), self.legal(rows), left
        if key not in self._totals:
            self._totals[key] = self._least_total(rows, left)
        return self._totals[key]

    def _least_total(self, rows, left):
        """The one short cut: nothing beats winning the heaviest word now and the others next."""
        words, best = self.words(rows), INFINITY
        perfect = 2 * self.weight(rows) - max(self.weights.get(word, 0) for word in words)
        for guess in sorted(self.guesses(rows), key=lambda guess: guess not in words):
            if (best := min(best, self.total_after(rows, guess, left))) == perfect:
                break
        return best

    def total_from(self, opening, rows=()):
        """A second word is played unless one word is left or the mode forbids it."""
        left = self.limit - len(rows)
        if not opening or (
            rows and (len(self.words(rows)) == 1 or opening[0] not in self.legal(rows))
        ):
            return self.total(rows, left)
        if self.out_of_time(rows, left):
            return INFINITY
        buckets = self.buckets(rows, opening[0])
        return self.weight(rows) + sum(self.total_from(opening[1:], each) for each in buckets)

    def wins_after(self, rows, guess, left):
        own = self.weights[guess] if guess in self.words(rows) else 0
        if left == 1:
            return own
        return own + sum(
            max(self.wins_after(bucket, then, left - 1) for then in self.guesses(bucket))
            for bucket in self.buckets(rows, guess)
        )

    def cost(self, paths):
        return sum(self.weights.get(path[-1], 0) * len(path) for path in paths)

    def paths(self, strategy, opener=None, rows=()):
        """The games of the first-ranked guess that keeps the limit, or None. Not for covers."""
        left = self.limit - len(rows)
        if self.total(rows, left) == INFINITY:
            return None
        for guess in [opener] if opener else self.ranked(strategy, rows):
            branches = [self.paths(strategy, None, each) for each in self.buckets(rows, guess)]
            if None not in branches:
                won = {(*(word for word, _ in rows), guess)} if guess in self.words(rows) else set()
                return won.union(*branches)
        return None

    def ranked(self, strategy, rows=()):
        words, guesses = self.words(rows), self.guesses(rows)
        if len(words) == 1:
            return words
        if strategy == "positional":
            guesses = [guess for guess in guesses if guess in words]
        rank = getattr(self, f"_by_{strategy}")
        return sorted(guesses, key=lambda guess: (rank(rows, guess), guess))

    def _by_optimal(self, rows, guess):
        words, left = self.words(rows), self.limit - len(rows)
        total, depth = self.total_after(rows, guess, left), 0
        if len(words) <= 10 and total == self.total(rows, left):
            depth = next(n for n in range(left + 1) if self.total_after(rows, guess, n) == total)
        return total, depth, guess not in words, guess not in self.weights

    def _by_entropy(self, rows, guess):
        """The least product of w to the w is the most entropy, in whole numbers."""
        sizes = self.bucket_weights(rows, guess)
        tiles = Counter(
            tile
            for word in self.words(rows)
            for tile in to_tiles(self.feedback(guess, word), len(word))
        )
        return math.prod(size**size for size in sizes), max(sizes), tiles[GREY], -tiles[GREEN]

    def _by_expected(self, rows, guess):
        sizes = self.bucket_weights(rows, guess)
        return sum(size**2 for size in sizes), max(sizes), guess not in self.words(rows)

    def _by_positional(self, rows, guess):
        answers = self.game.answers.words
        shares = [
            sum(word[place] == letter for word in answers) / len(answers)
            for place, letter in enumerate(guess)
        ]
        orderings = math.factorial(len(guess))
        for copies in Counter(guess).values():
            orderings //= math.factorial(copies)
        return round(sum(share * math.log(share) for share in shares) - math.log(orderings), 8)

    def bucket_weights(self, rows, guess):
        weights = defaultdict(int)
        for word in self.words(rows):
            weights[self.feedback(guess, word)] += self.weights[word]
        return list(weights.values())


class AimedReference(Reference):
    """A total also holds the cost of the misses. Without `miss_cost`, that is above any saving."""

    def __init__(self, game, never_play, cover_within, aim, miss_cost):
        super().__init__(game, never_play, cover_within)
        self.aim, self.miss_cost = aim, miss_cost or 10**20

    def charge(self, word, turns):
        return self.miss_cost * self.weights.get(word, 1) if turns > self.aim else 0

    def won_now(self, rows, guess):
        return self.charge(guess, len(rows) + 1) if guess in self.words(rows) else 0

    def total_after(self, rows, guess, left):
        return super().total_after(rows, guess, left) + self.won_now(rows, guess)

    def total(self, rows, left):
        words = self.words(rows)
        if self.out_of_time(rows, left):
            return INFINITY
        key = tuple(words), self.legal(rows), left, len(rows)
        if key not in self._totals:
            totals = (self.total_after(rows, guess, left) for guess in self.guesses(rows))
            self._totals[key] = min(totals, default=INFINITY)
        return self._totals[key]

    def total_from(self, opening, rows=()):
        total = super().total_from(opening, rows)
        is_played = opening and (
            not rows or (len(self.words(rows)) > 1 and opening[0] in self.legal(rows))
        )
        return total + (self.won_now(rows, opening[0]) if is_played else 0)

    def cost(self, paths):
        paths = list(paths)
        return super().cost(paths) + sum(self.charge(path[-1], len(path)) for path in paths)
