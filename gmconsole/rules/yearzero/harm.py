"""Damage and stress, what stops them, and recovery."""

from msgspec.structs import replace

from gmconsole.errors import Refused
from gmconsole.model.entities import Character
from gmconsole.rules.common.context import Context, Roll, change, current
from gmconsole.rules.common.secrets import from_sheet
from gmconsole.rules.yearzero import health, injuries, ratings
from gmconsole.rules.yearzero.health import HEALTH, RESOLVE
from gmconsole.rules.yearzero.ratings import ARMOR

HARM = {HEALTH: "damage", RESOLVE: "stress"}


def suffer(
    ctx: Context, victim: Character, points: int, track: str = HEALTH, *, pushed: bool = False
) -> None:
    victim = current(ctx, victim)
    if not points:
        ctx.tell("harm", f"{victim} takes no {HARM[track]}")
        return
    was_broken = health.is_broken(ctx.state, victim)
    victim = health.set_left(ctx, victim, track, health.left(ctx.state, victim, track) - points)
    if track == HEALTH:
        change(ctx, victim, aiming=False)
    emptied = not health.left(ctx.state, victim, track)
    cause = " from the push" if pushed else ""
    result = " and is broken" if emptied and not was_broken else ""
    standing = _standing(ctx, victim, track)
    ctx.tell("harm", f"{victim} takes {points} {HARM[track]}{cause}{result}{standing}")
    if (emptied or (was_broken and track == HEALTH)) and not (
        pushed or victim.minor or victim.dead
    ):
        injuries.suffer(ctx, victim, track)


def hit(ctx: Context, victim: Character, points: int, *, ranged: bool = False) -> None:
    """Damage that has to get through cover, if it is shot, and then armor."""
    victim = current(ctx, victim)
    if ranged and points and (cover := victim.cover):
        points, rating = _soak(ctx, victim, "cover", cover.rating, points)
        change(ctx, victim, cover=replace(cover, rating=rating) if rating else None)
    if points and (worn := ratings.armor(victim)):
        points, rating = _soak(ctx, victim, "armor", worn, points)
        health.set_lost(ctx, victim, "armor", victim.scores["armor"] - rating)
    suffer(ctx, victim, points)


def _soak(ctx: Context, victim: Character, what: str, rating: int, points: int) -> tuple[int, int]:
    """The damage that gets through, and the rating that is left."""
    dice = ratings.armor_dice(ctx.state, rating)
    throw = ctx.roll(Roll(f"{what} roll", f"{victim}'s {what} against {points}", dice, victim))
    points = max(0, points - throw.successes)
    if points and throw.banes:
        rating = ARMOR.worn(rating, throw.banes, ctx.state)
        now = from_sheet(victim, f" to {ARMOR.show(rating, ctx.state)}")
        ctx.tell("harm", f"{victim}'s {what} " + (f"wears down{now}" if rating else "is destroyed"))
    return points, rating


def heal(ctx: Context, patient: Character, points: int, track: str | None = None) -> None:
    """Restores Health, unless told otherwise or only Resolve is missing."""
    patient = current(ctx, patient)
    if patient.dead:
        raise Refused(f"{patient} is dead. To bring them back, set their dead field to false.")
    track = track or (RESOLVE if RESOLVE in patient.lost and HEALTH not in patient.lost else HEALTH)
    was_broken, before = (
        health.is_broken(ctx.state, patient),
        health.left(ctx.state, patient, track),
    )
    patient = health.set_left(ctx, patient, track, before + points)
    gained = health.left(ctx.state, patient, track) - before
    result = " and is up again" if was_broken and not health.is_broken(ctx.state, patient) else ""
    standing = _standing(ctx, patient, track)
    ctx.tell("harm", f"{patient} recovers {gained} {track.capitalize()}{result}{standing}")


def _standing(ctx: Context, who: Character, track: str) -> str:
    left, full = health.left(ctx.state, who, track), health.full(ctx.state, who, track)
    return from_sheet(who, f" ({track.capitalize()} {left}/{full})")
