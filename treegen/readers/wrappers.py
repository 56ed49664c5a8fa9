"""Takes words out of formats that would otherwise be misread: Hunspell, markup and strings in code.

Each function returns other text unchanged, and keeps every line at its number.
"""

import json
import re
from itertools import islice

from lookup.errors import InputError
from lookup.treefile import MAX_WORDS
from treegen.readers.literals import ASSIGNMENT, PREAMBLE, is_literal
from treegen.readers.records import SAMPLE_RECORDS, quoted, too_many_words

_WORD_COUNT = re.compile(r"\A\s*+\d++[ \t]*+(?:#[^\n]*+)?(?=\n)")
_FLAGGED_STEM = re.compile(r"([^\W\d]++)/\S")
_LEAST_FLAGGED_SHARE = 0.02  # of a dictionary's lines; any long list may hold a few like and/or
_AFTER_STEM = re.compile(r"[/\t].*| \w\w:.*")  # flags, or fields such as po:noun

_TAG = re.compile(r"<[/?!]?[A-Za-z-][^<>]*+>")
_LINE_OF_TAGS = re.compile(rf"^(?:[ \t]*+{_TAG.pattern})++[ \t]*+$", re.MULTILINE)
_CLOSING_TAG = re.compile(r"</(?!s>)")  # in a corpus's vocabulary, </s> ends a sentence
_LAYOUT_TAG = re.compile(r"</?(?:br|div|li|p|span|td|tr)\b[^<>]*+>", re.IGNORECASE)
_PROSE = re.compile(r"\w [^\W\d]")

_IMPORTS = re.compile(
    rf"""(?:{PREAMBLE}(?:(?:import|from|package)[ ][^\n=]*+|(?>"{{3}}.*?"{{3}}))){{1,50}}+""",
    re.DOTALL | re.VERBOSE,
)
_RAW = r"(?:r|String\.raw)?"
_STRING_START = re.compile(rf"""{PREAMBLE}{ASSIGNMENT}{_RAW}["'`]""", re.DOTALL | re.VERBOSE)
_ASSIGNED = r"(?:=|export[ ]default)\s*+(?:[\w. ]{0,20}\(\s*+)?"
_ASSIGNED_ARRAY = re.compile(rf"{_ASSIGNED}[\[{{]")
_JOINT = r"[\s\\]*+\+?[\s\\]*+"  # between the parts of a string that is written on several lines
_ASSIGNED_STRING = re.compile(
    rf"""{_ASSIGNED}(?P<string>{_RAW}(?P<quote>(?P<long>"{{3}}|'{{3}}|`)|(?P<double>")|')
    (?P<inside>(?(long).*?|(?(double)(?:[^"\n]++|"{_JOINT}")*+|(?:[^'\n]++|'{_JOINT}')*+)))
    (?P<end>(?P=quote)|(?(long)\Z|(?!))))(?P<split>[\s)]*+\.(?:split|trim|strip))?""",
    re.DOTALL | re.VERBOSE,
)
_QUOTED_JOINT = re.compile(rf"""(["']){_JOINT}\1""")
_SIGN_OF_CODE = re.compile(r"[=(){}#]|//|^\W*(?:export|return)\b")
_MOST_STRINGS = 10
_BETWEEN_WORDS = re.compile(r"(?:\\[nrt\n]|[\s,;|])++")


def unwrapped(text: str, name: str) -> tuple[str, list[str]]:
    """Return `text` in a form that the other readers know, and notes on what was done."""
    if is_literal(text):
        return _with_strings_as_arrays(text, name) if ".split" in text else text, []
    if _is_hunspell(text):
        note = "read as a Hunspell dictionary, without the forms that its affix flags would add"
        return _AFTER_STEM.sub("", _WORD_COUNT.sub("", text)), [note]
    return _code_as_arrays(_without_markup(text, name), name), []


