"""The registry as keys, help and a palette present it."""

from gmconsole.commands.parser import EVERYWHERE
from gmconsole.commands.registry import Command
from gmconsole.commands.scope import Scope
from gmconsole.commands.tokens import quote
from gmconsole.commands.verbs import COMMANDS
from gmconsole.model.link import Offer
from gmconsole.model.seat import Seat


def offers(scope: Scope) -> tuple[Offer, ...]:
    return tuple(_offer(one, scope) for one in COMMANDS.values() if one.allows(scope.seat))


def _offer(command: Command, scope: Scope) -> Offer:
    params = command.positional
    subject = command.subject(scope) if command.subject else ""
    if not command.subject and params and params[0].place == "who" and not params[0].picked:
        subject = quote(scope.name(scope.selected)) if scope.selected else ""
    asks = command.confirmed or any(one.picked or not one.optional for one in params)
    nobody = bool(params) and params[0].place == "who" and not subject
    halted = scope.state.paused and not (scope.seat.gm or command.talk)
    why_not = (
        "The game is paused."
        if halted
        else command.unavailable(scope)
        if command.unavailable
        else ""
    )
    return Offer(
        command.verb,
        command.topic,
        command.summary,
        command.usage,
        command.key,
        command.label or command.verb,
        f"{command.verb} {subject} " if subject else f"{command.verb} ",
        not asks and not nobody,
        command.pages,
        why_not and scope.word(why_not),
    )


def explain(verb: str, seat: Seat) -> str:
    """The text of `help VERB`, or without a verb, the list of them."""
    allowed = [one for one in COMMANDS.values() if one.allows(seat)]
    lines: list[str] = []
    if not verb:
        for topic in dict.fromkeys(one.topic for one in allowed):
            verbs = dict.fromkeys(one.verb for one in allowed if one.topic == topic)
            lines.append(f"{topic}: {' '.join(verbs)}")
        lines += [f"{word}, after any command: {what}" for word, what in EVERYWHERE.items()]
        return "\n".join(
            [
                *lines,
                "answers=A,B: the answers to its questions, in advance",
                "= FACES, at the end: real dice",
                "help VERB explains one.",
            ]
        )
    for command in (one for one in allowed if one.verb == verb):
        lines += [command.usage, f"  {command.summary}."]
        lines += [f"  {one.shown}: {one.help}" for one in command.params if one.help]
    return "\n".join(lines)
