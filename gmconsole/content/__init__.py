"""Tables and presets, kept as TOML and loaded on first use."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, TypeVar

from msgspec import Struct, convert

from gmconsole.model.entities import Item

T = TypeVar("T")


class Row(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Option(Row, frozen=True):
    help: str
    values: tuple[str, ...]  # the first is the default


class Settings(Row, frozen=True):
    options: dict[str, Option]
    presets: dict[str, dict[str, str]]


class Skill(Row, frozen=True):
    attribute: str
    opposed_by: str = ""


class Attribute(Row, frozen=True):
    name: str
    track: str  # what pushing it costs


class Skills(Row, frozen=True):
    attributes: dict[str, Attribute]
    skills: dict[str, Skill]
    difficulties: dict[str, int]


class Gear(Row, frozen=True):
    unarmed: Item
    weapons: tuple[Item, ...]
    cover: dict[str, int]


class InjuryRow(Row, frozen=True):
    upto: int  # the highest D66 result that gives it
    name: str
    effect: str = ""
    healing: str = ""  # dice for the number of days, or "permanent"
    limit: Literal["", "round", "stretch", "shift", "day"] = ""  # between death saves
    save: int = 0  # modifies them
    kills: bool = False


def _load(name: str, shape: type[T]) -> T:
    text = Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8")
    return convert(tomllib.loads(text), shape)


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
