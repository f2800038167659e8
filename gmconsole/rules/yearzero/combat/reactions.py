"""Moves that can draw an attack: overwatch fire, and the free blow at a failed retreat."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmconsole import content
from gmconsole.errors import Refused
from gmconsole.model.entities import Character, Zone
from gmconsole.model.pending import Answer
from gmconsole.model.state import State
from gmconsole.rules.common.cast import are_enemies
from gmconsole.rules.common.context import Context, change, current
from gmconsole.rules.common.secrets import knows
from gmconsole.rules.common.standing import agrees
from gmconsole.rules.yearzero.characters import items
from gmconsole.rules.yearzero.combat import (
    actions,
    attack_plan,
    attacks,
    shooting,
)
from gmconsole.rules.yearzero.combat.attack_plan import Attack
from gmconsole.rules.yearzero.places import movement, position
from gmconsole.rules.yearzero.riding import carriers
from gmconsole.rules.yearzero.rolling import checks
from gmconsole.rules.yearzero.rolling.pools import Check
from gmconsole.rules.yearzero.wounds import health


def watchers_of(state: State, actor: Character) -> list[Character]:
    return [one for one in state.characters if _is_watched(one, actor)]


def _is_watched(watcher: Character, actor: Character) -> bool:
    return shooting.is_watching(watcher, actor) and are_enemies(watcher, actor)


def _has_shot(ctx: Context, state: State, watcher: Character, actor: Character) -> bool:
    weapon = items.in_hand(watcher)
    return (
        _is_watched(watcher, actor)
        and knows(state, watcher, actor)
        and not (
            actions.why_not(state, ctx.seat, watcher, "slow", "shoot")
            or shooting.why_empty(state, watcher, weapon)
            or items.why_unusable(state, watcher, weapon)
            or (weapon.use == "bow" and "prepared" not in watcher.stances)
            or attack_plan.measure(state, Attack(watcher, actor), weapon)[1]
        )
    )


def outlasts_overwatch(
    ctx: Context,
    actor: Character,
    target: Character | None = None,
    doing: str = "has moved",
    watchers: Sequence[Character] | None = None,
) -> bool:
    """Enemies on overwatch may fire first. Returns whether the actor can still go on."""
    doing = f"is about to attack {target}" if target else doing
    for watcher in watchers_of(ctx.state, current(ctx, actor)) if watchers is None else watchers:
        watcher, now = current(ctx, watcher), current(ctx, actor)

        def offer(watcher: Character = watcher, now: Character = now) -> str | bool:
            able = _has_shot(ctx, ctx.state, watcher, now)
            return able and f"{now} {doing}. Fire from overwatch?"

        if not agrees(ctx, "overwatch", watcher, offer, Answer("fire", "fire", "y")):
            continue
        if target and target.id == watcher.id and shooting.is_watching(now, watcher):
            duel = Check(now, "marksmanship", f"{now} tries to fire first")
            if checks.attempt(ctx, duel, Check(watcher, "marksmanship", f"{watcher} does too")):
                ctx.tell("action", f"{now} is the quicker, and {watcher} can fire afterwards")
                continue
        attacks.attack(ctx, Attack(watcher, now), interrupting=True)
        if health.is_helpless(ctx.state, current(ctx, actor)):
            return False
    return True


def move(ctx: Context, who: Character, zone: Zone) -> None:
    """A move draws overwatch fire where it ends, or at its start if it leads out of sight."""
    there = replace(who, zone=zone.id)
    losing = [
        one
        for one in watchers_of(ctx.state, who)
        if not _has_shot(ctx, ctx.state.put(there), one, there)
    ]
    if not actions.why_not(ctx.state, ctx.seat, who, "fast", "move") and not outlasts_overwatch(
        ctx, who, None, "is about to move", losing
    ):
        return
    movement.move(ctx, current(ctx, who), zone)
    outlasts_overwatch(ctx, who)


def engage(ctx: Context, who: Character, other: Character) -> None:
    if watchers_of(ctx.state, who):
        with ctx.aside(ctx.state):
            movement.engage(ctx, who, other)
    if outlasts_overwatch(ctx, who, None, f"is about to close in on {other}"):
        movement.engage(ctx, who, other)


def retreat(ctx: Context, who: Character) -> None:
    """Out to Short range. Failing the roll gives each enemy an attack that cannot be blocked."""
    both = {one.id: one for one in (who, carriers.body(ctx.state, who))}.values()
    if not any(position.engaged_with(ctx.state, one) for one in both):
        raise Refused(f"{who} is not engaged with anyone.")
    enemies = list(
        {e.id: e for one in both for e in position.enemies_engaged(ctx.state, one)}.values()
    )
    actions.spend(ctx, who, movement.pace(ctx.state, who), "retreat")
    title = f"{who} rolls Mobility to retreat"
    if enemies and not checks.attempt(
        ctx, Check(who, "mobility", title, "", checks.typed_modifiers(ctx))
    ):
        for enemy in enemies:
            weapon = items.in_hand(enemy)
            if items.is_ranged(weapon) or items.why_unusable(ctx.state, enemy, weapon):
                weapon = content.gear().unarmed
            blow = Attack(enemy, who)  # `who` as they stood: a push breaks only afterwards
            if row := attack_plan.first_blow(ctx.state, enemy):
                weapon, blow = (
                    attack_plan.weapon_of(row),
                    attack_plan.from_row(ctx.state, blow, row),
                )
            if not current(ctx, who).dead:
                attacks.strike(ctx, blow, weapon, free=True)
        checks.make_last(ctx, who)
    for one in (who, carriers.body(ctx.state, current(ctx, who))):
        position.disengage(ctx, one)
    change(ctx, who, cover=None)
    ctx.tell("action", f"{who} is now at Short range")
