"""Exact odds of a pushed roll and of what it costs, by us and by icepool."""

import time
from statistics import median

import icepool

from gmconsole.dice import notation, odds
from gmconsole.dice.push import PushRule

SIZES, TIMES = range(5, 31), 7


def ours(base, skill, gear):
    pool, rule = notation.parse(f"{base}b {skill}s {gear}g"), PushRule()
    for cached in (one for one in vars(odds).values() if hasattr(one, "cache_clear")):
        cached.cache_clear()
    started = time.perf_counter()
    found = odds.successes(pool, rule), odds.banes(pool, rule, "b"), odds.banes(pool, rule, "g")
    return time.perf_counter() - started, [list(one) for one in found]


def theirs(base, skill, gear):
    started = time.perf_counter()
    pushed = icepool.Die(range(1, 7)).reroll([2, 3, 4, 5], depth=1)  # a new die has no cache
    success, bane = (pushed.map(lambda face, at=at: int(face == at)) for at in (6, 1))
    sums = (base + skill + gear) @ success, base @ bane, gear @ bane
    found = [list(one.probabilities()) for one in sums]
    return time.perf_counter() - started, found


def measure():
    """For each size of pool, our milliseconds and icepool's."""
    for size in SIZES:
        dice = size // 2, size - size // 2 - size // 5, size // 5
        runs = [(ours(*dice), theirs(*dice)) for _ in range(TIMES)]
        assert all(mine[1] == other[1] for mine, other in runs), f"{size} dice: the odds differ"
        yield tuple(median(run[side][0] for run in runs) * 1000 for side in (0, 1))
