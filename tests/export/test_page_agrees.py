"""The page, `lookup` and `assist` give the same word, and count the same words left."""

import json
import re

import pytest

import lookup
from tests.export.browser import colours, path_to
from tests.support import naive_tree
from treegen import load_game

ADVICE = "#solve-advice"


def numbers(pattern, text):
    return [int(number.replace(",", "")) for number in re.findall(rf"([\d,]+) (?:{pattern})", text)]


@pytest.mark.parametrize(
    ("name", "answer"),
    [("daily", "jazzy"), ("daily-hard", "watch"), ("nyt", "zoeal"), ("nyt-hard", "mummy")],
)
def test_in_each_position_of_a_game(site, run_here, name, answer):
    tree, clues = lookup.load(name), []
    page = site.open(tree)
    for word in path_to(tree, answer):
        asked = "--tree", name, *clues
        looked_up = run_here("lookup", *asked).out
        advised = run_here("treegen", "assist", *asked).out
        shown = page.inner_text(ADVICE)
        assert looked_up.split()[0] == word
        assert re.search(rf"(?m)^{word}!? +(probe|candidate)", advised)
        assert f"Play {word.upper()}" in shown
        counts = numbers("candidate|other word", looked_up)
        assert numbers("candidate|other words? also", advised) == counts
        assert numbers("listed answer|other word|words? fit", shown) == counts
        assert json.loads(run_here("lookup", *asked, "--json").out)["words_left"] == sum(counts)
        clues.append(f"{word}:{colours(word, answer)}")
        site.press(*colours(word, answer))


def test_the_page_gives_the_mean_and_the_risk_of_lookup(site, run_here):
    tree = lookup.load("daily-hard")
    site.open((lookup.load("daily"), tree))
    site.sees(ADVICE, "Wins by row 6, whatever the word")
    site.tap("#mode-hard")
    site.sees(ADVICE, run_here("lookup", "--mode", "hard").err.strip())
    site.tap("#tab-explore")
    site.sees("#explore-summary", f"average {tree.stats['weighted_mean']:.2f}")
    site.sees("#explore-figures", f"takes {tree.stats['weighted_mean']:.3f} guesses a game")


def test_no_offensive_word_is_an_example_even_with_no_never_play_list(site):
    game = load_game(["fussy", "hussy", "mussy", "wussy"], ["bossy"], max_guesses=4)
    page = site.open(naive_tree(game))
    site.press(*"bossybbggg")
    site.sees(ADVICE, "4 listed answers fit")
    assert "HUSSY" not in page.inner_text(ADVICE)
    site.press(*"fussybgggg", *"mussybgggg", *"mussybgggg")
    site.sees(ADVICE, "The likeliest word left is WUSSY")
