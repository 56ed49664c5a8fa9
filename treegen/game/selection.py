"""Makes a word list from a file's entries: one spelling, one length, and each word once."""

from collections import Counter, defaultdict
from fractions import Fraction

from lookup.errors import InputError
from lookup.spelling import Spelling
from lookup.treefile import LENGTHS
from treegen.game.weights import whole_weights
from treegen.game.wordlist import WordList
from treegen.readers.cells import LONGEST_CELL, is_letters, is_symbols
from treegen.readers.counts import read_counts
from treegen.readers.records import USUAL_LENGTH, Entries, Request, examples, left_out

WordsByPlace = dict[int, str]  # The keys are places among the entries.


def select_words(entries: Entries, spelling: Spelling, request: Request) -> WordList:
    """Return the valid words among `entries`, with notes on those that were left out.

    A list of guesses may come out empty, as a never-play list for another length does.
    """
    words = _valid_words(entries, spelling)
    invalid = [text for place, text in enumerate(entries.words) if place not in words]
    notes = entries.notes + left_out(invalid, "entry that is no word", "entries that are no words")
    if any(" " in text and is_letters(text.replace(" ", "")) for text in invalid):
        notes[-1] += "; write a space in a word as _"
    if not words:
        why = "".join(f" The reader {note}." for note in notes)
        raise InputError(f"{entries.name} holds no words.{why} Give a list with one word a line.")

    length = _choose_length(entries.name, Counter(map(len, words.values())), request)
    others = [word for word in words.values() if len(word) != length]
    notes += left_out(others, f"word not of {length} letters", f"words not of {length} letters")
    if others and request.length is None:
        notes[-1] += "; --length chooses another length"
    words = {place: word for place, word in words.items() if len(word) == length}

    repeats = [word for word, times in Counter(words.values()).items() for _ in range(times - 1)]
    notes += left_out(repeats, "repeat", "repeats")
    notes += _folding_notes(entries, words, spelling)
    distinct, weights = tuple(sorted(set(words.values()))), None
    if request.weighted:
        weights, weight_notes = _weights(entries, words, distinct, spelling)
        notes += weight_notes
    return WordList(
        entries.name, distinct, weights, tuple(f"{entries.name}: {note}." for note in notes)
    )


def is_kept(entry: str, spelling: Spelling, length: int) -> bool:
    """Return whether `entry` is a word of a game of letters."""
    word = spelling.normalise(entry) if len(entry) <= LONGEST_CELL else ""
    return len(word) == length and _is_spelt(word, spelling)


def _valid_words(entries: Entries, spelling: Spelling) -> WordsByPlace:
    words = {
        place: spelling.normalise(text)
        for place, text in enumerate(entries.words)
        if len(text) <= LONGEST_CELL
    }
    letters = {place: word for place, word in words.items() if _is_spelt(word, spelling)}
    # The majority decides. Among ordinary words, `it's` and `1984` are left out. Among Primel's
    # numbers or Nerdle's equations, `prime` is left out.
    if 2 * len(letters) >= len(words) and not entries.any_symbols:
        return letters
    others = {
        place: word for place, word in words.items() if place not in letters and is_symbols(word)
    }
    if entries.any_symbols or any(map(str.isalpha, set("".join(others.values())))):
        return dict(sorted((letters | others).items()))
    return others


def _is_spelt(word: str, spelling: Spelling) -> bool:
    if not spelling.tiles:
        return is_letters(word)
    return bool(word) and all(tile in spelling.tiles or is_letters(tile) for tile in word)


def _choose_length(name: str, lengths: Counter[int], request: Request) -> int:
    commonest, count = lengths.most_common(1)[0]
    length = request.length or (commonest if 10 * count >= 9 * lengths.total() else USUAL_LENGTH)
    if length not in LENGTHS:
        raise InputError(
            f"The words of {name} have a length of {length}, and a game needs one from "
            f"{LENGTHS[0]} to {LENGTHS[-1]}. Check that it has one word a line."
        )
    if not lengths[length] and not (request.role == "guesses" and request.length):
        found = ", ".join(f"{lengths[each]:,} of {each}" for each in LENGTHS if lengths[each])
        fix = f"It has {found}. Choose with --length." if found else "Give another list."
        raise InputError(f"{name} has no words of {length} letters. {fix}")
    return length


def _folding_notes(entries: Entries, words: WordsByPlace, spelling: Spelling) -> list[str]:
    if not spelling.fold:
        return []
    written = Spelling(spelling.language).normalise(
        " ".join(entries.words[place] for place in words)
    )
    merged = sorted(set(filter(str.isalpha, set(written))) - set("".join(words.values())))
    hint = "; --language es keeps ñ" if "ñ" in merged else ""
    return [f"folded {' '.join(merged)}{hint}"] if merged else []


def _weights(
    entries: Entries, words: WordsByPlace, distinct: tuple[str, ...], spelling: Spelling
) -> tuple[tuple[int, ...], list[str]]:
    """Return the weight of each distinct word, and notes on the counts.

    A word that is repeated with the same spelling and count is counted once. Its other counts are
    added up.
    """
    values, notes = read_counts(entries, list(words))
    unfolded = Spelling(spelling.language)
    counts: dict[str, set[tuple[str, Fraction]]] = defaultdict(set)
    for (place, word), value in zip(words.items(), values, strict=True):
        counts[word].add((unfolded.normalise(entries.words[place]), value))
    if added := [word for word in distinct if len(counts[word]) > 1]:
        notes.append(f"added up the counts of repeated words ({examples(added)})")
    totals = [sum((value for _, value in counts[word]), Fraction()) for word in distinct]
    if zeros := [word for word, total in zip(distinct, totals, strict=True) if not total]:
        notes.append(
            f"gave the least weight to {len(zeros):,} with a count of 0 ({examples(zeros)})"
        )
    weights, exact = whole_weights(totals)
    if not exact:
        notes.append("rounded the counts, to about one part in 10^11 of their sum")
    return weights, notes
