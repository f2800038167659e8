"""Exact odds. A distribution is a tuple of fractions: the chance of 0, of 1, and so on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, product

from gmconsole.dice.plain import Plain
from gmconsole.dice.pool import Pool, successes_of
from gmconsole.dice.throw import Throw
from gmconsole.errors import Refused

Distribution = tuple[Fraction, ...]

MOST_TOTALS = 2000


def _sum_of(dice: Iterable[Sequence[int]]) -> Distribution:
    """Each die is given as the number of ways in which it makes 0, 1, 2..."""
    ways = [1]
    for die in dice:
        grown = [0] * (len(ways) + len(die) - 1)
        for value, weight in enumerate(die):
            if weight:
                for so_far, earlier in enumerate(ways):
                    grown[so_far + value] += earlier * weight
        ways = grown
    total = sum(ways)
    return tuple(Fraction(way, total) for way in ways)


@lru_cache
def _success_ways(sides: int, pushed: bool) -> tuple[int, ...]:
    ways = Counter(successes_of(face) for face in range(1, sides + 1))
    if not pushed:
        return tuple(ways[number] for number in range(len(ways)))
    loose = ways[0] - 1  # a one stays where it is
    kept = {**ways, 0: 1}
    return tuple(kept[number] * sides + loose * ways[number] for number in range(len(ways)))


@lru_cache(maxsize=512)
def successes(pool: Pool, pushed: bool = False) -> Distribution:
    """With `pushed`, after a push that keeps successes and ones."""
    return _sum_of(_success_ways(die.sides, pushed) for die in pool.dice if die.hits)


@lru_cache(maxsize=512)
def chance(pool: Pool, against: Pool | None = None, pushed: bool = False) -> Fraction:
    """The chance of more successes than `against` rolls, or of any if there is no opponent.

    A push never loses a success, so pushing only a failure wins as often as always pushing.
    """
    at_most = list(accumulate(successes(pool, pushed)))
    theirs = successes(against or Pool())
    return sum((p * (1 - lost) for p, lost in zip(theirs, at_most, strict=False)), Fraction())


def after_push(throw: Throw) -> tuple[Distribution, Distribution]:
    """The successes and the banes that will lie on the table if this throw is pushed."""
    loose = throw.loose
    banes = _sum_of((die.sides - 1, 1) for die in loose.dice if die.has_bane)
    never = (Fraction(),)
    return never * throw.successes + successes(loose), never * throw.banes + banes


def at_least(distribution: Distribution, number: int) -> Fraction:
    return sum(distribution[max(0, number) :], Fraction())


def mean(distribution: Distribution) -> Fraction:
    return sum((value * p for value, p in enumerate(distribution)), Fraction())


def totals(plain: Plain) -> dict[int, Fraction]:
    if sum(term.number * term.die for term in plain.terms) > MOST_TOTALS:
        raise Refused(f"Odds are given for dice whose highest total is at most {MOST_TOTALS}.")
    dice: list[list[int]] = []
    for term in plain.terms:
        ways = Counter(map(term.read, product(*(range(1, most + 1) for most in term.sides))))
        dice += [[ways[value] for value in range(max(ways) + 1)]] * term.number
    return {value * plain.times + plain.bonus: p for value, p in enumerate(_sum_of(dice)) if p}


def percent(p: Fraction) -> str:
    """Rounded, but never to a certainty that it is not."""
    rounded = int(p * 100 + Fraction(1, 2))
    return "<1%" if p and not rounded else ">99%" if p < 1 and rounded == 100 else f"{rounded}%"
