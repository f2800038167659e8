"""A screen as Textual lays it out."""

from textual.app import ComposeResult
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from ..presenter.screen import Screen
from ..presenter.session import Session
from .canvas import Canvas


class Backdrop(Widget):
    """Only holds other widgets. Textual would paint its blank rows anew after every layout."""

    _blank: Strip | None = None

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._blank is None or self._blank.cell_length != crop.width:
            self._blank = next(iter(super().render_lines(crop)), None)
        return [] if self._blank is None else [self._blank] * crop.height


class Body(Backdrop):
    def __init__(self, *children: Widget) -> None:
        super().__init__(*children, classes="body")


class Page(Screen, Backdrop):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.panels: list[Canvas] = []

    def compose(self) -> ComposeResult:
        yield from self.panels

    def catch_up(self) -> None:
        """Is called after any change while the page is shown, and never while it is covered."""
        self.session.look_ahead()
        for panel in sorted(self.panels, key=lambda one: one.SHOWS_OUTLOOK):
            panel.catch_up()
