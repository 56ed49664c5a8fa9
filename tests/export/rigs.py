"""Compilers and simulators for the device exports. The tests and the benchmark share them."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from treegen.export.formats import export_tree

FIRMWARE = Path(__file__).parent / "firmware"
EXAMPLES = Path(__file__).parents[2] / "treegen" / "export" / "device"
ARDUINO = Path("/usr/share/arduino/hardware/arduino/avr")
# Debian has no LiquidCrystal, so firmware/ has a stand-in. This names the real one's src folder.
LIQUID_CRYSTAL = Path(os.environ.get("LIQUID_CRYSTAL", FIRMWARE))

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wundef", "-Werror"]
SANITIZED = ["gcc", "-std=c99", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
SMALL = ["-Os", "-ffunction-sections", "-fdata-sections", "-Wl,--gc-sections"]
UNO = ["avr-gcc", "-mmcu=atmega328p", *SMALL]
MEGA = ["avr-gcc", "-mmcu=atmega2560", *SMALL]
TINY = ["avr-gcc", "-mmcu=attiny85", *SMALL]
MICROBIT = ["arm-none-eabi-gcc", "-mcpu=cortex-m0", "-mthumb", "-ffreestanding", *SMALL]


def call(folder, program, *arguments, stdin="", check=True, timeout=600):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    done = subprocess.run(
        [program, *map(str, arguments)],
        cwd=folder,
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
    )
    assert not check or done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
    return done


def write_header(folder, tree, name="wordle", **options):
    (folder / f"{name}.h").write_text(export_tree(tree, "c", name=name, **options), "utf-8")


def run_on_host(folder, source, stdin=""):
    call(folder, *SANITIZED, "-I.", source, "-o", "host")
    done = call(folder, str(folder / "host"), stdin=stdin)
    assert not done.stderr
    return done.stdout


def build_for_uno(folder, source, *flags, compiler=UNO):
    call(folder, *compiler, "-std=gnu99", "-I.", *flags, source, "-o", "uno.elf")
    return folder / "uno.elf"


def build_sketch(folder, sketch, compiler=UNO):
    """Compile a sketch with the parts of the real Arduino core that the examples need."""
    core = ARDUINO / "cores" / "arduino"
    if not core.is_dir():
        pytest.skip("arduino-core-avr is not installed")
    flags = ["-DF_CPU=16000000L", "-DARDUINO=10807", "-I.", f"-I{core}"]
    variant = "mega" if compiler is MEGA else "standard"
    flags += [f"-I{ARDUINO / 'variants' / variant}", "-fno-exceptions", "-std=gnu++11"]
    parts = ["main.cpp", "Print.cpp", "abi.cpp", "wiring.c", "hooks.c"]
    if "LiquidCrystal" in sketch:
        parts += ["wiring_digital.c", *LIQUID_CRYSTAL.glob("*.cpp")]
        flags += [f"-I{LIQUID_CRYSTAL}"]
    else:
        parts += ["HardwareSerial.cpp", "HardwareSerial0.cpp"]
    (folder / "sketch.cpp").write_text(f"#include <Arduino.h>\n{sketch}", "utf-8")
    sources = ["sketch.cpp", *(core / part for part in parts)]
    call(folder, *compiler, *flags, *sources, "-o", "sketch.elf")
    return folder / "sketch.elf"


def run_on_uno(firmware, stdin="", seconds=600, chip="atmega328p"):
    folder = firmware.parent
    if not Path("/usr/include/simavr").is_dir():
        pytest.skip("libsimavr-dev is not installed")
    call(folder, "gcc", "-O1", FIRMWARE / "uno.c", "-lsimavr", "-o", "uno")
    command = str(folder / "uno"), firmware, seconds, chip
    output = call(folder, *command, stdin=stdin, timeout=seconds).stdout
    # simavr announces each section that it loads.
    return "".join(line for line in output.splitlines(True) if not line.startswith("Loaded "))


def run_gadget(firmware, presses):
    """The display's two lines at the start, and after each of `presses`. See firmware/gadget.c."""
    folder = firmware.parent
    if not Path("/usr/include/simavr").is_dir():
        pytest.skip("libsimavr-dev is not installed")
    libraries = ["-I/usr/include/simavr", "-lsimavr", "-lsimavrparts"]
    call(folder, "gcc", "-O1", FIRMWARE / "gadget.c", *libraries, "-o", "gadget")
    output = call(folder, str(folder / "gadget"), firmware, stdin=presses).stdout
    lines = [line[1:].rstrip() for line in output.splitlines() if line.startswith("|")]
    return list(zip(lines[::2], lines[1::2], strict=True))


def sections(firmware, program="avr-size"):
    """The bytes of flash and of RAM that a program takes before it runs."""
    figures = call(firmware.parent, program, firmware).stdout.splitlines()[1]
    text, data, bss = map(int, figures.split()[:3])
    return text + data, data + bss


def build_for_microbit(folder, source, *flags):
    linking = ["-nostdlib", "-T", FIRMWARE / "microbit.ld", "-lgcc", "-o", "microbit.elf"]
    call(folder, *MICROBIT, "-std=gnu99", "-I.", *flags, source, *linking)
    return folder / "microbit.elf"


def run_on_microbit(firmware):
    machine = ["-M", "microbit", "-display", "none", "-monitor", "none", "-serial", "none"]
    output = ["-chardev", "file,id=out,path=out.txt", "-semihosting-config", "chardev=out"]
    call(firmware.parent, "qemu-system-arm", *machine, *output, "-kernel", firmware)
    return (firmware.parent / "out.txt").read_text("utf-8")


def write_module(folder, tree, from_file):
    nodes = folder / "wordle.bin" if from_file else None
    (folder / "wordle.py").write_text(export_tree(tree, "micropython", nodes=nodes), "utf-8")


def run_micropython(folder, script, heap="32K", **options):
    return call(folder, "micropython", "-X", f"heapsize={heap}", "-c", script, **options)
