import unicodedata

import pytest

from lookup import InputError
from lookup.spelling import Spelling
from treegen.game.loading import load_game, load_list

NINE = ["cigar", "rebut", "sissy", "humph", "awake", "blush", "focal", "evade", "naval"]


def test_built_in_answers_bring_their_own_guesses():
    game = load_game("original")
    assert (game.guesses.name, game.notes) == ("original", ())


def test_nine_in_ten_take_the_nyt_guesses():
    game = load_game([*NINE, "zzzzz"])
    assert game.guesses.name == "nyt" and "zzzzz" in game.accepted
    assert "accepts 9 of its 10 words" in game.notes[0]


def test_fewer_are_their_own_guess_list():
    game = load_game([*NINE[:8], "zzzzz"])
    assert game.accepted == game.answers.words
    assert "is its own guess list" in game.notes[0]


def test_guesses_take_the_answers_length_and_the_answers():
    game = load_game(["planet"], ["cigar", "stream"])
    assert game.accepted == ("planet", "stream")
    assert "left out 1 word not of 6 letters ('cigar')" in game.notes[0]


def test_a_never_play_list_may_have_no_word_of_the_length():
    assert load_list(["cat", "planet"], "guesses", spelling=Spelling(), length=5).words == ()


def test_composed_and_decomposed_spellings_are_one_word():
    assert load_game(["sueño", unicodedata.normalize("NFD", "SUEÑO"), "sueno"]).accepted == (
        "sueno",
        "sueño",
    )


def test_folding_merges_and_says_so():
    game = load_game(["sueño", "árbol", "arbol"], fold=True)
    assert game.accepted == ("arbol", "sueno")
    assert "custom: folded á ñ; --language es keeps ñ." in game.notes
    assert load_game(["sueño", "árbol"], fold=True, language="es").accepted == ("arbol", "sueño")


@pytest.mark.parametrize(
    ("guesses", "language", "answer"),
    [
        (["KİTAP"], None, "balık"),
        ([unicodedata.normalize("NFD", "KİTAP")], None, "balık"),
        (["kadın"], None, "balık"),
        (["kalem"], "TR-tr", "balık"),
        (["kalem"], None, "balik"),
        (["KİTAP"], "en", "balik"),
    ],
)
def test_either_list_implies_turkish(guesses, language, answer):
    game = load_game(["BALIK"], guesses, language=language)
    assert game.answers.words == (answer,)
    assert game.accepted_word("BALIK") == answer


@pytest.mark.parametrize(
    "words",
    [
        ["brick", "print", "İzmir"],
        ["BRICK", "PRINT", "İzmir"],
        ["BRICK", "PRINT", "İZMİR-KONAK", "İSTANBUL", "ıı"],
        ["PRINT", *(a + b + "ING" for a in "BCDFGHJKLM" for b in "AEIOUY"), "kadın"],
    ],
)
def test_a_stray_word_does_not_imply_turkish(words):
    assert load_game(words).accepted_word("PRINT") == "print"


def test_an_alphabet_has_at_most_255_symbols():
    words = [2 * chr(0x4E00 + number) for number in range(256)]
    assert len(load_game(words[:255]).alphabet) == 255
    with pytest.raises(InputError, match="256 different symbols"):
        load_game(words)


def test_a_file_may_have_a_built_in_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nyt").write_text("cigar\n")
    assert load_game("./nyt").answers.words == ("cigar",)
    assert len(load_game("nyt").answers) > 2000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"answers": "orginal"}, "no file orginal.*nyt, original"),
        ({"answers": []}, "holds no words"),
        ({"answers": "-", "guesses": "-"}, "only one list"),
        ({"guesses": ["planet"]}, "no words of 5 letters, as the answers"),
        ({"answers": ["planet"], "guesses": "nyt"}, "5 letters, not 6"),
        ({"answers": ["planet"], "length": 5}, "It has 1 of 6"),
        ({"length": 13}, "from 2 to 12"),
        ({"length": 0}, "from 2 to 12"),
        ({"language": "turkish"}, "its code"),
        ({"mode": "easy"}, "no mode"),
        ({"max_guesses": 0}, "--max-guesses"),
    ],
)
def test_bad_options_name_the_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        load_game(**options)
