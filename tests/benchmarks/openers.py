"""Time the ranking of all 14,855 openers by entropy, as a whole process.

    python tests/benchmarks/openers.py

Exits 1 if the quickest of five runs takes over two seconds.
"""

import subprocess
import sys
import time

TARGET_SECONDS = 2


def seconds():
    start = time.perf_counter()
    lists = "--answers", "nyt", "--guesses", "nyt"
    command = [sys.executable, "-m", "treegen", "openers", *lists, "--strategy", "entropy"]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


if __name__ == "__main__":
    best = min(seconds() for _ in range(5))
    print(f"All openers by entropy: {best:.2f} s (target {TARGET_SECONDS} s)")
    sys.exit(best > TARGET_SECONDS)
