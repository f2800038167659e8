"""What an attack is, whether it reaches, and what modifies it."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from gmconsole import content
from gmconsole.dice.pool import Pool
from gmconsole.model.entities import RANGES, Character, Item, MonsterAttack, Range
from gmconsole.model.history import Modifier
from gmconsole.model.state import State
from gmconsole.rules.common.context import Context
from gmconsole.rules.yearzero import effects
from gmconsole.rules.yearzero.characters import items, ratings
from gmconsole.rules.yearzero.combat import actions
from gmconsole.rules.yearzero.places import zones
from gmconsole.rules.yearzero.riding import carriers
from gmconsole.rules.yearzero.travel import weather
from gmconsole.rules.yearzero.wounds import health

RANGE_MODIFIERS = {"engaged": -3, "short": 0, "medium": -1, "long": -2, "extreme": -3}
SPECIAL = {
    "disarm": "unarmed: take their weapon, for no damage",
    "trip": "unarmed: throw them prone, for no damage",
    "shove": "unarmed: push them to Short range, for no damage",
    "grapple": "unarmed: pin them on the ground, for no damage",
}
RAM = "ram"  # among an attack's words, when the weapon is a vehicle
WORDS = {
    **SPECIAL,
    "dive": "unarmed, closing in: +2, and both fall, or on a miss the attacker",
    "heavy": "a Hard Hitter gives up the fast action for +1",
    "auto": "automatic fire: each hit allows another attack, up to three",
    "unaware": "the target does not see it coming: +3 up close, and no block",
    "concealed": "a shot from a hidden position, for a Sniper",
    "unseen": "a shot at a target out of sight: -2",
    "large": "a shot at a large target: +2",
    "small": "a shot at a small target: -2",
    "dim": "a shot in dim light: -1",
    "dark": "in darkness: -2",
}


class Attack(Struct, frozen=True):
    attacker: Character
    target: Character
    weapon: str = ""  # by name; otherwise what is in hand
    range: Range | None = None  # otherwise by the map
    words: frozenset[str] = frozenset()  # of WORDS
    helpers: actions.Helpers = ()
    engage: bool = False  # close in first, if need be
    block: bool | None = None  # the answer, if it is given in advance
    dice: Pool | None = None
    damage: int | None = None
    ammo: int = 0
    specialty: str = ""  # one that costs Willpower
    row: MonsterAttack | None = None
    modifiers: tuple[Modifier, ...] | None = None  # in place of those typed with the command
    volley: dict[str, int] | None = None  # in a mob's attack: the blocks that each has yet to make

    @property
    def special(self) -> str:
        return next((word for word in SPECIAL if word in self.words), "")


def tables(state: State) -> dict[str, tuple[MonsterAttack, ...]]:
    listed = {name: one.attacks for name, one in content.bestiary().items() if one.attacks}
    return listed | state.campaign.attacks


def table_of(state: State, who: Character) -> tuple[MonsterAttack, ...]:
    return tables(state).get(who.attacks, ()) if who.attacks else ()


def dice_of(state: State, number: int) -> Pool:
    """For a threat that has no sheet: so many dice, or with step dice two of that strength."""
    return ratings.rated_dice(state, ratings.INTENSITY, number)


def weapon_of(row: MonsterAttack) -> Item:
    skill = "melee" if row.range in RANGES[:2] else "marksmanship"
    return Item(row.name, damage=row.damage, range=row.range, skill=skill, grip=0)


def first_blow(state: State, who: Character) -> MonsterAttack | None:
    """What a monster strikes with when it gets a free attack."""
    return next((r for r in table_of(state, who) if r.dice and r.range in RANGES[:2]), None)


def from_row(state: State, plan: Attack, row: MonsterAttack) -> Attack:
    damage = row.damage if plan.damage is None else plan.damage
    return replace(plan, row=row, damage=damage, dice=dice_of(state, row.dice))


def _is_outdoors(state: State, who: Character) -> bool:
    """The weather is taken to stop at the edge of a map that the GM has drawn."""
    zone = state.zone_of(who)
    return not zone or bool(zone.scene)


def in_darkness(state: State, plan: Attack) -> bool:
    dark = zones.gloom(state, state.zone_of(plan.target), plan.attacker) == "dark"
    return dark or "dark" in plan.words or bool(effects.having(state, plan.attacker, "blind"))


def measure(state: State, plan: Attack, weapon: Item) -> tuple[Range, str]:
    """The range, and why the attack cannot be made from there."""
    attacker, target = state.character(plan.attacker.id), state.character(plan.target.id)
    distance, obstacle = zones.line_between(state, attacker, target)
    if plan.range:
        distance, obstacle = plan.range, ""
    elif distance == "short" and not (
        items.is_ranged(weapon) or zones.on_one_map(attacker, target)
    ):
        distance = "engaged"
    zone = state.zone_of(attacker)
    why = ""
    if attacker.aboard != target.aboard and carriers.shelters(
        state, target, from_shots=items.is_ranged(weapon)
    ):
        why = f"{target} is shut inside {carriers.body(state, target)}."
    elif (
        attacker.aboard != target.aboard
        and not weapon.mounted
        and carriers.shelters(state, attacker, from_shots=items.is_ranged(weapon))
    ):
        why = f"{attacker} cannot use that from inside {carriers.body(state, attacker)}."
    elif not items.is_ranged(weapon) and weapon.grip > 1 and carriers.mount_of(state, attacker):
        why = f"From the saddle, {attacker} can only fight with a one-handed weapon."
    elif RANGES.index(distance) > RANGES.index(weapon.range) and not (plan.dice and plan.range):
        reach = "a fist" if items.is_unarmed(weapon) else f"the {weapon.name}"
        advice = " Engage first." if distance == "short" else ""
        why = f"{target} is at {distance.capitalize()} range, out of {reach}'s reach.{advice}"
    elif zone and zone.scene and RANGES.index(distance) > RANGES.index(weather.visibility(state)):
        why = f"In this light and weather, {target} is too far off to be seen."
    elif in_darkness(state, plan):
        why = (
            ""
            if distance in RANGES[:2]
            else f"In darkness, {target} cannot be hit from beyond Short range."
        )
    elif obstacle and "unseen" not in plan.words:
        why = f"{attacker} has no line of sight to {target}: {obstacle}."
    elif zone and "cramped" in zone.features and distance != "engaged":
        between = (
            one for one in map(state.character, attacker.engaged) if not health.is_down(state, one)
        )
        why = next((f"{zone} is too cramped to reach past {one}." for one in between), "")
    return distance, why


def reach(ctx: Context, plan: Attack, weapon: Item) -> Range:
    distance, why_not = measure(ctx.state, plan, weapon)
    ctx.require(not why_not, why_not)
    return distance


def modifiers(state: State, plan: Attack, weapon: Item, distance: Range) -> Iterator[Modifier]:
    """`plan` holds both fighters as they stood before the attack's own action was spent."""
    attacker, target, words = plan.attacker, plan.target, plan.words
    helpless = health.is_helpless(state, target) or "unaware" in words
    if dark := in_darkness(state, plan):
        yield Modifier("darkness", -2)
    if not items.is_ranged(weapon):
        wrestling = actions.holding(state, attacker)  # then both are prone, and that cancels out
        yield Modifier("mounted target", -bool(carriers.mount_of(state, target)))
        yield Modifier("attacker prone", -2 * (attacker.prone and not wrestling))
        yield Modifier("defenseless target", 3 * helpless)
        yield Modifier("target prone", 2 * (target.prone and not helpless and not wrestling))
        yield Modifier("diving blow", 2 * ("dive" in words))
        return
    yield Modifier("from the saddle", -2 * bool(carriers.mount_of(state, attacker)))
    yield Modifier("heavy rain", -(weather.is_raining(state) and _is_outdoors(state, attacker)))
    yield Modifier("aimed", int(attacker.stances.get("aim", 0)))
    if helpless and distance == "engaged":
        yield Modifier("defenseless target", 3)
    elif not plan.row:  # a monster's row allows for its range already
        yield Modifier(f"{distance} range", RANGE_MODIFIERS[distance])
    yield Modifier(
        "large target", 2 * ("large" in words or bool(target.vehicle and "small" not in words))
    )
    yield Modifier("small target", -2 * ("small" in words))
    if not dark:
        if zones.gloom(state, state.zone_of(target), attacker) == "dim":
            yield Modifier("dim zone", -2)
        elif "dim" in words:
            yield Modifier("dim light", -1)
        yield Modifier("unseen target", -2 * ("unseen" in words))
