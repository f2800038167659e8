"""Exact odds. A distribution is a tuple of fractions: the chance of 0, of 1, and so on."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import prod

from gmconsole.dice.plain import Plain
from gmconsole.dice.pool import STRESS, Die, Pool, successes_of
from gmconsole.dice.push import Push, PushRule
from gmconsole.errors import Refused

Distribution = tuple[Fraction, ...]

MOST_TOTALS = 2000


def _sum_of(dice: Iterable[Sequence[int]], outcomes: int = 0) -> Distribution:
    """Each die is given as the number of ways in which it makes 0, 1, 2...

    Those are the digits of one long number, in a base too large for any carry. So multiplying
    the numbers adds the dice.
    """
    alike = Counter(map(tuple, dice)).items()
    total = prod(sum(die) ** number for die, number in alike)
    size = total.bit_length() // 8 + 1
    length = (1 + sum((len(die) - 1) * number for die, number in alike)) * size
    packed = prod(
        int.from_bytes(b"".join(ways.to_bytes(size) for ways in die)) ** number
        for die, number in alike
    ).to_bytes(length)
    return tuple(
        Fraction(int.from_bytes(packed[at : at + size]), outcomes or total)
        for at in range(0, length, size)
    )


@lru_cache
def _success_ways(die: Die, rule: PushRule | None, calm: bool) -> tuple[int, ...]:
    """Out of its sides squared. With `calm`, a stress die's first face is not a bane."""
    fresh = Counter(successes_of(face) for face in range(1, die.sides + 1))
    ways = [0] * len(fresh)
    for face in range(2 if calm and die.kind == STRESS else 1, die.sides + 1):
        if not rule or successes_of(face) or rule.is_locked(die, face):
            ways[successes_of(face)] += die.sides
        else:
            ways = [way + fresh[number] for number, way in enumerate(ways)]
    return tuple(ways)


@lru_cache(maxsize=512)
def successes(pool: Pool, rule: PushRule | None = None, calm: bool = False) -> Distribution:
    """With a rule, after a push. With `calm`, only the throws in which nobody panics at once."""
    dice = [(die, rule, calm) for die in pool.dice if die.hits]
    dice += [(Die(STRESS), None, False)] if rule and rule.stress else []
    return _sum_of((_success_ways(*one) for one in dice), prod(one[0].sides ** 2 for one in dice))


@lru_cache(maxsize=512)
def chance(pool: Pool, against: Pool | None = None, rule: PushRule | None = None) -> Fraction:
    """The chance of more successes than `against` rolls, or of any if there is no opponent.

    With a rule, a failure is pushed once. A push never loses a success, so that wins as often as
    always pushing does, except where a bane on a stress die forbids it.
    """
    theirs = successes(against or Pool())

    def wins(mine: Distribution) -> Fraction:
        return sum((p * at_least(mine, n + 1) for n, p in enumerate(theirs)), Fraction())

    if rule and rule.stress:
        panicked = wins(successes(pool)) - wins(successes(pool, None, True))
        return panicked + wins(successes(pool, rule, True))
    return wins(successes(pool, rule))


def ones(pool: Pool, *kinds: str) -> Distribution:
    """How many ones the dice of these kinds will show."""
    return _sum_of((die.sides - 1, 1) for die in pool.dice if die.kind in kinds)


def banes(pool: Pool, rule: PushRule, *kinds: str) -> Distribution:
    """What a push costs, before anything is rolled: the ones that these kinds of dice end on."""
    dice: list[tuple[int, int]] = []
    for die, number in Counter(pool.dice).items():
        if die.kind in kinds:
            failures = (face for face in range(1, die.sides + 1) if not successes_of(face))
            ways = sum(die.sides if rule.is_locked(die, face) else 1 for face in failures)
            dice += [(die.sides**2 - ways, ways)] * number
    return _sum_of(dice)


def panic(pool: Pool) -> Fraction:
    return 1 - ones(pool, STRESS)[0]


def after_push(push: Push) -> Distribution:
    """The successes that will lie on the table."""
    pairs = enumerate(zip(push.throw.pool.dice, push.throw.faces, strict=True))
    kept = sum(
        successes_of(face) for at, (die, face) in pairs if die.hits and at not in push.places
    )
    return (Fraction(),) * kept + successes(push.dice)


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
