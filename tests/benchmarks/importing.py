"""Importing each kind of file at three sizes."""

import time
from pathlib import Path

from gmconsole.commands.tokens import quote
from tests.support.game import Game

SIZES = (100, 1000, 10_000)
KINDS = {
    "roster": ("Name,STR,Agl,Melee,Weapon,Notes", "Person {0},4,3,2,sword,Some notes"),
    "table": ("| Roll | Result |\n|-|-|", "| {0} | Result *number* {0} |"),
    "map": ("# A map", '{1}.{2} forest "Place {0}"'),
}


def measure(folder, kind, rows):
    """The best of three, in milliseconds, until it is on disk."""
    header, line = KINDS[kind]
    path, times = Path(folder, f"{kind}.txt"), []
    path.write_text(
        "\n".join([header, *(line.format(n + 1, *divmod(n, 100)) for n in range(rows))])
    )
    for attempt in range(3):
        with Game(Path(folder, f"{kind}-{rows}-{attempt}")) as game:
            started = time.perf_counter()
            game.do(f"import {quote(str(path))}")
            times.append((time.perf_counter() - started) * 1000)
    return min(times)
