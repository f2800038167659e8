"""The base of every widget: it watches one slice of what is known, and repaints changed rows."""

import re
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from traceback import format_exc
from typing import Any, ClassVar, Protocol

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.screen import Screen
from textual.selection import Selection
from textual.strip import Strip

from ..internals import SizedWidget
from ..presenter.look import Look
from ..presenter.spans import Click, Line, Span, box, cut, width_of, window, wrap
from .frame import Frame

_WHEEL = 3  # rows
_SIDES = re.compile(r"^ *[│║┃] | *[│║┃█]$")


def _filled(line: Line, width: int) -> Line:
    spare = width - width_of(line)
    return [*line, Span(" " * spare)] if spare > 0 else cut(line, 0, width) if spare else line


class Owner(Protocol):
    look: Look

    def click(self, click: Click) -> None: ...

    def report(self, traceback: str) -> str:
        """Record a fault, and return what to tell the user."""


class Canvas(SizedWidget):
    SHOWS_OUTLOOK: ClassVar = False  # so it is drawn last, which gives the store time to make that
    pointing: ClassVar = False  # a button is down, so Textual must learn where each letter is

    def __init__(self, owner: Owner) -> None:
        super().__init__()
        self._owner = owner
        self._drawn: tuple[object, Size, Look] | None = None
        self._behind = False
        self._fault = "", ""  # the last fault, and what the user was told of it
        self._lines: list[Line] = []
        self._strips: dict[int, Strip] = {}
        self.first = self.last = 0  # the row on top, and the most that it can be
        self._kept: tuple[Sequence[int], object] | None = None

    @cached_property
    def screen(self) -> Screen[object]:
        """A canvas stays on one screen, which Textual would look for many times for each key."""
        return super().screen

    @property
    def size(self) -> Size:
        """A canvas has no border or padding for Textual to work out."""
        return self.region.size

    @abstractmethod
    def watched(self) -> object:
        """Returns all that `draw` depends on."""

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Line]: ...

    def fit(self) -> None:
        """Set the widget's own size, if that depends on what it shows."""

    def scrolled(self, count: int, room: int, keep: Sequence[int] = (), of: object = None) -> range:
        """Says which of `count` rows are in sight.

        When `keep` changes, those rows are brought into sight, the last of them above all. When
        what the rows are `of` changes, they start from the top again.
        """
        if (keep, of) != self._kept:
            self.first = self.first if self._kept and self._kept[1] == of else 0
            for row in keep:
                self.first = window(count, room, row, self.first)
        self._kept, self.last = (keep, of), max(0, count - room)
        self.first = min(self.first, self.last)
        return range(self.first, min(count, self.first + room))

    def pane(
        self,
        body: Sequence[Line],
        width: int,
        height: int,
        title: Line | None = None,
        *,
        keep: Sequence[int] = (),
        of: object = None,
        **edges: Any,
    ) -> list[Line]:
        """Draws a box whose body scrolls, with a scrollbar if it is too long."""
        rows = self.scrolled(len(body), height - 2, keep, of)
        place = rows.start, len(body)
        return box(body[rows.start : rows.stop], width, height, title, place=place, **edges)

    def scroll_rows(self, rows: int) -> None:
        self.first = max(0, min(self.last, self.first + rows))

    def turn_page(self, key: str) -> None:
        """Scrolls as an arrow, PgUp, PgDn, Home or End asks."""
        page = max(1, self.size.height - 3)
        far = {"pageup": -page, "pagedown": page, "home": -self.last, "end": self.last}
        self.scroll_rows(far.get(key, 1 if key == "down" else -1))

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        """A fault costs this panel its picture, until what it shows has changed."""
        try:
            yield
        except Exception as error:
            if (fault := repr(error)) != self._fault[0]:
                self._fault = fault, self._owner.report(format_exc())
            self._lines = wrap([Span(self._fault[1], "bad")], max(1, self.size.width))
            self._drawn, self._strips = (fault, self.size, self._owner.look), {}
            self.refresh()

    def catch_up(self) -> None:
        with self._guarded():
            self.fit()
            self._repaint()

    def _repaint(self) -> None:
        region = self.region
        self._behind = not region.area  # it is about to be shown, and is drawn then
        if region.area and (rows := self._paint_now(self._redraw(region.size), region)):
            self.refresh(*(Region(0, y, region.width, 1) for y in rows))

    def _paint_now(self, rows: list[int], region: Region) -> list[int]:
        """Puts rows in the frame that is being made, or returns them for Textual to paint."""
        if not (frame := Frame.current) or not (rows or frame.exposed.overlaps(region)):
            return rows
        screen, look, console = self.screen, self._owner.look, self.app.console
        if self.is_moving or screen.selections or screen.find_widget(self).visible_region != region:
            return rows
        covered = frame.covered.line_range if frame.covered != region else range(0)
        exposed = frame.exposed.intersection(region).line_range
        due = (y for y in {*rows, *(y - region.y for y in exposed)} if region.y + y not in covered)
        lines = ((y, _filled(self._lines[y], region.width)) for y in sorted(due))
        frame.put(region, {y: look.encoded(line, console) for y, line in lines})
        return []

    def _redraw(self, size: Size) -> list[int]:
        """Returns the rows that changed."""
        watched, look = self.watched(), self._owner.look
        if ((watched, self.first), size, look) == self._drawn:
            return []
        old = self._lines if self._drawn and self._drawn[1:] == (size, look) else []
        lines = self.draw(*size)[: size.height]
        self._drawn = (watched, self.first), size, look
        self._lines = lines + [[]] * (size.height - len(lines))
        changed = [y for y, line in enumerate(self._lines) if y >= len(old) or line != old[y]]
        for y in changed:
            self._strips.pop(y, None)
        return changed

    def render_lines(self, crop: Region) -> list[Strip]:
        """Leaves out Textual's borders, padding and filters, none of which a canvas has."""
        size = self.size
        if self._behind or not self._drawn or self._drawn[1] != size:
            self._behind = False
            with self._guarded():
                self._redraw(size)
        selection = self.text_selection
        strips = (self._row_strip(y, size.width, selection) for y in crop.line_range)
        return [one.crop(crop.x, crop.right) for one in strips]

    def render_line(self, y: int) -> Strip:
        return self._row_strip(y, self.size.width, self.text_selection)

    def _row_strip(self, y: int, width: int, selection: Selection | None) -> Strip:
        if y not in self._strips:
            line = _filled(self._lines[y] if y < len(self._lines) else [], width)
            self._strips[y] = Strip(self._owner.look.segments(line), width)
        strip = self._strips[y]
        if selection and (span := selection.get_span(y)):
            start, end = (cell_len(strip.text[:at] if at >= 0 else strip.text) for at in span)
            chosen = strip.crop(start, end).apply_style(Style(reverse=True))
            strip = Strip.join([strip.crop(0, start), chosen, strip.crop(end)])
        return strip.apply_offsets(0, y) if Canvas.pointing else strip

    def get_selection(self, selection: Selection) -> tuple[str, str]:
        """Returns the selected text, without the sides of its box."""
        text = "\n".join("".join(span.text for span in line) or " " for line in self._lines)
        lines = (_SIDES.sub("", line).rstrip() for line in selection.extract(text).splitlines())
        return "\n".join(lines), "\n"

    def on_show(self) -> None:
        self.catch_up()

    def on_resize(self) -> None:
        with self._guarded():
            self.fit()

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.wheel(-1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.wheel(1)

    def wheel(self, way: int) -> None:
        self.scroll_rows(way * _WHEEL)
        self.catch_up()

    def _clicked(self, event: events.MouseEvent) -> Click | None:
        x = 0
        for text, _, click in self._lines[event.y] if 0 <= event.y < len(self._lines) else ():
            if (x := x + cell_len(text)) <= event.x:
                continue
            if click and click.by_letter:
                letters = len(set_cell_size(text, event.x - x + cell_len(text)))
                return Click(click.what, str(int(click.which) + letters))
            return click
        return None

    def on_mouse_down(self, event: events.MouseDown) -> None:
        if (click := self._clicked(event)) and click.what == "scroll":
            self.capture_mouse()  # the scrollbar is being dragged
            self.on_mouse_move(event)

    def on_mouse_move(self, event: events.MouseEvent) -> None:
        if self.app.mouse_captured is self:
            self.screen.clear_selection()
            y = max(1, min(event.y, self.size.height - 2))
            if (click := self._lines[y][-1].click) and click.what == "scroll":
                self.scroll_rows(int(click.which) - self.first)
                self.catch_up()

    def on_mouse_up(self) -> None:
        self.release_mouse()

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (click := self._clicked(event)) and not self.screen.selections:
            self._owner.click(click)
