"""Moving the clock, and game sessions."""

from gmconsole.commands.kinds import Listed, Whole, flag, one_of, who, word
from gmconsole.commands.registry import Args, Topic
from gmconsole.commands.scope import Scope
from gmconsole.commands.tokens import Token
from gmconsole.commands.verbs.acting import needs_someone
from gmconsole.errors import Refused
from gmconsole.model.pending import Value
from gmconsole.rules.common import clock
from gmconsole.rules.common.context import Context
from gmconsole.rules.yearzero import experience, needs, passing
from gmconsole.text import fold

topic = Topic("Time")

MOST_DAYS = 400


class _Unit(Listed):
    def read(self, token: Token, scope: Scope, args: Args) -> Value:
        text = fold(token.text)
        singular = next((name for name in clock.UNITS if text in (f"{name}s", f"{name}es")), text)
        return super().read(token._replace(parts=(singular,)), scope, args)


def _pass_time(ctx: Context, rounds: int, resting: bool) -> None:
    if rounds > MOST_DAYS * clock.DAY:
        raise Refused(f"One wait is at most {MOST_DAYS} days.")
    if any(one.call.command in ("wait", passing.WAITING) or one.resume for one in ctx.state.open):
        raise Refused("Time is already passing, and is waiting for an answer.")
    passing.wait(ctx, rounds, resting=resting and rounds >= clock.STRETCH)


@topic.command(
    "wait",
    "Let time pass, with all that falls due",
    word("number", Whole("The number", 1, 10**6), "N"),
    word(
        "unit",
        _Unit("unit of time", lambda *_: dict.fromkeys(("shift", "day", "stretch", "round"), "")),
    ),
    flag("rest", "somewhere safe, which relieves all stress points"),
    key=">",
    pages=("initiative", "roster"),
    unavailable=lambda scope: (
        "A fight is running, and its rounds move the clock." * bool(scope.scene)
    ),
)
def wait(ctx: Context, number: int, unit: str, rest: bool = False) -> None:
    _pass_time(ctx, number * clock.UNITS[unit], rest)


@topic.command("rest", "Rest somewhere safe for a stretch, which relieves all stress points")
def rest(ctx: Context) -> None:
    _pass_time(ctx, clock.STRETCH, True)


topic.command(
    passing.WAITING,
    "Carry on a wait",
    *map(word, ("until", "rounds", "before")),
    seats="none",
)(passing.carry_on)

topic.command("sleep", "Sleep for a shift", who(picked=True), unavailable=needs_someone)(
    needs.sleep
)


@topic.command(
    "session",
    "Start a game session, or end it with the questions that earn XP",
    word(
        "which",
        one_of("word", {"end": "and award XP", "start": "with Pride restored"}),
        "start|end",
    ),
)
def session(ctx: Context, which: str) -> None:
    (experience.start_session if which == "start" else experience.end_session)(ctx)
