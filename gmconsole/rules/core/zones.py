"""The zone map: its features, its borders, and the ways across them."""

from collections.abc import Callable, Iterable

from gmconsole.engine import names
from gmconsole.engine.context import Context, change, current
from gmconsole.errors import Refused
from gmconsole.model.characters import Character
from gmconsole.model.entities import Border, Zone
from gmconsole.model.marks import either
from gmconsole.model.state import State, once_per_state
from gmconsole.rules.core import effects

FEATURES = ("dim", "dark", "cluttered", "cramped", "outdoors")
OPEN, DOOR, LOCKED, WALL, SECRET = "open", "door", "locked", "wall", "secret"
MOST_ZONES = 200


def create(ctx: Context, name: str) -> Zone:
    if len(ctx.state.table(Zone)) >= MOST_ZONES:
        raise Refused(f"A map holds at most {MOST_ZONES} zones. Remove some first.")
    name = names.claim(ctx.state, name)
    zone = Zone(ctx.state.new_id(Zone, name), name, ctx.state.next_serial(Zone))
    ctx.update(zone)
    return zone


def set_feature(ctx: Context, zone: Zone, feature: str, present: bool) -> Zone:
    """A zone is dim or dark, never both."""
    features = set(current(ctx, zone).features)
    if present and feature in ("dim", "dark"):
        features -= {"dim", "dark"}
    features = features | {feature} if present else features - {feature}
    return change(ctx, zone, features=tuple(one for one in FEATURES if one in features))


def gloom(state: State, zone: Zone | None, seer: Character | None = None) -> str:
    """Returns "dim" or "dark" for such a zone, unless a spell lights it or lets the seer see."""
    found = next((one for one in zone.features if one in ("dim", "dark")), "") if zone else ""
    if not (zone and found) or (seer and effects.under(seer, "dark-sight")):
        return ""
    return "" if zone.id in _lit(state) else found


@once_per_state
def _lit(state: State) -> set[str]:
    bearers = (one for one in state.table(Character).values() if one.effects.conditions)
    return {one.position.zone for one in bearers if effects.under(one, "light")}


def border_between(state: State, one: str, other: str) -> Border | None:
    return state.table(Border).get(border_id(one, other))


def border_id(one: str, other: str) -> str:
    return "\n".join(sorted((one, other)))


def link(ctx: Context, one: Zone, other: Zone, kind: str, health: int = 5, armor: int = 0) -> None:
    if one.id == other.id:
        raise Refused(f"{one} cannot border on itself.")
    ctx.update(Border(border_id(one.id, other.id), (one.id, other.id), kind, False, health, armor))


def neighbours(state: State, zone_id: str, *, secret: bool = False) -> dict[str, Border]:
    """A secret door joins nothing, until it is found or unless it is asked for."""
    known = (border for border in state.borders if secret or border.kind != SECRET)
    touching = (border for border in known if zone_id in border.zones)
    return {other: border for border in touching for other in border.zones if other != zone_id}


def remove(ctx: Context, zone: Zone) -> None:
    for inside in ctx.state.characters:
        if inside.position.zone == zone.id:
            # Taking a hidden zone off the map must not show the players who was in it.
            hidden = inside.hidden or (zone.hidden and not inside.player)
            change(ctx, inside, zone="", hidden=hidden)
    ctx.remove(zone, *neighbours(ctx.state, zone.id, secret=True).values())


def ways_to(
    state: State, goals: Iterable[str], can_cross: Callable[[Border], bool]
) -> dict[str, tuple[int, str]]:
    """Maps each zone that leads to a goal to the borders on its shortest way, and its next zone."""
    found = {goal: (0, goal) for goal in goals}
    for here in (queue := list(found)):
        for there, border in neighbours(state, here, secret=True).items():
            if there not in found and can_cross(border):
                found[there] = found[here][0] + 1, here
                queue.append(there)
    return found


def open_steps(state: State, start: str, end: str) -> int | None:
    """Counts the borders between two zones, by a way that needs no door opened."""
    found = ways_to(state, [end], lambda one: one.kind == OPEN or (one.ajar and one.kind != SECRET))
    return found[start][0] if start in found else None


def _peeked(*people: Character) -> frozenset[str]:
    """Returns the doors at which these people stand, to see and be seen through them."""
    return frozenset(
        border_id(one.position.zone, one.stance.peek) for one in people if one.stance.peek
    )


@once_per_state
def survey(state: State, seer: Character, *seen: Character) -> dict[str, tuple[int, str]]:
    """Gives each zone's distance in borders, and an obstacle unless a shortest way is clear."""
    ways: dict[str, list[tuple[str, Border]]] = {}
    for border in (one for one in state.borders if one.kind != SECRET):
        for here, there in (border.zones, border.zones[::-1]):
            ways.setdefault(here, []).append((there, border))
    start, peeked = seer.position.zone, _peeked(seer, *seen)
    found = {start: (0, "")}
    queue = [start]
    for here in queue:
        steps, obstacle = found[here]
        zone = state.table(Zone)[here]
        if here != start and not obstacle and (murk := gloom(state, zone, seer)):
            obstacle = either(f"{zone} is {murk}, and lies between", "it is too gloomy between")
        for there, border in ways.get(here, ()):
            barrier = "a wall" if border.kind == WALL else "a wall with a door"
            clear = border.kind == OPEN or (border.ajar and border.id in peeked)
            beyond = obstacle or ("" if clear else f"{barrier} is in the way")
            if there not in found:
                queue.append(there)
            if there not in found or (found[there][0] == steps + 1 and not beyond):
                found[there] = (steps + 1, beyond)
    return found
