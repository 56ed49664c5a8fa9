import json
from datetime import date, timedelta

import pytest

from lookup import InputError
from treegen.game.history import Day, History, read_history, target_day
from treegen.game.learning import with_history
from treegen.game.loading import load_game
from treegen.game.prior import probabilities

DAYS = (
    Day(date(2024, 3, 13), "crane"),
    Day(date(2024, 3, 14), "brick"),
    Day(date(2024, 3, 15), "crane"),
)
REPLIES = [
    {"id": 7, "solution": word, "print_date": str(day), "days_since_launch": 9, "editor": "Smith"}
    for day, word in DAYS
]
FORMS = {
    "csv": "date,word\n2024-03-13,crane\n2024-03-14,brick\n2024-03-15,crane\n",
    "untidy": "15/03/2024;CRANE\n13/03/2024;Crane\n14/03/2024;brick\n13/03/2024;crane\n",
    "text": "March 15, 2024 CRANE\nMarch 14, 2024 BRICK\nMarch 13, 2024 CRANE\n",
    "ordered": "start: 2024-03-13\ncrane\nbrick\ncrane\n",
    "date to word": json.dumps({str(day): word for day, word in DAYS}),
    "records": json.dumps([{"date": str(day), "word": word} for day, word in DAYS]),
    "replies": json.dumps(REPLIES, indent=2),
    "reply lines": "\n".join(map(json.dumps, REPLIES)),
    "replies by date": json.dumps({reply["print_date"]: reply for reply in REPLIES}),
    "word to dates": '{"crane": ["2024-03-13", "2024-03-15"], "brick": ["2024-03-14"], "x": []}',
    "numbered dates": '{"BRICK":[[1,"3/14/24"]],"CRANE":[[0,"3/13/24"],[2,"3/15/24"]]}',
}


@pytest.fixture
def read(tmp_path):
    def read(text, game=None):
        path = tmp_path / "past.txt"
        path.write_text(text, "utf-8")
        return read_history(path, game or load_game())

    return read


@pytest.mark.parametrize("form", FORMS)
def test_published_forms_read_alike(read, form):
    assert read(FORMS[form]) == History("past.txt", DAYS)


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(REPLIES[0]),
        "2024-03-13,crane",
        "2024-03-13 crane",
        "date,word\n2024-03-13,crane\n",
        '{"crane": ["2024-03-13"]}',
        '{"2024-03-13": "crane"}',
    ],
)
def test_one_day_is_a_history(read, text):
    assert read(text).days == DAYS[:1]


def test_gaps_are_noted_and_strange_words_kept(read):
    history = read("2024-03-13,crane\n2024-03-16,qqqqq\n")
    assert [each.word for each in history.days] == ["crane", "qqqqq"]
    assert "2 of the 4 days" in history.notes[0]
    assert "starting with 2024-03-14" in history.notes[0]


def test_both_words_of_a_changed_day_count_as_used(read):
    history = read("LEMON 3 03/16/24\nGHOST 2a 03/15/24\nBERRY 2b 03/15/24\nPLUMB 1 03/14/24@")
    assert [each.word for each in history.days] == ["plumb", "berry", "ghost", "lemon"]
    assert history.notes == (
        "past.txt has more than one word for 2024-03-15. Each counts as used.",
    )
    chance = probabilities(with_history(load_game("nyt"), history))
    assert max(chance["berry"], chance["ghost"]) < chance["crane"] / 2


