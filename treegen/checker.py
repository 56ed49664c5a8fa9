"""Check a certificate: the evidence that no Wordle strategy has a lower total than it states.

    python checker.py CERTIFICATE [--answers FILE] [--guesses FILE] [--paths FILE]

This file runs alone, with numpy and numba, and shares no code with the search. A certificate is a
list of *claims*, each of which says that a position needs at least so many guesses. Nothing in it
is trusted. Every claim must follow, by the five numbered rules below, from claims about positions
with fewer guesses left. docs/researcher/certificates.md proves the rules.
"""

import argparse
import csv
import gzip
import json
import os
import sys
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

Array = NDArray[Any]

FORMAT, VERSION = "treegen certificate", 1
MAX_BYTES = 8_000_000  # unpacked
SHORTEST_CLAIM = len('[1,"a","b"],')
MAX_PAIRS = 1_000_000_000  # of an answer and a guess, so there are under 32,000 answers
UNWINNABLE = 10**9  # above every total
BLOCK = 128  # guesses whose buckets are counted together
FEW_WORDS = 32  # up to this many, comparing words in pairs is the quicker way to count


class Unreadable(Exception):
    """The file is not a certificate."""


class Rejected(Exception):
    """The certificate does not prove what it should."""


class Certificate(NamedTuple):
    """No tree for this game that starts with `opener`, or with any word if None, beats `total`."""

    mode: str
    max_guesses: int
    opener: str | None
    total: int
    answers: list[str]
    probes: list[str]  # the other accepted words
    claims: list[list[Any]]  # a lower bound, any one candidate, and then the guesses played


class Subgame(NamedTuple):
    """All that a total depends on. Positions are compared in full, and never by a hash alone."""

    words: tuple[int, ...]  # the candidates
    legal: bytes  # the legal guesses, as a rising array of int32
    left: int  # how many more guesses may be played


def colours(guesses: Array, secrets: Array) -> Array:
    """Return patterns as numbers in base 3. A word is a column, and one side is a single word."""
    missed = guesses != secrets
    pattern = np.zeros(missed.shape[1], np.int32)
    for place, letter in enumerate(guesses):
        # Greens claim their letters first. The rest go to the guess's other tiles, from the left.
        unclaimed = ((secrets == letter) & missed).sum(0, np.uint8)
        earlier = ((guesses[:place] == letter) & missed[:place]).sum(0, np.uint8)
        pattern = 3 * pattern + np.where(missed[place], unclaimed > earlier, np.uint8(2))
    return pattern


@njit(nogil=True)  # type: ignore[untyped-decorator]
def count_buckets(table: Array, rows: Array, patterns: int) -> Array:
    """Count the different values that `rows` have in each column. The columns fill whole blocks."""
    counts = np.zeros(table.shape[1], table.dtype)
    if len(rows) <= FEW_WORDS:
        for index, row in enumerate(rows):
            is_new, own = np.ones(len(counts), np.uint8), table[row]
            for earlier in rows[:index]:
                other = table[earlier]
                for column in range(len(counts)):
                    is_new[column] &= own[column] != other[column]
            for column in range(len(counts)):
                counts[column] += is_new[column]
        return counts
    for start in range(0, len(counts), BLOCK):
        seen, found = np.zeros((patterns, BLOCK), np.uint8), counts[start:]
        for row in rows:
            values = table[row, start:]
            for column in range(BLOCK):
                seen[values[column], column] = 1
        for pattern in range(patterns):
            for column in range(BLOCK):
                found[column] += seen[pattern, column]
    return counts


