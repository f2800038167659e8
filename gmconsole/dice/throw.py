"""Dice as they lie on the table."""

from random import Random
from typing import Literal

from msgspec import Struct

from gmconsole.dice.plain import Plain
from gmconsole.dice.pool import BANE, Die, Pool, successes_of
from gmconsole.text import count

Dice = Pool | Plain
Source = Literal["rolled", "typed", "called"]


class Throw(Struct, frozen=True, omit_defaults=True):
    dice: Dice
    faces: tuple[int, ...]
    # Called faces are stand-ins: the player gave only the number of successes and banes.
    source: Source = "rolled"

    @classmethod
    def rolled(cls, dice: Dice, random: Random) -> "Throw":
        return cls(dice, tuple(random.randint(1, sides) for sides in dice.sides))

    @property
    def pool(self) -> Pool:
        """The dice that can show successes: none, if they are plain."""
        return self.dice if isinstance(self.dice, Pool) else Pool()

    def _pairs(self) -> "zip[tuple[Die, int]]":
        return zip(self.pool.dice, self.faces, strict=False)

    @property
    def successes(self) -> int:
        return sum(successes_of(face) for die, face in self._pairs() if die.hits)

    @property
    def banes(self) -> int:
        return sum(face == BANE for die, face in self._pairs() if die.has_bane)

    @property
    def total(self) -> int:
        return self.dice.total(self.faces) if isinstance(self.dice, Plain) else self.successes

    @property
    def loose(self) -> Pool:
        """The dice that a push rolls again: all but successes and ones."""
        return Pool(tuple(die for die, face in self._pairs() if _is_loose(face)), self.pool.step)

    def pushed(self, again: "Throw") -> "Throw":
        """These dice, with the loose ones as they fell in `again`."""
        fresh = iter(again.faces)
        faces = tuple(next(fresh) if _is_loose(face) else face for face in self.faces)
        return Throw(self.dice, faces, "called" if self.source == "called" else again.source)

    def groups(self) -> list[tuple[str, tuple[int, ...]]]:
        if isinstance(self.dice, Plain):
            return [(str(self.dice), self.faces)]
        return [(name, self.faces[run.start : run.stop]) for name, run in self.dice.groups()]

    @property
    def outcome(self) -> str:
        if isinstance(self.dice, Plain):
            return str(self.total)
        return self.verdict + (f", {count(self.banes, 'bane')}" if self.banes else "")

    @property
    def verdict(self) -> str:
        """The outcome without its banes."""
        if isinstance(self.dice, Plain):
            return str(self.total)
        return count(self.successes, "success", "successes") if self.successes else "no success"


def _is_loose(face: int) -> bool:
    return face != BANE and not successes_of(face)
