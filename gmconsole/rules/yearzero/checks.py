"""Skill rolls: building the pool, opposed rolls and pushing."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from gmconsole import content
from gmconsole.dice import odds
from gmconsole.dice.pool import Pool
from gmconsole.dice.throw import Dice, Throw
from gmconsole.errors import Refused
from gmconsole.model.entities import Character, Luck, SkillRoll
from gmconsole.model.history import Modifier
from gmconsole.model.pending import Answer, Question
from gmconsole.model.state import State
from gmconsole.rules.common.context import Context, Roll, change
from gmconsole.rules.yearzero import harm, health, modifiers, ratings
from gmconsole.rules.yearzero.ratings import ATTRIBUTE, SKILL

PUSH = "push"
NOBODY = ""  # the id under which dice rolled for no character are kept


class Check(Struct, frozen=True):
    who: Character
    skill: str
    title: str = ""
    purpose: str = ""
    modifiers: tuple[Modifier, ...] = ()
    passive: bool = False
    stand_in: Pool | None = None  # dice given in place of the character's own


def typed_modifiers(ctx: Context) -> tuple[Modifier, ...]:
    """The +N and -N of the command line, which belong to its main roll."""
    return tuple(Modifier("modifier", amount) for amount in ctx.call.modifiers)


def pool_for(state: State, check: Check) -> tuple[Pool, tuple[Modifier, ...]]:
    """The dice to roll, and every modifier that went into them."""
    who = state.character(check.who.id)
    applied = tuple(
        one
        for one in (*check.modifiers, *modifiers.standing(state, who, check.skill))
        if one.amount
    )
    score = ratings.attribute(who, content.skills().skills[check.skill].attribute)
    level = ratings.skill(who, check.skill)
    gear = 0
    if check.stand_in:
        pool = check.stand_in
    elif ratings.uses_steps(state):
        pool = Pool.stepped(ATTRIBUTE.sides(score), *([SKILL.sides(level)] if level else []))
    else:
        gear = sum(one.amount for one in applied if one.gear)
        pool = Pool.of(score, level, gear)
    return pool.modified(sum(one.amount for one in applied) - gear), applied


def roll(ctx: Context, check: Check, opposition: Check | None = None) -> SkillRoll:
    """Rolls for the active party and then any opponent, and keeps it as the last roll."""
    against = pool_for(ctx.state, opposition)[0] if opposition else None
    throw = _throw(ctx, check, against)
    rolled = _kept(ctx, check.who.id, throw, check.skill, not check.passive)
    if opposition:
        opposed = _throw(ctx, replace(opposition, passive=True)).successes
        rolled = replace(rolled, opponent=opposition.who.id, opposed=opposed)
    ctx.update(rolled)
    return rolled


def roll_loose_dice(ctx: Context, dice: Dice) -> None:
    """Dice for nobody in particular. A pool can be pushed, at no cost."""
    throw = ctx.roll(Roll("roll", "Dice", dice, pushable=True))
    if isinstance(dice, Pool):
        ctx.update(_kept(ctx, NOBODY, throw, "", True))


def _kept(ctx: Context, roller: str, throw: Throw, skill: str, active: bool) -> SkillRoll:
    secret = ctx.call.secret
    settled = "" if active else "was passive"
    key = f"{roller}\nsecret" if secret else roller
    return SkillRoll(key, roller, _next_serial(ctx.state), throw, skill, settled, secret)


def rolls_of(state: State, roller: str) -> list[SkillRoll]:
    """Their last open roll and their last secret one, the later of them last."""
    own = (one for one in state.table(SkillRoll).values() if one.roller == roller)
    return sorted(own, key=lambda one: one.serial)


def make_last(ctx: Context, who: Character) -> None:
    """After others have rolled in answer, the acting character's roll is still the last one."""
    change(ctx, rolls_of(ctx.state, who.id)[-1], serial=_next_serial(ctx.state))


def can_push(rolled: SkillRoll) -> bool:
    return not rolled.settled and bool(rolled.throw.loose.dice)


def _throw(ctx: Context, check: Check, against: Pool | None = None) -> Throw:
    who, skill = check.who, check.skill.capitalize()
    pool, applied = pool_for(ctx.state, check)
    title = check.title or f"{who} rolls {skill}"
    purpose = check.purpose or f"{skill} roll"
    may_push = not (check.passive or who.minor)
    throw = ctx.roll(Roll(purpose, title, pool, who, applied, None, against, may_push))
    for earlier in rolls_of(ctx.state, who.id):
        if not earlier.settled and (earlier.secret or not ctx.call.secret):
            change(ctx, earlier, settled="was passive")
    if who.player and not ctx.call.secret:
        luck = ctx.state.table(Luck).get(who.id, Luck(who.id))
        expected = luck.expected + float(odds.mean(odds.successes(pool)))
        ctx.update(Luck(who.id, luck.rolls + 1, luck.successes + throw.successes, expected))
    return throw


