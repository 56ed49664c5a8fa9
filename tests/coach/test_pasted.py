import json

import pytest

import treegen
from lookup import ClueError
from tests.lookup.messages import FIRST, GRID, READ, REFUSED, WIN, saved
from tests.lookup.test_clues import read
from treegen.coach.boards.clues import read_clues
from treegen.coach.boards.setting import BoardsSetting
from treegen.coach.game_record import read_game


@pytest.mark.parametrize("text", READ, ids=range(len(READ)))
def test_a_message_gives_its_rows(text):
    assert read(text) == READ[text]


@pytest.mark.parametrize("text", REFUSED, ids=range(len(REFUSED)))
def test_a_doubtful_message_is_refused_with_its_cause(text):
    with pytest.raises(ClueError, match=REFUSED[text]):
        read(text)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        (f"[29/12, 10:21] Ann: Wordle 1,234 2/6*\n{GRID}", (1234, True, True, 2)),
        ("Wordle 1\u202f234 X/6\n" + f"{FIRST}\n" * 6, (1234, False, False, None)),
        (f"Wordle 4/6\n{FIRST}", (None, False, True, 4)),
        (f"29/12\n{GRID}", (None, False, True, 2)),
        (FIRST, (None, False, False, None)),
        (saved("two-games-pasted"), (1900, False, True, 2)),
    ],
    ids=range(6),
)
def test_a_share_tells_its_puzzle_and_result(text, facts):
    share = treegen.read_share(text)
    assert (share.number, share.hard, share.won, share.score) == facts


def test_a_share_of_another_length_and_colours():
    assert treegen.read_share(saved("red-blue-grid")).rows == ((None, "gbbbgg"), (None, "gggggg"))


@pytest.mark.parametrize(
    "text", ["", "hello", "nice 🟩", "🟨🟨🟨🟨\n🟩🟩🟩🟩", f"{WIN}\n{GRID}", None]
)
def test_other_chat_is_no_share(text):
    with pytest.raises(treegen.InputError):
        treegen.read_share(text)


def test_a_review_takes_a_message_and_a_list():
    game = treegen.load_game("original")
    record = read_game(game, saved("words-beside-squares"), None)
    assert [word for word, _ in record.rows] == ["audio", "truck"]
    for text in f"crane {FIRST}\nrouge", "1. ||crane||\n2. ||rouge||":
        assert read_game(game, text, None).answer == "rouge"


def clues_of(text, boards=4):
    played, _ = read_clues(BoardsSetting(None, boards, None, None), text, lambda _: "salet")
    return [row.as_clue() for row in played]


def test_blocks_of_boards_are_joined_by_turn():
    assert clues_of(saved("boards-in-blocks")) == [
        "crane:bbbyb,gybby,bbbbb,bbgbg",
        "spilt:bbbby,bbybb,bybyb,gbbbb",
    ]
    ends_early = f"Daily Quordle 5\n1️⃣🟥\n{WIN} {WIN}\n\n{FIRST} {WIN}\n{FIRST} ⬛⬛⬛⬛⬛"
    assert clues_of(ends_early) == ["salet:ggggg,ggggg,bybbg,ggggg", "salet:,,bybbg,"]
    with pytest.raises(ClueError, match="spilt in one block of boards and split in another"):
        clues_of(saved("boards-in-blocks").replace("spilt", "split", 1))


@pytest.mark.parametrize(
    "command", ["lookup", "treegen assist", "treegen review", "treegen assist --boards 2"]
)
def test_a_picture_is_sent_to_the_page(run_here, command):
    assert "page reads screenshots" in run_here(*command.split(), "Shot 1.PNG", code=2).err


def test_a_picture_given_as_a_file_is_sent_to_the_page(run_here, tmp_path):
    (tmp_path / "shot").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    command = "treegen", "review", "--answer", "crane", "--grid", str(tmp_path / "shot")
    assert "page reads screenshots" in run_here(*command, code=2).err


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_top_0_counts_the_words_and_names_none(run_here, options):
    clue = treegen.load().root.word + ":bbbyy"
    words = treegen.assist(clues=clue).candidates
    out = run_here("treegen", "assist", clue, "--top", "0", *options).out
    if options:
        told = json.loads(out)
        assert (told["words_left"], told["safe"]) == (len(words), True)
        assert not (told["candidates"] or told["others"] or told["suggestions"])
    else:
        counts = f"{len(words)} candidates, 5 guesses left."
        assert out.splitlines()[-2:] == [counts, "With the best play, a win is certain."]


def test_top_0_at_the_prompt_asks_for_the_word(run_here):
    opener = treegen.load().root.word
    out, err = run_here("treegen", "assist", "-i", "--top", "0", stdin=f"help\n\n{opener}\nbbbyy\n")
    assert "Type the word that you played" in err
    assert "Then type its colours" in err and "top word" not in err
    assert "5 guesses left." in out
