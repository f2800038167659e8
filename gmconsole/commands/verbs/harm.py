"""Harm that the GM deals out or takes away."""

from collections.abc import Mapping
from typing import Any

from gmconsole.commands import kinds
from gmconsole.commands.kinds import Listed, Whole, flag, one_of, option, who, word
from gmconsole.commands.registry import Args, Topic
from gmconsole.commands.scope import Scope
from gmconsole.commands.verbs.acting import IN_PLAY, needs_someone
from gmconsole.model.entities import Character
from gmconsole.rules.common.context import Context
from gmconsole.rules.yearzero import harm, injuries
from gmconsole.rules.yearzero.fields import MOST_POINTS
from gmconsole.rules.yearzero.health import HEALTH, RESOLVE, TRACKS

topic = Topic("Harm")

VICTIM = who(picked=True)
POINTS = word("points", Whole("The number of points", 0, MOST_POINTS))
TRACK = one_of("track", TRACKS)
ON_ANYONE: dict[str, Any] = {"unavailable": needs_someone}


@topic.command(
    "damage",
    "Deal damage, with no armor roll",
    VICTIM,
    POINTS,
    option("to=TRACK", TRACK, "health, unless told", "track"),
    key="d",
    pages=(*IN_PLAY, "roster"),
    **ON_ANYONE,
)
def damage(ctx: Context, who: Character, points: int, track: str = HEALTH) -> None:
    harm.suffer(ctx, who, points, track)


@topic.command(
    "hit",
    "Deal damage, less an armor roll",
    VICTIM,
    POINTS,
    flag("ranged", "cover counts too"),
    key="D",
    **ON_ANYONE,
)
def hit(ctx: Context, who: Character, points: int, ranged: bool = False) -> None:
    harm.hit(ctx, who, points, ranged=ranged)


@topic.command("stress", "Deal stress to Resolve", VICTIM, POINTS, key="S", **ON_ANYONE)
def stress(ctx: Context, who: Character, points: int) -> None:
    harm.suffer(ctx, who, points, RESOLVE)


@topic.command(
    "heal",
    "Restore Health, or Resolve if only that is missing",
    VICTIM,
    POINTS,
    option("to=TRACK", TRACK, "health or resolve", "track"),
    key="R",
    pages=("roster",),
    **ON_ANYONE,
)
def heal(ctx: Context, who: Character, points: int, track: str | None = None) -> None:
    harm.heal(ctx, who, points, track)


def _injuries(scope: Scope, args: Args) -> Mapping[str, str]:
    patient = kinds.actor(scope, args)
    return {one.name: injuries.row_of(one).effect for one in patient.injuries} if patient else {}


@topic.command(
    "cure",
    "Remove a critical injury",
    VICTIM,
    word("injury", Listed("injury", _injuries), place="words"),
    **ON_ANYONE,
)
def cure(ctx: Context, who: Character, injury: str) -> None:
    injuries.cure(ctx, who, injury)


@topic.command(injuries.DEATH, "Ask the GM whether a player character dies", who(), seats="none")
def death(ctx: Context, who: Character) -> None:
    injuries.face_death(ctx, who)
