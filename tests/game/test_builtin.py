import itertools
import re
import shutil
from fractions import Fraction

import pytest

from lookup import InputError
from lookup.spelling import Spelling
from treegen.game import builtin
from treegen.game.builtin import BUILTINS, builtin_list, find_by_hash
from treegen.game.loading import load_game, load_list

# Released tree files name these lists by hash. Add lines; never change or remove one.
PERMANENT = {
    ("nyt", 5): "ba86911aea83d038d53c0999fe6cbe310c8f59d2b79626c73bd0cd0773adc320",
    ("original", 5): "feacc549249b5dcb43e2799fbbcda14ebc33d55904fb15d043779104e60c1579",
    ("everyday", 5): "5bba805aeed25cba6d96ca71e1f4aa4243c83063e4f80db65855b6e918e8a09b",
    ("english", 4): "5a278befd3d3ec776f06983dd2e2f39edfcaf953bbfba350420562d080c04983",
    ("english", 5): "9a01a179be630e097981d122456b17cb8e518e6b2e08b5c8c73b2fadfec2b5fa",
    ("english", 6): "1866ecfc6f136b796c14bdd38b28f7867aef605e2b0b7142d07090459a3133e3",
    ("english", 7): "68c1a3a40941d2ac6079d936067ae92a9374664c10816d6c992d3645086d6677",
    ("english", 8): "671508d8bbff354cfc928343411315ad80e4e8677cd1d8a34dc6ead2786b9220",
    ("offensive", 4): "94068f9c8d89ff13cab727c56f86b8273e06ac36bb676c5000ffd1706f844dd5",
    ("offensive", 5): "fd3494bedc858936e9df89b45cdc0cd5c6b33d5692a85a506531f0e309335038",
    ("offensive", 6): "c296c8034d1f4693016d9621e8beb456f4a38a8b17f4167aac3bc05351743e4e",
    ("offensive", 7): "0f6747002afa60c96aa3bf4e72069433e019b7cca65758a4fe083ea6d630b53f",
    ("offensive", 8): "b34aeec2cfba97d9781df08a5ea6621c7dbe69fe0f00251c635bdad333c326dd",
}


@pytest.mark.parametrize(("name", "length"), PERMANENT)
def test_permanent_lists_never_change(name, length):
    sha256 = PERMANENT[name, length]
    assert builtin_list(name, "guesses", length).sha256 == sha256
    found = find_by_hash(sha256)
    assert (found.name, found.sha256) == (name, sha256)


def test_only_pinned_lists_are_found_by_hash():
    for name, entry in BUILTINS.items():
        for length, role in itertools.product(entry.lengths, ["answers", "guesses"]):
            sha256 = builtin_list(name, role, length).sha256
            assert bool(find_by_hash(sha256)) == (sha256 in PERMANENT.values())


@pytest.mark.parametrize(
    ("name", "answers", "accepted"),
    [
        ("original", 2315, 12972),
        ("absurdle", 2311, 12927),
        ("primel", 8363, 8363),
        ("nerdle-mini", 206, 206),
        ("nerdle", 17723, 17723),
    ],
)
def test_published_sizes(name, answers, accepted):
    game = load_game(name)
    assert (len(game.answers), len(game.accepted)) == (answers, accepted)


def test_nyt_has_the_answers_that_the_times_added():
    assert {"balsa", "gizmo", "emoji"} <= set(load_game().answers.words)


def test_the_nyt_answers_may_be_edited_carelessly(tmp_path, monkeypatch):
    before = builtin_list("nyt", "answers").words
    path = shutil.copy(builtin.DATA / builtin.NYT_ANSWERS, tmp_path)
    with open(path, "ab") as file:
        file.write(b"\r\n# new\r\nQAJAQ \r\ncigar\r\nzoea")
    monkeypatch.setattr(builtin, "DATA", tmp_path)
    after = builtin_list("nyt", "answers")
    assert after.words == tuple(sorted({*before, "qajaq"}))
    assert any("zoea" in note for note in after.notes)


def test_everyday_words_are_common_and_inoffensive():
    game = load_game("everyday")
    guesses = set(game.guesses.words)
    assert game.answers.words == load_game("nyt").answers.words
    assert {"rates", "years", "tried"} <= guesses <= set(load_game("nyt").accepted)
    assert guesses.isdisjoint({"salet", "tarse", "james", "texas", "maria"})
    assert guesses.intersection(builtin_list("offensive", "guesses").words) <= set(
        game.answers.words
    )


def test_offensive_spares_innocent_words_and_suits_any_length():
    def offensive(length):
        return set(load_list("offensive", "guesses", spelling=Spelling(), length=length).words)

    assert "bitch" in offensive(5)
    assert offensive(5).isdisjoint({"prick", "spade", "queer", "pansy", "screw"})
    assert offensive(11) == set()


@pytest.mark.parametrize("length", range(4, 9))
def test_english_by_length(length):
    game = load_game("english", length=length)
    assert {len(word) for word in game.accepted} == {length}
    assert game.alphabet == "abcdefghijklmnopqrstuvwxyz"


@pytest.mark.parametrize(("name", "length"), [("english", 9), ("nyt", 6), ("nerdle", 6)])
def test_a_length_that_a_list_lacks(name, length):
    with pytest.raises(InputError, match=f"letters, not {length}"):
        load_game(name, length=length)


def test_primel_by_trial_division():
    for word in load_game("primel").answers.words:
        assert all(int(word) % factor for factor in range(2, 317))


@pytest.mark.parametrize("name", ["nerdle-mini", "nerdle"])
def test_equations_are_true_by_pythons_arithmetic(name):
    for word in load_game(name).answers.words[::7]:
        assert re.fullmatch(r"[1-9]\d*([-+*/][1-9]\d*)+=(0|[1-9]\d*)", word)
        assert eval(re.sub(r"\d+", r"F(\g<0>)", word).replace("=", "=="), {"F": Fraction})
