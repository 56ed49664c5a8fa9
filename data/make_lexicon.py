"""Print lexicon.csv: what wordfreq, SCOWL and WordNet say of each of the Times's accepted words.

    python data/make_lexicon.py /usr/share/dict/scowl /usr/share/wordnet > data/lexicon.csv

The folders are those of Debian's scowl, and of its wordnet-base and wordnet-sense-index.
`WordFacts` in treegen/game/model/lexicon.py explains the columns. No list of answers is read.
"""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wordfreq import zipf_frequency

from treegen.game.builtin import builtin_list
from treegen.game.model.lexicon import NO_SIZE, UNKNOWN, Mark, WordFacts

LARGEST_SIZE = 70  # the larger lists hold nearly every accepted word, and so tell none apart
PARTS = {"noun": Mark.NOUN, "verb": Mark.VERB, "adj": Mark.ADJECTIVE, "adv": Mark.ADVERB}


def scowl_sizes(folder: Path, lists: str) -> dict[str, int]:
    """Return each word's smallest size among the lists whose names match `lists`."""
    sizes: dict[str, int] = {}
    for path in folder.iterdir():
        size = int(path.suffix[1:])
        if size <= LARGEST_SIZE and re.fullmatch(lists, path.stem):
            text = unicodedata.normalize("NFD", path.read_text("utf-8"))
            for word in text.encode("ascii", "ignore").decode().lower().split():
                sizes[word] = min(size, sizes.get(word, NO_SIZE))
    return sizes


def records(path: Path) -> Iterator[list[str]]:
    """Yield the fields of each line of a WordNet file. Its licence is indented, and skipped."""
    return (line.split() for line in path.read_text("utf-8").splitlines() if line[0] != " ")


def sense_counts(path: Path) -> Counter[str]:
    """Count the synonym sets that hold each word. Names keep their capitals, and so stay apart."""
    return Counter(
        word.partition("(")[0]
        for fields in records(path)
        for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    )


def irregular_forms(path: Path) -> set[str]:
    return {form for form, stem, *_ in records(path) if form != stem}


def stems(word: str, ending: str) -> set[str]:
    """Return what `word` may be made from: bake for baker, big for bigger, dry for drier."""
    if not word.endswith(ending):
        return set()
    stem = word.removesuffix(ending)
    found = {stem, stem + "e"}
    if stem[-1] == stem[-2]:
        found.add(stem[:-1])
    if stem[-1] == "i":
        found.add(stem[:-1] + "y")
    return found


def entries(scowl: Path, wordnet: Path) -> Iterator[tuple[str, WordFacts]]:
    american = scowl_sizes(scowl, "(english|american)-words")
    any_spelling = scowl_sizes(scowl, ".*-words")
    names = scowl_sizes(scowl, ".*-(upper|proper-names|abbreviations)")
    senses = {part: sense_counts(wordnet / f"data.{part}") for part in PARTS}
    irregular_verbs = irregular_forms(wordnet / "verb.exc")
    irregular_plurals = irregular_forms(wordnet / "noun.exc")
    offensive = set(builtin_list("offensive", "guesses").words)
    tagged: Counter[str] = Counter()
    for key, _, _, count in records(wordnet / "index.sense"):
        tagged[key.partition("%")[0]] += int(count)

    for word in builtin_list("nyt", "guesses").words:
        size = american.get(word, NO_SIZE)
        singulars = {word[:-1], *stems(word, "es")} if re.search("[^s]s$", word) else set()
        presents = set() if word.endswith("eed") else stems(word, "ed")
        before_er = stems(word, "er")
        marks = {mark: word in senses[part] for part, mark in PARTS.items()} | {
            Mark.PLURAL: any(stem in any_spelling for stem in singulars),
            Mark.PAST: any(stem in any_spelling for stem in presents),
            Mark.COMPARATIVE: word not in senses["noun"]
            and any(stem in senses["adj"] for stem in before_er),
            Mark.AGENT: any(stem in senses["verb"] for stem in before_er),
            Mark.IRREGULAR_VERB: word in irregular_verbs,
            Mark.IRREGULAR_PLURAL: word in irregular_plurals,
            Mark.VARIANT: any_spelling.get(word, NO_SIZE) < size,
            Mark.OFFENSIVE: word in offensive,
        }
        entry = WordFacts(
            zipf=zipf_frequency(word, "en"),
            size=size,
            name_size=names.get(word, NO_SIZE),
            senses=sum(counts[word] for counts in senses.values()),
            tagged=tagged[word],
            marks="".join(mark for mark, holds in marks.items() if holds),
        )
        if entry != UNKNOWN:
            yield word, entry


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    print("word", *WordFacts._fields, sep=",")
    for word, entry in entries(Path(sys.argv[1]), Path(sys.argv[2])):
        print(word, f"{entry.zipf:g}", *entry[1:], sep=",")
