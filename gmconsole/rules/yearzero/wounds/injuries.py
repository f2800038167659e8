"""Suffering a critical injury, and dying."""

from gmconsole import content
from gmconsole.dice import notation
from gmconsole.dice.plain import D66
from gmconsole.errors import Refused
from gmconsole.model.entities import Character, Injury
from gmconsole.model.pending import Answer, Question
from gmconsole.model.state import State
from gmconsole.rules.common import clock
from gmconsole.rules.common.context import Context, Roll, change, choose, current
from gmconsole.rules.yearzero import effects
from gmconsole.rules.yearzero.effects import row_of
from gmconsole.text import count

DEATH = "death"
_VIRULENCE = 6  # of ruptured intestines


def suffer(
    ctx: Context, victim: Character, table: str, attacker: Character | None = None, dice: str = ""
) -> None:
    row = _pick(ctx, victim, table, attacker, dice)
    days = 0
    if notation.looks_like_dice(row.healing):
        title = f"{victim}'s days to heal"
        days = ctx.roll(Roll("healing time", title, notation.parse(row.healing), victim)).total
        days = (days + 1) // 2 if effects.having(ctx.state, victim, "heals-fast") else days
    earlier, key = current(ctx, victim).injuries, row.name
    while any(one.key == key for one in earlier):
        key += "'"
    injury = Injury(row.name, table, key, row.limit)
    victim = change(ctx, victim, injuries=(*earlier, injury))
    ctx.tell("harm", f"{victim} suffers {describe(injury, days)}")
    if days:
        clock.start(ctx, victim, "mends", days * clock.DAY, key)
    elif not (row.text or row.healing or row.kills):  # a passing hurt
        clock.start(ctx, victim, "mends", clock.SHIFT, key)
    if row.limit:
        clock.start(ctx, victim, "save", clock.UNITS[row.limit], key)
    if "infects" in row.traits and not clock.find(victim, "infection"):
        clock.start(ctx, victim, "infection", clock.ROUND, "sick", _VIRULENCE)
    if row.kills:
        kill(ctx, victim)


def _pick(
    ctx: Context, victim: Character, table: str, attacker: Character | None, dice: str
) -> content.InjuryRow:
    """A killer or a lucky victim picks from two rolls. Against each other they cancel."""
    rows = content.injuries()[table]

    def roll() -> content.InjuryRow:
        thrown = notation.parse(dice) if dice else D66
        result = ctx.roll(
            Roll("critical injury", f"{victim}'s {table} injury", thrown, victim)
        ).total
        if thrown == D66:
            return next(row for row in rows if result <= row.upto)
        return rows[max(0, min(len(rows), result) - 1)]  # a weapon's own dice count rows

    killer = attacker if attacker and effects.having(ctx.state, attacker, "killer") else None
    lucky = bool(effects.having(ctx.state, victim, "lucky"))
    if lucky == bool(killer):
        return roll()
    both = {
        row.name: row for row in sorted((roll(), roll()), key=lambda r: r.upto, reverse=not lucky)
    }
    text = f"Which injury does {victim} suffer?"
    return both[choose(ctx, "injury", (killer or victim).id, text, {name: name for name in both})]


def is_dying(state: State, victim: Character) -> bool:
    """They are making death saves, or the GM has yet to say whether they live."""
    asked = (one.question for one in state.open if one.question and not one.call.secret)
    doomed = any((one.kind, one.subject) == (DEATH, victim.id) for one in asked)
    return doomed or bool(clock.find(victim, "save"))


def describe(injury: Injury, days: int = 0) -> str:
    row = row_of(injury)
    save = f" at {row.save}" if row.save else ""
    facts = [
        "fatal" if row.kills else row.text,
        f"lethal, a death save{save} each {injury.limit}" if injury.limit else "",
        count(days, "day") if days else "permanent" * (row.healing == "permanent"),
    ]
    return f"{injury.name}: {'; '.join(filter(None, facts)) or 'no lasting effect'}"


def kill(ctx: Context, victim: Character) -> None:
    """A player character dies only on the GM's word."""
    if victim.player:
        ctx.then(DEATH, victim, f"the fate of {victim.name}")
    else:
        _die(ctx, victim)


def face_death(ctx: Context, victim: Character) -> None:
    if victim.dead:
        return
    answers = (Answer("confirm", "confirm", "y"), Answer("spare", "spare", "s"))
    text = f"The dice say that {victim} dies."
    if ctx.ask(Question(DEATH, "", text, answers, None, subject=victim.id)) == "confirm":
        _die(ctx, victim)
    else:
        ctx.tell("harm", f"{victim} is spared")


def _die(ctx: Context, victim: Character) -> None:
    clock.stop(
        ctx,
        change(ctx, victim, dead=True, died=ctx.state.clock.time),
        lambda timer: timer.kind != "mends",
    )
    ctx.tell("harm", f"{victim} dies")


def revise(ctx: Context, patient: Character, old: Injury, new: Injury | None) -> None:
    """Without a new one, the injury goes, and its timers with it."""
    revised = (new if one.key == old.key else one for one in current(ctx, patient).injuries)
    change(ctx, patient, injuries=tuple(filter(None, revised)))
    if not new:
        clock.stop(ctx, patient, lambda timer: timer.about == old.key)
        ctx.tell("harm", f"{patient} is rid of {old.name}")


def cure(ctx: Context, patient: Character, name: str) -> None:
    if not (found := next((one for one in patient.injuries if one.name == name), None)):
        raise Refused(f"{patient} does not suffer from {name}.")
    revise(ctx, patient, found, None)
    if "infects" in row_of(found).traits and not effects.has(patient, "sick"):
        clock.stop(ctx, patient, lambda timer: timer.kind == "infection")
