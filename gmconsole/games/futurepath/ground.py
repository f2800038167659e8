"""The ground of the 5 ft grid: what is in each square, and which squares are a step apart."""

from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from gmconsole.engine.context import Context, change
from gmconsole.model import areas
from gmconsole.model.areas import Area
from gmconsole.model.skirmish import (
    DOOR,
    LOCKED,
    OPEN_DOOR,
    SECRET_DOOR,
    Door,
    Floor,
    Square,
    space_at,
    square_at,
    square_name,
)
from gmconsole.model.state import State

KINDS = {
    "wall": "no way through, and full cover",
    "weak": "a wall that can be fired through",
    DOOR: "bars sight and movement until it is opened",
    OPEN_DOOR: "a door that stands open",
    LOCKED: "a door whose lock must be picked or forced",
    SECRET_DOOR: "a door that the players take for a wall",
    "difficult": "double cost",
    "uneven": "10 ft off the speed of a move that enters it",
    "low": "partial cover for whoever is behind it; difficult",
    "barrier": "heavy cover for whoever is behind it; difficult",
    "high": "an advantage against those below",
    "climb": "half speed",
    "water": "half speed",
    "smoke": "partial cover, unless they see through it",
    "fog": "full cover, unless they see through it",
    "floor": "nothing",
}
SOLID = frozenset(("wall", "weak", DOOR, LOCKED, SECRET_DOOR))
ROUGH, SLOW = frozenset(("difficult", "low", "barrier")), frozenset(("climb", "water"))
_LOOKS = {LOCKED: DOOR, SECRET_DOOR: "wall"}
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1))


class Step(NamedTuple):
    to: Square
    diagonal: bool
    rough: bool
    slow: bool
    uneven: bool


class Ground:
    """Answers for one floor and its doors, and remembers its answers."""

    def __init__(self, plan: Floor, doors: Mapping[str, Door]) -> None:
        self.plan, self.doors = plan, doors
        self.kind, self.steps = cache(self._kind), cache(self._steps)
        self.reached: dict[tuple[Square, int], tuple[Square, ...]] = {}  # by centre and radius

    def _kind(self, at: Square) -> str:
        """All that lies beyond the map's edge is wall."""
        if not (1 <= at[0] <= self.plan.size[0] and 1 <= at[1] <= self.plan.size[1]):
            return "wall"
        door = self.doors.get(name := square_name(at))
        return door.kind if door else self.plan.squares.get(name, "floor")

    def look(self, at: Square) -> str:
        """Says what the players take a square for. Neither a lock nor a secret door shows."""
        return _LOOKS.get(kind := self.kind(at), kind)

    @cached_property
    def kinds(self) -> dict[str, str]:
        """Gives the kind of each square that is not plain, by its name."""
        return self.plan.squares | {name: one.kind for name, one in self.doors.items()}

    @cached_property
    def looks(self) -> dict[str, str]:
        doors = {name: _LOOKS.get(one.kind, one.kind) for name, one in self.doors.items()}
        return self.plan.squares | doors

    @cached_property
    def painted(self) -> Area:
        return areas.of(map(square_at, self.looks))

    def fits(self, corner: Square, side: int = 1) -> bool:
        if side == 1:
            return self.kind(corner) not in SOLID
        return SOLID.isdisjoint(map(self.kind, space_at(corner, side)))

    def _steps(self, at: Square, side: int) -> list[Step]:
        """Lists the steps that a space can take. Squeezing into half of its width is rough."""
        found, least = [], -(-side // 2)
        for x, y in STEPS:
            to = at[0] + x, at[1] + y
            if not self.fits(to, least):
                continue
            if (
                x
                and y
                and not (self.fits((to[0], at[1]), least) or self.fits((at[0], to[1]), least))
            ):
                continue
            under = {*map(self.kind, space_at(to, side))}
            rough = not (under.isdisjoint(ROUGH) and under.isdisjoint(SOLID))
            found.append(Step(to, bool(x and y), rough, bool(under & SLOW), "uneven" in under))
        return found

    def step(self, start: Square, to: Square, side: int) -> Step | None:
        return next((one for one in self.steps(start, side) if one.to == to), None)


_NO_FLOOR = Floor("floor")
_latest = [Ground(_NO_FLOOR, {})]
_KEPT = 4  # an undo, a preview and a door that swings all come back to a recent one


def floor(state: State) -> Floor:
    return state.floor or _NO_FLOOR


def of(state: State) -> Ground:
    plan, doors = floor(state), state.table(Door)
    for one in _latest:
        if one.plan is plan and (one.doors is doors or one.doors == doors):
            if one is not _latest[0]:
                _latest.remove(one)
                _latest.insert(0, one)
            return one
    _latest[:] = [Ground(plan, doors), *_latest[: _KEPT - 1]]
    return _latest[0]


def kind(state: State, at: Square) -> str:
    return of(state).kind(at)


def include(ctx: Context, at: Square) -> None:
    """The map grows to hold whatever is put on it."""
    plan = floor(ctx.state)
    if at[0] > plan.size[0] or at[1] > plan.size[1]:
        change(ctx, plan, size=(max(plan.size[0], at[0]), max(plan.size[1], at[1])))


def why_solid(ground: Ground, at: Square) -> str:
    look = ground.look(at)
    what = "a closed door" if look == DOOR else "a wall"
    return f"{square_name(at)} is {what}." if look in SOLID else ""


@lru_cache(maxsize=4)
def with_doors_open(land: Ground) -> Ground:
    """Returns the ground as a planner sees it, who means to open any door but a secret one."""
    doors = {name: one if one.secret else Door(name, True) for name, one in land.doors.items()}
    return Ground(land.plan, doors) if doors else land
