"""Builds a seat's view. It is an allow-list: nothing reaches a seat unless it is put here."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from gmconsole.engine import secrets
from gmconsole.language.scope import Scope, answerable
from gmconsole.model.characters import Character
from gmconsole.model.link import Outlook
from gmconsole.model.log_views import Entry
from gmconsole.model.pending import Open
from gmconsole.model.seat import Seat
from gmconsole.model.view import QuestionView, SeatView, View
from gmconsole.rules.core import checks
from gmconsole.rules.core.viewing import OUTLOOKS, VIEWS, Memo, Parts
from gmconsole.store.log import dice_view
from gmconsole.store.running import is_theirs


def view(
    scope: Scope,
    memo: Memo,
    log: tuple[Entry, ...],
    present: Sequence[Seat],
    invited: Sequence[Seat],
    played: set[str],
    watched: bool,
) -> View:
    state, seat = scope.state, scope.seat

    def shown(one: Seat) -> SeatView:
        names = tuple(state.character(who).name for who in one.characters)
        return SeatView(one.name, one.gm, names, one.builds)

    return View(
        campaign=state.campaign.name,
        game=state.campaign.game,
        seat=seat.name,
        gm=seat.gm,
        watched=watched,
        builds=seat.builds,
        connected=tuple(map(shown, present)),
        invited=tuple(map(shown, invited)) if seat.gm else (),
        paused=state.paused,
        questions=tuple(questions(scope, played)),
        log=log,
        **_merged(parts(scope, memo) for parts in VIEWS.of(state)),
    )


def outlook(scope: Scope) -> Outlook:
    return Outlook(**_merged(one(scope) for one in OUTLOOKS.of(scope.state)))


def _merged(each: Iterable[Parts]) -> Parts:
    return dict(ChainMap(*each))


def questions(scope: Scope, played: set[str]) -> Iterator[QuestionView]:
    """The latest first. Another player's question shows, but an NPC's or the GM's does not."""
    own = answerable(scope)
    played = played if scope.seat.gm else set()
    for command in reversed(scope.state.open):
        question = command.question
        assert question
        if command.is_private and command not in own:
            continue
        asked = scope.state.table(Character).get(question.character)
        if command in own or (asked and asked.player and _is_in_the_open(scope, command)):
            about = scope.state.table(Character).get(question.about)
            yield QuestionView(
                token=question.token,
                kind=question.kind,
                who=scope.name(about) if about else "",
                text=scope.word(question.text),
                answers=tuple(replace(one, label=scope.word(one.label)) for one in question.answers)
                if command in own
                else (),
                free=question.free,
                default=question.default,
                mine=is_theirs(scope.state, scope.seat, command)
                and question.character not in played,
                can_answer=command in own,
                dice=dice_view(command.roll.throw)
                if command.roll
                and command.roll.roller == question.about
                and question.kind == checks.PUSH
                else None,
            )
        elif command.seat.name == scope.seat.name:
            yield _WAITING_FOR_GM


_WAITING_FOR_GM = QuestionView(
    "", "waiting", "", "the GM has to answer first.", (), None, False, False, False, None
)


def _is_in_the_open(scope: Scope, command: Open) -> bool:
    """Another player's question is not shown if it involves someone hidden from this seat."""
    named = (
        value
        for arg in command.call.args.values()
        for value in (arg if isinstance(arg, tuple) else (arg,))
    )
    cast = scope.state.table(Character)
    return all(
        secrets.sees(scope.state, scope.seat, cast[one])
        for one in named
        if isinstance(one, str) and one in cast
    )
