"""Pasted messages with their rows, or a part of their refusal, for the commands and the page."""

from pathlib import Path


def saved(name):
    return (Path(__file__).parent / "pasted" / f"{name}.txt").read_text("utf-8")


FIRST, WIN = "⬛🟨⬛⬛🟩", "🟩🟩🟩🟩🟩"
GRID = f"{FIRST}\n{WIN}"
BARE = ["bybbg", "ggggg"]
WORDS = ["crane:bybbg", "rouge:ggggg"]
GROUPS = "Groups\n🟨🟨🟨🟨\n🟩🟦🟩🟩"

READ = {
    saved("words-beside-squares"): ["audio:bybbb", "truck:bbgbb"],
    saved("two-games-pasted"): ["bgggy", "ggggg"],
    **{f"Wordle {number} 2/6*\n\n{GRID}": BARE for number in ("1.210", "1,210", "1 210", "9 🎉")},
    f"Wordle 12102 2/6 {FIRST} {WIN}": BARE,
    f"\ufeffhello\r\n{FIRST}{WIN}\r\nhttps://example.org/10212": BARE,
    "⬜\ufe0f 🟦 ⬜ ⬜ 🟧\n" + ":large_green_square:" * 5: BARE,
    "".join(f"{each}\ufe0f" for each in GRID): BARE,
    f"{FIRST}\n\n{WIN}": BARE,
    f"Wordle 9 4/6\n{FIRST}": ["bybbg"],
    # Chat
    f"29/12\n{GRID}": BARE,
    f"Ann 5/12\n{GRID}": BARE,
    f"[29/12, 10:21] Sarah: Wordle 9 2/6\n{GRID}\n[29/12, 10:22] Bo: 3/6 for me": BARE,
    f"[10:21] Sarah: {FIRST}\n[10:22] Sarah: {WIN}": BARE,
    f"so close 🟩\n{FIRST} 🟨\n{WIN} that was close\n🟩🟩 yes": BARE,
    f"12,102\n-----\n{GRID}\nlucky": BARE,
    # Other games
    f"{GROUPS}\n\nWordle 9 2/6\n{GRID}": BARE,
    f"{FIRST}\n\n{GROUPS}": ["bybbg"],
    f"Wordle 9 2/6\n{GRID}\n#Maps #4 1/6\n🟩🟩🟩⬜⬜": BARE,
    "🟥🟡🟦🟦🟥\n🟥🟥🟥🟥🟥": ["gybbg", "ggggg"],
    f"Wordle 9 X/2\n{FIRST}\n{FIRST}\nPancake\n{GRID}": ["bybbg", "bybbg"],
    # Words
    f"1.{FIRST}CRANE(403)\n2.{WIN} >!rouge!<": WORDS,
    f"{FIRST} ||CRANE||\n{WIN}||rouge||": WORDS,
    f"1. crane {FIRST} 31 words left\n2. rouge {WIN}": WORDS,
    f"14,855 {FIRST} CRANE - nice start\n31 {WIN} ROUGE": WORDS,
    f"{FIRST} CRANE {WIN} ROUGE": WORDS,
    f"CRANE\n{FIRST}\nROUGE\n{WIN}": WORDS,
    f"{GRID}\n||crane|| ||rouge||": WORDS,
    f"crane:bybbg\n{WIN}": ["crane:bybbg", "ggggg"],
    "Crane: bybbg\nrouge 22222": WORDS,
    "1. crane bybbg\n2) rouge=ggggg": WORDS,
    "1 crane bybbg\n2: rouge ggggg": WORDS,
    "||crane|| bybbg\n||rouge||:ggggg": WORDS,
    "crane=.y..g": ["crane:bybbg"],
}

REFUSED = {
    f"Wordle 1 X/6\n{GRID}": "The heading says 6 rows, but the grid has 2.",
    f"Wordle 9 2/6\n{GRID}\nWordle 9 2/6\n{GRID}": "This holds 2 games.",
    GRID[1:]: "A row has 4 squares.",
    f"{FIRST[1:]}\n\n{WIN}": "A row has 4 squares.",
    f"{FIRST}\n🟩🟩": "A row has 2 squares.",
    GROUPS: "A row has 4 squares.",
    "⬛🟨🟥⬛⬛": "Cannot tell what the colours",
    f"{FIRST} crane or slate": "Cannot tell which word was played",
    f"{FIRST} CRAN\n{WIN} ROUGE": "Cannot tell which word was played",
    f"{GRID}\nCRANE MOIST ROUGE": "Cannot tell which row crane belongs to.",
    f"crane {FIRST}\nmoist": "Cannot tell which row moist belongs to.",
    saved("boards-in-blocks"): "several boards",
    "BLAND=B....": "own letters for colours",
    "crane:.r..e": "own letters for colours",
    "bybbg\nbybb": "Give 5 colours",
}
