import json
from datetime import date, datetime, timedelta

import pytest

from lookup import InputError, NoResultError
from treegen.readers.schedule import MAX_SCHEDULE_BYTES, Day, read_days, scheduled_word

# Among them are a month, and words that can label a start date.
WORDS = ["cigar", "march", "start", "humph", "first", "cigar", "focal"]
DAYS = [date(2021, 6, 27) + timedelta(n) for n in range(len(WORDS))]
PAIRS = list(zip(DAYS, WORDS, strict=True))


def lines(form, header="", step=1):
    rows = [form.format(d=d, w=w, W=w.upper(), n=n) for n, (d, w) in enumerate(PAIRS)]
    return header + "\n".join(rows[::step]) + "\n"


@pytest.fixture
def saved(tmp_path):
    def saved(text, encoding="utf-8"):
        (tmp_path / "days.txt").write_bytes(text.encode(encoding))
        return tmp_path / "days.txt"

    return saved


@pytest.mark.parametrize(
    "text",
    [
        lines("{d},{w}"),
        lines("{w} {d}"),
        lines("{d} {w}", step=-1),
        lines("{d}: {W}"),
        lines("{d} - {W}"),
        lines("{d:%d/%m/%Y};{w}\r", "Wordle answers\r\nExported 30/12/2024\r\nDate;Word\r\n"),
        lines("{n}\t{d:%m/%d/%y}\t{w}", "Wordle #\tDate\tAnswer\n"),
        lines("{d:%d.%m.%Y} {w}"),
        lines("{d:%Y/%m/%d} 00:00:00,{w}"),
        lines("{d}T00:00:00.000Z,{w}"),
        lines("{d:%Y%m%d},{w}"),
        lines("{d:%d-%b-%y},{w}"),
        lines('"{d:%A, %B %d, %Y}",{w}', "date,word\n"),
        lines("{d:%B %d, %Y},{w}"),
        lines("{d:%b %d %Y} Day {n} {W}"),
        lines("{n} {w} {d:%d %B %Y}"),
        lines("1{n} {w} {d}"),
        lines("Wordle {n} ({d:%B %d, %Y}): {W}"),
        lines("{d:%a},{d},{w},Tracy,2020-01-01", "day,date,solution,editor,added\n"),
        lines("| {d} | {w} |", "| Date | Word |\n| --- | --- |\n"),
        lines("\u200e{d:%d}/\u200e{d:%m}/\u200e{d:%Y},{w}"),
        lines("{d},{w}").replace("2021-07-01", "July 2021\n2021-07-01"),
        json.dumps({str(d): w for d, w in PAIRS}),
        "```json\n"
        + json.dumps([{"solution": w, "print_date": str(d)} for d, w in PAIRS], indent=1)
        + "\n```",
        lines("{w}", "2021-06-27\n"),
        lines("{w}", "# Start date: June 27, 2021\n"),
        lines("{w}", "Saved on 2024-05-01\nstart,2021-06-27\nword\n"),
        lines("{n},{w}", "start: 2021-06-27\n", step=-1),
        lines("{n}. {W}", "Starts 27/06/2021\n"),
        "2021-06-27," + lines("{w}"),
        "2021-06-27\n" + ", ".join(WORDS),
        json.dumps({"start_date": "2021-06-27", "words": WORDS}),
    ],
)
def test_every_day_is_read_from_each_form(saved, text):
    file = saved(text)
    assert [scheduled_word(file, day).lower() for day in DAYS] == WORDS
    for outside in DAYS[0] - timedelta(1), DAYS[-1] + timedelta(1):
        with pytest.raises(NoResultError, match="run from 2021-06-27 to 2021-07-03"):
            scheduled_word(file, outside)


def test_the_day_in_each_form(saved):
    file = saved(lines("{w}"), "utf-16")
    for day in "2021-06-30", "30 June 2021", "6/30/2021", datetime(2021, 6, 30, 23):
        assert scheduled_word(file, day, start="June 27th, 2021") == "humph"
    assert scheduled_word(file, start="yesterday") == "march"
    assert scheduled_word(file, "01/07/2021", start=DAYS[0], date_order="dmy") == "first"


def test_one_day_and_other_games(saved):
    assert scheduled_word(saved("2021-06-27,cigar"), DAYS[0]) == "cigar"
    assert scheduled_word(saved("2021-06-27,10007\n2021-06-28,10009"), DAYS[1]) == "10009"
    equations = saved("2021-06-27,20-5-10=5\n2021-06-28,10-1-10=0")
    assert scheduled_word(equations, DAYS[0], length=9) == "20-5-10=5"


@pytest.mark.parametrize(
    "text", ["7,cigar\n8,rebut\n10,humph", "n,word\n7,cigar\n8,rebut\n9,\n10,humph"]
)
def test_a_gap_in_a_numbered_list_moves_no_later_day(saved, text):
    assert scheduled_word(saved(text), DAYS[3], start=DAYS[0]) == "humph"
    with pytest.raises(NoResultError):
        scheduled_word(saved(text), DAYS[2], start=DAYS[0])


