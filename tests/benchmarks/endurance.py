"""20,000 commands at a table of eight seats: one real console, and seven that send in turn."""

import time
from contextlib import ExitStack, contextmanager
from itertools import cycle

from gmconsole.table import client
from tests.benchmarks.table import CHARACTERS
from tests.benchmarks.timing import console, in_turns, memory
from tests.support.table import Served

COMMANDS, BLOCK = 20_000, 1000


@contextmanager
def _table(campaign):
    """Gives a function that times its next command, and one for its and the console's memory."""
    with Served(campaign) as table, ExitStack() as stack:
        gm, *players = (
            stack.enter_context(client.RemoteLink(client.dial(campaign), seat, console=True))
            for seat in ("gm", *CHARACTERS, "Mira")
        )
        watching = stack.enter_context(console(campaign, "--as", "Tove"))
        turns = [(gm, "next"), (gm, "damage Raider1 1"), (gm, "heal Raider1 1"), (gm, "undo")]
        turns += [(gm, "redo"), *zip(players, cycle(["roll 4b 2s", "say On we go"]))]
        lines = cycle(turns)

        def play():
            link, line = next(lines)
            started = time.perf_counter()
            reply = link.send(line)
            taken = (time.perf_counter() - started) * 1000
            assert reply.ok, f"{line}: {reply.text}"
            while watching.read_raw(0):
                pass
            return taken

        yield play, lambda: [memory(one.process.pid)["Rss"] for one in (table, watching)]


def measure(campaign, twin):
    """The median of the first thousand and of the last, and the memory after each thousand.

    The first thousand are the twin's, played in turns with the last.
    """
    sizes = []
    with _table(campaign) as (play, size):
        for _ in range(COMMANDS // BLOCK - 1):
            for _ in range(BLOCK):
                play()
            sizes.append(size())
        with _table(twin) as (fresh, _):
            first, last = in_turns(BLOCK, lambda one: one(), (fresh, play))
        return first, last, [*sizes, size()]
