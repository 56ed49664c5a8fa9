"""`simulate_boards`: the coach's play on several boards, against drawn or chosen answers."""

import random
import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from math import sqrt
from typing import NamedTuple

from lookup import InputError
from lookup.console import counted
from treegen.coach.asking import Question, ask
from treegen.coach.boards.setting import BoardsSetting, Rows
from treegen.game.familiar import is_offensive
from treegen.game.game import Game
from treegen.game.loading import GameSource, ListSource
from treegen.game.rules import feedback
from treegen.jobs.progress import Reporter
from treegen.jobs.runner import Runner
from treegen.solver.boards.planner import Planner
from treegen.solver.boards.position import Boards
from treegen.solver.solver import Solver

Answers = tuple[str, ...]  # one for each board

DEFAULT_SAMPLE, MAX_SAMPLE = 50, 1_000_000
_GAMES_PER_JOB = 5


class PlayedBoards(NamedTuple):
    """`guesses` go on until every board is won, even past the limit."""

    answers: Answers
    guesses: tuple[str, ...]
    lost: bool


@dataclass(frozen=True)
class BoardsSimulation:
    """Lost games count at their full length. `histogram` has the games of 1, 2, 3... guesses."""

    boards: int
    max_guesses: int
    opener: str
    total: int
    mean: float
    standard_error: float | None  # of the mean, if there are two games or more
    histogram: tuple[int, ...]
    lost: int
    games: tuple[PlayedBoards, ...]


def simulate_boards(
    game: GameSource | None,
    boards: int,
    answers: str | Iterable[str | Sequence[str]] | None = None,
    *,
    sample: int = DEFAULT_SAMPLE,
    seed: int | None = None,
    opener: str | Sequence[str] = (),
    max_guesses: int | None = None,
    never_play: ListSource | None = None,
    jobs: int | None = None,
    progress: Reporter | None = None,
) -> BoardsSimulation:
    """Follow the advice of `assist_boards` in each game of `answers`, or else in `sample` games.

    A game is an accepted word for each board: `("cigar", "rebut")` or `"cigar,rebut"`. Single words
    are taken `boards` at a time. A drawn game has different answers, chosen by their weights.
    """
    setting = BoardsSetting(game, boards, max_guesses, never_play)
    games = draw_games(setting, sample, seed) if answers is None else read_games(setting, answers)
    return play_games(setting, games, opener, jobs, progress)


def draw_games(setting: BoardsSetting, count: int, seed: int | None) -> list[Answers]:
    """Answers repeat within a game only if the list is shorter than the boards.

    An offensive word that the coach may not play is not drawn either.
    """
    if not (isinstance(count, int) and 1 <= count <= MAX_SAMPLE):
        raise InputError(f"--sample must be from 1 to {MAX_SAMPLE:,}.")
    generator, weight_of = random.Random(seed), setting.first_tier_after(())
    barred = setting.recipe.never_play
    unwanted = set(filter(is_offensive, barred.words if barred else ()))
    words = [word for word in weight_of if word not in unwanted] or list(weight_of)
    weights = [weight_of[word] for word in words]
    if len(words) < setting.boards:
        return [tuple(generator.choices(words, weights, k=setting.boards)) for _ in range(count)]
    if max(weights) == 1:
        return [tuple(generator.sample(words, setting.boards)) for _ in range(count)]

    def draw_by_weight() -> Answers:
        left, drawn = weights.copy(), []
        for _ in range(setting.boards):
            [index] = generator.choices(range(len(words)), left)
            left[index] = 0
            drawn.append(words[index])
        return tuple(drawn)

    return [draw_by_weight() for _ in range(count)]


def read_games(
    setting: BoardsSetting, answers: str | Iterable[str | Sequence[str]]
) -> list[Answers]:
    given = [answers] if isinstance(answers, str) else answers
    groups = [each.split(",") if isinstance(each, str) else list(each) for each in given]
    size = setting.boards
    if all(len(group) == 1 for group in groups):
        typed = [word for [word] in groups]
        groups = [typed[start : start + size] for start in range(0, len(typed), size)]
    for group in groups or [[]]:
        if len(group) != size:
            raise InputError(
                f"A game of {size} boards needs {size} answers, and one has "
                f"{counted(len(group), 'answer')}. Give each game's with commas between."
            )
    return [tuple(setting.game.accepted_word(word, "answer") for word in group) for group in groups]


def play_games(
    setting: BoardsSetting,
    games: Sequence[Answers],
    opener: str | Sequence[str] = (),
    jobs: int | None = None,
    progress: Reporter | None = None,
) -> BoardsSimulation:
    opening = setting.opening(opener)
    with Runner(setting.problem([setting.first_tier_after(())]), jobs, progress) as runner:
        player = ask(runner, partial(_Player, setting, opening))
        questions = [
            Question(partial(player.play_each, games[start : start + _GAMES_PER_JOB]))
            for start in range(0, len(games), _GAMES_PER_JOB)
        ]
        results, done = {}, 0
        for question, played in runner.run(questions):
            results[question] = played
            done += len(played)
            runner.report(f"Playing {setting.boards} boards", done, len(games))
    in_order = [played for question in questions for played in results[question]]
    return _summarise(setting.game, ",".join(player.opening), in_order)


class _Player:
    def __init__(self, setting: BoardsSetting, opening: tuple[str, ...], solver: Solver) -> None:
        self._setting, self._planner = setting, Planner(solver)
        self.opening = opening or (self._choose([()] * setting.boards),)

    def play_each(self, games: Sequence[Answers], _: Solver) -> list[PlayedBoards]:
        return [self._play(answers) for answers in games]

    def _play(self, answers: Answers) -> PlayedBoards:
        guesses: list[str] = []
        open_boards: list[tuple[str, Rows]] = [(answer, ()) for answer in answers]
        while open_boards:
            if len(guesses) < len(self.opening):
                guess = self.opening[len(guesses)]
            else:
                guess = self._choose([rows for _, rows in open_boards])
            guesses.append(guess)
            open_boards = [
                (answer, (*rows, (guess, feedback(guess, answer))))
                for answer, rows in open_boards
                if answer != guess
            ]
        return PlayedBoards(answers, tuple(guesses), len(guesses) > self._setting.game.max_guesses)

    def _choose(self, open_boards: Sequence[Rows]) -> str:
        setting, planner = self._setting, self._planner
        words = [setting.candidates_after(rows) for rows in open_boards]
        if not all(map(setting.first_tier_after, open_boards)):  # the matrix lacks unlisted words
            planner = Planner(Solver(setting.problem(words)))
        guesses_left = setting.game.max_guesses - len(open_boards[0])
        solver = planner.solver
        return solver.guesses[planner.move(Boards.of_words(solver, words, guesses_left))]


def _summarise(game: Game, opener: str, games: Sequence[PlayedBoards]) -> BoardsSimulation:
    lengths = [len(played.guesses) for played in games]
    counts, lost = Counter(lengths), sum(played.lost for played in games)
    return BoardsSimulation(
        len(games[0].answers),
        game.max_guesses,
        opener,
        total=sum(lengths),
        mean=sum(lengths) / len(games),
        standard_error=statistics.stdev(lengths) / sqrt(len(games)) if games[1:] else None,
        histogram=tuple(counts[length] for length in range(1, max(lengths) + 1)),
        lost=lost,
        games=tuple(games),
    )
