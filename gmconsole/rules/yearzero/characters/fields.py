"""Every value of a Year Zero character, zone and campaign that a path can name."""

from functools import lru_cache
from typing import Any

from gmconsole import content
from gmconsole.errors import Refused
from gmconsole.model.entities import CREATURES, SHIFTS, Campaign, Character, Cover, Zone
from gmconsole.model.state import State
from gmconsole.rules.common import cast, clock, scenes, standing
from gmconsole.rules.common.cast import stored
from gmconsole.rules.common.context import Context, change, current
from gmconsole.rules.common.fields import FLAG, TEXT, Field, Number, OneOf, Tracked, Type
from gmconsole.rules.common.options import option, uses
from gmconsole.rules.games import listed_items
from gmconsole.rules.yearzero import effects
from gmconsole.rules.yearzero.characters import gear, items, ratings, specialties, supplies
from gmconsole.rules.yearzero.characters.builder import TRAITS
from gmconsole.rules.yearzero.characters.ratings import ARMOR, ATTRIBUTE, SKILL
from gmconsole.rules.yearzero.combat import actions, initiative, monsters
from gmconsole.rules.yearzero.places import position, zones
from gmconsole.rules.yearzero.riding import fields as riding
from gmconsole.rules.yearzero.rolling import pushing
from gmconsole.rules.yearzero.travel import weather
from gmconsole.rules.yearzero.wounds import harm, health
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

    def applies(state: State, character: Character) -> bool:
        return track in health.tracks(state, character)

    name, label = f"{track}.max", f"Full {track.capitalize()}"
    return (
        Field(
            track,
            Number(0, MOST_POINTS),
            left,
            put,
            section="Condition",
            applies=applies,
            at_creation=name,
        ),
        Field(
            name,
            Number(1, MOST_POINTS),
            full,
            put_full,
            section="Condition",
            applies=applies,
            label=label,
        ),
    )


def _set_armor(ctx: Context, character: Character, rating: int) -> None:
    most = max(rating, current(ctx, character).scores.get("armor", 0))
    health.set_lost(ctx, _set_score(ctx, character, "armor", most), "armor", most - rating)


class _Weapon(Type):
    def words(self, state: State) -> list[str]:
        return [*(name for name, item in listed_items(state).items() if item.damage), "unarmed"]


def _set_weapon(ctx: Context, character: Character, name: str) -> None:
    """Puts it in hand, from their own items or else from the weapons table."""
    character = current(ctx, character)
    known = [*listed_items(ctx.state), *(item.name for item in character.items)]
    name = match(name or "unarmed", {"unarmed": ""} | {one: one for one in known}, "weapon")
    if name and not items.find(character, name):
        gear.add(ctx, character, name)
    change(ctx, character, held=name)
    effects.set_stance(ctx, character, aim=None, prepared=None, overwatch=None)


def _zone_name(state: State, character: Character) -> str:
    zone = state.zone_of(character)
    return zone.name if zone else ""


def _set_zone(ctx: Context, character: Character, name: str) -> None:
    known = {zone.name: zone for zone in ctx.state.zones}
    position.place(ctx, character, match(name, known, "zone") if name else None)


def _set_cover(ctx: Context, character: Character, rating: int) -> None:
    old = current(ctx, character).cover
    change(ctx, character, cover=Cover(old.name if old else "cover", rating) if rating else None)


def _cards(state: State, character: Character) -> list[int]:
    fight = scenes.fight_of(state, character)
    return [turn.card for turn in fight.turns if turn.character == character.id] if fight else []


def _card(state: State, character: Character) -> int | None:
    fight = scenes.fight_of(state, character)
    return actions.turn_of(fight, character).card if fight else None


def _set_actions(ctx: Context, character: Character, number: int) -> None:
    if not (fight := scenes.fight_of(ctx.state, character)):
        raise Refused(f"{character} is not in a fight.")
    turn = actions.turn_of(fight, character)
    actions.change_turn(ctx, fight, turn, slow=number > 0, fast=number > 1)


def _is_damageable(state: State) -> bool:
    return option(state, "harm") == "attributes"


def _attribute(name: str, label: str) -> tuple[Field[Character], Field[Character]]:
    def put(ctx: Context, character: Character, score: int) -> None:
        """Where attributes take damage, a lower score is damage, and heals."""
        full = ratings.full_attribute(current(ctx, character), name)
        full = max(full, score) if _is_damageable(ctx.state) else score
        _set_score(ctx, character, name, full)
        if _is_damageable(ctx.state):
            health.set_lost(ctx, character, name, full - score)

    def now(state: State, character: Character) -> int:
        return ratings.attribute(state, character, name)

    most = f"{name}.max"
    return (
        Field(
            name,
            ATTRIBUTE,
            now,
            put,
            "sheet",
            "Attributes",
            label,
            (label.lower(),),
            at_creation=most,
        ),
        _score(
            most,
            ATTRIBUTE,
            ratings.AVERAGE,
            section="Attributes",
            label=f"Full {name.upper()}",
            applies=lambda state, _: _is_damageable(state),
        ),
    )


def _supply(name: str) -> Field[Character]:
    def put(ctx: Context, character: Character, amount: int | None) -> None:
        supplies.set_supply(ctx, character, name, amount)

    return Field(
        name, Tracked(0, 9999), lambda _, one: one.supplies.get(name), put, section="Supplies"
    )


