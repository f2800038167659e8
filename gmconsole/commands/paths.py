"""The paths that `get`, `set` and `add` take."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from gmconsole import content
from gmconsole.commands.registry import Suggestion
from gmconsole.commands.scope import Scope
from gmconsole.commands.tokens import quote
from gmconsole.errors import Misread, Refused
from gmconsole.model import hexes
from gmconsole.model.chase import Chase
from gmconsole.model.entities import PARTY, RANGES, Character, Fight, SkillRoll, Zone
from gmconsole.model.link import Json
from gmconsole.model.pending import Call
from gmconsole.model.skirmish import Skirmish
from gmconsole.model.travel import Journey
from gmconsole.rules.common import counters, options, scenes
from gmconsole.rules.common.cast import stored
from gmconsole.rules.common.context import Context, current
from gmconsole.rules.common.fields import TEXT, Field, Number, OneOf, by_name
from gmconsole.rules.futurepath import grid, teams
from gmconsole.rules.lore import tables
from gmconsole.rules.ships import fields as ship_fields
from gmconsole.rules.yearzero.characters import fields
from gmconsole.rules.yearzero.chase import track
from gmconsole.rules.yearzero.combat import initiative
from gmconsole.rules.yearzero.places import zones
from gmconsole.rules.yearzero.rolling import checks
from gmconsole.rules.yearzero.travel import atlas, parties
from gmconsole.rules.yearzero.travel import fields as travel
from gmconsole.text import excerpt, fold, match, unknown


class Bound(NamedTuple):
    """One field of one owner."""

    field: Field[Any]
    owner: Any
    label: str  # marked text
    public: bool  # the players may read it

    def show(self, scope: Scope) -> Json:
        return self.field.show(scope.state, self.owner, scope.seat.gm)

    def fresh(self, ctx: Context) -> Any:
        return self.owner if isinstance(self.owner, tuple) else current(ctx, self.owner)


def resolve(path: str, scope: Scope, adding: Call | None = None) -> list[Bound]:
    """More than one, if it begins with a group, a side or a list. `adding` may begin a counter."""
    if bound := _global(fold(path), scope):
        return [bound]
    head, _, rest = path.partition(".")
    if fold(head) == "initiative" and not scope.is_name(head):
        fight = scenes.running(
            scenes.current_of(Skirmish, scope.state, scope.seat, scope.on_screen)
        )
        return [_of_skirmish(path, fight, scope)]
    if fold(head) in ("range", "sight", "distance") and "." in rest and not scope.is_name(head):
        return [_between(fold(head), rest, scope)]
    if fold(head) == "table" and "." in rest and not scope.is_name(head):
        name, _, part = rest.rpartition(".")
        table = match(name, tables.known(scope.state, gm=scope.seat.gm), "table")
        parts: dict[str, Json] = {
            "die": table.die,
            "rows": [one.text for one in table.rows],
            "ranges": list(map(tables.span, table.rows)),
        }
        return [_fixed(path, match(part, parts, "part of a table"))]
    if bound := _of_travel(path, scope):
        if not (scope.seat.gm or bound.public):
            raise Refused(f"Only the GM knows {excerpt(path)}.")
        return [bound]
    splits = [(path[:at], path[at + 1 :]) for at, sign in enumerate(path) if sign == "."]
    if not splits:
        if scope.is_name(path):
            raise Misread(f"Say which of {path}'s values, as in {quote(path + '.notes')}.")
        raise unknown(path, _global_names(), "path")
    name, rest = next((pair for pair in reversed(splits) if scope.is_name(pair[0])), splits[0])
    if fold(name) in ("roll", "option", "chase") and not scope.is_name(name):
        raise unknown(path, _global_names(), "path")
    if fold(name) == PARTY and (bound := _of_party(rest, scope, adding)):
        return [bound]
    if _means(name, scope.ships, scope):
        ship = match(name, scope.ships, "ship")
        field = match(rest, by_name(ship_fields.FIELDS), "ship field")
        found = [
            Bound(
                field, ship, f"{ship}.{field.name}", field.is_seen(False, ship.open or ship.scanned)
            )
        ]
    elif _means(name, scope.zones, scope):
        zone = scope.zone(name)
        found = [_own(zone, match(rest, by_name(fields.OF_ZONES), "zone field"))]
    else:
        found = [_of_character(one, rest, scope, adding) for one in scope.several(name.split(","))]
    if not scope.seat.gm and not all(bound.public or _is_own(bound, scope) for bound in found):
        raise Refused(f"Only the GM knows {excerpt(path)}.")
    return found


def _of_travel(path: str, scope: Scope) -> Bound | None:
    """A hex's value, or a travelling party's. To a player, its hex is where it believes it is."""
    state, (head, _, name) = scope.state, fold(path).rpartition(".")
    if head.startswith("hex.") and hexes.looks_like_hexes(head[4:]):
        site, field = (
            atlas.site(state, hexes.read(head[4:])[0]),
            match(name, by_name(travel.OF_HEXES), "hex field"),
        )
        return Bound(
            field,
            site,
            f"hex.{site.id}.{field.name}",
            field.seen == "all" and atlas.is_seen(state, site.at),
        )
    known = by_name(travel.OF_JOURNEYS)
    if name not in known or not (head == PARTY or head in state.table(Journey)):
        return None
    journey = state.table(Journey).get(head) or parties.main(state)
    own = known["believed" if name == "hex" and not scope.seat.gm else name]
    return Bound(own, journey, f"{journey.name}.{name}", own.seen == "all")


def _is_own(bound: Bound, scope: Scope) -> bool:
    return bound.field.seen == "own" and scope.seat.plays(bound.owner.id)


def _means(name: str, among: Iterable[str], scope: Scope) -> bool:
    """Whether it stands for one of these, rather than for a character."""

    def begun(names: Iterable[str]) -> list[str]:
        return [fold(one) for one in names if fold(one).startswith(fold(name))]

    found = begun(among)
    return fold(name) in found or (bool(found) and not begun([*scope.characters, *scope.sets]))


def _own(owner: Character | Zone, field: Field[Any]) -> Bound:
    public = field.is_seen(False, isinstance(owner, Character) and owner.open)
    return Bound(field, owner, f"{owner}.{field.name}", public)


def _counter(name: str, held: Iterable[str], scope: Scope, adding: Call | None) -> str:
    """The counter that a word names, if it is not one of a character's fields."""
    held, name = list(held), fold(name)
    if name in held:
        return name
    taken = [*by_name(scope.game.fields(scope.state)), *held]
    begun = [one for one in taken if one.startswith(name)]
    if begun or not adding or "." in name:
        return begun[0] if len(begun) == 1 and begun[0] in held else ""
    return counters.new_name(name, taken, anyway=adding.anyway)