@pytest.mark.parametrize(
    ("name", "fields"),
    [
        ("{id}-{print_date}.json", ("id", "solution", "print_date", "editor")),
        ("{solution}/{n}.json", ("solution", "print_date")),
        ("wordle_{print_date}.JSON", ("solution",)),
        ("2024/03/1{n}.json", ("solution",)),
    ],
)
def test_a_folder_with_a_file_for_each_day(tmp_path, name, fields):
    for n, reply in enumerate(REPLIES, 3):
        file = tmp_path / name.format(n=n, **reply)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(json.dumps({key: reply[key] for key in fields}), "utf-8-sig")
    (tmp_path / "2024-03-16.json").write_text('{"status": "ERROR", "errors": ["Not Found"]}')
    (tmp_path / "._2024-03-13.json").write_bytes(b"\0\5")
    (tmp_path / "README.md").write_text("2024-03-17 slate")
    assert read_history(tmp_path, load_game()) == History(tmp_path.name, DAYS)


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("notes.txt", "", "a folder with no day's word"),
        ("2024-03-13.json", '{"solution": "cra', "2024-03-13.json, line 1.*cut short"),
        ("2024-03-13.json", '{"solution": "cr,ne"}', "2024-03-13.json gives 'cr,ne'"),
        ("7.json", '{"solution": "crane"}', "7.json has a word but no date"),
    ],
)
def test_a_bad_file_in_a_folder_is_named(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(InputError, match=message):
        read_history(tmp_path, load_game())


def test_a_days_guesses_are_not_its_answers(tmp_path):
    day = {"data": [{"solution": "crane", "guesses": [{"word": "salet"}]}]}
    (tmp_path / "2024-03-13.json").write_text(json.dumps(day))
    assert read_history(tmp_path, load_game()).days == DAYS[:1]


def test_words_take_the_games_spelling(read):
    game = load_game(["arbol", "señal"], language="es", fold=True)
    history = read("2024-03-13,ÁRBOL\n2024-03-14,SEÑAL\n", game)
    assert [each.word for each in history.days] == ["arbol", "señal"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no words"),
        ("[]", "has no words"),
        (FORMS["csv"] + "2024-03-16,sl\x1bte\n", r"line 5 gives 'sl\\x1bte' for 2024-03-16"),
        (FORMS["csv"] + '2024-03-16,"sl,te"\n', "line 5 gives 'sl,te' for 2024-03-16"),
        (FORMS["csv"] + "2024-03-16,?????\n", "for 2024-03-16, which is not a word"),
        (FORMS["ordered"] + "sl\ate\n", "for 2024-03-16.*control code"),
        (FORMS["replies"].replace("brick", "br,ck"), "'br,ck' for 2024-03-14"),
        (FORMS["csv"] + "2024-03-16,slates\n", "'slates' for 2024-03-16.*5 letters"),
        ("01/02/2024,crane\n02/02/2024,brick\n", "ambiguous.*year first"),
        ("crane\nbrick\n", "no dates.*start: "),
        ("start: 2024-03-13\nstart: 2024-03-14\n" + "crane\n" * 9, "Keep one"),
        (json.dumps([*REPLIES, {"print_date": "2024-03-16"}]), "2024-03-16.*solution"),
        ('{"dates": ["2024-03-13"], "words": ["crane"]', "cut short"),
    ],
)
def test_errors_give_advice_that_fits(read, text, message):
    with pytest.raises(InputError, match=message) as caught:
        read(text)
    assert "--start" not in str(caught.value)
    assert "--date-order" not in str(caught.value)


def days_from(first, count, step=1):
    return [str(date.fromisoformat(first) + timedelta(step * n)) for n in range(count)]


@pytest.mark.parametrize(
    ("days", "slips"),
    [
        (days_from("2026-10-07", 4), {2: 2016}),
        (days_from("2026-10-07", 4), {0: 2025}),
        (days_from("2026-10-07", 4), {3: 2062}),
        (days_from("2025-12-20", 15), {12: 2025, 13: 2025, 14: 2025}),
        (days_from("2021-06-19", 900), {200: 2021}),
        (days_from("2026-01-05", 20, step=7), {9: 2016}),
    ],
)
def test_a_mistyped_year_is_refused_by_its_row(read, days, slips):
    typed = [f"{slips[at]}{day[4:]}" if at in slips else day for at, day in enumerate(days)]
    wrong, right = typed[min(slips)], days[min(slips)]
    with pytest.raises(InputError, match=f"'crane' for {wrong}.*row to {right}"):
        read("".join(f"{day},crane\n" for day in typed))


@pytest.mark.parametrize(
    "days",
    [
        ["2021-06-19", "2026-06-20"],
        ["2021-06-19", *days_from("2026-10-07", 9)],
        [*days_from("2024-03-01", 31), *days_from("2025-04-01", 60)],
        [*(day for day in days_from("2024-01-01", 600) if day[-1] != "5"), "2025-12-15"],
    ],
)
def test_a_true_gap_is_no_slip(read, days):
    assert len(read("".join(f"{day},crane\n" for day in days)).days) == len(days)


def test_before_leaves_out_the_day_itself():
    assert History("past", DAYS).before(DAYS[1].day) == History("past", DAYS[:1])


def test_the_target_day_is_the_next_but_never_after_today():
    today, history = date.today(), History("past", DAYS)
    assert target_day(history, None) == date(2024, 3, 16)
    assert target_day(history, "2024-03-14") == date(2024, 3, 14)
    assert target_day(History("past", ()), None) == today
    assert target_day(History("past", (Day(date.max, "crane"),)), None) == today
    with pytest.raises(InputError, match="still to come"):
        target_day(history, today + timedelta(2))
    with pytest.raises(InputError, match="year first"):
        target_day(history, "01/02/2024")
