"""The device exports against their targets, on simulators: python -m tests.benchmarks.devices

Cycles and bytes do not depend on the machine's load. Exits 1 if a target is missed. The compact
form is timed on every first move and every 50th game, or with --every-move on every game. Set
LIQUID_CRYSTAL to that library's src folder to build lcd.ino with it, and not with its stand-in.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

import lookup
from lookup.internals import internals
from tests.export import rigs, walks
from tests.export.samples import games_of
from treegen.export.forms import size_in

KB = 1024
HERTZ = 16_000_000
UNO_FLASH = 32_256  # beside its bootloader
MEASURE, SIZE, WALK = (rigs.FIRMWARE / f"{name}.c" for name in ("measure", "size", "walk"))


def footprint(folder, tree, build, size_program="avr-size"):
    """The header's flash, and its RAM with the caller's word and node but without the stack."""
    flash, ram = rigs.sections(build(folder, SIZE), size_program)
    empty_flash, empty_ram = rigs.sections(build(folder, SIZE, "-DEMPTY"), size_program)
    return flash - empty_flash, ram - empty_ram + tree.length + 1 + 2


def measure_table(folder, tree, build, run, size_program):
    rigs.write_header(folder, tree)
    flash, ram = footprint(folder, tree, build, size_program)
    lines = run(build(folder, MEASURE)).splitlines()
    figures = {label: int(number) for label, number in map(str.split, lines)}
    nodes = len(internals(tree).nodes.data)
    return {**figures, "nodes": nodes, "walker": flash - nodes, "ram": ram + figures["stack"]}


def compact_rows(folder, name, targets):
    """Each move is checked against `lookup` as it is timed."""
    tree = lookup.load(name)
    rigs.write_header(folder, tree, compact=True)
    flash, ram = footprint(folder, tree, rigs.build_for_uno)
    steps = list(walks.every_pattern(tree, tree.root, levels=1))
    if "--every-move" in sys.argv:
        steps += walks.every_move(tree.root)
    else:
        steps += [each for game in list(tree.paths())[::50] for each in walks.one_game(tree, game)]
    steps += walks.games_at_once(tree, 30)  # for their stack alone: they replay other games
    run = partial(rigs.run_on_uno, rigs.build_for_uno(folder, WALK), seconds=10_000)
    cycles, stacks = zip(*walks.check(tree, steps, run, 2), strict=True)
    rows = {
        "data, bytes": size_in(tree, "compact"),
        "flash for data and code, bytes": flash,
        "RAM, bytes": ram + max(stacks),
        f"slowest of {len(steps) - 30:,} moves, cycles": max(cycles[:-30]),
    }
    for example in "play", "lcd":
        sketch = rigs.build_sketch(folder, (rigs.EXAMPLES / f"{example}.ino").read_text("utf-8"))
        rows[f"flash for all of {example}.ino, bytes"] = rigs.sections(sketch)[0]
    targets = None, *targets, UNO_FLASH, UNO_FLASH
    return [
        (f"ATmega328P, compact {name}: {label}", figure, target)
        for (label, figure), target in zip(rows.items(), targets, strict=True)
    ]


def tiny_flash(folder, tree):
    rigs.write_header(folder, tree, compact=True)
    return rigs.sections(rigs.build_for_uno(folder, SIZE, compiler=rigs.TINY))[0]


def least_heap(folder, tree):
    """The smallest heap, in steps of 2 KB, in which MicroPython plays every word from a file."""
    rigs.write_module(folder, tree, from_file=True)
    script = (rigs.FIRMWARE / "play_all.py").read_text("utf-8")
    for size in range(8, 66, 2):
        done = rigs.run_micropython(folder, script, f"{size}K", check=False)
        if sorted(done.stdout.splitlines()) == games_of(tree):
            return size * KB
    sys.exit(f"MicroPython did not play every word: {done.stdout[-500:]}")


def measure(folder):
    small, whole = lookup.load("original"), lookup.load("nyt")
    yield from compact_rows(folder, "daily", (24_000, 256, HERTZ // 10))
    yield from compact_rows(folder, "daily-hard", (24_000, None, HERTZ // 10))
    yield "ATtiny85, compact original: flash for a program, bytes", tiny_flash(folder, small), 6500
    uno = measure_table(folder, small, rigs.build_for_uno, rigs.run_on_uno, "avr-size")
    yield "ATmega328P, original: flash for the nodes, bytes", uno["nodes"], 14 * KB
    yield "ATmega328P, original: flash for the walker, bytes", uno["walker"], 3 * KB // 2
    yield "ATmega328P, original: RAM, bytes", uno["ram"], 64
    yield "ATmega328P, original: slowest move, cycles", uno["move"], 10_000
    yield "ATmega328P, original: slowest count after it, cycles", uno["count"], 10_000
    arm = measure_table(
        folder, whole, rigs.build_for_microbit, rigs.run_on_microbit, "arm-none-eabi-size"
    )
    yield "Cortex-M0, nyt: flash for nodes and walker, bytes", arm["nodes"] + arm["walker"], 96 * KB
    yield "Cortex-M0, nyt: RAM, bytes", arm["ram"], 64
    yield "MicroPython, nyt from a file: heap, bytes", least_heap(folder, whole), 32 * KB


def main():
    missed = False
    with tempfile.TemporaryDirectory() as name:
        for label, figure, target in measure(Path(name)):
            verdict = f"  (target {target:,}){'  MISSED' * (figure > target)}" if target else ""
            print(f"{label:70}{figure:10,}{verdict}", flush=True)
            missed |= "MISSED" in verdict
    return missed


if __name__ == "__main__":
    sys.exit(main())
