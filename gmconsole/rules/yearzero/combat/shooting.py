"""Readying a ranged weapon: aiming, overwatch, bows, and the three ways to count ammunition."""

from gmconsole.dice.pool import AMMO
from gmconsole.dice.throw import Throw
from gmconsole.errors import Refused
from gmconsole.model.entities import Character, Item, Zone
from gmconsole.model.state import State
from gmconsole.rules.common.context import Context, current
from gmconsole.rules.common.options import option
from gmconsole.rules.common.secrets import from_sheet
from gmconsole.rules.yearzero import effects
from gmconsole.rules.yearzero.characters import items, supplies
from gmconsole.rules.yearzero.combat import actions
from gmconsole.rules.yearzero.places import position


def why_not_ranged(who: Character) -> str:
    return "" if items.is_ranged(items.in_hand(who)) else f"{who} has no ranged weapon in hand."


def why_no_aim(who: Character) -> str:
    return why_not_ranged(who) or (f"{who} is already aiming." if "aim" in who.stances else "")


def aim(ctx: Context, who: Character, slow: bool = False) -> None:
    ctx.require(not why_no_aim(who), why_no_aim(who))
    weapon = items.in_hand(who)
    ctx.require(weapon.scope or not slow, f"The {weapon.name} has no telescopic sight.")
    ready_bow(ctx, who)
    actions.spend(ctx, who, "slow" if slow else "fast", "aim")
    effects.set_stance(ctx, who, aim="3" if slow else "2")
    ctx.tell("action", f"{who} takes aim{' through the sight' * slow}")


def overwatch(ctx: Context, who: Character, zone: Zone | None = None) -> None:
    ctx.require(not why_not_ranged(who), why_not_ranged(who))
    ctx.require(
        not position.enemies_engaged(ctx.state, who), f"{who} has an enemy at Engaged range."
    )
    ready_bow(ctx, who)
    actions.spend(ctx, who, "fast", "overwatch")
    effects.set_stance(ctx, who, overwatch=zone.id if zone else "")
    ctx.tell("action", f"{who} keeps overwatch" + (f" on {zone}" if zone else ""))


def is_watching(who: Character, target: Character) -> bool:
    return who.stances.get("overwatch") in ("", target.zone)


def ready_bow(ctx: Context, who: Character) -> None:
    """A bow or sling that is not prepared takes a fast action first."""
    who = current(ctx, who)
    if (weapon := items.in_hand(who)).use == "bow" and "prepared" not in who.stances:
        actions.spend(ctx, who, "fast", "prepare")
        effects.set_stance(ctx, who, prepared="")
        ctx.tell("action", f"{who} readies the {weapon.name}")


def _counts_rounds(state: State, weapon: Item) -> bool:
    return weapon.magazine == 1 or bool(weapon.magazine and option(state, "ammo") != "supply")


def why_no_reload(state: State, who: Character) -> str:
    weapon = items.in_hand(who)
    if weapon.use == "bow":
        return f"The {weapon.name} is ready." if "prepared" in who.stances else ""
    if not weapon.fired:
        return f"{who} has nothing in hand that needs loading."
    return f"{who} has no ammo left." if who.supplies.get("ammo") == 0 else ""


def reload(ctx: Context, who: Character) -> None:
    if why := why_no_reload(ctx.state, who):
        raise Refused(why)
    if (weapon := items.in_hand(who)).use == "bow":
        ready_bow(ctx, who)
        return
    actions.spend(ctx, who, "slow", "reload")
    rounds = weapon.fired
    if "ammo" in who.supplies and supplies.is_counted(ctx.state, "ammo"):
        rounds = min(rounds, who.supplies["ammo"])
        supplies.set_supply(ctx, who, "ammo", who.supplies["ammo"] - rounds)
    items.revise(ctx, who, weapon.name, fired=weapon.fired - rounds)
    ctx.tell("action", f"{who} reloads the {weapon.name}")


def why_empty(state: State, who: Character, weapon: Item) -> str:
    if _counts_rounds(state, weapon):
        return "" if items.loaded(weapon) else f"{who}'s {weapon.name} is empty. Reload it."
    out = (weapon.magazine or weapon.use == "bow") and who.supplies.get("ammo") == 0
    return f"{who} has no ammo left." if out else ""


def check_ammo(ctx: Context, who: Character, weapon: Item, dice: int, auto: bool) -> None:
    why, by_dice = why_empty(ctx.state, who, weapon), option(ctx.state, "ammo") == "dice"
    ctx.require(not why, why)
    if dice and not by_dice:
        raise Refused("These rules have no ammo dice. For them: option ammo dice")
    if auto and by_dice:
        raise Refused("With ammo dice, a burst is ammo=N.")
    ctx.require(weapon.auto or not auto, f"The {weapon.name} has no automatic fire.")
    most = max(0, min(weapon.rof, items.loaded(weapon) - 1))
    ctx.require(dice <= most, f"The {weapon.name} takes at most {most} ammo dice now.")


def spend_ammo(ctx: Context, who: Character, weapon: Item, throw: Throw, auto: bool) -> None:
    """Once for each attack, on the faces that stand after any push."""
    who = current(ctx, who)
    if not (carried := items.find(who, weapon.name)):
        return
    if _counts_rounds(ctx.state, weapon):
        pairs = zip(throw.pool.dice, throw.faces, strict=True)
        rounds = max(1, weapon.rof) if auto else 1 + sum(f for die, f in pairs if die.kind == AMMO)
        carried = items.revise(
            ctx, who, weapon.name, fired=min(weapon.magazine, carried.fired + rounds)
        )
        if rounds > 1 or not items.loaded(carried):
            spent = (
                f"{items.loaded(weapon) - items.loaded(carried)} rounds"
                if rounds > 1
                else "the last round"
            )
            left = from_sheet(who, f", and has {items.loaded(carried)} loaded")
            ctx.tell("action", f"{who} spends {spent}{left}")
    elif (
        weapon.use == "bow" and who.supplies.get("ammo") and supplies.is_counted(ctx.state, "ammo")
    ):
        supplies.use(ctx, who, "ammo")
