"""The C header, on the host under sanitizers and on simulated chips."""

from itertools import product

import pytest

import lookup
from lookup.internals import internals
from tests.export import rigs, walks
from tests.export.rigs import FIRMWARE, call
from tests.export.samples import LANGUAGES, WORDS, game_of, games_of, sample
from tests.support import naive_tree, random_words
from treegen.export.formats import export_tree

SKETCH = rigs.EXAMPLES / "play.ino"
C99, CPP = ["-xc", "-std=c99"], ["-xc++", "-std=c++11"]
HOST = ["gcc", "-O2"]

slow = pytest.mark.slow


def survey_of(tree):
    """What firmware/survey.c must print. The words left are gathered from the leaves up."""
    nodes, lines, left = internals(tree).nodes, [], {}
    for node in reversed(range(nodes.count)):
        children = nodes.children(node)
        left[node] = [node] * nodes.wins(node) + [n for child in children for n in left[child]]
        marks = [int(not nodes.wins(node)), int(nodes.listed(node))]
        counts = [sum(map(nodes.listed, left[node])), len(left[node])]
        moves = "".join(f"{nodes.pattern(child)}:{child} " for child in children)
        winners = "".join(f"{winner} " for winner in sorted(left[node]))
        lines.append("\t".join(map(str, [nodes.word(node), *marks, *counts, moves, winners])))
    return [*reversed(lines), "\t1\t0\t0\t0\t\t"]


@pytest.mark.parametrize(
    "name",
    ["original", pytest.param("nyt", marks=slow), *sorted(WORDS.keys() - {"widest", *LANGUAGES})],
)
def test_every_pattern_at_every_node_is_clean_under_sanitizers(tmp_path, name):
    tree = sample(name)[1] if name in WORDS else lookup.load(name)
    rigs.write_header(tmp_path, tree)
    assert rigs.run_on_host(tmp_path, FIRMWARE / "survey.c").splitlines() == survey_of(tree)


@pytest.mark.parametrize("name", [*LANGUAGES, "widest"])
def test_other_scripts_are_played_through_utf8(tmp_path, name):
    tree = sample(name)[1]
    rigs.write_header(tmp_path, tree)
    games = rigs.run_on_host(tmp_path, FIRMWARE / "play_all.c").splitlines()
    assert sorted(games) == games_of(tree)
    assert {game.split(",")[-1] for game in games} == {*WORDS[name], "done"}


@pytest.mark.parametrize("name", [pytest.param("original", marks=slow), "hebrew", "widest"])
def test_an_uno_plays_every_word(tmp_path, name):
    tree = sample(name)[1] if name in WORDS else lookup.load(name)
    rigs.write_header(tmp_path, tree)
    output = rigs.run_on_uno(rigs.build_for_uno(tmp_path, FIRMWARE / "play_all.c"))
    assert sorted(output.splitlines()) == games_of(tree)


@slow
def test_a_mega_plays_from_far_flash(tmp_path):
    tree = lookup.load("daily")
    rigs.write_header(tmp_path, tree)
    firmware = rigs.build_for_uno(tmp_path, FIRMWARE / "walk.c", compiler=rigs.MEGA)
    steps = [each for game in list(tree.paths())[::150] for each in walks.one_game(tree, game)]
    walks.check(tree, steps, lambda moves: rigs.run_on_uno(firmware, moves, chip="atmega2560"), 2)


def test_a_cortex_m0_plays_every_accepted_word(tmp_path):
    tree = lookup.load("nyt")
    rigs.write_header(tmp_path, tree)
    output = rigs.run_on_microbit(rigs.build_for_microbit(tmp_path, FIRMWARE / "play_all.c"))
    assert sorted(output.splitlines()) == games_of(tree)


def test_the_sketch_plays_over_the_serial_line(tmp_path):
    tree = lookup.load("original")
    rigs.write_header(tmp_path, tree)
    firmware = rigs.build_sketch(tmp_path, SKETCH.read_text("utf-8"))
    typed = "bbbbbbbbb\nggggy\nB.-0X\r\nggggg\r\n"
    opening, second = (
        f"Play {node.word} ({node.candidate_count} left). Colours?"
        for node in (tree.root, tree.walk("bbbbb"))
    )
    assert rigs.run_on_uno(firmware, typed).splitlines() == [
        *(opening, "Type b, y or g for each tile."),
        *(opening, "No word fits. Check the colours."),
        *(opening, second, "Won! New game.", opening),
    ]


