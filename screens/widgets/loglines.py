"""Lines of the log, and the panel that keeps the latest in sight."""

from collections.abc import Sequence
from functools import lru_cache

from textual import events

from gmconsole.model.log_views import TAIL, Entry
from gmconsole.model.view import DueView
from gmconsole.text import count

from ..presenter import story
from ..presenter.session import Session
from ..presenter.spans import (
    ROUND,
    Click,
    Line,
    Span,
    box,
    centred,
    crop,
    edge,
    fit,
    flow,
    tint,
    width_of,
    wrap,
)
from ..presenter.story import Passage
from .backlog import Backlog
from .panel import dice_items

_OUTCOMES = {False: "good strong", True: "bad strong", None: "strong"}  # by whether it failed
_EARLIER = Entry("undo", "Earlier lines are on the Log screen")
_ROLES = {
    "harm": "foes",
    "edit": "dim",
    "undo": "dim",
    "note": "secret",
    "talk": "party",
    "aside": "party",
    "round": "turn",
}


@lru_cache(maxsize=512)
def entry_lines(entry: Entry, width: int) -> list[Line]:
    line = [Span(entry.text, _ROLES.get(entry.kind, ""))]
    if entry.part == "summary":
        line = tint(line, "strong")
    if entry.outcome:
        line += [Span(": "), Span(entry.outcome, _OUTCOMES[entry.failed])]
    if entry.mark:
        line = [Span(span.text, "dim struck") for span in line] + [Span(f" ({entry.mark})", "dim")]
        return wrap(line, width, 2)
    if entry.secret and entry.kind not in ("edit", "undo", "aside"):
        line.append(Span(" (secret)", "secret"))
    if entry.kind == "round" and width_of(line) < width - 4:
        return [fit([*line, Span(" " + "─" * (width - width_of(line) - 1), "frame")], width)]
    lines = wrap(line, width, 2)
    if entry.outcome and len(lines) > 1:  # the outcome is not to be torn in two
        lines = [*wrap(line[:2], width, 2), crop([Span("  "), *line[2:]], width)]
    if dice := entry.dice:
        notes = [*dice.modifiers, *([dice.source] if dice.source != "rolled" else [])]
        worded = [
            [Span(f"{note}," if at < len(notes) else note, "dim")]
            for at, note in enumerate(notes, 1)
        ]
        tiles = dice_items(dice, tight=len(flow(dice_items(dice), width - 2)) > 1)
        if len(beside := flow([lines[-1], *tiles, *worded], width, "  ")) == 1:
            return [*lines[:-1], *beside]
        rows = flow([*tiles, *worded], width - 2)
        rows = rows if len(rows) == 1 else [*flow(tiles, width - 2), *flow(worded, width - 2)]
        lines += [[Span("  "), *row] for row in rows]
    return lines


def passage_lines(passage: Passage, width: int) -> list[Line]:
    if not passage.fold:
        return entry_lines(passage.entries[0], width)
    rolls = sum(one.kind == "roll" for one in passage.entries)
    if passage.fold == "set-up":
        text = f"{count(len(passage.entries), 'line')} of set-up"
    else:
        text = f"{count(rolls, 'roll') if rolls else 'The details'} of a mob's attack"
    return [crop([Span(f"+ {text}", "dim")], width)]


def _with_the_others(first: DueView, due: Sequence[DueView]) -> DueView:
    """Counts those for whom the same thing falls due at the same time, as a party's meals do."""
    others = {one.who for one in due if (one.what, one.when) == (first.what, first.when)}
    is_shared = first.who and len(others) > 1
    return DueView("", f"{first.what} ×{len(others)}", first.when) if is_shared else first


class LogTail(Backlog):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._followed: tuple[Entry, ...] = ()
        self._story: list[Passage] = []
        self._opened = 0  # counts the folds that have been opened

    @property
    def _due(self) -> list[DueView]:
        """The soonest, after the soonest countdown, which nothing else shows."""
        due = self.session.view.due
        soonest = dict.fromkeys([*[one for one in due if not one.who][:1], *due[:1]])
        return [_with_the_others(one, due) for one in soonest]

    def watched(self) -> object:
        return self.session.view.log, self._due, self._opened

    def lines_of(self, passage: Passage, width: int) -> list[Line]:
        lines = passage_lines(passage, width)
        return [tint(lines[0], "", Click("fold", str(passage.at)))] if passage.fold else lines

    def on_click(self, event: events.Click) -> None:
        """A click opens a fold, until the next line comes."""
        if (click := self._clicked(event)) and click.what == "fold":
            self._story = [
                part
                for one in self._story
                for part in (
                    story.unfolded(one.entries, one.at) if one.at == int(click.which) else [one]
                )
            ]
            self._opened += 1
            self.catch_up()
        super().on_click(event)

    def _follow(self) -> None:
        if (log := self.session.view.log) == self._followed:
            return
        # The line that says that others were taken back is enough here.
        kept = [one for one in reversed(log) if one.mark not in ("undone", "amended")]
        self._story = story.folded([*kept, _EARLIER] if len(log) >= TAIL else kept)
        self._followed, self.back = log, 0

    def draw(self, width: int, height: int) -> list[Line]:
        inner, room = width - 4, height - 2
        self._follow()
        self.hold(self._story, inner)
        body = [line for _, line in self.in_sight(room)]
        body = body or centred(["Rolls and what came of them"], inner, room)
        later = [Span(f"↓ {self.back} more", "turn")] if self.back else []
        place = self.first, self.last + room
        lines = box(body, width, height, [Span("Log", "dim")], corner=later, place=place)
        told = [
            span
            for at, due in enumerate(self._due)
            for span in (
                Span("; " if at else "Due ", "dim"),
                Span(f"{due.when}: ", "turn"),
                Span(f"{due.who}, {due.what}".removeprefix(", ")),
            )
        ]
        if told:
            lines[-1] = edge(ROUND[2:4], ROUND[4], told, [], width, "frame")
        return lines
