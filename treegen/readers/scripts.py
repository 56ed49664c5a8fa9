"""Finds the arrays of words in a game's source code, and leaves the rest. Nothing is run."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lookup.errors import InputError
from lookup.treefile import LENGTHS, MAX_WORDS
from treegen.readers.cells import ROLE_NAMES, is_symbols
from treegen.readers.literals import is_literal
from treegen.readers.records import (
    MAX_CELLS,
    Document,
    Record,
    Request,
    Role,
    examples,
    too_many_words,
)
from treegen.readers.wrappers import unwrapped

# An array is something else, such as the names of colours, if it is shorter than these allow.
_FEWEST_WORDS = 5
_LEAST_SHARE_OF_LONGEST = 0.002
_MOST_LABELS = 12  # such as Jan, Feb and so on
_LEAST_SHARE_OF_TEXT = 0.01
_MANY_WORDS = 100  # so many are a list, whatever stands around them
_SAMPLE_LENGTH = 1 << 20  # in which a program must show itself

_PROGRAM = re.compile(
    r"""\b(?:function[\w$ *]{0,40}|if[ ]?|for[ ]?)\([^()\n]{0,200}\)\s{0,9}\{
    | \bdef[ ]\w{1,80}\( | =>[ ]?\{ | \bclass[ ][\w ]{1,80}\{""",
    re.VERBOSE,
)
_ASSIGNED_ARRAY = re.compile(r"""=[ \w.\[\]]{0,40}[\[{(]\s{0,200}["']""")
_COMMENT = r"//[^\n]*+|\#[^\n]*+|/\*.*?(?:\*/|\Z)"
# Elsewhere than on its own line or after an array, such a mark may be inside a string.
_SURE_COMMENT = re.compile(rf"(?:^|(?<=\])[;,]?[ \t])[ \t]*+(?:{_COMMENT})", re.M | re.S)
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2})")
_WORD = rf"""\\?["'`]((?:[^\n"'`,\\\[\]]|(?<=\w)'(?=\w)|{_ESCAPE.pattern}){{0,50}}+)\\?["'`]"""
_SPREAD = r"(?:\.\.\.|\*)([\w$]++)"  # another array's words, as in [...answers, "aahed"]
_ITEM = re.compile(rf"{_COMMENT}|{_WORD}|{_SPREAD}", re.DOTALL)
# The end is optional, so that no text is scanned twice. Minifiers turn arrays into split strings.
_ARRAY = re.compile(
    rf"""[\[{{(](?=\s*+["'`/\#\\.*])
        (?P<items>(?:[\s,]++|{_COMMENT}|{_WORD}(?!\.split)|{_SPREAD})++)
        (?P<end>[\]}})]|\Z)?
    | (?P<quote>["'`])(?P<joined>(?:[\w\s.,;|]++|\\n)++)(?P=quote)(?:\.trim\(\))?\.split\(""",
    re.DOTALL | re.VERBOSE,
)
_ANSWERS_NAME = re.compile(r"(?i:(?:answer|solution|secret)s?_?(?:words|list)?)")
_ANSWERS_AS_RECORDS = re.compile(rf"\b({_ANSWERS_NAME.pattern}) ?= ?\[\s*+[\[{{]")
_NAME = re.compile(r"""([\w$]+)(?:["']|[ ]?:[ \w<>\[\]]+)?\s*[=:][\s\w.\[\]]*(?:\(["'`]?)?\Z""")


class _Array(NamedTuple):
    name: str
    words: list[str]
    is_whole: bool

    def is_named_for(self, role: Role) -> bool:
        return any(stem in self.name.lower() for stem in ROLE_NAMES[role])

    def is_trifle(self) -> bool:
        are_labels = len(self.words) <= _MOST_LABELS and all(map(str.istitle, self.words))
        return (len(self.words) < _FEWEST_WORDS or are_labels) and not self.is_surely_answers()

    def is_surely_answers(self) -> bool:
        """A name such as `targets` or `answerKeys` is too common in code to vouch for an array."""
        return bool(_ANSWERS_NAME.fullmatch(self.name))


def parse_script(text: str, name: str, request: Request) -> Document | None:
    """Return the words in the arrays of a program, or None if `text` is data, or one literal."""
    if text.lstrip()[:1] in "[{":
        return None
    is_program = bool(_PROGRAM.search(text, 0, _SAMPLE_LENGTH))
    if not (is_program or _ASSIGNED_ARRAY.search(text, 0, _SAMPLE_LENGTH)):
        return None
    arrays = _word_arrays(text, name, request)
    if len(arrays) < (1 if is_program else 2) and is_literal(code := unwrapped(text, name)[0]):
        # Its words may be in a string, which is now an array, or else in pairs or objects.
        if not (is_program and (arrays := _word_arrays(code, name, request))):
            return None
    elif not arrays and is_program:
        raise InputError(
            f"{name} is a program with no array that is plainly a list of words. Give the file "
            "that it loads its words from, or copy them into a plain text file."
        )
    if arrays and request.role == "answers" and not any(map(_Array.is_surely_answers, arrays)):
        _refuse_records(text, name)
    for array in arrays:
        if not array.is_whole:
            raise InputError(
                f"{name}: the array {array.name!r} is cut short, or holds more than words, after "
                f"{array.words[-1]!r}. Mend it, or save one word a line."
            )
    return _document(arrays, name, request.role) if arrays else None


def _refuse_records(text: str, name: str) -> None:
    """Otherwise the guesses beside them would pass for the answers."""
    if found := _ANSWERS_AS_RECORDS.search(text):
        raise InputError(
            f"{name}: the array {found[1]!r} holds more than words. Copy it into a file of its own."
        )


def _arrays(text: str, name: str) -> list[_Array]:
    if sum(map(text.count, "\"'`")) > 2 * MAX_CELLS or sum(map(text.count, "[{(")) > MAX_CELLS:
        raise too_many_words(name)
    text = _SURE_COMMENT.sub("", text)
    arrays: list[_Array] = []
    by_name: dict[str, list[str]] = {}
    room = MAX_CELLS
    for found in _ARRAY.finditer(text):
        items = _ITEM.findall(found["items"] or "")
        if found["joined"]:
            words = re.sub(r"[.,;|]|\\n", " ", found["joined"]).split(maxsplit=MAX_WORDS)
        else:
            words = list(islice(_words_of(items, by_name), MAX_WORDS + 1))
        if len(words) > MAX_WORDS or (room := room - len(words)) < 0:
            raise too_many_words(name)
        if len(words) < 2:
            continue
        if found["items"] and found["end"] is None and len(words) < _MANY_WORDS:
            continue  # the arguments of a call, or an array of other things too
        named = _NAME.search(text[max(0, found.start() - 80) : found.start()])
        label = named[1] if named else f"array {len(arrays) + 1}"
        words = [_ESCAPE.sub(_letter, word) for word in words]
        is_known = all(spread in by_name for _, spread in items if spread)
        arrays.append(_Array(label, words, is_known and bool(found["end"] or found["joined"])))
        by_name[label] = words
    return arrays


def _words_of(items: list[tuple[str, str]], by_name: dict[str, list[str]]) -> Iterator[str]:
    if any(word for word, _ in items):  # a mere copy, such as [...answers], is no further list
        for word, spread in items:
            yield from [word] if word else by_name.get(spread, ())


def _letter(escape: re.Match[str]) -> str:
    return chr(int(escape[0][2:], 16))


def _word_arrays(text: str, name: str, request: Request) -> list[_Array]:
    """Return the arrays that are long enough and whose words have the game's length, by size."""
    arrays = [array for array in _arrays(text, name) if not array.is_trifle()]
    lengths = [Counter(map(request.size, filter(is_symbols, array.words))) for array in arrays]
    pairs = [(count, size) for each in lengths for size, count in each.items() if size in LENGTHS]
    wanted = [pair for pair in pairs if pair[1] == request.length]
    most, length = max(wanted or pairs, default=(0, 0))
    if most < _MANY_WORDS and most * length < _LEAST_SHARE_OF_TEXT * len(text):
        return []  # any large program has a few arrays of keywords
    fewest = max(_FEWEST_WORDS, _LEAST_SHARE_OF_LONGEST * most)
    kept = {
        tuple(array.words): array  # a bundle may hold one array twice
        for array, each in zip(arrays, lengths, strict=True)
        if each[length] >= (1 if array.is_surely_answers() else fewest)
        and (each[length] == most or 10 * each[length] >= 9 * each.total())
    }
    return sorted(kept.values(), key=lambda array: len(array.words))


def _document(arrays: list[_Array], name: str, role: Role) -> Document:
    names = examples(array.name for array in arrays)
    if len(arrays) == 1:
        return Document(name, _records(arrays), None, [f"took the array {names}"])
    taken = _chosen(arrays)
    if taken is None:
        raise InputError(
            f"{name} holds several lists ({names}). Keep one or two, or name the right ones "
            "'answers' and 'guesses'."
        )
    both = " and ".join(repr(array.name) for array in taken)
    if role == "guesses":
        return Document(name, _records(taken), None, [f"took {both} as the guesses"])
    note = f"took the {len(taken[0].words):,} words of {taken[0].name!r} as the answers"
    guesses = tuple(word for array in taken for word in array.words) if len(taken) > 1 else ()
    return Document(name, _records(taken[:1]), None, [note], guesses)


def _chosen(arrays: list[_Array]) -> list[_Array] | None:
    """Return the answers and then any other guesses. Names decide first, and then sizes."""
    answers = [array for array in arrays if array.is_named_for("answers")]
    guesses = [array for array in arrays if array.is_named_for("guesses") and array not in answers]
    answers = answers or [array for array in arrays if array not in guesses]
    if len(answers) == 1:
        return answers + (guesses or [array for array in arrays if array not in answers][-1:])
    return arrays if len(arrays) == 2 and len(arrays[0].words) < len(arrays[1].words) else None


def _records(arrays: list[_Array]) -> list[Record]:
    words = (word for array in arrays for word in array.words)
    return [Record(line, [word]) for line, word in enumerate(words, 1)]
