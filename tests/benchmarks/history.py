"""The same fight, after 100 commands and after 100,000."""

import json
import time
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from tinydb import TinyDB

from tests.benchmarks.screens import FIGHT
from tests.benchmarks.timing import (
    console,
    drain,
    first_frame,
    in_turns,
    key_time,
    memory_with_store,
    until_written,
)
from tests.support.game import Game
from tests.support.terminal import PROGRAM

SHORT, LONG = 100, 100_000
PLAY = ["next", "roll 4b 2s", "damage Raider1 1", "say On we go", "heal Raider1 1"]
_BATCH, _STARTS, _KEYS, _SAVES = 1000, 11, 60, 400


def build(folder, commands):
    campaign, lines = Path(folder, f"history{commands}"), cycle(PLAY)
    with Game(campaign) as game:
        game.do(FIGHT)
        while left := commands - game.store.save.heads.commands:
            game.gm.play_all(islice(lines, min(left, _BATCH)))
        game.do("set turn Mira")
        game.store.save.close()
        game.reopen()
    return campaign


def starts(*campaigns):
    return in_turns(
        _STARTS, lambda one: first_frame((PROGRAM, "play", str(one)), b"help"), campaigns
    )


def keys_and_memory(short, long):
    with console(short) as first, console(long) as second:
        times = list(in_turns(_KEYS, lambda one: key_time(one, "n"), (first, second)))
        return times, [memory_with_store(one.process.pid) for one in (first, second)]


def saves(short, long):
    def save(game):
        started = time.perf_counter()
        game.do("say On we go")
        return (time.perf_counter() - started) * 1000

    with Game(short) as first, Game(long) as second:
        return list(in_turns(_SAVES, save, (first, second)))


def stock_insert(folder):
    """Its documents are bare log lines, and so far smaller than our records."""
    line, path = {"kind": "talk", "text": "GM: On we go"}, Path(folder, "stock.json")
    path.write_text(json.dumps({"_default": {str(n): line for n in range(1, LONG + 1)}}))
    times = []
    with TinyDB(path) as database:
        for _ in range(5):
            started = time.perf_counter()
            database.insert(line)
            times.append((time.perf_counter() - started) * 1000)
    return median(times)


def keys_while_searching(campaign):
    """Each key begins a search of the whole log anew, for words that are not in it."""
    times = []
    with console(campaign) as terminal:
        terminal.type("6/zq")
        drain(terminal)
        for key in "xy\x7f\x7f" * 10:
            time.sleep(0.1)
            while terminal.read_raw(0):
                pass
            times.append(key_time(terminal, key))
        started = time.perf_counter()
        until_written(terminal, b"No line matches")
        return times, (time.perf_counter() - started) * 1000
