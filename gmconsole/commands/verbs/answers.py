"""Answering a command that has stopped to ask. The store carries these out."""

from collections.abc import Mapping

from gmconsole.commands.kinds import Listed, flag, who, word
from gmconsole.commands.registry import Args, Topic
from gmconsole.commands.scope import Scope
from gmconsole.commands.tokens import Token
from gmconsole.commands.verbs.acting import answerable
from gmconsole.model.pending import FACES, Value

topic = Topic("Questions")

ASKED = who(default=None)


def _answers(scope: Scope, args: Args) -> Mapping[str, str]:
    questions = (one.question for one in answerable(scope) if one.question)
    return {answer.word: scope.word(answer.label) for one in questions for answer in one.answers}


class _Answer(Listed):
    def read(self, token: Token, scope: Scope, args: Args) -> Value:
        asked = (one.question for one in answerable(scope) if one.question)
        if (scope.focus.question or any(one.free for one in asked)) and token.text not in _answers(
            scope, args
        ):
            return token.text
        return super().read(token, scope, args)


def _unasked(scope: Scope, word: str = "") -> str:
    found = word in _answers(scope, {}) if word else answerable(scope)
    return "" if found else "No such question is open."


topic.declare(
    "ok",
    "Take the default answers until your latest command is done",
    flag("all", "for every open command", gm=True),
    seats="players",
    unavailable=_unasked,
)
topic.declare(
    "answer",
    "Answer one question",
    ASKED,
    word("word", _Answer("answer", _answers), "ANSWER", place="words"),
    seats="players",
    unavailable=_unasked,
)
topic.declare(
    FACES,
    "Give the real dice that were asked for, after =. The verb may be left out",
    ASKED,
    seats="players",
    unavailable=lambda scope: _unasked(scope, "auto"),
)
for _verb, _summary, _seats in (
    ("block", "Block the attack that is being asked about", "players"),
    ("confirm", "Let a player character die", "gm"),
    ("spare", "Let them live", "gm"),
):
    topic.declare(
        _verb,
        _summary,
        ASKED,
        seats=_seats,
        answer=True,
        unavailable=lambda scope, word=_verb: _unasked(scope, word),
    )
