"""Every value of a Year Zero character, zone and campaign that a path can name."""

from functools import cache
from typing import Any

from gmconsole import content
from gmconsole.errors import Refused
from gmconsole.model.entities import SHIFTS, Campaign, Character, Cover, Zone
from gmconsole.model.state import State
from gmconsole.rules.common import cast, scenes
from gmconsole.rules.common.cast import stored
from gmconsole.rules.common.context import Context, change, current
from gmconsole.rules.common.fields import FLAG, TEXT, Field, Number, OneOf, Type
from gmconsole.rules.yearzero import actions, gear, health, initiative, position, ratings, zones
from gmconsole.rules.yearzero.ratings import ARMOR, ATTRIBUTE, SKILL
from gmconsole.text import match

MOST_POINTS = 999


def _set_score(ctx: Context, character: Character, name: str, value: int) -> Character:
    return change(ctx, character, scores={**current(ctx, character).scores, name: value})


def _score(name: str, kind: Type, default: int, **details: Any) -> Field[Character]:
    def put(ctx: Context, character: Character, value: int) -> None:
        _set_score(ctx, character, name.removesuffix(".max"), value)

    return Field(
        name,
        kind,
        lambda _, one: one.scores.get(name.removesuffix(".max"), default),
        put,
        **details,
    )


def _track(track: str) -> tuple[Field[Character], Field[Character]]:
    def put(ctx: Context, character: Character, points: int) -> None:
        most = health.full(ctx.state, current(ctx, character), track)
        if points > most:
            ctx.require(False, f"{character}'s {track.capitalize()} is at most {most}.")
            _set_score(ctx, character, track, points)
        health.set_left(ctx, character, track, points)

    def put_full(ctx: Context, character: Character, points: int) -> None:
        _set_score(ctx, character, track, points)

    def left(state: State, character: Character) -> int:
        return health.left(state, character, track)

    def full(state: State, character: Character) -> int:
        return health.full(state, character, track)

    name, label = f"{track}.max", f"Full {track.capitalize()}"
    return (
        Field(track, Number(0, MOST_POINTS), left, put, section="Condition", at_creation=name),
        Field(name, Number(1, MOST_POINTS), full, put_full, section="Condition", label=label),
    )


def _set_armor(ctx: Context, character: Character, rating: int) -> None:
    most = max(rating, current(ctx, character).scores.get("armor", 0))
    health.set_lost(ctx, _set_score(ctx, character, "armor", most), "armor", most - rating)


class _Weapon(Type):
    def words(self, state: State) -> list[str]:
        return [*gear.listed(), "unarmed"]


def _set_weapon(ctx: Context, character: Character, name: str) -> None:
    """Puts it in hand, from their own items or else from the weapons table."""
    character = current(ctx, character)
    known = [*gear.listed(), *(item.name for item in character.items)]
    name = match(name or "unarmed", {"unarmed": ""} | {one: one for one in known}, "weapon")
    if name and not gear.find(character, name):
        gear.add(ctx, character, name)
    change(ctx, character, held=name, aiming=False)


def _zone_name(state: State, character: Character) -> str:
    zone = state.zone_of(character)
    return zone.name if zone else ""


def _set_zone(ctx: Context, character: Character, name: str) -> None:
    known = {zone.name: zone for zone in ctx.state.zones}
    position.put(ctx, character, match(name, known, "zone") if name else None)


def _set_cover(ctx: Context, character: Character, rating: int) -> None:
    old = current(ctx, character).cover
    change(ctx, character, cover=Cover(old.name if old else "cover", rating) if rating else None)


def _set_block(ctx: Context, character: Character, answer: str) -> None:
    standing = {**current(ctx, character).standing, "block": answer}
    change(ctx, character, standing={kind: one for kind, one in standing.items() if one != "ask"})


def _cards(state: State, character: Character) -> list[int]:
    fight = scenes.scene_of(state, character)
    return [turn.card for turn in fight.turns if turn.character == character.id] if fight else []


def _card(state: State, character: Character) -> int | None:
    fight = scenes.scene_of(state, character)
    return actions.turn_of(fight, character).card if fight else None


def _set_actions(ctx: Context, character: Character, number: int) -> None:
    if not (fight := scenes.scene_of(ctx.state, character)):
        raise Refused(f"{character} is not in a fight.")
    turn = actions.turn_of(fight, character)
    actions.change_turn(ctx, fight, turn, slow=number > 0, fast=number > 1)


@cache
def of_characters() -> tuple[Field[Character], ...]:
    """In the order in which a new character's are applied, and a sheet lists them."""
    tables = content.skills()
    attributes = [
        _score(
            name,
            ATTRIBUTE,
            ratings.AVERAGE,
            section="Attributes",
            label=attribute.name,
            also=(attribute.name.lower(), f"{name}.max"),
        )
        for name, attribute in tables.attributes.items()
    ]
    block = OneOf(lambda: ("ask", "always", "never"))
    return (
        *attributes,
        *(field for track in health.TRACKS for field in _track(track)),
        Field("armor", ARMOR, lambda _, one: ratings.armor(one), _set_armor, section="Condition"),
        _score("armor.max", ARMOR, 0, label="Full armor"),
        Field("weapon", _Weapon(), lambda _, one: one.held, _set_weapon, "all", "Condition"),
        Field("zone", TEXT, _zone_name, _set_zone, "all", "Condition"),
        Field("prone", FLAG, *stored("prone"), "all", "Condition"),
        Field("dead", FLAG, *stored("dead"), "all", "Condition"),
        *(_score(name, SKILL, 0, section="Skills") for name in tables.skills),
        *cast.FIELDS,
        Field(
            "block", block, lambda _, c: c.standing.get("block", "ask"), _set_block, section="Play"
        ),
        Field("draws", Number(1, 10), *stored("cards"), section="Play", label="Cards drawn"),
        Field("aiming", FLAG, *stored("aiming"), "all"),
        Field("cover", ARMOR, lambda _, one: one.cover.rating if one.cover else 0, _set_cover),
        Field("broken", FLAG, health.is_broken, seen="all"),
        Field("injuries", TEXT, lambda _, one: [injury.name for injury in one.injuries]),
        Field("items", TEXT, lambda _, one: [item.name for item in one.items]),
        Field("card", Number(1, 10), _card, initiative.set_card, "all"),
        Field("cards", TEXT, _cards, seen="all", at_creation="draws"),
        Field("actions", Number(0, 2), actions.left, _set_actions, "all"),
    )


def _feature(name: str) -> Field[Zone]:
    def put(ctx: Context, zone: Zone, present: bool) -> None:
        zones.set_feature(ctx, zone, name, present)

    return Field(name, FLAG, lambda _, zone: name in zone.features, put, "all")


OF_ZONES: tuple[Field[Zone], ...] = (
    Field("name", TEXT, lambda _, zone: zone.name, cast.rename, "all"),
    *map(_feature, zones.FEATURES),
    Field("hidden", FLAG, *stored("hidden"), "gm"),
    Field("notes", TEXT, *stored("notes"), "gm"),
)


def _set_shift(ctx: Context, campaign: Campaign, shift: str) -> None:
    change(ctx, campaign, shift=SHIFTS.index(shift))


OF_CAMPAIGN: tuple[Field[Campaign], ...] = (
    Field("day", Number(1, 999_999), *stored("day"), "all"),
    Field("shift", OneOf(lambda: SHIFTS), lambda _, one: SHIFTS[one.shift], _set_shift, "all"),
)
