"""Words a forecast, for a script and for a screen alike."""

from fractions import Fraction

from gmconsole.dice import odds
from gmconsole.model.forecast import FOES, Forecast, Job, Risks
from gmconsole.text import count

COLUMNS = "Falls", "Injured", "Dying", "Dies"


def percent(share: float) -> str:
    return odds.percent(Fraction(share).limit_denominator())


def shares(one: Risks) -> tuple[float, ...]:
    return one.down, one.injured, one.dying, one.dead


def title(job: Job, foes: int) -> str:
    """Words the fight, in which a mark stands for the foes whose number may have changed."""
    return job.title.replace(FOES, f"{job.foe} ×{foes}" if foes > 1 else job.foe)


def chance(found: Forecast) -> str:
    low, high = (round(100 * one) for one in found.win_interval)
    return f"The party wins {percent(found.win)} of {count(found.fights, 'fight')} ({low}–{high}%)"


def others(found: Forecast) -> str:
    cut = f" {percent(found.undecided)} are undecided." if found.undecided else ""
    length = f"Half are over within {count(found.rounds, 'round')}."
    return f"It loses {percent(found.loss)}.{cut} {length if found.undecided < 0.5 else ''}".strip()


def search(job: Job, found: Forecast) -> str:
    each = ", ".join(f"{foes} {percent(risk)}" for foes, risk in found.tried)
    return f"Nearest to a {job.risk}% chance to lose, by the number of {job.foe}: {each}."


def text(job: Job, found: Forecast) -> str:
    width = max((len(one.name) for one in found.characters), default=0)
    rows: list[tuple[str, tuple[str, ...]]] = [("", COLUMNS)] if found.characters else []
    rows += [(one.name, tuple(map(percent, shares(one)))) for one in found.characters]
    return "\n".join(
        [
            title(job, found.foes),
            f"{chance(found)}. {others(found)}",
            *(name.ljust(width) + "".join(one.rjust(9) for one in cells) for name, cells in rows),
            *([search(job, found)] if found.tried else []),
            *found.notes,
        ]
    )