def _is_hunspell(text: str) -> bool:
    """The format has the word count on its first line, and then lines such as `apple/MS`.

    Without the count, most lines must have flags. With it, they may come late: a sorted
    dictionary can start with thousands of names.
    """
    if _WORD_COUNT.match(text):
        has_many = text.count("/") > _LEAST_FLAGGED_SHARE * text.count("\n")
        return has_many and re.search(rf"\n{_FLAGGED_STEM.pattern}", text) is not None
    sample = text.split(maxsplit=SAMPLE_RECORDS)[:SAMPLE_RECORDS]
    # A column of cells such as n/a has few stems.
    stems = {found[1] for found in map(_FLAGGED_STEM.match, sample) if found}
    # In a game whose symbols include the slash, the entries have one length.
    return 3 * len(stems) > len(sample) and len(set(map(len, sample))) > 1


def _without_markup(text: str, name: str) -> str:
    """Drop lines that hold only tags. Among other markup, nothing tells the list from the prose."""
    first = _TAG.match(text.lstrip()) if _CLOSING_TAG.search(text) else None
    sample = text.split("\n", SAMPLE_RECORDS)[:SAMPLE_RECORDS]
    tags = [tag for tag in map(_LAYOUT_TAG.search, sample) if tag]
    if 4 * len(tags) > len(sample):
        first = first or tags[0]
    if not first:
        return text
    text = _LINE_OF_TAGS.sub("", text)
    if (tag := _TAG.search(text)) or _PROSE.search(text):
        raise InputError(
            f"{name} is a web page or XML ({quoted((tag or first)[0])}). Open it in a browser, and "
            "copy the words into a plain text file."
        )
    return text


def _code_as_arrays(text: str, name: str) -> str:
    """If `text` is code that starts with imports or a string, make it start with an array."""
    imports = found[0] if (found := _IMPORTS.match(text)) else ""
    code = "\n" * imports.count("\n") + text[len(imports) :]
    if not (_STRING_START.match(code) or is_literal(code)):
        return text
    code = _with_strings_as_arrays(code, name)
    return code if is_literal(code) else text


def _with_strings_as_arrays(text: str, name: str) -> str:
    """Rewrite code such as ``words = `brick crane`.split()`` as if it assigned an array."""
    strings = list(islice(_ASSIGNED_STRING.finditer(text), _MOST_STRINGS))
    # Beside an array, a string that is not split is something else, such as a title.
    has_array = is_literal(text) or _ASSIGNED_ARRAY.search(text) is not None
    word_lists = [_words(each, name) if each["split"] or not has_array else [] for each in strings]
    if not has_array and sum(map(len, word_lists)) <= 2 * _words_outside(text, strings) + 1:
        return text  # a line such as `start = "2021-06-19"`, above a plain list
    for found, words in reversed(list(zip(strings, word_lists, strict=True))):
        if not words and found.start() and is_literal(text[: found.start()]):
            continue  # it need not be touched, and may be part of the array's own text
        if not found["end"]:
            raise InputError(f"{name} has a string that never ends. Add its {found['quote']}.")
        array = json.dumps(words, ensure_ascii=False) + "\n" * found["inside"].count("\n")
        text = text[: found.start("string")] + array + text[found.end("string") :]
    return text


def _words(string: re.Match[str], name: str) -> list[str]:
    inside = string["inside"] if string["long"] else _QUOTED_JOINT.sub("", string["inside"])
    words = _BETWEEN_WORDS.split(inside, MAX_WORDS + 2)
    if len(words) > MAX_WORDS + 2:
        raise too_many_words(name)
    return list(filter(None, words))


def _words_outside(text: str, strings: list[re.Match[str]]) -> int:
    """Count the words, up to a sample's worth of lines, that are in no string and no statement."""
    for found in reversed(strings):
        text = f"{text[: found.start()]}={text[found.end() :]}"
    lines = text.split("\n", SAMPLE_RECORDS)[:SAMPLE_RECORDS]
    plain = " ".join(line for line in lines if not _SIGN_OF_CODE.search(line))
    return len(list(filter(None, _BETWEEN_WORDS.split(plain, MAX_WORDS))))
