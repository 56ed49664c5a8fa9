import pytest

from treegen.game.builtin import BUILTINS
from treegen.game.loading import load_game


@pytest.fixture
def lists(treegen):
    return lambda *arguments: treegen("lists", *arguments).out


def test_the_table_has_every_list(lists):
    rows = [line.split() for line in lists().splitlines()[1:]]
    assert {row[0] for row in rows} == set(BUILTINS)
    assert ["original", "5", "2,315", "12,972"] in [row[:4] for row in rows]


def test_the_table_for_one_length(lists):
    names = [line.split()[0] for line in lists("--length", "8").splitlines()[1:]]
    assert names == ["english", "nerdle", "offensive"]


def test_a_list_can_be_written_to_a_file_but_not_over_itself(treegen, tmp_path):
    assert not treegen("lists", "-", "-o", "words.txt", stdin="DEĞİL KADIN").out
    assert (tmp_path / "words.txt").read_bytes() == "değil\nkadın\n".encode()
    assert "would replace an input" in treegen("lists", "words.txt", "-o", "words.txt", code=2).err


def test_a_name_prints_its_words(lists):
    game = load_game("english", length=6)
    assert tuple(lists("english", "--length", "6").split()) == game.answers.words
    assert tuple(lists("english", "--length", "6", "--guesses").split()) == game.accepted


def test_a_file_prints_as_it_is_read(run):
    done = run("treegen", "lists", "-", "--weighted", stdin="Rebut;0,5\r\ncigar;1\r\ncat;3\r\n")
    assert done.stdout == "word,count\ncigar,2\nrebut,1\n"
    assert "left out 1 word not of 5 letters ('cat')" in done.stderr


def test_a_list_from_wordfreq_loads_with_its_weights(lists, tmp_path):
    pytest.importorskip("wordfreq", reason="needs the extra `frequencies`")
    path = tmp_path / "tr.csv"
    path.write_text(lists("--frequencies", "tr", "--top", "300"), "utf-8")
    game = load_game(path, weighted=True)
    assert (len(game.answers), game.spelling.language) == (300, "tr")
    ranked = lists(str(path), "--frequencies", "tr", "--top", "2")
    assert ranked.split() == path.read_text("utf-8").split()[:3]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nyt", "--top", "5"], "Add --frequencies"),
        (["nyt", "--weighted", "--guesses"], "alone"),
        (["nty"], "built-in lists are"),
    ],
)
def test_bad_usage(treegen, arguments, cause):
    assert cause in treegen("lists", *arguments, code=2).err


def test_a_table_of_weights_holds_no_formula_and_is_read_back(treegen, tmp_path):
    (tmp_path / "sums.json").write_text('{"=1+2": 5, "-1+2": 7, "1+=2": 9}')
    table = treegen("lists", "sums.json", "--weighted").out
    assert table == "word,count\n'-1+2,7\n1+=2,9\n'=1+2,5\n"
    (tmp_path / "sums.csv").write_text(table)
    assert treegen("lists", "sums.csv", "--weighted").out == table