def _of_party(rest: str, scope: Scope, adding: Call | None) -> Bound | None:
    """The stash or a counter. A character's field means that field of every member."""
    party = scope.state.party
    if fold(rest) == "stash":
        return _fixed("party.stash", [item.name for item in party.stash])
    name = _counter(rest, party.counters, scope, adding)
    return Bound(counters.field(name), party, f"party.{name}", True) if name else None


def _of_character(character: Character, rest: str, scope: Scope, adding: Call | None) -> Bound:
    known = by_name(scope.game.fields(scope.state))
    held = character.counters if scope.seat.gm or character.open else ()
    if fold(rest) not in known and (name := _counter(rest, held, scope, adding)):
        return _own(character, counters.field(name))
    item_name, _, part = rest.rpartition(".")
    if not item_name or fold(rest) in known:
        bound = _own(character, match(rest, known, "field"))
        return bound._replace(public=False) if _is_face_down(bound, scope) else bound
    if not (scope.seat.gm or character.open):
        raise Refused(f"Only the GM knows what {scope.name(character)} carries.")
    item = match(item_name, {item.name: item for item in character.items}, "item")
    field = match(part, by_name(scope.game.item_fields), "item field")
    label = f"{character}.{item.name}.{field.name}"
    return Bound(field, (character, item.name), label, character.open)


