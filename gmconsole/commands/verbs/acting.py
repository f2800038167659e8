"""What the commands that a character performs have in common."""

from collections.abc import Callable, Iterable
from typing import Any

from gmconsole.commands.kinds import Several, named
from gmconsole.commands.registry import Args, Suggestion
from gmconsole.commands.scope import Scope
from gmconsole.commands.tokens import Token
from gmconsole.model.entities import Character
from gmconsole.model.pending import Open, Value
from gmconsole.model.state import State
from gmconsole.rules.yearzero import actions
from gmconsole.rules.yearzero.actions import Speed
from gmconsole.text import whole_number

NOBODY_YET = "There are no characters yet."
IN_PLAY = ("initiative", "map")


def action(speed: Speed, unless: Callable[[State, Character], str] | None = None) -> dict[str, Any]:
    """The details of a command that a player may use, and that takes an action."""

    def unavailable(scope: Scope) -> str:
        if not (who := scope.selected):
            return NOBODY_YET
        why = actions.why_not(scope.state, scope.seat, who, speed)
        return (unless(scope.state, who) if unless else "") or why

    return {"seats": "players", "acts": True, "unavailable": unavailable}


def answerable(scope: Scope) -> list[Open]:
    """The open commands whose question this seat may answer, the latest first."""
    waiting = reversed(scope.state.open)
    return [one for one in waiting if one.question and scope.seat.plays(one.question.character)]


def needs_someone(scope: Scope) -> str:
    return "" if scope.characters else NOBODY_YET


class Helpers(Several):
    """Names, or just how many."""

    def read(self, token: Token, scope: Scope, args: Args) -> Value:
        if token.text.isdigit() and not scope.is_name(token.text):
            return whole_number(token.text, 0, 20, "The number of helpers")
        return super().read(token, scope, args)

    def load(self, value: Any, state: State) -> Any:
        return value if isinstance(value, int) else super().load(value, state)

    def suggest(self, scope: Scope, args: Args) -> Iterable[Suggestion]:
        who = args.get("who", ())
        return [named(name) for name, one in scope.characters.items() if (one.id,) != who]
