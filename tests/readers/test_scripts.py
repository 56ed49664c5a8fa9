"""A game's source code gives the words of its arrays, and none of its code."""

import json

import pytest

from lookup import InputError
from treegen.game.loading import load_game
from treegen.readers.schedule import scheduled_word

ANSWERS = ["cigar", "rebut", "sissy", "humph", "awake", "blush"]
OTHERS = ["aahed", "aalii", "aargh", "aarti", "abaca", "abaci", "abacs"]
A, B = json.dumps(ANSWERS), json.dumps(OTHERS)
CODE = (
    'function p(e){if(!e) throw new Error("no tiles on this board");return /["\'`]/.test(e)}'
    'var c=".row { color: green ; }",u="https://example.org",k=["click","keyup"],'
    'm=["Jan","Feb","Mar","Apr","May","Jun"],t=["Genius","Great","Super","Phew","Splendid"];'
)

FORMS = {
    "bundle": f"{CODE}var Qa={A},Qb={B};{CODE}",
    "arrays first": f"var Qb={B},Qa={A};{CODE}",
    "arrays alone": f"var La={A},Ta={B}",
    "properties": f"{CODE}e.exports={{a:{A},b:{B}}}",
    "parsed": f"{CODE}a=JSON.parse('{A}'),b=JSON.parse({json.dumps(B)})",
    "split": f'{CODE}a="{".".join(ANSWERS)}".split("."),b=new Set("{" ".join(OTHERS)}".split(" "))',
    "escapes": f"{CODE}a={A},b={B}".replace("cigar", "\\u0063igar"),
    "short escapes": f"{CODE}a={A},b={B}".replace("blush", "blus\\x68"),
    "spread first": f"{CODE}a={A},b=[...a,{B[1:]},c=[...a]",
    "spread last": f"def play(board):\n  pass\na = {A}\nb = {B[:-1]}, *a]",
    "comment after": f"{CODE}a={A}; // was {B.replace('a', 'o')}\nb={B}",
    "twice": f"{CODE}a={A},b={B},c={A}",
    "named among three": f"{CODE}old={B.replace('a', 'o')},solutions={A},valid={B}",
    "page": f"<html><p>Guess the word</p><script>{CODE}\na={A};\nb={B}</script></html>",
    "comments": f"// x = {B.replace('a', 'o')}\n{CODE}\na = {A[:-1]}, // 'never'\n];\nb = {B}",
    "python": f"import re\ndef play(board):\n  print('guess')\nA = {tuple(ANSWERS)}\nB = {OTHERS}",
    "java": f"class Words {{\nString[] a = {{{A[1:-1]}}};\nString[] b = {{{B[1:-1]}}};\n}}",
}


@pytest.fixture
def saved(tmp_path):
    def saved(text):
        (tmp_path / "game.js").write_text(text)
        return tmp_path / "game.js"

    return saved


@pytest.mark.parametrize("form", FORMS)
def test_the_shorter_array_is_the_answers_and_both_are_the_guesses(saved, form):
    file = saved(FORMS[form])
    for game in load_game(file), load_game(file, file):
        assert game.answers.words == tuple(sorted(ANSWERS))
        assert game.guesses.words == tuple(sorted(ANSWERS + OTHERS))
        assert "took the 6 words of" in " ".join(game.notes)


@pytest.mark.parametrize(
    "text",
    [
        "const w = `" + "\n".join(ANSWERS) + "`;\nexport function f(e) { return e }",
        f"import x from 'y';\nw = {json.dumps(dict.fromkeys(ANSWERS, 1))};\nfunction f(e) {{ }}",
        CODE + 'w="' + "\\n".join(ANSWERS) + '".split("\\n")',
        f"{CODE}w={json.dumps([*ANSWERS, '', 'ice cream'])}",
        f"w = {json.dumps([*ANSWERS * 20, None, 'cigar'])}",
    ],
    ids=["template", "object", "lines", "phrase", "null"],
)
def test_one_list_beside_other_things(saved, text):
    assert load_game(saved(text)).answers.words == tuple(sorted(ANSWERS))


def test_names_count_for_more_than_sizes(saved):
    assert load_game(saved(f"{CODE}valid={A},x={B}")).answers.words == tuple(OTHERS)


@pytest.mark.parametrize(
    ("answers", "copies"),
    [(ANSWERS[:3], 1), ([word.title() for word in ANSWERS], 1), (ANSWERS, 500)],
    ids=["few", "capitalised", "few beside many"],
)
def test_an_array_named_as_the_answers_is_not_passed_over(saved, answers, copies):
    game = load_game(saved(f"{CODE}answers={answers},valid={OTHERS * copies}"))
    assert game.answers.words == tuple(sorted(map(str.lower, answers)))


def test_arrays_that_double_each_other_are_refused(saved):
    with pytest.raises(InputError, match="limit"):
        load_game(saved(f"{CODE}a={A}" + ',a=[...a,...a,"crane"]' * 60))


def test_one_array_takes_the_usual_guesses_and_given_guesses_are_kept(saved):
    game = load_game(saved(f"{CODE}a={A};{CODE}"))
    assert (game.answers.words, game.guesses.name) == (tuple(sorted(ANSWERS)), "nyt")
    assert load_game(saved(FORMS["bundle"]), "original").guesses.name == "original"


def test_the_answers_keep_their_order_as_a_schedule(saved):
    assert scheduled_word(saved(FORMS["bundle"]), "2021-06-21", start="2021-06-19") == "sissy"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (CODE * 30 + 'k=["abort","click","close","focus","input"]', "a program with no array"),
        (f"{CODE}a=[...imported,{A[1:]}", "'a' is cut short, or holds more"),
        (f'{CODE}answers=[{{word:"cigar"}}],valid={B}', "'answers' holds more than words"),
        (CODE, "a program with no array"),
        (f"{CODE}a={A},b={B},c={B.replace('a', 'o')}", r"several lists \('a', 'b', 'c'\)"),
        (f"{CODE}a={A},b={A.replace('i', 'o')}", "several lists"),
        (f"{CODE}a={A},b={B[:-1]}", "'b' is cut short.*'abacs'"),
    ],
)
def test_a_script_whose_words_are_in_doubt_is_refused(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        load_game(saved(text))
