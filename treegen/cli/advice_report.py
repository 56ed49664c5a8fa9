"""What `treegen assist` prints about a position."""

import json
import math
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from lookup.console import counted
from lookup.report import print_chances
from treegen.cli.tables import (
    LINE_WIDTH,
    print_examples,
    print_table,
    print_words,
    print_wrapped,
    tiles,
)
from treegen.cli.verdicts import verdict
from treegen.coach.conflicts import NoFitError
from treegen.coach.letters import Letters, Run, likely_letters
from treegen.coach.results import Advice, Suggestion
from treegen.coach.setting import Setting
from treegen.game.familiar import examples
from treegen.game.game import Game

_WORDS_SHOWN, _LIKELY_SHOWN, _OTHERS_SHOWN = 65, 18, 20


@dataclass(frozen=True)
class AdviceReport:
    setting: Setting
    candidates_only: bool
    with_letters: bool
    as_json: bool

    @property
    def game(self) -> Game:
        return self.setting.game

    def print(self, advice: Advice, with_lists: bool = False) -> None:
        if self.as_json:
            words_left = len({*advice.candidates, *advice.others})
            fields = {**asdict(advice), "words_left": words_left}
            if not (advice.suggestions or advice.won):
                fields |= {"candidates": [], "others": [], "chances": None}
            self._print_json(fields, advice.clues)
            return
        if with_lists:
            print_wrapped(self.game.describe())
        for clue in advice.clues:
            guess, _, pattern = clue.rpartition(":")
            print(f"  {tiles(self.game.spelling.normalise(guess), pattern)}  {pattern}")
        if advice.won:
            print(f"Won in {len(advice.clues)} with {advice.candidates[0]}.")
            return
        self._print_candidates(advice)
        if advice.suggestions:
            self._print_guesses(advice)
        else:
            print_wrapped(_outlook(advice))
        if self.with_letters:
            print()
            _print_letters(likely_letters(self.game, advice.clues))

    def _print_guesses(self, advice: Advice) -> None:
        print()
        shown = advice.suggestions
        if advice.clean and all(each.word != advice.clean.word for each in shown):
            shown += (advice.clean,)
        _print_suggestions(shown)
        if text := verdict(self.setting, advice, self.candidates_only):
            print()
            print_wrapped(text)

    def print_every_word(self, advice: Advice) -> None:
        print_words(advice.candidates, len(advice.candidates), "")
        if others := _beyond_candidates(advice):
            print("Other words:")
            print_words(others, len(others), "")

    def print_no_fit(self, error: NoFitError) -> None:
        """The results that there are, before the error is told."""
        if self.as_json:
            corrections = [each._asdict() for each in error.corrections]
            fields = {"clues": error.clues, "candidates": [], "suggestions": []}
            mending = {"conflict": error.conflict, "corrections": corrections}
            self._print_json(fields | mending, error.clues)
        elif self.with_letters:
            print_wrapped(self.game.describe())
            _print_letters(likely_letters(self.game, error.clues))

    def _print_json(self, fields: dict[str, Any], clues: Sequence[str]) -> None:
        fields |= {"strategy": self.setting.recipe.strategy, "lists": self.game.describe()}
        if self.with_letters:
            letters = likely_letters(self.game, clues)
            fields["letters"] = {
                "greens": letters.greens,
                "places": [[run._asdict() for run in runs] for runs in letters.places],
                "pairs": [run._asdict() for run in letters.pairs],
                "triples": [run._asdict() for run in letters.triples],
            }
        print(json.dumps(fields))

    def _print_candidates(self, advice: Advice) -> None:
        if not (advice.listed or advice.chances):
            print("No listed answer fits, so this goes on with every accepted word.")
        names_words = bool(advice.clues and advice.suggestions)
        candidates = counted(len(advice.candidates), "candidate")
        status = f"{candidates}, {counted(advice.guesses_left, 'guess', 'guesses')} left"
        print(f"{status}:" if names_words else f"{status}.")
        if names_words:
            _print_some_candidates(advice)
        if others := _beyond_candidates(advice):
            status = f"{counted(len(others), 'other word')} also fit{'s' * (len(others) == 1)}"
            print(f"{status}:" if names_words else f"{status}.")
            if names_words:
                print_examples(others, _OTHERS_SHOWN, "--json has all")