@pytest.mark.parametrize(
    ("compiler", "language"),
    [
        (HOST, C99),
        (rigs.UNO, CPP),
        pytest.param(HOST, CPP, marks=slow),
        pytest.param(rigs.UNO, C99, marks=slow),
        pytest.param(rigs.MICROBIT, C99, marks=slow),
        pytest.param(rigs.MICROBIT, CPP, marks=slow),
    ],
    ids=lambda command: command[0],
)
def test_many_trees_in_one_program_draw_no_warning(tmp_path, compiler, language):
    names = {"one word": "int", "awkward": "wordle", "widest": "WORDLE_2", "two letters": "x"}
    source = ""
    for (tree, name), compact in product(names.items(), (False, True)):
        name += "_small" * compact
        rigs.write_header(tmp_path, sample(tree)[1], name, compact=compact)
        source += f'#include "{name}.h"\n#include "{name}.h"\n'
        source += (
            f"""
            bool use_{name}({name}_node node, char *word) {{
                {name}_word({name}_follow(node, {name}_read_pattern(word)), word);
                return {name}_next_left(node, {name}_left_count(node)) == {name.upper()}_NONE;
            }}
        """.strip()
            + "\n"
        )
    call(tmp_path, *compiler, *language, *rigs.STRICT, "-I.", "-c", "-", stdin=source)


@pytest.mark.parametrize("language", [C99, CPP])
def test_far_flash_draws_no_warning(tmp_path, language):
    source = (
        export_tree("nyt", "c", name="far") + "int use(far_node n) { return far_follow(n, 7) > 9; }"
    )
    call(tmp_path, *rigs.MEGA, *language, *rigs.STRICT, "-c", "-", stdin=source)


def test_two_trees_play_side_by_side_and_read_colours_as_lookup_does(tmp_path):
    rigs.write_header(tmp_path, sample("spanish")[1], "es")
    rigs.write_header(tmp_path, sample("hebrew")[1], "he")
    (tmp_path / "both.c").write_text(r"""
        #include <stdio.h>
        #include "es.h"
        #include "he.h"
        int main(void) {
            const char *texts[] = {"bybbg", " B1-_G\r\n", "x1.02",
                                   "", "bybb", "bybbgg", "bybb\xe9"};
            char first[ES_WORD_BYTES], second[HE_WORD_BYTES];
            printf("%s %s", es_word(es_start(), first), he_word(he_start(), second));
            for (int i = 0; i < 7; i++) printf(" %d", es_read_pattern(texts[i]));
        }
    """)
    openers = [sample(name)[1].root.word for name in ("spanish", "hebrew")]
    assert rigs.run_on_host(tmp_path, "both.c").split() == [*openers, *["29"] * 3, *["243"] * 4]


def test_two_trees_of_one_name_do_not_compile(tmp_path):
    source = "".join(export_tree(sample(name)[1], "c") for name in ("spanish", "german"))
    done = call(tmp_path, "gcc", "-xc", "-fsyntax-only", "-", stdin=source, check=False)
    assert done.returncode and "redefinition" in done.stderr


@pytest.mark.parametrize(
    ("name", "compiler"),
    [
        ("nyt", rigs.UNO),
        ("nyt", ["avr-gcc", "-mmcu=atmega644"]),
        ("original", ["avr-gcc", "-mmcu=attiny85"]),
        ("nyt", [*rigs.MICROBIT, "-DWORDLE_MAX_FLASH=32768"]),
    ],
)
def test_a_tree_too_large_for_the_chip_says_so_first(tmp_path, name, compiler):
    source = export_tree(lookup.load(name), "c")
    done = call(tmp_path, *compiler, "-xc", "-fsyntax-only", "-", stdin=source, check=False)
    assert done.returncode
    assert "This tree is too large" in done.stderr.splitlines()[0]


def test_the_answers_of_the_default_tree_fit_an_uno(tmp_path):
    header = export_tree(lookup.load("nyt"), "c", answers_only=True)
    (tmp_path / "wordle.h").write_text(header, "utf-8")
    assert rigs.build_for_uno(tmp_path, FIRMWARE / "play_all.c").exists()


@slow
def test_a_tree_of_over_65535_nodes(tmp_path):
    tree = naive_tree(game_of(random_words(8, 66_000, 6, "abcdefgh")))
    assert internals(tree).nodes.layout.index_size == 3
    rigs.write_header(tmp_path, tree)
    call(tmp_path, "gcc", "-O1", "-I.", FIRMWARE / "play_all.c", "-o", "host")
    assert sorted(call(tmp_path, str(tmp_path / "host")).stdout.splitlines()) == games_of(tree)
