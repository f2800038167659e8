"""Tells a player whose turn it is, what the table is waiting for and what they can do."""

from ..presenter import turns
from ..presenter.keys import Hint
from ..presenter.session import Session
from ..presenter.spans import Line, Span, fit, flow, keyed, tint, wrap
from .dock import hint_line
from .panel import Panel

_WELCOME = (
    "This is your seat. The bar below says when the table is waiting for you.",
    "The bottom row has the keys that work now, and `Space` lists all the rest.",
    "`7` is your sheet, to change. `0` has your handouts and notes. Press any key.",
)
_TALK = ("note", "journal", "tell")
_LABEL = 10  # columns


class Welcome(Panel):
    def watched(self) -> None:
        return None

    def draw(self, width: int, height: int) -> list[Line]:
        lines = (keyed(text, width - 1, "")[0] for text in _WELCOME)
        return [tint(fit([Span(" "), *line], width), "asking") for line in lines]


def _whose_turn(session: Session) -> str:
    if not (scene := session.scene):
        return "Now"
    if turns.summons(session):
        return "Your turn"
    return turns.team_turn(scene.team).capitalize() if scene.team else f"{scene.turn}'s turn"


def _waiting_for(session: Session) -> str:
    if session.view.paused:
        return "The game is paused."
    if session.question:
        return "The table is waiting for your answer."
    if session.scene and not session.view.questions:
        return turns.standing(session, session.scene)
    return turns.waited_for(session) or "Nobody is waiting: say what you do."


class Now(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tall = 0

    def watched(self) -> tuple[str, str, list[Hint], list[Hint], list[str]]:
        session = self.session
        usable = (one for one in session.offers if not (one.unavailable or one.asked))
        each = [
            (one, key)
            for one in usable
            if "initiative" in one.pages
            if (key := session.key_for(one))
        ]
        doing = [Hint(key, one.label, key) for one, key in each if one.personal]
        doing.sort(key=lambda one: one.label not in session.screen.leading())
        always = [Hint("7", "sheet", "7"), Hint("0", "Book", "0")]
        always += [Hint(key, one.verb, key) for one, key in each if one.verb in _TALK]
        asked = [one.line for one in session.view.requests]
        return _whose_turn(session), _waiting_for(session), doing, always, asked

    def _text(self, width: int) -> list[Line]:
        _, waiting, doing, always, asked = self.watched()

        def labelled(label: str, items: list[Line], gap: str) -> list[Line]:
            rows = enumerate(flow(items, width - _LABEL, gap))
            return [[Span(("" if at else label).ljust(_LABEL), "dim"), *row] for at, row in rows]

        return [
            *wrap([Span(waiting, "strong")], width),
            *labelled("You can", [*map(hint_line, doing)], "  "),
            *labelled("Any time", [*map(hint_line, always)], "  "),
            *labelled("Asked", [[Span(line, "turn")] for line in asked], "; "),
        ]

    def fit(self) -> None:
        if self.size.width and (tall := 2 + len(self._text(self.size.width - 4))) != self._tall:
            self._tall = self.styles.height = tall

    def draw(self, width: int, height: int) -> list[Line]:
        is_up = self.session.question or turns.summons(self.session)
        title = [Span(_whose_turn(self.session), "turn strong" if is_up else "dim")]
        lines = self._text(width - 4)
        return self.pane(lines, width, height, title, roles="turn" if is_up else "frame")