class Rules:
    """A game, and the lower bounds that hold in it. A word is its index in `words`."""

    def __init__(self, game: Certificate) -> None:
        self.mode, self.words = game.mode, game.answers + game.probes
        self.index = {word: index for index, word in enumerate(self.words)}
        self.letters = np.array([list(map(ord, word)) for word in self.words], np.int32).T.copy()
        everything = np.arange(len(self.words), dtype=np.int32)
        self.start = Subgame(
            tuple(range(len(game.answers))), everything.tobytes(), game.max_guesses
        )
        # The table has a row for each answer, and a column for each guess.
        guesses, is_short = self.letters.take(_padded(everything), 1), len(self.letters) <= 5
        shape = len(game.answers), guesses.shape[1]
        self.table = np.empty(shape, np.uint8 if is_short else np.uint16)
        if is_short:
            for word in self.start.words:
                self.table[word] = colours(guesses, self.letters[:, [word]])
        else:  # Long words have too many patterns, so each guess numbers the ones that it meets.
            for guess in range(shape[1]):
                patterns = colours(guesses[:, [guess]], self.letters[:, : shape[0]])
                self.table[:, guess] = np.unique(patterns, return_inverse=True)[1]
        self.patterns = int(self.table.max()) + 1
        self.scan_bound = lru_cache(1 << 16)(self._scan_bound)

    def buckets(self, position: Subgame, guess: int) -> list[list[int]]:
        """Group the candidates other than `guess` by their patterns, largest group first."""
        groups = defaultdict(list)
        patterns = self.table[position.words, guess].tolist()
        for word, pattern in zip(position.words, patterns, strict=True):
            if word != guess:
                groups[pattern].append(word)
        return sorted(groups.values(), key=len, reverse=True)

    def after(self, position: Subgame, guess: int, bucket: Sequence[int]) -> Subgame:
        """Return the position in which `guess` has left `bucket`."""
        if self.mode == "normal":
            return Subgame(tuple(bucket), position.legal, position.left - 1)
        legal = np.frombuffer(position.legal, np.int32)
        words = self.letters.take(legal, 1)
        played, secret = self.letters[:, [guess]], self.letters[:, [bucket[0]]]
        if self.mode == "strict":  # A word must fit the colours.
            allowed = colours(played, words) == colours(played, secret)
        else:  # Greens stay in place, and every revealed copy of a letter is used.
            allowed = ((words == played) | (played != secret)).all(0)
            mine, theirs = self.words[guess], self.words[bucket[0]]
            for letter in set(mine) & set(theirs):
                revealed = min(mine.count(letter), theirs.count(letter))
                allowed &= (words == ord(letter)).sum(0, np.uint8) >= revealed
        return Subgame(tuple(bucket), legal[allowed].tobytes(), position.left - 1)

    def gains(self, position: Subgame) -> Array:
        """Return each legal guess's gain, or 0 if the guess is of no use."""
        legal, words = np.frombuffer(position.legal, np.int32), np.array(position.words)
        if len(legal) == len(self.words):
            table, rows = self.table, words
        else:
            table, rows = self.table[words].take(_padded(legal), 1), np.arange(len(words))
        gains: Array = count_buckets(table, rows, self.patterns)[: len(legal)]
        # Rule 2. A guess must split the candidates, and with two guesses left separate them all.
        needed = len(words) if position.left <= 2 else min(2, len(words))
        is_useful = gains >= needed
        # Rule 3. A guess saves at most one for each pattern, and one more if it is a candidate.
        gains[legal.searchsorted(words.astype(np.int32))] += 1
        gains *= is_useful
        return gains

    def _scan_bound(self, position: Subgame) -> int:
        best = int(self.gains(position).max())
        return 3 * len(position.words) - best if best else UNWINNABLE

    def contenders(self, position: Subgame, bound: int) -> list[int]:
        """Return the guesses that rules 2 and 3 do not show to need `bound` or more."""
        may_beat = self.gains(position) > max(0, 3 * len(position.words) - bound)
        return list(np.frombuffer(position.legal, np.int32)[may_beat].tolist())

    def total_after(
        self, position: Subgame, guess: int, enough: int, claims: dict[Subgame, int]
    ) -> int:
        """Return a lower bound on the total if `guess` is played. Stop raising it at `enough`."""
        # Rule 4. Every candidate pays for this guess, and then each bucket has its own total.
        buckets, left = self.buckets(position, guess), position.left - 1
        total = len(position.words) + sum(size_bound(len(bucket), left) for bucket in buckets)
        for bucket in buckets:
            if total >= enough or len(bucket) <= 2:
                break
            child = self.after(position, guess, bucket)
            total += (claims.get(child) or self.scan_bound(child)) - size_bound(len(bucket), left)
        return total

    def follow(self, played: Iterable[str], secret: str) -> Iterator[Subgame]:
        """Yield the position before each of the guesses, and after the last."""
        position, word = self.start, self.index[secret]
        yield position
        for guess in map(self.index.__getitem__, played):
            words = np.array(position.words)
            bucket = words[self.table[words, guess] == self.table[word, guess]]
            yield (position := self.after(position, guess, bucket.tolist()))


