"""What `treegen review` prints about a game."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from lookup.console import counted
from treegen.cli.tables import print_table, print_wrapped, tiles
from treegen.coach.reviewing import Review, Turn
from treegen.coach.setting import Setting
from treegen.game.game import Game

_HEADINGS = "Turn", "Guess", "Pattern", "Before", "After", "Best", "Cost", "Skill", "Saved", "Luck"


def print_review(setting: Setting, review: Review, as_json: bool) -> None:
    game, strategy = setting.game, setting.recipe.strategy
    if as_json:
        print(json.dumps({**asdict(review), "strategy": strategy, "lists": game.describe()}))
        return
    print_wrapped(game.describe())
    print()
    rows = [_cells(number, turn) for number, turn in enumerate(review.turns, 1)]
    print_table([_HEADINGS, *rows], "><<>><>>>>")
    print()
    for remark in _remarks(setting, review):
        print_wrapped(remark)
    print_wrapped(_outcome(game, review))
    rival = f"the {strategy} strategy" if setting.tree is None else "the tree's strategy"
    print_wrapped(
        f"Skill {review.skill_score} of 99: {review.cost:z.3f} expected guesses given away "
        f"against {rival}."
    )
    print_wrapped(
        f"Luck {review.luck_score} of 99: {review.luck:+z.3f} expected guesses saved against "
        "average colours."
    )
    if not all(turn.exact for turn in review.turns):
        print("~ The search was narrowed, so a better move may exist.")


def _cells(number: int, turn: Turn) -> list[str]:
    return [
        str(number),
        tiles(turn.guess, turn.pattern),
        turn.pattern,
        f"{turn.before:,}",
        f"{turn.after:,}",
        turn.best,
        f"{'' if turn.exact else '~'}{turn.cost:z.3f}",
        str(turn.skill_score),
        f"{turn.luck:+z.3f}",
        str(turn.luck_score),
    ]


def _remarks(setting: Setting, review: Review) -> Iterator[str]:
    game = setting.game
    on_tree = sum(turn.on_tree for turn in review.turns)
    for number, turn in enumerate(review.turns, 1):
        if turn.breach and game.mode != "normal":
            yield f"Turn {number}: {turn.guess} breaks {game.mode} mode: {turn.breach}."
        if turn.risky:
            yield f"Turn {number}: {turn.guess} gave up a certain win, which {turn.best} kept."
    if on_tree == len(review.turns):
        yield "Every turn is judged against the tree's word."
    elif on_tree:
        yield (
            f"The game left the tree at turn {on_tree}. Later turns are judged against the best "
            "guess that keeps every accepted word winnable, or else has the least chance of a loss."
        )
    if not (review.listed or game.chances):
        yield (
            f"{review.answer or 'The answer'} is not on the answer list. Each guess is judged "
            "by the listed answers first, as long as any fits."
        )


def _outcome(game: Game, review: Review) -> str:
    turns, last = len(review.turns), review.turns[-1]
    if review.won:
        return f"Won in {turns}."
    if last.guess == review.answer:
        return f"Found in {turns}, past the limit of {game.max_guesses}."
    state = "Lost" if turns >= game.max_guesses else "Not yet won"
    answer = f"; the answer is {review.answer}" if review.answer else ""
    return f"{state}, with {counted(last.after, 'candidate')} left{answer}."
