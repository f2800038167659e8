"""How far apart two characters are, and whether they see each other. Every rule asks here.

The answer comes from a chase that they are in, or else from the zone map. With neither, nothing is
measured: they count as at Short range, and anything reaches.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gmconsole.engine import scenes
from gmconsole.engine.context import Context, current
from gmconsole.engine.rulebook import Hook
from gmconsole.model.characters import Character
from gmconsole.model.effects import RANGES, Range
from gmconsole.model.entities import Zone
from gmconsole.model.state import State
from gmconsole.rules.core import carriers, effects, weather, zones

_LONG = 4  # zones
_WEATHER = "it is too far to see in this light and weather"


class Line(NamedTuple):
    """A line gives the range and the sight from one character to another."""

    range: Range
    obstacle: str = ""  # what blocks the line of sight; marked text
    measured: bool = True
    elsewhere: bool = False  # they are not in one place at all

    def within(self, reach: Range) -> bool:
        """Says whether the other is no further off than this. An unmeasured range is Short."""
        return not self.elsewhere and RANGES.index(self.range) <= RANGES.index(reach)

    def reaches(self, reach: Range) -> bool:
        """Says whether an action with this reach can be aimed at the other."""
        return not self.measured or self.within(reach)


@Hook
def travel_apart(state: State, one: Character, other: Character, /) -> bool:
    """Says whether two characters are in different parts of the world."""
    return False


def on_one_map(one: Character, other: Character) -> bool:
    return bool(one.position.zone and other.position.zone)


def range_across(steps: int) -> Range:
    if steps > _LONG:
        return "extreme"
    return "long" if steps > 1 else "medium" if steps else "short"


def is_outdoors(state: State, who: Character) -> bool:
    """The weather stops at the edge of a map that the GM has drawn, unless a zone lets it in."""
    if zone := state.zone_of(who):
        return bool(zone.scene) or "outdoors" in zone.features
    return True


def in_darkness(state: State, seer: Character, seen: Character) -> bool:
    dark = zones.gloom(state, state.zone_of(seen), seer) == "dark"
    return dark or bool(effects.having(state, seer, "blind"))


def _obscured(state: State, line: Line, one: Character, other: Character) -> Line:
    """An illusion or the weather may hide someone to whom the way is clear."""
    if any(held.about == other.id for held in one.effects.conditions):
        return line._replace(obstacle=line.obstacle or "they are nowhere to be seen")
    if line.obstacle or line.range in ("engaged", "short"):
        return line
    exposed = is_outdoors(state, one) and is_outdoors(state, other)
    hidden = exposed and not line.within(weather.visibility(state, one))
    return line._replace(obstacle=_WEATHER) if hidden else line


def _are_apart(state: State, one: Character, other: Character) -> bool:
    """A chase leaves all others behind, and two fights with no map are not in one room."""
    own, theirs = scenes.scene_of(state, one), scenes.scene_of(state, other)
    if own is theirs and own:
        return False
    runs = any(scene and scenes.rules_of(state, scene).range_between for scene in (own, theirs))
    if runs or on_one_map(one, other):
        return runs
    return bool(own and theirs) or (not (own or theirs) and travel_apart(state, one, other))


def _beside(state: State, who: Character) -> set[str]:
    """Whoever is engaged with a rider is as near to the mount, and the other way about."""
    own = carriers.saddle(state, who)
    others = (state.character(other) for one in own for other in one.position.engaged)
    return {each.id for one in (who, *others) for each in carriers.saddle(state, one)}


def lines_from(state: State, one: Character, others: Iterable[Character]) -> Iterator[Line]:
    outward = zones.survey(state, one) if one.position.zone else {}
    height, beside = carriers.altitude(state, one), _beside(state, one)

    def line(other: Character) -> Line:
        if other.id in beside:
            return Line("engaged")
        climb = abs(carriers.altitude(state, other) - height)
        if kept := scenes.range_in_scene(state, one, other):
            return Line(max(kept, range_across(climb), key=RANGES.index) if climb else kept)
        if _are_apart(state, one, other):
            return Line("extreme", "they are not in the same place", elsewhere=True)
        if not on_one_map(one, other):
            return Line(range_across(climb), measured=bool(climb))
        if one.position.zone == other.position.zone:
            return Line(range_across(climb))
        if other.position.zone not in outward:
            return Line("extreme", "no border joins their zones")
        found = zones.survey(state, one, other) if other.stance.peek else outward
        steps, obstacle = found[other.position.zone]
        zone = state.table(Zone)[other.position.zone]
        dark = zones.gloom(state, zone, one) == "dark"
        if not obstacle and dark:
            obstacle = f"{zone} is dark"
        return Line(range_across(steps + climb), "" if climb and not dark else obstacle)

    return (_obscured(state, line(other), one, other) for other in others)


def between(state: State, one: Character, other: Character, told: Range | None = None) -> Line:
    """A range that the GM has `told` takes the place of the map's, and the weather still counts."""
    one, other = (state.table(Character).get(each.id, each) for each in (one, other))
    if told:
        return _obscured(state, Line(told), one, other)
    return next(lines_from(state, one, [other]))


def are_engaged(state: State, one: Character, other: Character) -> bool:
    return other.id != one.id and other.id in _beside(state, state.character(one.id))


def near(state: State, centre: Character, reach: Range, *, seen: bool = False) -> list[Character]:
    """Lists the others on stage who are within a range, and with `seen`, who can see the centre."""
    others = [one for one in state.characters if one.id != centre.id and not one.offstage]
    lines = zip(others, lines_from(state, centre, others), strict=True)
    found = (one for one, line in lines if line.within(reach) and not _is_off_map(centre, one))
    return [one for one in found if not seen or sees(state, one, centre)]


def _is_off_map(centre: Character, other: Character) -> bool:
    """What happens on the map does not touch an NPC who has not been put on it."""
    return bool(centre.position.zone) and not (other.position.zone or other.player)


def sees(state: State, seer: Character, seen: Character) -> bool:
    return not (between(state, seer, seen).obstacle or in_darkness(state, seer, seen))


def _why_shut_off(state: State, who: Character, other: Character) -> str:
    apart = carriers.body(state, who).id != carriers.body(state, other).id
    inside = (one for one in (other, who) if carriers.shelters(state, one, from_shots=True))
    shut = next(inside, None) if apart else None
    return f"{shut} is shut inside {carriers.body(state, shut)}." if shut else ""


def why_too_far(state: State, who: Character, other: Character, reach: Range = "short") -> str:
    line = between(state, who, other)
    if line.reaches(reach):
        return _why_shut_off(state, who, other)
    if line.elsewhere:
        return f"{other} is not where {who} is."
    if reach == "engaged" and line.range == "short" and on_one_map(who, other):
        return f"{who} must engage {other} first."
    if reach == "short" and on_one_map(who, other) and who.position.zone != other.position.zone:
        return f"{other} is not in {who}'s zone."
    return f"{other} is at {line.range.capitalize()} range, too far from {who}."


def require_near(ctx: Context, who: Character, other: Character, reach: Range = "short") -> None:
    why = why_too_far(ctx.state, current(ctx, who), current(ctx, other), reach)
    ctx.require(not why, why)
