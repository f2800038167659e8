"""Tables and presets, kept as TOML and loaded on first use."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct, convert

from gmconsole.model.chase import Obstacle
from gmconsole.model.entities import Effect, Item, Spell
from gmconsole.model.lore import Archetype, Hull, Person, VehicleType
from gmconsole.model.ships import Phase
from gmconsole.model.travel import Terrain

T = TypeVar("T")


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Option(Row, frozen=True):
    help: str
    values: dict[str, str]  # each with what it does; the first is the default
    several: bool = False
    games: tuple[str, ...] = ("year-zero",)


class Need(Row, frozen=True):
    """A value that works only with one of some values of another option."""

    option: str
    value: str
    other: str
    any_of: tuple[str, ...]
    follows: bool = False  # to choose it sets the other too


class Preset(Row, frozen=True):
    help: str
    options: dict[str, str] = {}  # those in which it differs from the defaults
    skills: dict[str, str] = {}
    scores: dict[str, int] = {}  # that a new character begins with


class Settings(Row, frozen=True):
    options: dict[str, Option]
    needs: tuple[Need, ...]
    presets: dict[str, Preset]
    games: dict[str, Preset]  # besides Year Zero, which the presets are for


class Skill(Row, frozen=True):
    attribute: str
    opposed_by: str = ""
    factors: dict[str, tuple[int, str]] = {}  # each with its modifier and meaning


class Attribute(Row, frozen=True):
    name: str
    physical: bool


class Skills(Row, frozen=True):
    attributes: dict[str, Attribute]
    skills: dict[str, Skill]
    difficulties: dict[str, int]
    situations: dict[str, int]  # and their stress
    experience: tuple[str, ...]  # the questions at the end of a game session


class Gear(Row, frozen=True):
    unarmed: Item
    weapons: tuple[Item, ...]
    other: tuple[Item, ...]
    cover: dict[str, int]


class PanicRow(Row, frozen=True):
    upto: int
    name: str
    text: str
    own: int = 0  # stress for the one who panics
    others: int = 0  # and for the player characters within Short range
    condition: str = ""
    brief: bool = False  # it lasts through their next turn, not until the stress is gone
    drops: bool = False
    falls: bool = False
    spreads: Literal["", "heard", "seen"] = ""


class Effects(Row, frozen=True):
    specialties: dict[str, Effect]
    disciplines: dict[str, Effect]
    conditions: dict[str, Effect]
    panic: tuple[PanicRow, ...]


class InjuryRow(Effect, frozen=True, forbid_unknown_fields=True):
    upto: int = 0  # the highest D66 result that gives it
    name: str = ""
    healing: str = ""  # dice for the number of days, or "permanent"
    limit: Literal["", "round", "stretch", "shift", "day"] = ""  # between death saves
    save: int = 0  # modifies them
    kills: bool = False


class Game(Row, frozen=True):
    name: str
    health: int
    food: str  # dice, or a number
    snared: bool = False


class Meeting(Row, frozen=True):
    number: str = "1"
    friendly: bool = False


class Travel(Row, frozen=True):
    hunting: tuple[Game, ...]
    terrains: dict[str, Terrain]
    meetings: dict[str, Meeting]  # by the bestiary's names
    encounters: dict[str, tuple[str, ...]]  # by terrain


class FuturePath(Row, frozen=True):
    abilities: dict[str, str]
    skills: dict[str, str]  # each with its ability
    borrowed: dict[str, str]  # the skill or ability for each of Year Zero's skills
    sizes: dict[str, int]  # and their AC
    levels: tuple[str, ...]  # of dice
    feats: dict[str, str]
    conditions: dict[str, Effect]
    items: tuple[Item, ...]


class Animal(Row, frozen=True):
    strength: int
    agility: int
    damage: int = 1


class Magic(Row, frozen=True):
    animals: dict[str, Animal]
    spells: dict[str, Spell]


class Station(Row, frozen=True):
    phase: Phase
    d20: str  # the skill that it uses
    skill: str  # and Year Zero's


class ShipAction(Row, frozen=True):
    text: str
    stations: tuple[str, ...] = ()  # otherwise any
    about: Literal["", "ship", "station", "system", "patient", "damage"] = ""
    early: bool = False  # in the Action Phase, whatever the station's own
    electronic: bool = False


class ChartRow(Row, frozen=True):
    name: str
    dc: int
    text: str = ""  # its side effect
    news: str = ""  # what is told of the ship when that strikes


class Ships(Row, frozen=True):
    hulls: dict[str, Hull]  # from the smallest
    stations: dict[str, Station]  # in the order in which they roll
    actions: dict[str, ShipAction]
    chart: dict[int, ChartRow]


class Names(Row, frozen=True):
    """A name is one of `first`, and one of `last` after `between`."""

    first: tuple[str, ...]
    last: tuple[str, ...]
    between: str = ""


class Rule(Row, frozen=True):
    title: str
    text: str
    game: str = ""
    house: bool = False
    ruling: bool = False
    verbs: tuple[str, ...] = ()
    words: tuple[str, ...] = ()  # of the modifiers and refusals that it explains


def _load(name: str, shape: type[T]) -> T:
    text = Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text), shape, str_keys=True)


@cache
def settings() -> Settings:
    return _load("settings", Settings)


@cache
def skills() -> Skills:
    return _load("skills", Skills)


@cache
def gear() -> Gear:
    return _load("gear", Gear)


@cache
def injuries() -> dict[str, tuple[InjuryRow, ...]]:
    return _load("injuries", dict[str, tuple[InjuryRow, ...]])


@cache
def effects() -> Effects:
    return _load("effects", Effects)


@cache
def archetypes() -> dict[str, Archetype]:
    return _load("archetypes", dict[str, dict[str, Archetype]])["archetypes"]


@cache
def bestiary() -> dict[str, Person]:
    return _load("bestiary", dict[str, dict[str, Person]])["creatures"]


@cache
def names() -> dict[str, Names]:
    return _load("names", dict[str, Names])


@cache
def rules() -> tuple[Rule, ...]:
    each = (_load(name, dict[str, tuple[Rule, ...]])["rules"] for name in ("rules", "rulings"))
    return tuple(rule for found in each for rule in found)


@cache
def vehicles() -> dict[str, VehicleType]:
    return _load("vehicles", dict[str, dict[str, VehicleType]])["vehicles"]


@cache
def obstacles() -> dict[str, tuple[Obstacle, ...]]:
    return _load("obstacles", dict[str, tuple[Obstacle, ...]])


@cache
def travel() -> Travel:
    return _load("travel", Travel)


@cache
def future_path() -> FuturePath:
    return _load("futurepath", FuturePath)


@cache
def ships() -> Ships:
    return _load("ships", Ships)


@cache
def magic() -> Magic:
    return _load("spells", Magic)


def starting_scores(game: str) -> dict[str, int]:
    return settings().games[game].scores if game in settings().games else {}
