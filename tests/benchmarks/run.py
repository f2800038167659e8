"""`make bench`: the console beside a one-label Textual app. Exits with 1 if a limit is missed."""

import os
import platform
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks import importing, table, travel
from tests.benchmarks.timing import ONE_LABEL, SIZE, drain, first_frame, key_time, until_written
from tests.support.game import Game
from tests.support.terminal import PROGRAM, Terminal

STARTS, ROUNDS = 11, 30
FIGHT = """
zone Gate
zone Yard from=Gate dim
zone Hall from=Yard
zone Road from=Gate
pc Mira melee=3 weapon=sword armor=3
pc Brannock melee=2 weapon=battleaxe
pc Ysolde marksmanship=3 weapon=bow
pc Tove marksmanship=2 weapon=pistol
pc Aldo melee=1 weapon=spear
npc Raider x15 ungrouped weapon=club health=99
place party,Raider1-5 Gate
place Raider6-10 Yard
place Raider11-15 Hall
fight Mira=1
"""
# What is pressed first, and then the keys that are timed, over and over.
KEYS = {
    "Next turn": ("", ["n"]),
    "Select a fighter": ("", ["l"]),
    "Attack: picker, target, block, push, undo": (":set turn Mira\r/Mira\r", [*"a\r\r\ru"]),
    "Type a command": (":", [*"roll Mira me", *"\x7f" * 12]),
    "Switch screens": ("\x032671", [*"2671"]),
    "Map: select a zone": ("2", [*"lh"]),
    "Roster: change a field": ("7l", [*"+-"]),
    "Log: select a line": ("6", [*"kkjj"]),
}


def row(name, ours, baseline, limit=None, unit="ms"):
    """Prints a result, and returns whether it is within its limit."""
    ratio = ours / baseline
    verdict = "" if not limit else f"limit {limit}x" + ("" if ratio <= limit else "  MISSED")
    print(f"{name:46}{ours:8.1f} {unit:3}{ratio:7.2f}x  {verdict}", flush=True)
    return not limit or ratio <= limit


def shell_time(*words):
    started = time.perf_counter()
    subprocess.run([PROGRAM, *words], check=True, capture_output=True)
    return (time.perf_counter() - started) * 1000


def starting(campaign):
    runs = [
        (
            first_frame(ONE_LABEL, b"ready"),
            first_frame((PROGRAM, "play", campaign), b"help"),
            first_frame((PROGRAM, "demo"), b"help"),
            shell_time("roll", "5b"),
        )
        for _ in range(STARTS)
    ]
    baseline, play, demo, roll = map(median, zip(*runs, strict=True))
    yield row("One label: first frame", baseline, baseline)
    yield row("play: first frame", play, baseline, 2)
    yield row("demo: first frame", demo, baseline, 2)
    yield row("roll 5b, start to exit", roll, baseline)


def one_label_key():
    with Terminal(*ONE_LABEL, size=SIZE) as terminal:
        until_written(terminal, b"ready")
        drain(terminal)
        return median(key_time(terminal, "x") for _ in range(ROUNDS * 2))


def keys(campaign, baseline):
    every = []
    with Terminal(PROGRAM, "play", campaign, "--seed", "1", size=SIZE) as terminal:
        until_written(terminal, b"help")
        for name, (before, cycle) in KEYS.items():
            terminal.type(before)
            drain(terminal)
            times = [key_time(terminal, key) for key in cycle * -(-ROUNDS // len(cycle))]
            every += times
            yield row(name, median(times), baseline, 8)
    yield row("All keys: median", median(every), baseline, 8)
    yield row("All keys: 95th percentile", quantiles(every, n=20)[-1], baseline)


def shared(campaign, one_label):
    alone = table.alone(campaign)
    gm, last, memory, idle = table.with_players(campaign)
    row("Next turn, alone", alone, alone)
    yield row(f"Next turn, GM with {table.PLAYERS} players", gm, alone, 1.5)
    yield row("Next turn, last player (against one label)", last, one_label, 40)
    yield row("A seat's resident memory (against 50 MiB)", memory["Rss"], 50, 1, "MiB")
    row("The same, with shared pages shared out", memory["Pss"], 50, None, "MiB")
    print(f"Sent to a player in {table.IDLE} idle seconds: {idle} bytes")
    yield not idle


def travelling(folder, one_label):
    small, large = (travel.measure(folder, side) for side in (20, 200))
    yield row("Travel cursor, 20x20 (against one label)", small[0], one_label, 8)
    yield row("Travel cursor, 200x200 (against 20x20)", large[0], small[0], 1.5)
    yield row("Route across 200x200 (against one label)", large[1], one_label, 30)
    row("A shift, played and saved, 20x20", small[2], small[2])
    yield row("A shift, 200x200 (against 20x20)", large[2], small[2], 1.25)
    yield row("A shift's record, 200x200 (against 20x20)", large[3], small[3], 1.05, "B")


def imports(folder):
    for kind in importing.KINDS:
        times = [importing.measure(folder, kind, rows) for rows in importing.SIZES]
        for rows, ours, tenth in zip(importing.SIZES[1:], times[1:], times, strict=False):
            yield row(f"Import a {kind}, {rows:,} rows (against a tenth)", ours, tenth, 12)


def main():
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GMCONSOLE_HOME"] = folder
        campaign = str(Path(folder, "fight"))
        with Game(Path(campaign)) as game:
            game.do(FIGHT)
        results = list(starting(campaign))
        baseline = one_label_key()
        row("One label: key to last byte", baseline, baseline)
        results += keys(campaign, baseline)
        results += travelling(folder, baseline)
        results += imports(folder)
        if shutil.which("ssh") and Path("/proc").exists():
            results += shared(campaign, baseline)
        else:
            print("The shared table is left out: it needs Linux and the OpenSSH client.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