def size_bound(words: int, left: int) -> int:
    """Rule 1. At best, one word takes one guess and the others take two."""
    return 2 * words - 1 if left >= min(2, words) else UNWINNABLE


def _padded(columns: Array) -> Array:
    """Fill the last block by repeating columns."""
    return np.resize(columns, len(columns) + -len(columns) % BLOCK)


def check(
    certificate: Certificate, threads: int, report: Callable[[int, int], None] = lambda *_: None
) -> None:
    """Raise Rejected unless the certificate proves its total. `report` is told of progress."""
    rules, total, opener = Rules(certificate), certificate.total, certificate.opener
    claims: dict[Subgame, int] = {}
    # A task is a position, its bound, the guesses to try if not all, and the words that name it.
    tasks: list[tuple[Subgame, int, list[int] | None, list[str]]] = []
    for bound, secret, *played in certificate.claims:
        *_, position = rules.follow(played, secret)
        claims[position] = bound
        tasks.append((position, bound, None, [secret, *played]))
    openers = [rules.index[opener]] if opener else rules.contenders(rules.start, total)
    openers.sort(key=lambda guess: sorted(rules.words[guess]))  # anagrams share buckets
    tasks += [(rules.start, total, [guess], []) for guess in openers]

    def run(position: Subgame, bound: int, guesses: list[int] | None, name: list[str]) -> None:
        # Rule 5. A bound holds for a position if it holds after every legal guess.
        for guess in guesses or rules.contenders(position, bound):
            if not tasks:  # the check has failed elsewhere, or was interrupted
                return
            if (shown := rules.total_after(position, guess, bound, claims)) < bound:
                where = f"after {' '.join(name[1:])} against {name[0]}" if name else "at the start"
                raise Rejected(
                    f"It claims {bound:,} guesses {where}, but if {rules.words[guess]} is "
                    f"played there, it proves only {shown:,}."
                )

    with ThreadPoolExecutor(threads) as pool:
        try:
            for done, _ in enumerate(pool.map(lambda task: run(*task), tasks), 1):
                report(done, len(tasks))
        finally:
            tasks.clear()
            pool.shutdown(cancel_futures=True)


def read(path: str | os.PathLike[str]) -> Certificate:
    """Read a certificate, which is JSON and may be compressed with gzip."""
    try:
        with open(path, "rb") as file:
            is_packed = file.peek(2).startswith(b"\x1f\x8b")
            data = (gzip.GzipFile(fileobj=file) if is_packed else file).read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise Unreadable(f"It is over the limit of {MAX_BYTES:,} bytes, unpacked.")
        if data.count(b"[") + data.count(b"{") > MAX_BYTES // SHORTEST_CLAIM:
            raise Unreadable("It has more brackets than a certificate can.")  # each takes memory
        fields = json.loads(data)
    except (gzip.BadGzipFile, zlib.error, EOFError, ValueError, RecursionError):
        raise Unreadable("It is damaged, or is not a certificate.") from None
    except OSError as error:
        raise Unreadable(f"{error.strerror}.") from None
    if not isinstance(fields, dict) or fields.pop("format", None) != FORMAT:
        raise Unreadable("It is not a certificate.")
    if fields.pop("version", None) != VERSION:
        raise Unreadable(f"This checker reads only version {VERSION} of the format.")
    if fields.keys() != set(Certificate._fields) or not _is_well_formed(Certificate(**fields)):
        raise Unreadable("Its fields are not as the format lays down.")
    return Certificate(**fields)