def all_rolls(state: State) -> list[SkillRoll]:
    """Oldest first, with those of commands that are still open."""
    on_the_table = [command.roll for command in state.open if command.roll]
    return sorted([*state.table(SkillRoll).values(), *on_the_table], key=lambda one: one.serial)


def _next_serial(state: State) -> int:
    return 1 + max((one.serial for one in all_rolls(state)), default=0)


def margin(rolled: SkillRoll) -> int:
    """The successes that are left once the opponent's are taken off."""
    return max(0, rolled.throw.successes - rolled.opposed)


def attempt(ctx: Context, check: Check, opposition: Check | None = None, *, more: str = "") -> int:
    """A roll with its outcome at stake now, so the push is a question. Returns the margin.

    `more` is what further successes would bring; without it, a success is not asked about.
    """
    rolled = roll(ctx, check, opposition)
    if can_push(rolled) and not check.who.minor and (more or not margin(rolled)):
        answers = (Answer("keep", "keep", "n"), Answer(PUSH, PUSH, "p", rolls=True))
        text = f"Push? {push_odds(ctx.state, rolled, more)}"
        if ctx.ask(Question(PUSH, check.who.id, text, answers, "keep")) == PUSH:
            rolled = push(ctx, rolled)
    return margin(change(ctx, rolled, settled=rolled.settled or "has had its effect"))


def push(ctx: Context, rolled: SkillRoll) -> SkillRoll:
    who = ctx.state.table(Character).get(rolled.roller)
    title = f"{who} pushes" if who else "Pushed"
    throw = ctx.roll(Roll(PUSH, title, rolled.throw.loose, who, pushing=rolled.throw))
    rolled = change(
        ctx, rolled, throw=throw, settled="is already pushed", serial=_next_serial(ctx.state)
    )
    if who and throw.banes:
        harm.suffer(ctx, who, throw.banes, _track_of(rolled), pushed=True)
    return rolled


def last_pushable(ctx: Context, roller: str) -> SkillRoll:
    known = [one for one in rolls_of(ctx.state, roller) if ctx.seat.gm or not one.secret]
    rolled = known[-1] if known else None
    who = ctx.state.table(Character).get(roller)
    if not rolled or not rolled.throw.loose.dice:
        raise Refused(f"{who} has no dice to push." if who else "There are no dice to push.")
    if rolled.secret:
        ctx.conceal()
    whose = f"{who}'s" if who else "The"
    ctx.require(not rolled.settled, f"{whose} last roll {rolled.settled}.")
    return rolled


def push_last(ctx: Context, roller: str) -> None:
    rolled = last_pushable(ctx, roller)
    if who := ctx.state.table(Character).get(roller):
        health.require_standing(ctx, who)
    tell_winner(ctx, push(ctx, rolled))


def keep_last(ctx: Context, roller: str) -> None:
    change(ctx, last_pushable(ctx, roller), settled="was kept")
    ctx.reply("The roll stands.")


def tell_winner(ctx: Context, rolled: SkillRoll) -> None:
    if not (opponent := ctx.state.table(Character).get(rolled.opponent)):
        return
    who = ctx.state.character(rolled.roller)
    if margin(rolled):
        ctx.tell("roll", f"{who} beats {opponent} by {margin(rolled)}")
    elif rolled.throw.successes == rolled.opposed:
        ctx.tell("roll", f"{who} ties with {opponent}, and so fails")
    else:
        ctx.tell("roll", f"{who} loses to {opponent}")


def _track_of(rolled: SkillRoll) -> str:
    tables = content.skills()
    return tables.attributes[tables.skills[rolled.skill].attribute].track


def push_odds(state: State, rolled: SkillRoll, more: str = "another success") -> str:
    """What pushing the dice on the table may bring, and what it is likely to cost."""
    successes, banes = odds.after_push(rolled.throw)
    needed = max(rolled.throw.successes, rolled.opposed) + 1
    gain = f"for {more}" if margin(rolled) else "to succeed"
    text = f"{odds.percent(odds.at_least(successes, needed))} {gain}"
    if not (who := state.table(Character).get(rolled.roller)):
        return f"{text}."
    track, sure = _track_of(rolled), rolled.throw.banes
    if sure:
        text += f"; costs {sure}+ {track.capitalize()}"
    else:
        text += f"; {odds.percent(odds.at_least(banes, 1))} to cost {track.capitalize()}"
    text += f" (mean {float(odds.mean(banes)):.1f})"
    breaks = odds.at_least(banes, health.left(state, who, track))
    return text + (f"; {odds.percent(breaks)} to break." if breaks >= Fraction(1, 200) else ".")
