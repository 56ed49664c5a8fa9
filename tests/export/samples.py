"""Small trees that stretch the exports: other lengths, other scripts, and awkward letters."""

import random
from collections import defaultdict
from functools import cache

from lookup.patterns import to_text
from lookup.spelling import Spelling
from tests.support import naive_tree, random_words
from treegen.game.game import Game
from treegen.game.rules import feedback
from treegen.game.wordlist import WordList
from treegen.tree.assemble import assemble
from treegen.tree.recipe import Recipe

# Every name would end a comment or a string, or start a new line, if it were not escaped.
AWKWARD_NAME = 'a*/ #error "x" \\\n#error y\n\'\'\' """ ??/\rimport z coding: nope \\'

LANGUAGES = {
    "spanish": "sueño sueno señor niñez añejo dueño baños cañón árbol lápiz mundo playa",
    "german": "größe grüße süßes straß äpfel öffne übung maßen blüte hände küche fluss",
    "turkish": "ışıma çiçek ılıca ilişk güneş doğru şeker ağızı kitap kızıl sınıf sinir",
    "hebrew": "שלומם מלכים ספרים ילדים שולחן חלונך ארצות כלבים מחשבה תפוחך עננים שמחות",
}
WORDS = {
    **{language: words.split() for language, words in LANGUAGES.items()},
    "one word": ["alone"],
    "one letter": ["aa"],
    "two letters": random_words(1, 30, 2),
    "six letters": random_words(2, 150, 6, "abcdefghijklmnopqrstuvwxyz"),
    "eleven letters": random_words(3, 12, 11, "abc"),
    "widest": random_words(4, 150, 12, "".join(map(chr, range(0x4E00, 0x4E00 + 255)))),
    "one to four bytes": random_words(5, 40, 4, "añ字😀z"),
    "awkward": random_words(6, 120, 4, "\"\\'*/?,;#&<>{}[]%|n"),
    "colours as letters": random_words(7, 40, 3, "bgy1"),
}


def game_of(answers, others=(), mode="normal", language=None):
    guesses = WordList(AWKWARD_NAME, tuple(sorted({*answers, *others})))
    listed = WordList(AWKWARD_NAME, tuple(sorted(answers)))
    return Game(listed, guesses, mode, 30, Spelling(language))


@cache
def sample(name):
    """A game in which every third word is no answer, and a tree that wins those too."""
    words = WORDS[name]
    answers = [word for place, word in enumerate(words) if place % 3 != 2]
    game = game_of(answers, words, language="tr" if name == "turkish" else None)
    return game, naive_tree(game, cover_within=30)


def random_tree(seed):
    """A strategy as an import might bring: any word may be played, even with one word left."""
    chance = random.Random(seed)
    count = chance.choice([20, 128, 256, 300])
    words = random_words(seed, count + 30, chance.randint(3, 4), "abcdefgh")
    chance.shuffle(words)
    won = words[:count]

    def games(left, before):
        guess = chance.choice(words if chance.random() < 0.3 and len(before) < 12 else left)
        buckets = defaultdict(list)
        for word in left:
            if word == guess:
                yield (*before, guess)
            else:
                buckets[feedback(guess, word)].append(word)
        for bucket in buckets.values():
            yield from games(bucket, (*before, guess))

    return assemble(games(won, ()), Recipe(game_of(won[::2], words), "imported"))


def colours_of(game):
    return [to_text(feedback(guess, game[-1]), len(guess)) for guess in game]


def games_of(tree):
    """What the programs in firmware/ must print, sorted."""
    return sorted([*(",".join(path) for path in tree.paths()), "done"])
