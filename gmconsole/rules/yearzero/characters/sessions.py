"""Starting and ending a game session."""

from collections.abc import Iterable

from gmconsole.rules.common import clock, countdowns
from gmconsole.rules.common.context import Context, change
from gmconsole.rules.games import game_of
from gmconsole.rules.yearzero import passing
from gmconsole.rules.yearzero.characters import experience
from gmconsole.rules.yearzero.rolling import checks
from gmconsole.rules.yearzero.wounds import health, injuries
from gmconsole.text import listing

_NOTES_KEPT = 8


def note(ctx: Context, text: str) -> None:
    session = ctx.state.session
    change(ctx, session, notes=(*session.notes, text)[-_NOTES_KEPT:])
    ctx.tell("note", text, secret=True)


def _restore_pride(ctx: Context) -> None:
    for one in ctx.state.characters:
        change(ctx, one, spent=tuple(name for name in one.spent if name != checks.PRIDE))


def _section(title: str, lines: Iterable[str], nothing: str) -> list[str]:
    return ["", title, *(f"  {line}" for line in list(lines) or [nothing])]


def start(ctx: Context) -> None:
    _restore_pride(ctx)
    if ctx.state.session.running:
        ctx.tell("edit", "The last game session was not ended, so it gave no XP", secret=True)
    session = change(ctx, ctx.state.session, number=ctx.state.session.number + 1, running=True)
    ctx.tell("round", f"Game session {session.number} begins")
    state = ctx.state
    living = [one for one in state.characters if not (one.dead or one.minor)]
    hurts = {
        f"{one}": [
            *(health.figures(state, one, track) for track in health.hurt(state, one)),
            *map(injuries.describe, one.injuries),
            *(condition.name for condition in one.conditions),
        ]
        for one in living
    }
    clocks = [f"{one.name} runs out {countdowns.when(state, one)}" for one in state.countdowns]
    clocks += [
        f"{one}: {passing.label(timer)}, in {clock.span(max(1, timer.due - clock.now(state, one)))}"
        for one in living
        for timer in passing.timers_of(state, one)
        if passing.label(timer)
    ]
    scenes = (f" The scene “{one.name}” is in round {one.round}." for one in state.scenes)
    ctx.show(
        [
            f"It is day {clock.day(state)}, {clock.shift(state)}.{''.join(scenes)}",
            *_section(
                "Injuries",
                (f"{k}: {' / '.join(v)}" for k, v in hurts.items() if v),
                "Nobody is hurt.",
            ),
            *_section("Running clocks", clocks, "None."),
            *_section("Your last notes", session.notes, "None. The note command writes one."),
        ]
    )


def end(ctx: Context) -> None:
    party = game_of(ctx.state).award(ctx)
    _restore_pride(ctx)
    change(ctx, ctx.state.session, running=False)
    ctx.tell("round", "The game session ends")
    lessons = ((one, experience.affordable(ctx.state, one)) for one in party)
    if lines := [f"{one}: {listing(found)}" for one, found in lessons if found]:
        ctx.show(_section("To spend it, use learn", lines, ""))
