"""Using a skill outside an attack."""

from collections.abc import Sequence

from msgspec.structs import replace

from gmconsole import content
from gmconsole.dice import odds
from gmconsole.errors import Refused
from gmconsole.model.entities import Character
from gmconsole.model.pending import Answer, Question
from gmconsole.rules.common.context import Context
from gmconsole.rules.common.secrets import is_known
from gmconsole.rules.yearzero import actions, checks, harm, health, zones
from gmconsole.rules.yearzero.actions import Speed
from gmconsole.rules.yearzero.checks import Check


def use(
    ctx: Context,
    check: Check,
    *,
    speed: Speed | None = None,
    helpers: Sequence[Character] | int = (),
    opponent: Character | None = None,
    opposing_skill: str = "",
) -> None:
    """A free roll: nothing hangs on it but the story, so any push is a later command."""
    who = check.who
    if not is_known(ctx.state, who):  # or those who oppose or help them would give them away
        ctx.conceal()
    if speed:
        actions.spend(ctx, who, speed)
    else:
        health.require_standing(ctx, who)
    helped = actions.take_help(ctx, who, helpers, speed or "free")
    check = replace(check, modifiers=(*check.modifiers, *helped, *checks.typed_modifiers(ctx)))
    opposition = None
    if opponent:
        if opponent.id == who.id:
            raise Refused(f"{who} cannot oppose themselves.")
        health.require_standing(ctx, opponent)
        skill = opposing_skill or content.skills().skills[check.skill].opposed_by or check.skill
        opposition = Check(opponent, skill, f"{opponent} opposes with {skill.capitalize()}")
    checks.tell_winner(ctx, checks.roll(ctx, check, opposition))


def answer_call(ctx: Context, check: Check) -> None:
    """A roll that the GM has called for, and that the player makes when ready."""
    typed = replace(check, modifiers=(*check.modifiers, *checks.typed_modifiers(ctx)))
    pool, applied = checks.pool_for(ctx.state, typed)
    why = "".join(f", {one}" for one in applied)
    text = f"Roll {check.skill.capitalize()}{why}? {pool}, {odds.percent(odds.chance(pool))}."
    answers = (Answer("roll", "roll", "y", rolls=True), Answer("decline", "decline", "n"))
    if ctx.ask(Question("call", check.who.id, text, answers, "roll")) == "roll":
        use(ctx, check)
    else:
        ctx.tell("action", f"{check.who} does not roll")


def first_aid(ctx: Context, healer: Character, patient: Character) -> None:
    if patient.dead:
        raise Refused(f"{patient} is dead.")
    ctx.require(health.is_broken(ctx.state, patient), f"{patient} is not broken.")
    distance = zones.line_between(ctx.state, healer, patient).range
    ctx.require(distance in ("engaged", "short"), f"{patient} is not in {healer}'s zone.")
    actions.spend(ctx, healer, "slow")
    title = f"{healer} gives {patient} first aid"
    check = Check(healer, "healing", title, "", checks.typed_modifiers(ctx))
    if points := checks.attempt(ctx, check, more="more healing"):
        emptied = (track for track in health.TRACKS if not health.left(ctx.state, patient, track))
        harm.heal(ctx, patient, points, next(emptied, None))
    else:
        ctx.tell("action", f"{healer} fails to rouse {patient}")
