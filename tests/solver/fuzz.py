"""Compare many more games with brute force: `python -m tests.solver.fuzz FIRST_SEED SECONDS`."""

import sys
import time
import traceback
from collections import Counter

from tests.solver import cases, checks

SLOW_SHAPES = {0: cases.many_guesses, 1: cases.few_buckets}


def main(first_seed, seconds):
    end, failures, seed = time.monotonic() + seconds, Counter(), first_seed
    while time.monotonic() < end:
        case = cases.random_case(seed, SLOW_SHAPES.get(seed % 50), weighted=seed % 7 < 2)
        trials = [(check, case) for check in checks.FOR_ANY_GAME]
        for check, trial in [*trials, (checks.check_cover, cases.random_cover(seed))]:
            try:
                check(trial)
            except Exception as error:
                failures[check.__name__] += 1
                print(seed, check.__name__, repr(error), traceback.format_tb(sys.exc_info()[2])[-1])
        seed += 1
    print(f"{seed - first_seed} seeds; failures: {dict(failures)}")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
