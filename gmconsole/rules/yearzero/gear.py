"""Weapons and other items."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from gmconsole import content
from gmconsole.errors import Misread, Refused
from gmconsole.model.entities import RANGES, Character, Item
from gmconsole.model.state import State
from gmconsole.rules.common import names
from gmconsole.rules.common.context import Context, change, current
from gmconsole.rules.common.fields import FLAG, Field, Number, OneOf, Type
from gmconsole.rules.yearzero import actions
from gmconsole.text import excerpt, fold

MOST_ITEMS = 200

Carried = tuple[Character, str]  # an item, as its owner and its name


def listed() -> dict[str, Item]:
    return {item.name: item for item in content.gear().weapons}


def find(character: Character, name: str) -> Item | None:
    return next((item for item in character.items if fold(item.name) == fold(name)), None)


def in_hand(character: Character) -> Item:
    return find(character, character.held) or content.gear().unarmed


def is_unarmed(weapon: Item) -> bool:
    return weapon.name == content.gear().unarmed.name


def is_ranged(weapon: Item) -> bool:
    return weapon.skill != "melee"


def add(ctx: Context, character: Character, name: str) -> Item:
    """A name from the weapons table brings its statistics."""
    character, name = current(ctx, character), names.tidy(name)
    if find(character, name) or fold(name) == content.gear().unarmed.name:
        raise Refused(f"{character} already has {name}. Give a second one another name.")
    if len(character.items) >= MOST_ITEMS:
        raise Refused(f"A character carries at most {MOST_ITEMS} items.")
    item = listed().get(fold(name), Item(name))
    change(ctx, character, items=(*character.items, item))
    return item


def owned(character: Character, name: str) -> Item:
    if not (item := find(character, name)):
        raise Refused(f"{character} has no {name}.")
    return item


def drop(ctx: Context, character: Character, name: str) -> None:
    item = owned(character, name)
    change(ctx, character, items=tuple(one for one in character.items if one != item))
    if item.name == character.held:
        change(ctx, character, held="", aiming=False)
    ctx.tell("action", f"{character} parts with the {item.name}")


def draw(ctx: Context, character: Character, name: str) -> None:
    """Whatever was in hand is put away as part of the action."""
    item = owned(character, name)
    if item.name == character.held:
        raise Refused(f"{character} already has the {item.name} in hand.")
    actions.spend(ctx, character, "fast")
    change(ctx, character, held=item.name)
    ctx.tell("action", f"{character} draws the {item.name}")


def describe(item: Item) -> str:
    facts = [f"{item.bonus:+}"] if item.bonus else []
    if item.damage:
        facts += [f"damage {item.damage}", *([item.range] if item.range != "engaged" else [])]
    return f"{item.name} {', '.join(facts)}".strip()


class _Weight(Type):
    def read(self, word: str, state: State, label: str) -> float:
        fractions = {"1/2": 0.5, "½": 0.5, "1/4": 0.25, "¼": 0.25}
        try:
            weight = fractions.get(word) or float(word.replace(",", "."))
        except ValueError:
            weight = -1
        if not 0 <= weight <= 1000:
            raise Misread(f"{label} is a number from 0 to 1000, not {excerpt(word)}.")
        return weight

    def show(self, value: float, state: State) -> float:
        return int(value) if value == int(value) else value


def _item_field(name: str, kind: Type, section: str = "") -> Field[Carried]:
    def get(state: State, carried: Carried) -> Any:
        return getattr(owned(state.character(carried[0].id), carried[1]), name)

    def put(ctx: Context, carried: Carried, value: Any) -> None:
        _revise(ctx, carried, lambda item: replace(item, **{name: value}))
        if name == "range" and RANGES.index(value) > RANGES.index("short"):
            # Nothing reaches the next zone by hand.
            _revise(
                ctx, carried, lambda it: it if is_ranged(it) else replace(it, skill="marksmanship")
            )

    return Field(name, kind, get, put, section=section)


def _revise(ctx: Context, carried: Carried, revision: Callable[[Item], Item]) -> None:
    owner = current(ctx, carried[0])
    item = owned(owner, carried[1])
    change(ctx, owner, items=tuple(revision(one) if one == item else one for one in owner.items))


FIELDS = (
    _item_field("bonus", Number(0, 20), "Gear"),
    _item_field("damage", Number(0, 99), "Gear"),
    _item_field("range", OneOf(lambda: RANGES), "Gear"),
    _item_field("skill", OneOf(lambda: ("melee", "marksmanship", "mobility"))),
    _item_field("grip", Number(0, 2)),
    _item_field("weight", _Weight()),
    _item_field("sturdy", FLAG),
)
