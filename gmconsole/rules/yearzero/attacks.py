"""Close and ranged combat: attacking, blocking, aiming and retreating."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from gmconsole import content
from gmconsole.dice import odds
from gmconsole.dice.pool import Pool
from gmconsole.errors import Refused
from gmconsole.model import marks
from gmconsole.model.entities import RANGES, Character, Item, Range
from gmconsole.model.history import Modifier
from gmconsole.model.pending import Answer, Question
from gmconsole.model.state import State
from gmconsole.rules.common.context import Context, change, current, decided_elsewhere
from gmconsole.rules.common.scenes import scene_of
from gmconsole.rules.yearzero import actions, checks, gear, harm, health, movement, position, zones
from gmconsole.rules.yearzero.checks import Check

BLOCK = "block"
RANGE_MODIFIERS = {"engaged": -3, "short": 0, "medium": -1, "long": -2, "extreme": -3}
CIRCUMSTANCES = {
    "unaware": "the target does not see it coming: +3 up close, and no block",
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
    circumstances: frozenset[str] = frozenset()
    helpers: Sequence[Character] | int = ()
    engage: bool = False  # close in first, if need be
    block: bool | None = None  # the answer, if it is given in advance
    dice: Pool | None = None
    damage: int | None = None


def attack(ctx: Context, plan: Attack) -> None:
    attacker, target = current(ctx, plan.attacker), current(ctx, plan.target)
    if attacker.id == target.id:
        raise Refused(f"{attacker} cannot attack themselves.")
    ctx.require(not target.dead, f"{target} is dead.")
    weapon = _ready(ctx, attacker, plan.weapon)
    if plan.engage and target.id not in attacker.engaged:
        movement.engage(ctx, attacker, target)
    attacker = current(ctx, attacker)
    actions.spend(ctx, attacker, "slow")
    distance = _reach(ctx, plan, attacker, target, weapon)

    applied = (
        *([] if plan.dice else [Modifier(weapon.name, weapon.bonus, gear=True)]),
        *_modifiers(ctx.state, attacker, target, weapon, distance, plan.circumstances),
        *actions.take_help(ctx, attacker, plan.helpers, "slow"),
        *checks.typed_modifiers(ctx),
    )
    if _in_darkness(ctx.state, target, plan.circumstances) and distance == "short":
        title = f"{attacker} rolls Observation to find {target} in the dark"
        if not checks.attempt(ctx, Check(attacker, "observation", title)):
            ctx.tell("action", f"{attacker} cannot find {target}")
            return
    check = _attack_check(attacker, target, weapon, applied, plan.dice)
    block = _block(ctx, plan, weapon, check)
    _strike(ctx, check, target, weapon, block, plan.damage)


def _ready(ctx: Context, attacker: Character, name: str) -> Item:
    if not name or name == attacker.held:
        return gear.in_hand(attacker)
    if name == content.gear().unarmed.name:
        return content.gear().unarmed
    if weapon := gear.find(attacker, name):
        gear.draw(ctx, attacker, name)
        return weapon
    ctx.require(False, f"{attacker} has no {name}.")
    return gear.listed().get(name, Item(name))


def _reach(
    ctx: Context, plan: Attack, attacker: Character, target: Character, weapon: Item
) -> Range:
    distance, obstacle = zones.line_between(ctx.state, attacker, target)
    if plan.range:
        distance, obstacle = plan.range, ""
    elif not gear.is_ranged(weapon) and not zones.on_one_map(attacker, target):
        distance = "engaged"
    if RANGES.index(distance) > RANGES.index(weapon.range) and not (plan.dice and plan.range):
        reach = "a fist" if gear.is_unarmed(weapon) else f"the {weapon.name}"
        advice = " Engage first." if distance == "short" else ""
        ctx.require(
            False, f"{target} is at {distance.capitalize()} range, out of {reach}'s reach.{advice}"
        )
    if _in_darkness(ctx.state, target, plan.circumstances):
        near = distance in ("engaged", "short")
        ctx.require(near, f"In darkness, {target} cannot be hit from beyond Short range.")
    elif obstacle and "unseen" not in plan.circumstances:
        ctx.require(False, f"{attacker} has no line of sight to {target}: {obstacle}.")
    return distance


def _in_darkness(state: State, target: Character, circumstances: frozenset[str]) -> bool:
    zone = state.zone_of(target)
    return "dark" in circumstances or bool(zone and "dark" in zone.features)


def _modifiers(
    state: State,
    attacker: Character,
    target: Character,
    weapon: Item,
    distance: Range,
    circumstances: frozenset[str],
) -> Iterator[Modifier]:
    helpless = health.is_down(state, target) or "unaware" in circumstances
    dark = _in_darkness(state, target, circumstances)
    if dark:
        yield Modifier("darkness", -2)
    if not gear.is_ranged(weapon):
        if attacker.prone:
            yield Modifier("attacker prone", -2)
        if helpless:
            yield Modifier("defenseless target", 3)
        elif target.prone:
            yield Modifier("target prone", 2)
        return
    if attacker.aiming:
        yield Modifier("aimed", 2)
    if helpless and distance == "engaged":
        yield Modifier("defenseless target", 3)
    else:
        yield Modifier(f"{distance} range", RANGE_MODIFIERS[distance])
    if "large" in circumstances:
        yield Modifier("large target", 2)
    if "small" in circumstances:
        yield Modifier("small target", -2)
    if not dark:
        zone = state.zone_of(target)
        if zone and "dim" in zone.features:
            yield Modifier("dim zone", -2)
        elif "dim" in circumstances:
            yield Modifier("dim light", -1)
        if "unseen" in circumstances:
            yield Modifier("unseen target", -2)


def _attack_check(
    attacker: Character,
    target: Character,
    weapon: Item,
    applied: tuple[Modifier, ...],
    dice: Pool | None = None,
) -> Check:
    verb = {"melee": "attacks", "marksmanship": "shoots at", "mobility": "throws at"}[weapon.skill]
    title = f"{attacker} {verb} {target}"
    return Check(attacker, weapon.skill, title, "attack", applied, stand_in=dice)


def _why_no_block(state: State, plan: Attack, weapon: Item) -> str:
    target = state.character(plan.target.id)
    if gear.is_ranged(weapon):
        return "Only close combat attacks can be blocked."
    if "unaware" in plan.circumstances:
        return f"{target} is unaware, and cannot block."
    if not gear.is_unarmed(weapon) and not gear.in_hand(target).sturdy:
        return f"{target} holds nothing sturdy enough to block the {weapon.name}."
    if scene_of(state, target) and decided_elsewhere(state, BLOCK, target) >= actions.left(
        state, target
    ):
        return f"{target} has no action left."
    return health.why_down(state, target)


def _block(ctx: Context, plan: Attack, weapon: Item, attack_check: Check) -> Check | None:
    """The target's block, if they can and will. It is declared before any dice are rolled."""
    target = current(ctx, plan.target)
    if plan.block is not None and not ctx.seat.plays(target.id):
        raise Refused(f"Whether {target} blocks is not yours to say.")
    held = gear.in_hand(target)
    bonus = Modifier(held.name, 0 if gear.is_ranged(held) else held.bonus, gear=True)
    block = Check(target, "melee", f"{target} blocks", BLOCK, (bonus,), passive=True)

    def blocks() -> bool:
        why_not = _why_no_block(ctx.state, plan, weapon)
        if plan.block:
            ctx.require(not why_not, why_not)
            return True
        return not why_not and plan.block is None and _wants_to_block(ctx, attack_check, block)

    if not ctx.decide(BLOCK, target, blocks):
        return None
    actions.use(ctx, target, "fast", reaction=True)
    return block


