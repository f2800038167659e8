"""The travel map at two sizes: the cursor, a route across it, and saving a shift."""

import time
from pathlib import Path
from statistics import median

from gmconsole.model import hexes
from tests.benchmarks.timing import console, key_time
from tests.support.game import Game

TIMES = 21
SET_UP = """
generate {side}x{side} seed=3
hex 0101-2020 open
road 1001-1020
pc Mira survival=10 wits=30
pc Bo
pc Cy
option weather manual
place party 1010
"""


def _timed(game, line):
    """The milliseconds until its view is ready, and the bytes that it saves. Then it is undone."""
    size, started = game.store.save.journal.size, time.perf_counter()
    game.do(line)
    assert game.gm.view.journeys
    result = (time.perf_counter() - started) * 1000, game.store.save.journal.size - size
    game.do("undo")
    return result


def measure(folder, side):
    """The times of a cursor key, a route between far corners and a shift, and a shift's bytes."""
    campaign = Path(folder, f"map{side}")
    with Game(campaign) as game:
        game.do(SET_UP.format(side=side))
        far = hexes.name((side, side))
        game.do(f"hex {hexes.name((side - 8, side - 8))}-{far} open \n place party 0101")
        route = median(_timed(game, f"route {far} swim")[0] for _ in range(TIMES))
        game.do("place party 1010 \n route 1020")
        shifts = [_timed(game, "travel") for _ in range(TIMES * 3)]
    with console(campaign) as terminal:
        cursor = median(key_time(terminal, key) for key in "llllhhhh" * 5)
    return cursor, route, *map(median, zip(*shifts, strict=True))
