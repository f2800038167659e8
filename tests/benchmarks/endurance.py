"""20,000 commands at a table of eight seats: one real console, and seven that send in turn."""

import time
from contextlib import ExitStack
from itertools import cycle
from statistics import median

from gmconsole.table import client
from tests.benchmarks.table import CHARACTERS
from tests.benchmarks.timing import console, memory
from tests.support.table import Served

COMMANDS, BLOCK = 20_000, 1000


def measure(campaign):
    """For each thousand: the median milliseconds, and the table's and the console's memory."""
    with Served(campaign) as table, ExitStack() as stack:
        gm, *players = (
            stack.enter_context(client.RemoteLink(client.dial(campaign), seat, console=True))
            for seat in ("gm", *CHARACTERS, "Mira")
        )
        watching = stack.enter_context(console(campaign, "--as", "Tove"))
        turns = [(gm, "next"), (gm, "damage Raider1 1"), (gm, "heal Raider1 1"), (gm, "undo")]
        turns += [(gm, "redo"), *zip(players, cycle(["roll 4b 2s", "say On we go"]))]
        lines = cycle(turns)
        for _ in range(COMMANDS // BLOCK):
            times = []
            for _ in range(BLOCK):
                link, line = next(lines)
                started = time.perf_counter()
                reply = link.send(line)
                times.append((time.perf_counter() - started) * 1000)
                assert reply.ok, f"{line}: {reply.text}"
                while watching.read_raw(0):
                    pass
            yield (
                median(times),
                memory(table.process.pid)["Rss"],
                memory(watching.process.pid)["Rss"],
            )