def _is_well_formed(certificate: Certificate) -> bool:
    mode, limit, opener, total, answers, probes, claims = certificate
    if not all(type(each) is list for each in (answers, probes, claims)) or not answers:
        return False
    words = answers + probes
    if not all(type(word) is str and len(word) == len(words[0]) for word in words):
        return False
    accepted, listed = set(words), set(answers)
    return (
        mode in ("normal", "hard", "strict")
        and all(type(number) is int and 0 < number < UNWINNABLE for number in (limit, total))
        and (opener is None or opener in words)
        and 1 <= len(words[0]) <= 12
        and "".join(words).isprintable()
        and len(accepted) == len(words) <= MAX_PAIRS // len(answers)
        and all(
            type(claim) is list
            and 3 <= len(claim) <= limit + 1
            and type(claim[0]) is int
            and 0 < claim[0] < UNWINNABLE
            and all(type(word) is str and word in accepted for word in claim[1:])
            and claim[1] in listed
            and claim[1] not in claim[2:]
            for claim in claims
        )
    )


def replay(certificate: Certificate, games: list[list[str]]) -> None:
    """Raise Rejected unless `games` are those of one legal strategy with the stated total."""
    rules, moves = Rules(certificate), dict[tuple[Subgame, tuple[str, ...]], str]()
    if sorted(game[-1] for game in games) != sorted(certificate.answers):
        raise Rejected("The tree does not have one game for each of its answers.")
    for game in games:
        if len(game) > certificate.max_guesses or not rules.index.keys() >= set(game):
            raise Rejected(f"The game for {game[-1]} is too long, or has an unknown word.")
        for turn, position in enumerate(rules.follow(game[:-1], game[-1])):
            if rules.index[game[turn]] not in np.frombuffer(position.legal, np.int32):
                raise Rejected(f"The game for {game[-1]} breaks the rules with {game[turn]}.")
            if moves.setdefault((position, tuple(game[:turn])), game[turn]) != game[turn]:
                raise Rejected(f"The game for {game[-1]} depends on knowing the answer.")
    if certificate.opener not in (None, games[0][0]) or sum(map(len, games)) != certificate.total:
        raise Rejected("The tree does not have its opener and total.")


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description="Check that no strategy has a lower total.")
    parser.add_argument("certificate")
    for name, meaning in {
        "answers": "the answers that it must be about, one on each line",
        "guesses": "the accepted words that it must be about, one on each line",
        "paths": "a tree that must reach the total: one game on each line, with commas",
    }.items():
        parser.add_argument(f"--{name}", type=Path, metavar="FILE", help=meaning)
    given = parser.parse_args(arguments)
    try:
        certificate = read(given.certificate)
        answers, accepted = set(certificate.answers), {*certificate.answers, *certificate.probes}
        for path, own, implied in (given.answers, answers, ()), (given.guesses, accepted, answers):
            if path and (differing := own ^ {*path.read_text("utf-8-sig").split(), *implied}):
                raise Rejected(f"Its list and {path} differ in the word {min(differing)!r}.")
        if given.paths:
            lines = given.paths.read_text("utf-8-sig").splitlines()
            size = len(certificate.answers[0])  # a spreadsheet needs a ' before a word like =1+2
            rows = filter(None, csv.reader(lines))
            games = [[w.removeprefix("'") if len(w) > size else w for w in row] for row in rows]
            replay(certificate, games)
        check(certificate, os.cpu_count() or 1)
    except (Rejected, Unreadable, OSError, UnicodeError, csv.Error, MemoryError) as error:
        message = f"{given.certificate} is not accepted. {str(error) or 'Out of memory.'}"
        print("".join(each if each.isprintable() else "?" for each in message), file=sys.stderr)
        return 1 if isinstance(error, Rejected) else 2
    print(
        f"Proven: no tree that opens with {certificate.opener or 'any word'} has a total below "
        f"{certificate.total:,}, for {len(answers):,} answers and {len(accepted):,} guesses in "
        f"{certificate.mode} mode, within {certificate.max_guesses}."
    )
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
