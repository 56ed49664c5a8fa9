"""Time Absurdle on the 2,315 answers and 12,972 guesses, and replay each win on a plain host.

    python -m tests.benchmarks.absurdle [SEED]

Exits 1 if a target is missed: a proven win in four in 30 s, and each of 20 challenges in 10 s.
Compiling the search, which happens once, is left out.
"""

import random
import sys
import time

from tests.coach.plain_host import replay
from treegen import load_game
from treegen.coach.absurdle.winning import absurdle

WIN_SECONDS = 30
CHALLENGE_SECONDS = 10
CHALLENGES = 20


def timed(label, game, target=None):
    start, cpu = time.perf_counter(), time.process_time()
    win = absurdle(game, target=target)
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
    replay(game, win, target)
    proof = "proven shortest" if win.proven else "not proven"
    print(f"{label:<8}{seconds:6.2f} s ({cpu:.2f} s CPU)  {' '.join(win.guesses)}, {proof}")
    return win, seconds


def main(seed=0):
    absurdle(load_game("nerdle-mini", mode="hard"), target="4*7=28")
    met = []
    for mode in "normal", "hard", "strict":
        win, seconds = timed(mode, load_game("original", mode=mode))
        met.append(len(win.guesses) == 4 and win.proven and seconds <= WIN_SECONDS)
    game = load_game("original")
    for target in random.Random(int(seed)).sample(game.answers.words, CHALLENGES):
        met.append(timed(target, game, target)[1] <= CHALLENGE_SECONDS)
    return not all(met)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