def _is_face_down(bound: Bound, scope: Scope) -> bool:
    fight = scenes.fight_of(scope.state, bound.owner)
    if not (fight and fight.hidden and bound.field.name in ("card", "cards")):
        return False
    shown = [
        t
        for t in scenes.cards_seen(scope.state, scope.seat, fight)
        if t.character == bound.owner.id
    ]
    return scope.seat.gm or len(shown) < sum(
        turn.character == bound.owner.id for turn in fight.turns
    )


def _fixed(name: str, value: Json) -> Bound:
    return Bound(Field(name, TEXT, lambda *_: value), (), name, True)


def _between(what: str, names: str, scope: Scope) -> Bound:
    splits = [(names[:at], names[at + 1 :]) for at, sign in enumerate(names) if sign == "."]
    pair = next((pair for pair in splits if all(map(scope.is_name, pair))), splits[0])
    if what == "range" and _means(pair[0], scope.ships, scope):
        near, far = (match(name, scope.ships, "ship") for name in pair)
        return Bound(
            ship_fields.range_between(near, far), (), f"The range from {near} to {far}", True
        )
    one, other = map(scope.one, pair)
    if what == "distance" or (what == "sight" and one.square and other.square):
        feet, cover = grid.feet_between(one, other), grid.cover(scope.state, one, other)
        return _fixed(what, feet if what == "distance" else cover.level < grid.FULL)
    line = zones.line_between(scope.state, one, other)
    if (chase := scenes.chase_of(scope.state, one)) and other.id in chase.members:
        line = zones.Line(
            track.band(abs(track.runner(chase, one).position - track.runner(chase, other).position))
        )
    return _fixed(what, line.range if what == "range" else not line.obstacle)


_OF_FIGHT = ("round", "turn", "order")
_OF_CHASE = ("chase.range", "chase.outcome", "chase.collateral")
_OF_ROLL = ("roll.pool", "roll.faces", "roll.successes", "roll.banes", "roll.total")


def _global_names() -> list[str]:
    of_options = (f"option.{name}" for name in content.settings().options)
    return [
        *_OF_FIGHT,
        *_OF_CHASE,
        "hexes",
        "phase",
        *(field.name for field in fields.OF_CAMPAIGN),
        *_OF_ROLL,
        *of_options,
    ]


def _global(path: str, scope: Scope) -> Bound | None:
    if path not in _global_names():
        return None
    if path == "round":
        return Bound(
            Field(path, Number(1, 9999), *stored(path)), scenes.running(scope.scene), path, True
        )
    skirmish = scenes.current_of(Skirmish, scope.state, scope.seat, scope.on_screen)
    if path in _OF_FIGHT and skirmish:
        return _of_skirmish(path, skirmish, scope)
    if path in _OF_FIGHT:
        return _of_fight(path, scenes.running(scope.fight), scope)
    if path == "phase":
        if not scope.battle:
            raise Refused("No battle is running.")
        return _fixed(path, scope.battle.phase)
    if path == "hexes":
        known = (
            at
            for at in atlas.every_hex(scope.state)
            if scope.seat.gm or atlas.is_seen(scope.state, at)
        )
        return _fixed(path, list(map(hexes.name, known)))
    if path in _OF_CHASE:
        return _of_chase(path, scope)
    if path in _OF_ROLL:
        rolled = last_roll(scope)
        throw = rolled.throw
        values: tuple[Json, ...] = (
            str(throw.dice),
            list(throw.faces),
            rolled.successes,
            throw.banes,
            throw.total,
        )
        return _fixed(path, values[_OF_ROLL.index(path)])
    if path.startswith("option."):
        return _fixed(path, options.option(scope.state, path.removeprefix("option.")))
    return Bound(by_name(fields.OF_CAMPAIGN)[path], scope.state.campaign, path, True)


