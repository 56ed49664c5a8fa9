"""The device exports against their targets, on simulators: python -m tests.benchmarks.devices

Cycles and bytes do not depend on the machine's load. Exits 1 if a target is missed.
"""

import sys
import tempfile
from pathlib import Path

import lookup
from lookup.internals import internals
from tests.export import rigs
from tests.export.samples import games_of

KB = 1024
MEASURE = rigs.FIRMWARE / "measure.c"
WALKER, NOTHING = ["-DSIZE_ONLY"], ["-DSIZE_ONLY", "-DEMPTY"]


def sections(program, firmware):
    """The bytes of flash and of RAM that a program takes before it runs."""
    figures = rigs.call(firmware.parent, program, firmware).stdout.splitlines()[1]
    text, data, bss = map(int, figures.split()[:3])
    return text + data, data + bss


def measure_c(folder, tree, build, run, size_program):
    rigs.write_header(folder, tree)
    flash, ram = sections(size_program, build(folder, MEASURE, *WALKER))
    empty_flash, empty_ram = sections(size_program, build(folder, MEASURE, *NOTHING))
    lines = run(build(folder, MEASURE)).splitlines()
    figures = {label: int(number) for label, number in map(str.split, lines)}
    nodes = len(internals(tree).nodes.data)
    # The caller keeps the word, with its final zero, and the node.
    ram += figures["stack"] - empty_ram + tree.length + 1 + 2
    return {**figures, "nodes": nodes, "walker": flash - empty_flash - nodes, "ram": ram}


def least_heap(folder, tree):
    """The smallest heap, in steps of 2 KB, in which MicroPython plays every word from a file."""
    rigs.write_module(folder, tree, from_file=True)
    script = (rigs.FIRMWARE / "play_all.py").read_text("utf-8")
    for size in range(8, 66, 2):
        done = rigs.run_micropython(folder, script, f"{size}K", check=False)
        if sorted(done.stdout.splitlines()) == games_of(tree):
            return size * KB
    sys.exit(f"MicroPython did not play every word: {done.stdout[-500:]}")


def main():
    small, whole = lookup.load("original"), lookup.load("nyt")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        uno = measure_c(folder, small, rigs.build_for_uno, rigs.run_on_uno, "avr-size")
        arm = measure_c(
            folder, whole, rigs.build_for_microbit, rigs.run_on_microbit, "arm-none-eabi-size"
        )
        heap = least_heap(folder, whole)
    rows = [
        ("ATmega328P, original: flash for the nodes, bytes", uno["nodes"], 14 * KB),
        ("ATmega328P, original: flash for the walker, bytes", uno["walker"], 3 * KB // 2),
        ("ATmega328P, original: RAM, bytes", uno["ram"], 64),
        ("ATmega328P, original: slowest move, cycles", uno["move"], 10_000),
        ("ATmega328P, original: slowest count after it, cycles", uno["count"], 10_000),
        (
            "Cortex-M0, nyt: flash for nodes and walker, bytes",
            arm["nodes"] + arm["walker"],
            96 * KB,
        ),
        ("Cortex-M0, nyt: RAM, bytes", arm["ram"], 64),
        ("MicroPython, nyt from a file: heap, bytes", heap, 32 * KB),
    ]
    for label, figure, target in rows:
        verdict = "" if figure <= target else "  MISSED"
        print(f"{label:55}{figure:8,}  (target {target:,}){verdict}")
    return any(figure > target for _, figure, target in rows)


if __name__ == "__main__":
    sys.exit(main())
