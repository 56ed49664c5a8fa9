"""Wherever a tree is shown, its own mean comes first, and what it can lose is said."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from lookup import load
from lookup.risk import describe_risk, miss_chance
from tests.support import naive_paths
from treegen import export_tree, load_game, path, save
from treegen.export.page.contents import page_fields
from treegen.game.prior import probabilities
from treegen.game.wordlist import WordList
from treegen.tree.assemble import assemble
from treegen.tree.misses import find_misses
from treegen.tree.recipe import Recipe, read_recipe

# One word of a family is played at each turn, so these take 1, 2, 3 and 4 guesses.
FAMILY = ("jumpy", "dumpy", "lumpy", "bumpy")
GAMES = [FAMILY[:turns] for turns in range(1, 5)]
WITH_HEADERS = ("c", "micropython", "js", "dot")


def family_tree(answers, **options):
    """A tree for a game of two guesses, in which lumpy and bumpy are lost."""
    game = load_game(answers, FAMILY, max_guesses=2, weighted=isinstance(answers, dict))
    return assemble(GAMES, Recipe(game, "imported", cover_within=50, **options))


@pytest.fixture
def everywhere(treegen, tmp_path):
    """Gives the text of each command and export that describes a tree."""

    def everywhere(tree):
        save(tree, tmp_path / "a.tree")
        texts = {name: export_tree(tree, name) for name in WITH_HEADERS}
        texts["verify"] = treegen("verify", "a.tree").out
        texts["diff"] = treegen("diff", "a.tree", "a.tree").out
        texts["stats"] = treegen("stats", "a.tree", "--plot", "a.svg").out
        drawn = ElementTree.parse(tmp_path / "a.svg").getroot().itertext()
        texts["plot"] = " ".join(text for text in drawn if text.strip())
        texts["page"] = page_fields([tree])["trees"][0]["description"]
        return texts

    return everywhere


@pytest.mark.parametrize("name", ["daily-hard", "nyt-hard", "weighted"])
def test_the_own_mean_leads_and_the_risk_is_stated(everywhere, name):
    tree = family_tree({"jumpy": 9, "dumpy": 1}) if name == "weighted" else load(name)
    mean = tree.stats["weighted_mean"] or tree.stats["mean"]
    lost = sum(len(path) > tree.recipe["max_guesses"] for path in tree.paths())
    for place, text in everywhere(tree).items():
        assert re.search(r"(\d\.\d+) (guesses )?a game", text)[1] == f"{mean:.3f}", place
        assert f"oses {lost:,} of " in text, place
        assert not re.search(r"wins all [\d,]+ (other )?accepted", text), place


def test_a_tree_that_wins_every_word_states_no_risk(everywhere):
    for place, text in everywhere(load("daily")).items():
        assert "wins all 14,855 accepted words within 6" in text, place
        assert not re.search(r"\b[Ll]oses\b", text), place


def test_the_chance_of_a_loss_is_that_of_the_words_lost():
    tree = load("daily-hard")
    chance = sum(miss.chance for miss in find_misses(tree, 6))
    assert miss_chance(tree, 6) == pytest.approx(chance)
    games = re.search(r"about 1 game in ([\d,]+)\.", describe_risk(tree))[1]
    assert int(games.replace(",", "")) == pytest.approx(1 / chance, rel=0.05)


def test_a_tree_with_no_aim_says_what_it_loses(everywhere):
    texts = everywhere(family_tree(["jumpy", "dumpy"]))
    assert texts["stats"].splitlines()[:2] == [
        "jumpy wins all 2 answers in 3 guesses (1.500 a game, 2 at most).",
        "Loses 2 of 4 words, but no listed answer.",
    ]


def test_lost_answers_are_named_likeliest_first_and_never_called_won(everywhere, run_here):
    weights = {"jumpy": 90, "dumpy": 6, "lumpy": 1, "bumpy": 3}
    texts = everywhere(family_tree(weights, answers_within=50))
    texts["lookup"] = run_here("lookup", "--tree", "a.tree").err
    for place, text in texts.items():
        assert "oses 2 of 4 words, about 1 game in 25." in text, place
        assert not re.search("wins (all|them)", text), place
    for place in "stats", "verify":
        assert "\nListed answers lost: bumpy, lumpy.\n" in texts[place]


def test_verify_on_other_lists_counts_the_lost_answers(treegen, tmp_path):
    save(family_tree(FAMILY, answers_within=50), tmp_path / "a.tree")
    (tmp_path / "two.txt").write_text("jumpy\nlumpy\n")
    (tmp_path / "all.txt").write_text("\n".join(FAMILY))
    out = treegen("verify", "a.tree", "--answers", "two.txt", "--guesses", "all.txt").out
    assert out.startswith("Verified: jumpy finds all 2 answers")
    assert "Loses 2 of 4 words, including 1 listed answer." in out


def test_of_many_lost_answers_the_first_are_named(treegen, tmp_path):
    game = load_game("original", max_guesses=3)
    game = replace(game, guesses=WordList("answers", game.answers.words))
    tree = assemble(naive_paths(game.accepted), Recipe(game, "imported", answers_within=50))
    save(tree, tmp_path / "a.tree")
    lost = [line.split()[0] for line in treegen("stats", "a.tree", "--misses").out.splitlines()]
    named = f"{', '.join(lost[:30])} and {len(lost) - 30:,} more. `treegen stats --misses`"
    assert f"Listed answers lost: {named}" in treegen("stats", "a.tree").out


def test_a_proof_does_not_call_a_late_word_won(treegen, tmp_path):
    game = load_game(FAMILY[:2], FAMILY, max_guesses=2)
    save(assemble(GAMES, Recipe(game, cover_within=4), "opener"), tmp_path / "a.tree")
    assert "trees that find every accepted word within 4." in treegen("stats", "a.tree").out


def test_a_trimmed_export_keeps_the_chances_for_its_mean():
    header = export_tree("daily", "js", max_bytes=28_000).splitlines()[2:]
    mean = re.match(r"// \w+ takes (\S+) guesses a game by the answers' weights", header[0])[1]
    assert float(mean) <= load("daily").stats["weighted_mean"]
    assert header[1].endswith("The rest may be lost.")


def test_simulate_leads_and_ranks_by_weight(treegen, tmp_path):
    game = load_game({"jumpy": 1, "dumpy": 1, "lumpy": 8}, weighted=True)
    for name, order in ("slow", FAMILY[:3]), ("quick", FAMILY[2::-1]):
        games = [order[:turns] for turns in (1, 2, 3)]
        save(assemble(games, Recipe(game, "imported")), tmp_path / name)
    out = treegen("simulate", "--tree", "slow", "--tree", "quick", "--all", "--summary").out
    text = " ".join(out.split())
    assert "tree slow: mean 2.7000 by the answers' weights" in text
    assert "Counting each game once, the mean is 2.0000" in text
    assert "| Mean | Unweighted |" in text
    assert "quick | 6 | 1.3000 | 2.0000 | 3 | 0.00% | | jumpy, tree slow | 6 | 2.7000" in text


def test_the_listed_answers_alone_keep_their_chances():
    tree = load("daily")
    game = read_recipe(tree).game
    chance_of = probabilities(game)
    games = list(tree.paths(answers_only=True))
    weight = sum(chance_of[each[-1]] for each in games)
    mean = sum(chance_of[each[-1]] * len(each) for each in games) / weight
    header = export_tree(tree, "dot", answers_only=True, depth=1)
    assert f"takes {mean:.3f} guesses a game by the answers' weights" in header


def test_a_simulations_plot_labels_both_means(treegen, tmp_path):
    save(family_tree({"jumpy": 3, "dumpy": 1}), tmp_path / "a.tree")
    treegen("simulate", "--tree", "a.tree", "--all", "--plot", "a.svg")
    drawn = list(ElementTree.parse(tmp_path / "a.svg").getroot().itertext())
    assert "jumpy, tree a.tree: 1.250 a game by the answers' weights" in drawn
    assert "Each game counted once: 1.500 a game" in drawn


def test_a_game_past_the_limit_is_shared_as_a_loss():
    tree = family_tree(FAMILY[:2])
    late = path(tree, "bumpy")
    assert (late.guesses, late.share_grid) == (FAMILY, "Wordle X/2\n\n⬛🟩🟩🟩🟩\n⬛🟩🟩🟩🟩")
    assert path(tree, "dumpy").share_grid.startswith("Wordle 2/2\n")
