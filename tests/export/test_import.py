"""Strategies as people save them, wrong ones, and hostile ones."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lookup import InputError, WordleError, load
from tests.export.samples import game_of
from tests.support import naive_tree
from treegen import StrategyError, export_tree, load_game
from treegen.export import json as json_format
from treegen.export import stated
from treegen.export.importer import import_tree
from treegen.tree import packing
from treegen.tree.recipe import read_recipe
from treegen.tree.walking import walk_to

GAME = replace(game_of(["whiff", "pygmy", "añejo"], ["salet", "courd", "nymph"]), max_guesses=4)
PATHS = "salet,courd,nymph,whiff\nsalet,courd,nymph,pygmy\nsalet,añejo\n"
SELBY = """\
salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
                                BGYYB3 pygmy GGGGG4
      BYBYB1 añejo GGGGG2
"""
JSON = """\
{"tree": {"word": "salet", "wins": false, "next": {
 "bbbbb": {"word": "courd", "wins": false, "next": {
  "bbbbb": {"word": "nymph", "wins": false, "next": {
   "bbbby": {"word": "whiff", "wins": true},
   "bgyyb": {"word": "pygmy", "wins": true}}}}},
 "bybyb": {"word": "añejo", "wins": true}}}}
"""
MOVES = {tuple(line.split(",")) for line in PATHS.split()}


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    file = tmp_path_factory.mktemp("import") / "strategy.txt"

    def read(content, game=GAME):
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return import_tree(file, game)

    return read


@pytest.mark.parametrize("text", [PATHS, SELBY, JSON], ids=["paths", "selby", "json"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, text, encoding, line_end):
    assert set(read(text.rstrip().replace("\n", line_end).encode(encoding)).paths()) == MOVES


BARE = '{"word": "crane", "next": {"ygbbb": {"word": "brick"}, "bgbgb": {"word": "drink"}}}'


@pytest.mark.parametrize(
    "text",
    [
        BARE,
        f'{{"format": "policy", "version": 7, "guesses": ["crane"], "root": {BARE}}}',
        f'{{"about": {{"by": "me"}}, "result": {{"policy": {BARE}}}}}',
        '{"guess": "crane", "map": {"12000": "brick", "02020": "drink", "22222": "crane"}}',
        BARE.replace('"}', '", "children": null}')
        .replace("next", "children")
        .replace("ygb", "YGB"),
    ],
)
def test_nested_json_as_other_solvers_write_it(read, text):
    games = {("crane",), ("crane", "brick"), ("crane", "drink")}
    assert set(read(text, game_of(["brick", "crane", "drink"], [])).paths()) == games
    assert set(read(text, game_of(["brick", "drink"], ["crane"])).paths()) == games - {("crane",)}


SAVED_OTHERWISE = {
    **{f"by {mark!r}": PATHS.replace(",", mark) for mark in [";", "\t", " ", "  ", " , ", "|"]},
    "no-break spaces": PATHS.replace(",", "\xa0"),
    "capitals": PATHS.upper(),
    "decomposed": PATHS.replace("ñ", "n\u0303"),
    "quoted": "".join(",".join(f'"{word}"' for word in path) + "\n" for path in sorted(MOVES)),
    "padded rows": PATHS.replace("añejo", "añejo,,\n,,,"),
    "comments": "# my tree\n\n" + PATHS.replace("whiff", "whiff  # the worst"),
    "title and header": "My salet tree\n\nfirst,second,third,fourth\n" + PATHS,
    "repeated": PATHS + PATHS,
    "selby, in small letters": SELBY.lower(),
    "selby, without its columns": "\n".join("\t".join(line.split()) for line in SELBY.splitlines()),
    "selby, with a title": "Best tree found:\n" + SELBY,
    "selby, in full": SELBY.replace("BGYYB3", "salet BBBBB1 courd BBBBB2 nymph BGYYB3"),
    "json, on one line": json.dumps(json.loads(JSON)),
    "json, sorted": json.dumps(json.loads(JSON), indent=4, sort_keys=True),
    "json, with more keys": JSON.replace('"tree"', '"by": ["\\\\", "}\\"{", {}], "tree"'),
}


@pytest.mark.parametrize("form", SAVED_OTHERWISE)
def test_other_ways_to_save_a_strategy(read, form):
    assert set(read(SAVED_OTHERWISE[form]).paths()) == MOVES


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (PATHS.replace("salet,añ", "courd,añ"), "line 3: .* both salet and courd as its opener"),
        (PATHS.replace("nymph,p", "p"), "line 2: .* both nymph and pygmy after salet:bbbbb courd"),
        ("\n# note\n" + PATHS.replace("añejo", "zzzzz"), "line 5: zzzzz is not an accepted word"),
        (PATHS.replace("salet,courd,nymph,w", "courd,w"), "line 2: .* both courd and salet"),
        (PATHS + "salet,courd,whiff\n", "line 4: There are two games for whiff"),
        (PATHS.replace("añejo", "añejo,añejo"), "line 3: .* goes on after the win"),
        (PATHS.replace("salet,añejo", ""), r"does not win 1 .*: añejo\.\nIt wins 2 words"),
        (SELBY.replace("BGYYB", "BGYYY"), "line 2: nymph shows bgyyb when the answer is pygmy"),
        (SELBY.replace("pygmy", "zzzzz"), "line 2: zzzzz is not an accepted word"),
        (JSON.replace("bybyb", "bybyg"), "line 6: salet shows bybyb when the answer is añejo"),
        (JSON.replace("pygmy", "zzzzz"), "line 5: zzzzz is not an accepted word"),
    ],
)
def test_a_wrong_strategy_is_refused_with_its_line(read, text, message):
    with pytest.raises(StrategyError, match=message):
        read(text)


def test_the_games_own_rules_apply(read):
    with pytest.raises(StrategyError, match=r"line 1: whiff takes 4 .*\n.*--max-guesses 4"):
        read(PATHS, replace(GAME, max_guesses=3))
    with pytest.raises(StrategyError, match="line 3: courd is illegal in hard mode"):
        read(PATHS.replace("añejo", "courd,añejo"), replace(GAME, mode="hard"))


def test_only_a_strategy_that_wins_every_accepted_word_is_a_cover(read):
    others = "salet\nsalet,courd\n"
    assert read_recipe(read(PATHS + others)).cover_within is None
    assert read(PATHS + others).stats["cover"]["answers"] == 2
    assert read_recipe(read(PATHS + others + "salet,courd,nymph")).cover_within == 4
    wander = "salet,courd,nymph,whiff\nsalet,courd,nymph,pygmy\nsalet,courd,nymph\nsalet\n"
    game = game_of(["salet"], ["courd", "nymph", "whiff", "pygmy"])
    assert read(wander + "salet,courd", replace(game, max_guesses=1)).recipe["cover_within"] == 4


def test_a_game_with_no_other_words_is_no_cover_so_it_can_be_certified(read):
    game = game_of(["whiff", "pygmy"], [])
    assert read_recipe(read("whiff\nwhiff,pygmy", game)).cover_within is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no games"),
        ("# only a note\n,,,\n", "holds no games"),
        (PATHS[1:], "line 1: 'alet' is not a word of 5 letters"),
        (PATHS + "salet,cou", "line 4: 'cou' is not a word of 5 letters"),
        (PATHS + "salet,\x1b[31m", r"line 4: '\\x1b\[31m' is not a word"),
        (SELBY[:-8], "line 3: each word needs a pattern"),
        (SELBY.replace(" añejo GGGGG2", ""), "line 3: the game does not end in all green"),
        (SELBY.replace("GGGGG2", "GGGGG3"), "line 3: GGGGG3 stands at turn 2"),
        (SELBY.replace("GGGGG2", "GGQGG2"), "line 3: 'GGQGG2' is not 5 colours and a turn"),
        (SELBY + "GGGGG3", "line 4: it starts at turn 3, which the line above does not reach"),
        (SELBY[SELBY.index("\n") :] + SELBY, "line 2: it starts at turn 3"),
        ("// my tree\n" + JSON, "line 1: this is not valid JSON"),
        (JSON[:-3], "line 6: this is not valid JSON"),
        ('[["salet"]]', 'no "tree" .* paths, selby, and nested JSON'),
        ('{"word": "salet", "then": {"bbbbb": "whiff"}}', "has 'then' and no .* nested JSON"),
        ('{"word": "salet", "next": ["whiff"]}', "must be an object.* nested JSON"),
        (f'{{"easy": {BARE},\n"hard": {BARE}}}', "line 2: a second tree"),
        ('{"format": "wordle-strategy", "version": 2, "tree": {}}', "newer release"),
        (JSON.replace('"whiff"', "7" * 5000), 'line 4: a node must be an object with a "word"'),
        (JSON.replace("whiff", "\\ud800hiff"), "line 4: .* is not a word"),
        (JSON.replace("true", "1", 1), 'line 4: "wins" must be true or false'),
        (JSON.replace("true", "false", 1), 'line 4: whiff neither "wins" nor'),
        (JSON.replace("bgyyb", "bbbby"), "line 3: .* 'bbbby' twice"),
        (JSON.replace("bgyyb", "bgxyb"), "line 3: 'bgxyb' is not a pattern"),
    ],
)
def test_unreadable_input_is_refused_with_its_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def nested(turns):
    move = '{"word": "salet", "wins": false, "next": {"bbbbb": '
    return '{"tree": ' + move * turns + '{"word": "whiff", "wins": true}' + "}}" * turns + "}"


PAST_A_LIMIT = {
    "500,000 lines": lambda: "salet\n" * (stated.MAX_LINES + 1),
    "4,096 characters": lambda: "salet," * 700,
    "over 50 guesses": lambda: "salet," * 51,
    "line 1: a game takes over 50": lambda: " ".join(f"salet BBBBB{n}" for n in range(1, 52)),
    "a game takes over 50": lambda: nested(50),
    "128 levels": lambda: nested(5000),
    "nesting in JSON": lambda: '{"tree": ' + "[" * 100_000,
    "1,000,000 objects": lambda: "[" + "{}," * json_format.MAX_CONTAINERS,
    "8,000,000 commas": lambda: '{"tree": [' + "0," * json_format.MAX_MARKS,
}


@pytest.mark.parametrize("message", PAST_A_LIMIT)
def test_limits(read, message):
    with pytest.raises(InputError, match=message):
        read(PAST_A_LIMIT[message]())


def test_the_size_limit(tmp_path):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(stated.MAX_BYTES + 1)
    with pytest.raises(InputError, match="50 MB"):
        import_tree(tmp_path / "huge", GAME)


def test_a_selby_file_may_open_with_decomposed_accents(read):
    assert read("an\u0303ejo GGGGG1", game_of(["añejo"])).root.word == "añejo"


PIECES = [
    *'{}[]",:;#\\ \t\n',
    "salet",
    "nymph",
    "GGGGG1",
    "BBBBB2",
    "bbbbb",
    "true",
    "null",
    "1e999",
]
EDITS = st.tuples(
    st.integers(0, 330), st.integers(0, 12), st.sampled_from(PIECES) | st.text(max_size=3)
)


@settings(max_examples=600)
@given(st.sampled_from([PATHS, SELBY, JSON]), st.lists(EDITS, min_size=1, max_size=3))
def test_an_altered_strategy_is_refused_or_wins_every_answer(read, text, edits):
    for place, cut, piece in edits:
        place %= len(text) + 1
        text = text[:place] + piece + text[place + cut :]
    try:
        tree = read(text)
    except WordleError as error:
        assert "strategy.txt" in str(error)
        return
    for answer in GAME.answers.words:
        assert walk_to(tree, answer)[-1] == answer


@given(st.binary(max_size=60))
def test_any_bytes_give_a_documented_error(read, data):
    with pytest.raises((InputError, StrategyError)):
        read(data)


def test_a_strategy_of_too_many_moves_is_refused_without_reading_on(read, monkeypatch):
    monkeypatch.setattr(packing, "MAX_NODES", 4)
    with pytest.raises(InputError, match="over 4 moves"):
        read(PATHS * 3 + "this line cannot be read\n")
    monkeypatch.setattr(packing, "MAX_NODES", 6)
    assert set(read(PATHS).paths()) == MOVES


def test_a_stored_json_export_opens_whole():
    formats = Path(__file__).parents[1] / "formats"
    tree = load(formats / "version-1.tree")
    imported = import_tree(formats / "version-1.json", read_recipe(tree).game)
    assert list(imported.paths()) == list(tree.paths())


@pytest.mark.parametrize("tiles", [None, ["ab"]])
def test_paths_hold_no_formula_and_come_back_whole(read, tiles):
    words = ["=1+2", "@sum", "+1-2", "-1+2", "'=12", "1+=2"]
    game = load_game(words, words, tiles=tiles)
    tree = naive_tree(game)
    text = export_tree(tree, "paths")
    assert {cell[0] for cell in text.replace(",", " ").split()} == {"'", "1"}
    assert set(read(text, game).paths()) == set(tree.paths())
