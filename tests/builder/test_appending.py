"""A day that is added to a history looks as if the file's own author had written it."""

import json
from datetime import date, timedelta

import pytest

from lookup import InputError
from treegen import load_game
from treegen.builder.days.appending import with_day
from treegen.game.history import Day

WORDS = "crane brick march slate pious tight sunny crane march abbey brick".split()  # noqa: SIM905
DAYS = [Day(date(2024, 2, 22) + timedelta(n), word) for n, word in enumerate(WORDS)]
GAME = load_game(WORDS, WORDS)


def number(day):
    return (day - date(2021, 6, 19)).days


def lines(row, top="", end="\n", order=list):
    return lambda days: (
        top
        + "\n".join(row.format(d=d, w=w, W=w.upper(), n=number(d)) for d, w in order(days))
        + end
    )


def replies(days):
    return [
        {"solution": word, "print_date": str(day), "days_since_launch": number(day)}
        for day, word in days
    ]


def dates_by_word(days, use=str):
    by_word = {}
    for day, word in days:
        by_word.setdefault(word, []).append(use(day))
    return by_word


FORMS = {
    "csv": lines("{d},{w}", "date,word\n"),
    "no last line end": lines("{d},{w}", "date,word\n", end=""),
    "blank lines and a comment": lines("{d},{w}", "# Past answers\n\n", end="\n\n# The end\n"),
    "newest first": lines("{w},{n},{d}", "word,number,date\n", order=reversed),
    "day first": lines("{d:%d/%m/%Y};{W}", "Datum;Wort\n"),
    "short american": lines("{n}\t{d.month}/{d.day}/{d:%y}\t{W}"),
    "quoted": lines('"{d:%A}, {d:%B} {d.day}, {d:%Y}","{w}","#{n}"', '"date","word","no"\n'),
    "with a time": lines("{d}T00:00:00Z, {w}"),
    "text": lines("Wordle {n} - {d:%b} {d.day} {d:%Y} - {W}"),
    "colon": lines("{d}: {w}"),
    "a word a day": lines("{w}", "start: 2024-02-22\n"),
    "numbered words": lines("{n}. {w}", "start: 2024-02-22\n"),
    "date to word": lambda days: json.dumps({str(day): word for day, word in days}),
    "pairs": lambda days: json.dumps([[str(d), w] for d, w in days], separators=(",", ":")),
    "records, newest first": lambda days: json.dumps(
        {"game": "Wordle", "days": [{"date": str(d), "word": w.upper()} for d, w in days[::-1]]},
        indent="\t",
    ),
    "replies": lambda days: json.dumps(replies(days), indent=2) + "\n",
    "reply lines": lambda days: "".join(json.dumps(each) + "\n" for each in replies(days)),
    "replies by date": lambda days: json.dumps({r["print_date"]: r for r in replies(days)}),
    "word to dates": lambda days: json.dumps(dates_by_word(days), indent=1),
    "word to numbered dates": lambda days: json.dumps(
        dates_by_word(days, lambda d: [number(d), f"{d.month}/{d.day}/{d:%y}"])
    ),
}


@pytest.fixture
def add(tmp_path):
    def add(data, *days):
        path = tmp_path / "past"
        for day in days:
            path.write_bytes(data)
            data = with_day(path, GAME, day)
        return data

    return add


@pytest.mark.parametrize("form", FORMS)
def test_each_form_is_kept(add, form):
    write = FORMS[form]
    added = add(write(DAYS[:6]).encode(), *DAYS[6:]).decode()
    if form.startswith("word to"):  # a new word may stand anywhere in the object
        assert json.loads(added) == json.loads(write(DAYS))
    else:
        assert added == write(DAYS)


@pytest.mark.parametrize("form", ["csv", "newest first", "replies", "records, newest first"])
def test_a_gap_is_filled_in_its_place(add, form):
    write = FORMS[form]
    assert add(write(DAYS[:1] + DAYS[3:]).encode(), *DAYS[1:3]).decode() == write(DAYS)


@pytest.mark.parametrize("form", ["csv", "colon", "date to word", "word to dates"])
def test_one_day_is_enough_to_go_on_from(add, form):
    write = FORMS[form]
    assert add(write(DAYS[:1]).encode(), *DAYS[1:3]).decode() == write(DAYS[:3])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("\ufeff", "utf-16-be"), ("", "cp1252")],
)
def test_the_encoding_and_line_ends_are_kept(add, mark, codec, line_end):
    def write(days):
        text = lines("{d},{w}", "# Lösungen für März\ndate,word\n")(days)
        return (mark + text.replace("\n", line_end)).encode(codec)

    assert add(write(DAYS[:9]), DAYS[9]) == write(DAYS[:10])


def test_what_is_not_known_is_left_empty(add):
    table = lines("{d},{w},Smith,3.9", "date,word,editor,mean\n")(DAYS[:3])
    assert add(table.encode(), DAYS[3]).decode() == table + "2024-02-25,slate,,\n"
    objects = [{"id": 77, **each, "editor": "Smith"} for each in replies(DAYS[:3])]
    new = {"id": None, **replies(DAYS)[3], "editor": None}
    assert json.loads(add(json.dumps(objects).encode(), DAYS[3])) == [*objects, new]


def test_a_day_that_is_there_is_not_added_twice(add):
    data = FORMS["csv"](DAYS).encode()
    assert add(data, DAYS[-1]) == data


def test_a_form_that_cannot_be_kept_is_refused(add):
    with pytest.raises(InputError, match="Save the history as CSV"):
        add(b'{"start": "2024-02-22", "words": ["crane", "brick", "march"]}', DAYS[3])
