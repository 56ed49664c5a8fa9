"""Write the built-in game `daily` from a history: `python data/make_daily.py HISTORY`.

Afterwards, `treegen update --config build/treegen.toml` builds its trees.
"""

import sys
from pathlib import Path

from treegen import load_game
from treegen.game.builtin import DAILY_ANSWERS, DAILY_CHANCES

FOLDER = Path(__file__).parent


def main(history: str) -> None:
    game = load_game("nyt", history=history)
    assert game.chances
    weights = [f"{word} {weight}" for word, weight in game.chances.words.weight_of().items()]
    dates = f"{game.chances.day} {game.chances.last_day}"
    for name, lines in (DAILY_ANSWERS, game.answers.words), (DAILY_CHANCES, [dates, *weights]):
        (FOLDER / name).write_bytes("".join(f"{line}\n" for line in lines).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