@pytest.mark.parametrize(
    "text",
    [
        "word,frequency,day\nabout,0.9,2.0\nbrick,0.2,\ncrane,0.1,0.0\ndrink,0.4,1.0",
        ",word,puzzle\n0,about,902\n1,brick,NaN\n2,crane,900\n3,drink,901",
        "word,day\n,-\nabout,2\nbrick,\ncrane,0\ndrink,1",
        "no,word\n1,crane\n,brick\n2,drink\n3,about",
        'puzzle #,word\n"1,001",about\n999,crane\n"1,000",drink',
        "day,word\nDay 3,about\nDay 1,crane\nDay 2,drink",
        "word,players per day\ncrane,500\ndrink,100\nabout,200",
        "word,puzzle score\ncrane,50\ndrink,\nabout,20",
        "day,word\n30,crane\n,drink\n1,about",
        "word,n\nabout,2.0\ncrane,0.0\ndrink,1.0",
        "day,word\n30,crane\n31,drink\n1,about",
    ],
)
def test_day_numbers_may_be_blank_or_have_a_decimal_point(saved, text):
    days = sorted(read_days(saved(text), start=DAYS[0]))
    assert days == list(zip(DAYS, ["crane", "drink", "about"], strict=False))


def test_a_day_number_that_cannot_be_followed_is_refused(saved):
    with pytest.raises(InputError, match="line 3: 'TBD' is not a puzzle's number"):
        read_days(saved("day,word\n1,crane\nTBD,brick\n2,drink"), start=DAYS[0])


def test_only_the_day_with_two_words_is_ambiguous(saved):
    file = saved("day,word\n90,crane\n90,brick\n91,drink")
    assert scheduled_word(file, DAYS[1], start=DAYS[0]) == "drink"
    with pytest.raises(InputError, match="both 'crane' and 'brick'"):
        scheduled_word(file, DAYS[0], start=DAYS[0])


def test_ambiguous_dates_are_refused_until_the_order_is_given(saved):
    file = saved("date,word\n01/02/2024,cigar\n02/01/2024,rebut\n")
    cause = (
        r"line 2: 01/02/2024 is ambiguous.*2024-02-01 \(dmy\) or 2024-01-02 \(mdy\).*--date-order"
    )
    with pytest.raises(InputError, match=cause):
        scheduled_word(file, "2024-02-01")
    assert scheduled_word(file, "2024-02-01", date_order="dmy") == "cigar"
    assert scheduled_word(file, "2024-02-01", date_order="mdy") == "rebut"


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("21-06-27,cigar\n21-06-28,rebut", {}, "ambiguous"),
        ("27/06/2021,cigar\n06/28/2021,rebut", {}, "line 2: .* cannot be day first"),
        ("2021-06-27,cigar\n2021-02-30,rebut", {}, "line 2: 2021-02-30 is no date"),
        ("27/06/2021,cigar", {"date_order": "mdy"}, "when read month first"),
        ("2021-06-27,cigar\n2021-06-27,rebut", {}, "both 'cigar' and 'rebut'"),
        ("2021-06-27,cigar,2020-01-01\n2021-06-28,rebut,2020-01-01", {}, "two dates"),
        ("2021-06-27,cigars\n2021-06-28,rebut", {}, "not a word of 5 letters"),
        ("2021-06-27,cigar", {"start": "2021-06-27"}, "Drop --start"),
        ("Saved on 2021-06-27\ncigar\nrebut", {}, "--start DATE"),
        ("44374,cigar\n44375,rebut", {}, "saves a date as a number"),
        ("2021-06-27\ncigar\n(no game)\nrebut", {}, "would move the later days"),
        ("2021-06-27\ncigar\n2021-06-28\nrebut\n2021-06-30\nsissy", {}, "on each line"),
        ("", {}, "has no words"),
        ("cigar", {"start": "soon"}, "Cannot read --start"),
        ("cigar", {"start": "01/02/2021"}, "--start 01/02/2021 is ambiguous"),
        ("cigar", {"date_order": "ydm"}, "no date order"),
        ("cigar\nrebut", {"start": "9999-12-31"}, "calendar's end"),
    ],
)
def test_refusals_name_the_cause(saved, text, options, message):
    with pytest.raises(InputError, match=message):
        scheduled_word(saved(text), DAYS[0], **options)


def test_a_huge_file_is_refused(saved):
    with pytest.raises(InputError, match="limit of 4 MB"):
        scheduled_word(saved(" " * (MAX_SCHEDULE_BYTES + 1)))


@pytest.mark.parametrize(
    ("text", "start"),
    [("date,word\n2021-06-19,CIGAR\n2021-06-20,Rebut\n", None), ("CIGAR\nRebut\n", "2021-06-19")],
)
def test_every_day_is_read_with_its_word_as_spelt(tmp_path, text, start):
    file = tmp_path / "days.csv"
    file.write_text(text)
    expected = [Day(date(2021, 6, 19), "CIGAR"), Day(date(2021, 6, 20), "Rebut")]
    assert read_days(file, start=start) == expected


def test_a_second_word_for_a_day_is_never_dropped_in_silence(tmp_path):
    path = tmp_path / "days"
    path.write_text('{"2024-01-01": "crane", "2024-01-02": "ghost", "2024-01-02": "berry"}')
    days = [(each.day.day, each.word) for each in read_days(path)]
    assert days == [(1, "crane"), (2, "ghost"), (2, "berry")]
    path.write_text("date,word\n2024-01-01,crane\n2024-01-02,ghost,berry\n")
    with pytest.raises(InputError, match="line 3: there is a word past the last column"):
        read_days(path)