def _of_fight(path: str, fight: Fight, scope: Scope) -> Bound:
    if path == "order":
        turns = scenes.cards_seen(scope.state, scope.seat, fight)
        return _fixed(path, [scope.name(scope.state.character(one.character)) for one in turns])

    def give(ctx: Context, scene: Fight, name: str) -> None:
        initiative.give_turn(ctx, scene, scope.one(name))

    def holder(state: Any, scene: Fight) -> str:
        return scope.name(state.character(scenes.turn_shown(state, scope.seat, scene).character))

    return Bound(Field(path, TEXT, holder, give), fight, path, False)


def _of_skirmish(path: str, fight: Skirmish, scope: Scope) -> Bound:
    seen, now = teams.as_seen(scope.state, scope.seat, fight)
    if path == "turn":
        return _fixed(path, seen[now].name if seen else "")
    if path == "order":
        return _fixed(path, [scope.name(one) for team in seen for one in team.members])
    team = match(path.partition(".")[2], {one.name: one for one in seen}, "team")
    if team.initiative is None:
        raise Refused("Only the GM knows that team's initiative.")
    return _fixed(path, team.initiative)


def _of_chase(path: str, scope: Scope) -> Bound:
    if not (chase := scope.chase or track.last_seen(scope.state, scope.seat)):
        raise Refused("There has been no chase.")
    if path == "chase.range" and chase.outcome == "running":
        field = Field[Chase](
            path, OneOf(lambda: RANGES), lambda _, one: track.range_of(one), track.set_range
        )
        return Bound(field, chase, path, True)
    return _fixed(
        path, (track.range_of(chase), chase.outcome, chase.collateral)[_OF_CHASE.index(path)]
    )


def visible_rolls(scope: Scope) -> list[SkillRoll]:
    """Oldest first. Players are not shown secret rolls, nor an NPC's dice."""

    def is_open(rolled: SkillRoll) -> bool:
        roller = scope.state.table(Character).get(rolled.roller)
        return not rolled.secret and (roller.player if roller else rolled.roller == checks.NOBODY)

    return [one for one in checks.all_rolls(scope.state) if scope.seat.gm or is_open(one)]


def last_roll(scope: Scope) -> SkillRoll:
    if not (rolls := visible_rolls(scope)):
        raise Refused("No skill roll has been made yet.")
    return rolls[-1]


def suggest(begun: str, scope: Scope) -> Iterator[Suggestion]:
    def path(name: str, rest: str, detail: str = "") -> Suggestion:
        return Suggestion(f"{quote(name)}.{rest and quote(rest)}", f"{name}.{rest}", detail)

    for name, character in scope.characters.items():
        yield path(name, "")
        if fold(begun).startswith(fold(name) + "."):
            for field in (
                *map(counters.field, character.counters),
                *scope.game.fields(scope.state),
            ):
                if field.is_seen(scope.seat.gm, character.player, scope.seat.plays(character.id)):
                    yield path(
                        name, field.name, str(field.show(scope.state, character)) * scope.seat.gm
                    )
            for item in character.items if scope.seat.gm or character.player else ():
                yield from (
                    path(name, f"{item.name}.{part.name}") for part in scope.game.item_fields
                )
    yield path(PARTY, "", "its counters and stash")
    yield from (path(PARTY, name, str(n)) for name, n in scope.state.party.counters.items())
    yield from (path(PARTY, name) for name in ("stash", "hex"))
    for name in scope.ships:
        yield path(name, "", "ship")
        yield from (path(name, field.name) for field in ship_fields.FIELDS)
    for name in scope.zones:
        yield path(name, "", "zone")
        seen = (field for field in fields.OF_ZONES if field.is_seen(scope.seat.gm, False))
        yield from (path(name, field.name) for field in seen)
    yield from (Suggestion(name, name) for name in _global_names())
