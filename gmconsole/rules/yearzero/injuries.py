"""Critical injuries and death."""

from gmconsole import content
from gmconsole.dice import notation
from gmconsole.dice.plain import D66
from gmconsole.errors import Refused
from gmconsole.model.entities import Character, Injury
from gmconsole.model.pending import Answer, Question
from gmconsole.rules.common.context import Context, Roll, change, current
from gmconsole.rules.yearzero.health import HEALTH
from gmconsole.text import count

DEATH = "death"


def suffer(ctx: Context, victim: Character, track: str) -> None:
    table = "physical" if track == HEALTH else "mental"
    title = f"{victim}'s {table} injury"
    result = ctx.roll(Roll("critical injury", title, D66, victim)).total
    row = next(row for row in content.injuries()[table] if result <= row.upto)
    days = None
    if notation.looks_like_dice(row.healing):
        title = f"{victim}'s days to heal"
        days = ctx.roll(Roll("healing time", title, notation.parse(row.healing), victim)).total
    injury = Injury(row.name, table, days)
    victim = change(ctx, victim, injuries=(*current(ctx, victim).injuries, injury))
    ctx.tell("harm", f"{victim} suffers {describe(injury)}")
    if row.kills and victim.player:
        ctx.then(DEATH, victim, f"the fate of {victim.name}")
    elif row.kills:
        _die(ctx, victim)


def row_of(injury: Injury) -> content.InjuryRow:
    return next(row for row in content.injuries()[injury.table] if row.name == injury.name)


def is_lethal(injury: Injury) -> bool:
    return bool(row_of(injury).limit)


def describe(injury: Injury) -> str:
    row = row_of(injury)
    save = f" at {row.save}" if row.save else ""
    facts = [
        "fatal" if row.kills else row.effect,
        f"lethal, a death save{save} each {row.limit}" if row.limit else "",
        count(injury.days, "day") if injury.days else row.healing,
    ]
    return f"{injury.name}: {'; '.join(filter(None, facts)) or 'no lasting effect'}"


def face_death(ctx: Context, victim: Character) -> None:
    """A player character dies only on the GM's word."""
    answers = (Answer("confirm", "confirm", "y"), Answer("spare", "spare", "s"))
    text = f"The dice say that {victim} dies."
    if ctx.ask(Question(DEATH, "", text, answers, None, subject=victim.id)) == "confirm":
        _die(ctx, victim)
    else:
        ctx.tell("harm", f"{victim} is spared")


def _die(ctx: Context, victim: Character) -> None:
    change(ctx, victim, dead=True)
    ctx.tell("harm", f"{victim} dies")


def cure(ctx: Context, patient: Character, name: str) -> None:
    injuries = list(patient.injuries)
    found = next((injury for injury in injuries if injury.name == name), None)
    if not found:
        raise Refused(f"{patient} does not suffer from {name}.")
    injuries.remove(found)
    change(ctx, patient, injuries=tuple(injuries))
    ctx.tell("harm", f"{patient} is rid of {name}")
