"""Characters on the 5 ft grid: their spaces, and the distance, cover and threat between them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from gmconsole.engine.context import Context, change, current
from gmconsole.engine.secrets import knows
from gmconsole.errors import Refused
from gmconsole.games.futurepath import ground, stats
from gmconsole.games.futurepath.ground import SOLID, STEPS, Ground
from gmconsole.model.characters import OBJECT, Character
from gmconsole.model.skirmish import DOOR, WIDEST, Blast, Square, space_at, square_name
from gmconsole.model.skirmish import FEET as FEET
from gmconsole.model.state import State, once_per_state
from gmconsole.rules.core import health, position

PARTIAL, HEAVY, FULL = 1, 2, 3
COVER = {"none": 0, "partial": PARTIAL, "heavy": HEAVY, "full": FULL}


class Cover(NamedTuple):
    level: int = 0
    name: str = ""
    solid: bool = False  # a wall that only a piercing weapon can be fired through


_LOW_COVER = {"low": Cover(PARTIAL, "partial cover"), "barrier": Cover(HEAVY, "heavy cover")}
_SCREENS = {
    "wall": Cover(FULL, "a wall", True),
    "weak": Cover(FULL, "a wall"),
    DOOR: Cover(FULL, "a door"),
}
_FOG, _SMOKE = Cover(FULL, "fog"), Cover(PARTIAL, "smoke")


def space(who: Character) -> list[Square]:
    return space_at(who.position.square, stats.space(who)) if who.position.square else []


def feet(one: Square, other: Square) -> int:
    return FEET * max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def feet_to(who: Character, corner: Square, side: int = 1) -> int:
    """Measures from someone on the map to the nearest square of another space."""
    assert who.position.square
    return position.feet_apart(who.position.square, stats.space(who), corner, side)


def feet_between(one: Character, other: Character) -> int | None:
    here, there = one.position.square, other.position.square
    return feet_to(one, there, stats.space(other)) if here and there else None


def require_near(ctx: Context, who: Character, other: Character, most: int = FEET) -> None:
    ctx.require((feet_between(who, other) or 0) <= most, f"{other} is out of reach.")


def heading(start: Square, end: Square) -> Square:
    """Returns the nearest of the eight directions, as a step."""
    across, down = end[0] - start[0], end[1] - start[1]
    x = (across > 0) - (across < 0) if 2 * abs(across) >= abs(down) else 0
    y = (down > 0) - (down < 0) if 2 * abs(down) >= abs(across) else 0
    return x, y


def _pairs(one: Iterable[Square], other: Iterable[Square]) -> list[tuple[Square, Square]]:
    """Pairs each square of one space with each of another, the nearest first."""
    return sorted(product(one, other), key=lambda two: abs(complex(*two[0]) - complex(*two[1])))


def bearing(one: Character, other: Character) -> Square:
    return heading(*_pairs(space(one), space(other))[0])


def line(start: Square, end: Square) -> list[Square]:
    """Lists the squares between two others, which are the same from either end."""
    if end < start:
        return line(end, start)[::-1]
    steps = feet(start, end) // FEET
    return [
        (
            start[0] + ((end[0] - start[0]) * 2 * n + steps) // (2 * steps),
            start[1] + ((end[1] - start[1]) * 2 * n + steps) // (2 * steps),
        )
        for n in range(1, steps)
    ]


def _cracks(squares: Sequence[Square]) -> Iterator[tuple[Square, Square]]:
    """Yields the pairs of squares between whose corners a line passes."""
    for (x, y), (to_x, to_y) in pairwise(squares):
        if x != to_x and y != to_y:
            yield (x, to_y), (to_x, y)


def is_clear(land: Ground, start: Square, end: Square) -> bool:
    """Says whether nothing solid is between two squares. Walls that meet leave no crack."""
    between = line(start, end)
    cracks = _cracks([start, *between, end])
    return all(map(land.fits, between)) and all(land.fits(a) or land.fits(b) for a, b in cracks)


def area(state: State, centre: Square, radius: int) -> tuple[Square, ...]:
    """Lists the squares that a blast or a cloud reaches. Walls stop it."""
    land, span = ground.of(state), range(-(radius // FEET), radius // FEET + 1)
    if (key := (centre, radius)) not in land.reached:
        near = ((centre[0] + x, centre[1] + y) for x, y in product(span, span))
        land.reached[key] = tuple(at for at in near if land.fits(at) and is_clear(land, centre, at))
    return land.reached[key]


def clouds(state: State) -> Iterator[Blast]:
    return (one for one in state.blasts if one.kind == "smoke" and one.until > state.clock.time)


@once_per_state
def _obstacles(state: State) -> tuple[set[Square], set[Square]]:
    """Returns the squares in which objects stand unhidden, and those that are full of smoke."""
    objects = (one for one in state.table(Character).values() if one.sheet.creature == OBJECT)
    standing = (one for one in objects if not (one.hidden or health.is_down(state, one)))
    smoky = {
        at for one in clouds(state) if one.square for at in area(state, one.square, one.radius)
    }
    return {at for one in standing for at in space(one)}, smoky


def _worth(cover: Cover) -> tuple[int, bool]:
    return cover.level, cover.solid


def _cover_along(state: State, here: Square, there: Square, keen: bool) -> Cover:
    """Low cover counts only right in front of the target. The `keen` see through smoke and fog."""
    land, between, (things, smoky) = ground.of(state), line(here, there), _obstacles(state)
    looks, found = list(map(land.look, between)), [Cover()]
    found += (_SCREENS[one] for one in looks if one in _SCREENS)
    if between and (low := _LOW_COVER.get("barrier" if between[-1] in things else looks[-1])):
        found.append(low)
    screens = _SCREENS if keen or not between else _SCREENS | {"fog": _FOG}
    for corners in _cracks([here, *between, there]):
        if all(land.look(at) in screens for at in corners):
            found.append(min((screens[land.look(at)] for at in corners), key=_worth))
    looks.append(land.look(there))
    if not keen and between and "fog" in (land.look(here), *looks):
        found.append(_FOG)
    elif not keen and ({"smoke", "fog"} & {*looks} or smoky.intersection((*between, there))):
        found.append(_SMOKE)
    return max(found, key=_worth)


def cover(state: State, attacker: Character, target: Character) -> Cover:
    """Returns the target's best cover, along the line between their spaces that has the least."""
    keen, found = "smoke" in stats.sees_through(attacker), []
    for here, there in _pairs(space(attacker), space(target)):
        found.append(_cover_along(state, here, there, keen))
        if not found[-1].level:
            break
    return min(found, key=_worth, default=Cover())