def _text(name: str) -> Field[Character]:
    def put(ctx: Context, character: Character, text: str) -> None:
        texts = {**current(ctx, character).texts, name: text}
        change(ctx, character, texts={key: one for key, one in texts.items() if one})

    def get(state: State, character: Character) -> str:
        return character.texts.get(name, "")

    return Field(name, TEXT, get, put, "own" if name == "secret" else "sheet", "Personality")


class _Specialties(Type):
    def read(self, word: str, state: State, label: str) -> dict[str, int]:
        return specialties.read_all(state, super().read(word, state, label).split(","))

    def show(self, value: dict[str, int], state: State) -> list[str]:
        return specialties.written(value)

    def words(self, state: State) -> list[str]:
        return list(effects.specialties(state))


def _discipline(name: str) -> Field[Character]:
    def put(ctx: Context, character: Character, rank: int) -> None:
        ranks = current(ctx, character).specialties | {name: rank}
        change(ctx, character, specialties={key: one for key, one in ranks.items() if one})

    return Field(
        name.replace(" ", "-"),
        Number(0, content.effects().disciplines[name].ranks),
        lambda _, one: one.specialties.get(name, 0),
        put,
        section="Magic",
        label=name.removesuffix(" magic").capitalize(),
        also=() if name.endswith(" magic") else (f"{name}-magic",),
        applies=lambda state, _: option(state, "magic") == "on",
    )


def _set_aiming(ctx: Context, character: Character, aiming: bool) -> None:
    effects.set_stance(ctx, character, aim="2" if aiming else None)


def _load(state: State, character: Character) -> float:
    load = supplies.load(state, character)
    return int(load) if load == int(load) else load


def of_characters(state: State) -> tuple[Field[Character], ...]:
    """In the order in which a new character's are applied, and a sheet lists them."""
    return _of_characters(tuple(ratings.skills(state)))


@lru_cache
def _of_characters(skills: tuple[str, ...]) -> tuple[Field[Character], ...]:
    attributes = content.skills().attributes.items()
    return (
        *(field for name, one in attributes for field in _attribute(name, one.name)),
        *(
            field
            for track in (health.HEALTH, health.RESOLVE, health.HULL)
            for field in _track(track)
        ),
        Field(
            "stress",
            Number(0, harm.MOST_STRESS),
            lambda _, one: harm.stress_of(one),
            harm.set_stress,
            section="Condition",
            applies=lambda state, _: uses(state, "push", "stress-dice"),
        ),
        _score(
            "wp",
            Number(0, pushing.MOST_WILLPOWER),
            0,
            section="Condition",
            label="Willpower",
            also=("willpower",),
            applies=lambda state, _: option(state, "willpower") == "on",
        ),
        Field(
            "armor",
            ARMOR,
            lambda _, one: ratings.armor(one),
            _set_armor,
            section="Condition",
            at_creation="armor.max",
        ),
        _score("armor.max", ARMOR, 0, label="Full armor"),
        Field("weapon", _Weapon(), lambda _, one: one.held, _set_weapon, "all", "Condition"),
        Field("zone", TEXT, _zone_name, _set_zone, "all", "Condition"),
        Field("prone", FLAG, *stored("prone"), "all", "Condition"),
        Field("dead", FLAG, *stored("dead"), "all", "Condition"),
        *riding.FIELDS,
        *(_score(name, SKILL, 0, section="Skills") for name in skills),
        Field(
            "specialties",
            _Specialties(),
            *stored("specialties"),
            section="Growth",
            also=("specialty",),
        ),
        *map(_discipline, content.effects().disciplines),
        _score("xp", Number(0, 9999), 0, section="Growth", label="XP"),
        Field("marks", TEXT, lambda _, one: list(one.marks)),
        *map(_supply, supplies.SUPPLIES),
        Field("load", TEXT, _load),
        Field("carry", TEXT, supplies.carry_limit),
        *map(_text, ("archetype", *TRAITS)),
        *cast.FIELDS,
        Field("creature", OneOf(lambda: CREATURES), *stored("creature"), "gm", "Play"),
        Field(
            "attacks", monsters.TABLE, lambda _, one: one.attacks, monsters.set_table, "gm", "Play"
        ),
        Field("beast", FLAG, *stored("beast"), section="Play"),
        Field("draws", Number(1, 10), *stored("cards"), section="Play", label="Cards drawn"),
        *map(standing.field, ("block", "push", "overwatch", "bodyguard", "dispel")),
        Field("aiming", FLAG, lambda _, one: "aim" in one.stances, _set_aiming, "all"),
        Field(
            "conditions",
            TEXT,
            lambda _, one: [held.name for held in effects.shown(one, True)],
            seen_by_players=lambda _, one: [held.name for held in effects.shown(one, False)],
        ),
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


def _set_day(ctx: Context, campaign: Campaign, day: int) -> None:
    clock.set_date(ctx, day, clock.shift(ctx.state))


def _set_shift(ctx: Context, campaign: Campaign, shift: str) -> None:
    clock.set_date(ctx, clock.day(ctx.state), shift)


OF_CAMPAIGN: tuple[Field[Campaign], ...] = (
    Field("day", Number(1, 999_999), lambda state, _: clock.day(state), _set_day, "all"),
    Field("shift", OneOf(lambda: SHIFTS), lambda state, _: clock.shift(state), _set_shift, "all"),
    Field(
        "weather",
        OneOf(lambda: weather.KINDS),
        lambda state, _: weather.sky(state).weather,
        lambda ctx, _, kind: weather.set_to(ctx, kind),
        "all",
    ),
    Field("visibility", TEXT, lambda state, _: weather.visibility(state), seen="all"),
    Field("doom", Number(0, 999), *stored("doom"), "all"),
)
