"""Small games and trees for tests, made without the search."""

import random
from collections import defaultdict

from treegen.game.rules import feedback
from treegen.tree.assemble import assemble
from treegen.tree.recipe import Recipe


def random_words(seed, count, length=5, alphabet="abcdefgh"):
    rng, words = random.Random(seed), set()
    while len(words) < min(count, len(alphabet) ** length):
        words.add("".join(rng.choices(alphabet, k=length)))
    return sorted(words)


def naive_paths(words, before=()):
    """Always play the middle candidate, which is legal in every mode."""
    guess = words[len(words) // 2]
    buckets = defaultdict(list)
    for word in words:
        if word != guess:
            buckets[feedback(guess, word)].append(word)
    yield (*before, guess)
    for bucket in buckets.values():
        yield from naive_paths(bucket, (*before, guess))


def naive_tree(game, cover_within=None):
    """A legal tree for any game whose limit is generous."""
    recipe = Recipe(game, "imported", cover_within=cover_within)
    return assemble(naive_paths(recipe.words_to_win), recipe)