def reach(who: Character) -> int:
    weapon = stats.arms(stats.in_hand(who))
    return max(who.sheet.scores.get("reach", FEET), FEET if weapon.increment else weapon.reach)


def threatens(state: State, who: Character, corner: Square, side: int = 1) -> bool:
    if not who.position.square or feet_to(who, corner, side) > (most := reach(who)):
        return False
    land, pairs = ground.of(state), product(space(who), space_at(corner, side))
    near = (two for two in pairs if feet(*two) <= most)
    return _can_threaten(state, who) and any(is_clear(land, *two) for two in near)


def threatened_by(state: State, who: Character) -> set[Square]:
    own = space(who) if _can_threaten(state, who) else ()
    return {at for here in own for at in area(state, here, reach(who))}


def _can_threaten(state: State, who: Character) -> bool:
    if who.sheet.creature == OBJECT or who.offstage:
        return False
    return not (stats.is_helpless(state, who) or stats.has(state, who, "stunned"))


def is_flanking(state: State, attacker: Character, target: Character) -> bool:
    there, side = target.position.square, stats.space(target)
    if not (there and threatens(state, attacker, there, side)):
        return False
    return any(
        one.side == attacker.side
        and one.id != attacker.id
        and threatens(state, one, there, side)
        and bearing(target, one) == bearing(attacker, target)
        and knows(state, attacker, one)
        for one in state.table(Character).values()
    )


def is_high(state: State, who: Character) -> bool:
    return "high" in map(ground.of(state).kind, space(who))


def is_above(state: State, attacker: Character, target: Character) -> bool:
    return is_high(state, attacker) and bool(target.position.square) and not is_high(state, target)


@once_per_state
def standing(state: State) -> list[Character]:
    """Lists those who take up room. Neither the fallen nor a hidden object is in anybody's way."""
    placed = (one for one in state.table(Character).values() if one.position.square)
    present = (one for one in placed if not (one.offstage or one.position.aboard))
    return [
        one
        for one in present
        if not (stats.is_helpless(state, one) or (one.hidden and one.sheet.creature == OBJECT))
    ]


def known_to(state: State, who: Character) -> list[Character]:
    """Lists the others who take up room, as far as `who` knows."""
    return [one for one in standing(state) if one.id != who.id and knows(state, who, one)]


def blocked(others: Iterable[Character], side: int = 1) -> dict[Square, Character]:
    """Says who is in the way of a space this wide, for each corner that it might have."""
    return {
        at: one
        for one in others
        if (corner := one.position.square)
        for at in space_at(
            (corner[0] - side + 1, corner[1] - side + 1), stats.space(one) + side - 1
        )
    }


def _make_room(ctx: Context, who: Character, at: Square) -> None:
    """The map grows to hold someone's space, of which the GM may let a part be in a wall."""
    side = stats.space(who)
    ground.include(ctx, (min(WIDEST, at[0] + side - 1), min(WIDEST, at[1] + side - 1)))
    if why := ground.why_solid(land := ground.of(ctx.state), at):
        raise Refused(why)
    ctx.require(
        land.fits(at, side),
        f"{who} fills {side}×{side} squares, and there is no room for that at {square_name(at)}.",
    )


def put(ctx: Context, who: Character, at: Square | None) -> None:
    """The members of a group who are given one square stand around it."""
    others = (one for one in standing(ctx.state) if one.id != who.id and one.group == who.group)
    if at and who.group and at in blocked(others):
        spread(ctx, [who], at)
        return
    if at:
        _make_room(ctx, current(ctx, who), at)
    change(ctx, who, square=at)


def spread(ctx: Context, people: Sequence[Character], at: Square, /) -> None:
    """Puts people in a square and in the free ones nearest to it."""
    if not people:
        return
    _make_room(ctx, current(ctx, people[0]), at)
    land, ids = ground.of(ctx.state), {one.id for one in people}
    taken = {*blocked(one for one in standing(ctx.state) if one.id not in ids)}
    queue, seen, left = [at], {at}, [current(ctx, one) for one in people]
    for here in queue:
        wanted = space_at(here, stats.space(left[0]))
        fits = all(map(land.fits, wanted)) or (here == at and ctx.call.anyway)
        if fits and taken.isdisjoint(wanted):
            taken.update(wanted)
            change(ctx, left.pop(0), square=here)
        if not left:
            return
        for to in ((here[0] + x, here[1] + y) for x, y in STEPS[:4]):
            if to not in seen and land.kind(to) not in SOLID:
                seen.add(to)
                queue.append(to)
    raise Refused(f"There is no room for {left[0]} near {square_name(at)}. Make the map larger.")
