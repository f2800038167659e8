"""A character as their sheet and their card show them."""

from collections.abc import Iterator

from gmconsole import content
from gmconsole.dice import odds
from gmconsole.model.entities import Character
from gmconsole.model.state import State
from gmconsole.model.view import FieldView, Sheet, SkillView, Track
from gmconsole.rules.common.fields import as_text
from gmconsole.rules.yearzero import checks, fields, gear, health, injuries, ratings
from gmconsole.rules.yearzero.ratings import ARMOR, ATTRIBUTE, SKILL


def sheet(state: State, who: Character, gm: bool) -> Sheet:
    """Depends on nothing but the character, their zone and the campaign's options."""
    tables = content.skills()
    return Sheet(
        tracks=tuple(
            Track(name.capitalize(), health.left(state, who, name), health.full(state, who, name))
            for name in health.TRACKS
        ),
        attributes=tuple(
            (name, str(ATTRIBUTE.show(ratings.attribute(who, name), state)))
            for name in tables.attributes
        ),
        skills=tuple(_skill(state, who, name) for name in tables.skills),
        gear=tuple(_gear(state, who)),
        injuries=tuple(map(injuries.describe, who.injuries)),
        fields=tuple(_fields(state, who, gm)),
    )


def _skill(state: State, who: Character, name: str) -> SkillView:
    pool, _ = checks.pool_for(state, checks.Check(who, name))
    level = ratings.skill(who, name)
    shown = str(SKILL.show(level, state)) if level else ""
    return SkillView(name.capitalize(), shown, str(pool), odds.percent(odds.chance(pool)))


def _gear(state: State, who: Character) -> Iterator[str]:
    yield gear.describe(gear.in_hand(who))
    if full := who.scores.get("armor"):
        worn = f" of {ARMOR.show(full, state)}" if "armor" in who.lost else ""
        yield f"armor {ARMOR.show(ratings.armor(who), state)}{worn}"
    if who.cover:
        yield f"cover {ARMOR.show(who.cover.rating, state)}, {who.cover.name}"
    yield from (gear.describe(item) for item in who.items if item.name != who.held)


def _fields(state: State, who: Character, gm: bool) -> Iterator[FieldView]:
    for field in fields.of_characters():
        if field.section and field.is_seen(gm, who.player):
            value = as_text(field.show(state, who))
            yield FieldView(field.name, field.title, field.section, value, gm)
    for item in who.items:
        for part in gear.FIELDS:
            if part.section and (item.damage or part.name != "range"):
                value = as_text(part.show(state, (who, item.name)))
                yield FieldView(f"{item.name}.{part.name}", part.title, item.name, value, gm)


def tags(state: State, who: Character, gm: bool) -> tuple[str, ...]:
    """What anyone who sees them can tell, and for the GM, whether the players do see them."""
    if who.dead:
        found = {"dead": True}
    else:
        found = {
            "dying": any(map(injuries.is_lethal, who.injuries)),
            "broken": health.is_broken(state, who),
            "prone": who.prone,
            "aiming": who.aiming,
            "cover": bool(who.cover),
        }
        found["hurt"] = health.HEALTH in who.lost and not (gm or who.player or found["broken"])
    found |= {"hidden": gm and who.hidden, "offstage": gm and who.offstage}
    return tuple(tag for tag, applies in found.items() if applies)