def _wants_to_block(ctx: Context, attack_check: Check, block: Check) -> bool:
    if standing := block.who.standing.get(BLOCK):
        return standing == "always"
    theirs, mine = (checks.pool_for(ctx.state, check)[0] for check in (attack_check, block))
    plain, blocked = (odds.percent(odds.chance(theirs, against)) for against in (None, mine))
    gain = f" Cuts its {plain} to {blocked}."
    # The attacker's odds would give away an NPC's dice.
    gain = gain if attack_check.who.player else marks.gm_only(gain)
    text = f"Block {attack_check.who}'s attack with {mine}?{gain}"
    answers = (Answer("no", "no block", "n"), Answer(BLOCK, BLOCK, "b"))
    return ctx.ask(Question(BLOCK, block.who.id, text, answers, "no")) == BLOCK


def _strike(
    ctx: Context,
    check: Check,
    target: Character,
    weapon: Item,
    block: Check | None = None,
    damage: int | None = None,
) -> None:
    net = checks.attempt(ctx, check, block, more="more damage")
    if not net:
        parried = checks.rolls_of(ctx.state, check.who.id)[-1].throw.successes
        ctx.tell("action", f"{check.who} {'is blocked by' if parried else 'misses'} {target}")
        return
    base = max(1, weapon.damage) if damage is None else damage  # any object hurts as a fist does
    harm.hit(ctx, target, base + net - 1, ranged=gear.is_ranged(weapon))


def why_no_aim(who: Character) -> str:
    if not gear.is_ranged(gear.in_hand(who)):
        return f"{who} has no ranged weapon in hand."
    return f"{who} is already aiming." if who.aiming else ""


def aim(ctx: Context, who: Character) -> None:
    ctx.require(not why_no_aim(who), why_no_aim(who))
    actions.spend(ctx, who, "fast")
    change(ctx, who, aiming=True)
    ctx.tell("action", f"{who} takes aim")


def retreat(ctx: Context, who: Character) -> None:
    """Out to Short range. Failing the roll gives each enemy an attack that cannot be blocked."""
    if not position.engaged_with(ctx.state, who):
        raise Refused(f"{who} is not engaged with anyone.")
    enemies = position.enemies_engaged(ctx.state, who)
    actions.spend(ctx, who, movement.pace(ctx.state, who))
    check = Check(
        who, "mobility", f"{who} rolls Mobility to retreat", "", checks.typed_modifiers(ctx)
    )
    if enemies and not checks.attempt(ctx, check):
        for enemy in enemies:
            _free_attack(ctx, enemy, who)  # as they stood: a push breaks only after the action
        checks.make_last(ctx, who)
    position.disengage(ctx, who)
    change(ctx, who, cover=None)
    ctx.tell("action", f"{who} is now at Short range")


def _free_attack(ctx: Context, attacker: Character, target: Character) -> None:
    if current(ctx, target).dead:
        return
    weapon = gear.in_hand(attacker)
    if gear.is_ranged(weapon):
        weapon = content.gear().unarmed
    applied = (
        Modifier(weapon.name, weapon.bonus, gear=True),
        *_modifiers(ctx.state, attacker, target, weapon, "engaged", frozenset()),
    )
    change(ctx, attacker, aiming=False)
    _strike(ctx, _attack_check(attacker, target, weapon, applied), target, weapon)
