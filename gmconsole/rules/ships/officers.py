"""Whoever is at a station: their checks, and what harm does to them.

A station has a Future Path character, a Year Zero character or unnamed crew, and each kind is
a class here.
"""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from fractions import Fraction
from typing import NamedTuple

from gmconsole import content
from gmconsole.dice import d20, odds
from gmconsole.dice.plain import Plain, Term
from gmconsole.model.entities import Character
from gmconsole.model.history import Modifier
from gmconsole.model.ships import Ship
from gmconsole.model.state import State
from gmconsole.rules.common.context import Context, Roll, current
from gmconsole.rules.futurepath import conditions, rolls, stats
from gmconsole.rules.futurepath.attacks import HP_A_POINT
from gmconsole.rules.games import FUTURE_PATH
from gmconsole.rules.ships import fleet
from gmconsole.rules.yearzero import effects
from gmconsole.rules.yearzero.characters import ratings
from gmconsole.rules.yearzero.riding import carriers
from gmconsole.rules.yearzero.rolling import checks, pools
from gmconsole.rules.yearzero.wounds import harm, health

SAVE, BALANCE = "save", "balance"  # checks that belong to no station
_HOPELESS = -99
_STEP = 4  # house: of a DC, for each success or point of modifier


class Duty(NamedTuple):
    kind: str  # a station, or SAVE or BALANCE
    title: str
    dc: int
    modifiers: tuple[Modifier, ...] = ()


class Outcome(NamedTuple):
    total: int
    critical: bool = False


def behind_the_screen(ctx: Context, ship: Ship) -> AbstractContextManager[None]:
    return nullcontext() if ship.open else ctx.secretly()


class Officer(ABC):
    def __init__(self, state: State, ship: Ship, station: str, who: Character | None) -> None:
        self.state, self.ship, self.station, self.who = state, ship, station, who

    def __format__(self, _: str) -> str:
        return f"{self.who}" if self.who else f"{self.ship}'s {self.station}"

    @abstractmethod
    def check(self, ctx: Context, duty: Duty) -> Outcome: ...

    @abstractmethod
    def totals(self, duty: Duty) -> dict[int, Fraction]:
        """Before any push."""

    @abstractmethod
    def aim(self) -> int:
        """What they add, as a gunner, to the DC of a repair."""

    @abstractmethod
    def shake(self, ctx: Context) -> None: ...

    @abstractmethod
    def hurt(self, ctx: Context, hp: int) -> None: ...

    @abstractmethod
    def mend(self, ctx: Context, condition: str) -> None:
        """Lifts the condition, or with none, heals a hit die."""

    def hit_dice(self, ctx: Context, purpose: str, *, by_level: bool) -> int:
        if not self.who:
            return 0
        number = 1 + self.who.scores.get("level", 1) // 4 * by_level
        dice = Plain((Term(number, int(self.who.texts.get("hit-die", "d8")[1:])),))
        return ctx.roll(Roll(purpose, f"{self.who}'s {purpose}", dice, self.who)).total


class _Unnamed(Officer):
    def _dice(self, duty: Duty) -> tuple[Plain | None, tuple[Modifier, ...]]:
        shaken = rolls.edge("Shaken", -(self.station in self.ship.now.shaken))
        found = (Modifier("crew", self.ship.crew or 0), *duty.modifiers, shaken)
        net, bonus = (
            sum(one.amount for one in found if one.dice == dice) for dice in (True, False)
        )
        dice = d20.with_advantage(bonus, min(rolls.MOST_STACKED, net), Term(1, 2))
        return dice if net >= -rolls.MOST_STACKED else None, tuple(m for m in found if m.amount)

    def check(self, ctx: Context, duty: Duty) -> Outcome:
        dice, applied = self._dice(duty)
        if not dice:
            return Outcome(_HOPELESS)
        throw = ctx.roll(
            Roll(f"{self.ship.name} {duty.kind} check", duty.title, dice, None, applied)
        )
        return Outcome(throw.total, throw.faces[0] == 20)

    def totals(self, duty: Duty) -> dict[int, Fraction]:
        dice = self._dice(duty)[0]
        return d20.totals(dice) if dice else {_HOPELESS: Fraction(1)}

    def aim(self) -> int:
        return self.ship.crew or 0

    def shake(self, ctx: Context) -> None:
        fleet.revise(ctx, self.ship, shaken=(*current(ctx, self.ship).now.shaken, self.station))

    def hurt(self, ctx: Context, hp: int) -> None:
        """They have no HP to lose."""

    def mend(self, ctx: Context, condition: str) -> None:
        """Nor any to regain."""


