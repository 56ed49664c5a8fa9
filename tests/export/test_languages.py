"""A list in each of four languages, from `treegen build` to `lookup`, the page and C."""

import pytest

import lookup
from lookup.internals import internals
from tests.export import rigs
from tests.export.browser import colours
from tests.export.samples import LANGUAGES, WORDS, games_of

pytestmark = pytest.mark.slow


@pytest.fixture(params=LANGUAGES)
def built(request, treegen, tmp_path):
    words = WORDS[request.param]
    (tmp_path / "words.txt").write_text("\n".join(words), "utf-8")
    treegen("build", "--answers", "words.txt", "--strategy", "entropy", "-o", "words.tree")
    tree = lookup.load(tmp_path / "words.tree")
    assert tree.root.candidates() == sorted(words)
    return tree


def test_lookup_wins_every_word(built, run_here):
    for answer in built.root.candidates():
        clues = []
        while (word := run_here("lookup", "--tree", "words.tree", *clues).out.split()[0]) != answer:
            clues.append(f"{word}:{colours(word, answer)}")
        assert len(clues) < 6


def test_the_page_solves_the_longest_game(built, site):
    path = max(built.paths(), key=len)
    site.open(built)
    for guess in path:
        site.press(*colours(guess, path[-1]), "Enter")
    site.sees("#solve-advice", f"Solved in {len(path)}")
    shown = [row.partition(":")[0] for row in site.board("#solve-board")]
    assert tuple(map(internals(built).spelling.normalise, shown)) == path


def test_c_plays_every_word(built, tmp_path):
    rigs.write_header(tmp_path, built)
    games = rigs.run_on_host(tmp_path, rigs.FIRMWARE / "play_all.c").splitlines()
    assert sorted(games) == games_of(built)