def _outlook(advice: Advice) -> str:
    """Whether the game can still be won, in a sentence that names no word."""
    if not advice.guesses_left:
        return "No guess is left."
    if advice.safe:
        return "With the best play, a win is certain."
    if advice.certain and advice.others:
        return "With the best play, a win is certain if the answer is listed."
    if advice.certain:
        return "With the best play, a win is certain."
    return "A win is not certain." if advice.certain is False else "No certain win was found."


def _print_some_candidates(advice: Advice) -> None:
    """The only word left is shown, even if it may offend."""
    words = advice.candidates
    is_alone = len(words) == 1 and not _beyond_candidates(advice)
    shown = words if is_alone else examples(words, _LIKELY_SHOWN)
    if advice.chances and shown:
        print_chances(dict(zip(words, advice.chances, strict=True)), shown)
    elif is_alone:
        print_words(words, 1, "")
    else:
        print_examples(words, _WORDS_SHOWN, "--json has all")


def _beyond_candidates(advice: Advice) -> tuple[str, ...]:
    """The other words, unless they are among the candidates."""
    return advice.others if advice.listed and not advice.chances else ()


def _print_suggestions(suggestions: Sequence[Suggestion]) -> None:
    columns = {
        "Guess": [each.word + "!" * each.offensive for each in suggestions],
        "Is": ["probe" if each.probe else "candidate" for each in suggestions],
        "Entropy": [f"{each.entropy:.4f}" for each in suggestions],
        "Left": [f"{each.expected_left:.4f}" for each in suggestions],
        "Eliminated": [f"{each.expected_eliminated:.2f}" for each in suggestions],
        "Largest": [str(each.largest) for each in suggestions],
    }
    if suggestions[0].positional is not None:
        columns["Positional"] = [f"{each.positional:.6f}" for each in suggestions]
    if any(each.expected_guesses for each in suggestions):
        columns["Guesses"] = [_expected_guesses(each) for each in suggestions]
    if any(each.win_chance not in (None, 0, 1) for each in suggestions):
        columns["Wins"] = [win_percent(each.win_chance or 0) for each in suggestions]
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    print_table(rows, "<<".ljust(len(columns), ">"))


def _expected_guesses(suggestion: Suggestion) -> str:
    if suggestion.expected_guesses is None:
        return "-"
    return f"{'' if suggestion.exact else '<='}{suggestion.expected_guesses:.4f}"


def win_percent(chance: float) -> str:
    """Near certainty, guesses differ only in the decimals. These are rounded down."""
    return f"{math.floor(chance * 1e6) / 1e4:.4f}%" if 0.99 < chance < 1 else _percent(chance)


def _percent(chance: float) -> str:
    """Only a certainty is 100%."""
    percent = round(100 * chance)
    return "<1%" if chance and not percent else f"{min(percent, 99) if chance < 1 else 100}%"


def _print_letters(letters: Letters) -> None:
    if not letters.places:
        print("No string of letters was found that fits these clues.")
        return
    length = len(letters.greens)

    def in_place(run: Run) -> str:
        return ("." * (run.place - 1) + run.letters).ljust(length, ".")

    def line(title: str, items: Iterable[tuple[str, float]]) -> None:
        text = f"  {title:9}"
        for item in (f"  {shown} {_percent(chance)}" for shown, chance in items):
            text += item if len(text + item) <= LINE_WIDTH else ""
        print(text)

    print(f"Likely letters in {''.join(green or '.' for green in letters.greens)}")
    for runs in letters.places:
        line(f"Place {runs[0].place}", ((run.letters, run.chance) for run in runs))
    for title, runs in ("Pairs", letters.pairs), ("Triples", letters.triples):
        if runs:
            line(title, ((in_place(run), run.chance) for run in runs))