class _OfFuturePath(Officer):
    who: Character

    def _test(self, duty: Duty) -> rolls.Test:
        if duty.kind == SAVE:
            return rolls.saving_throw(self.state, self.who, "dex")._replace(title=duty.title)
        skill = "acrobatics" if duty.kind == BALANCE else content.ships().stations[duty.kind].d20
        return rolls.check(self.state, self.who, skill, *duty.modifiers, title=duty.title)

    def check(self, ctx: Context, duty: Duty) -> Outcome:
        if rolls.why_too_hard(ctx.state, test := self._test(duty)):
            return Outcome(_HOPELESS)
        result = rolls.roll(ctx, test)
        return Outcome(result.total, result.natural == 20)

    def totals(self, duty: Duty) -> dict[int, Fraction]:
        if rolls.why_too_hard(self.state, test := self._test(duty)):
            return {_HOPELESS: Fraction(1)}
        return d20.totals(rolls.build(self.state, test)[0])

    def aim(self) -> int:
        return max(stats.modifier(self.state, self.who, one) for one in ("wis", "dex"))

    def shake(self, ctx: Context) -> None:
        conditions.add(ctx, self.who, "Shaken", 1)

    def hurt(self, ctx: Context, hp: int) -> None:
        conditions.damage(ctx, self.who, hp)

    def mend(self, ctx: Context, condition: str) -> None:
        if (hp := stats.hp(current(ctx, self.who))) <= 0:
            conditions.heal(ctx, self.who, 1 - hp)
        elif condition:
            conditions.end(ctx, self.who, condition)
        else:
            conditions.heal(ctx, self.who, self.hit_dice(ctx, "healing", by_level=False))


def _as_total(duty: Duty, hits: int) -> int:
    return duty.dc + _STEP * (hits - 1) if hits else _HOPELESS


class _OfYearZero(Officer):
    who: Character

    def _check(self, duty: Duty) -> pools.Check:
        station = content.ships().stations.get(duty.kind)
        skill = station.skill if station else "mobility"
        skill = carriers.driving_skill(self.state) if duty.kind == "helm" else skill
        difficulty = Modifier("difficulty", max(-3, min(3, int((15 - duty.dc) / _STEP))))
        applied = (difficulty, *(Modifier(one.name, one.amount) for one in duty.modifiers))
        return pools.Check(self.who, skill, duty.title, f"{duty.kind} roll", applied, not station)

    def check(self, ctx: Context, duty: Duty) -> Outcome:
        hits = checks.attempt(ctx, self._check(duty))
        return Outcome(_as_total(duty, hits), hits >= 3)

    def totals(self, duty: Duty) -> dict[int, Fraction]:
        spread = odds.successes(pools.build(self.state, self._check(duty)).pool)
        return {_as_total(duty, hits): chance for hits, chance in enumerate(spread)}

    def aim(self) -> int:
        return max(ratings.attribute(self.state, self.who, one) for one in ("wits", "agi")) - 3

    def shake(self, ctx: Context) -> None:
        effects.add(ctx, self.who, "shaken", 1, -1)
        ctx.tell("harm", f"{self.who} is shaken for a round")

    def hurt(self, ctx: Context, hp: int) -> None:
        harm.suffer(ctx, self.who, -(-hp // HP_A_POINT))

    def mend(self, ctx: Context, condition: str) -> None:
        if condition:
            effects.end(ctx, self.who, condition)
        else:
            harm.heal(
                ctx, self.who, -(-self.hit_dice(ctx, "healing", by_level=False) // HP_A_POINT)
            )


def named(state: State, ship: Ship, station: str) -> Character | None:
    return state.table(Character).get(ship.stations.get(station, ""))


def person(state: State, ship: Ship, station: str, who: Character) -> Officer:
    kind = _OfFuturePath if state.campaign.game == FUTURE_PATH else _OfYearZero
    return kind(state, ship, station, who)


def why_out(state: State, who: Character) -> str:
    stunned = effects.having(state, who, "stunned")
    return health.why_down(state, who) or "".join(f"{who} is {one}." for one in stunned[:1])


def at(state: State, ship: Ship, station: str) -> Officer | None:
    """None if it is empty, or its officer is out of action."""
    if who := named(state, ship, station):
        return None if why_out(state, who) else person(state, ship, station, who)
    return None if ship.crew is None else _Unnamed(state, ship, station, None)


def aboard(state: State, ship: Ship) -> list[Character]:
    found = filter(None, (named(state, ship, one) for one in content.ships().stations))
    return list({one.id: one for one in found if not one.dead}.values())
