"""The console: it passes input to the controls, and then has what is on show catch up."""

from collections.abc import Callable, Sequence
from pathlib import Path
from traceback import format_exc
from typing import cast

from textual.app import ComposeResult
from textual.screen import Screen

from gmconsole.errors import TableClosed
from gmconsole.model.link import Link
from gmconsole.text import progress_bar

from . import pages
from .base import KeyApp
from .presenter.config import Config
from .presenter.controls import Controls
from .presenter.look import STYLES, Look
from .presenter.session import Message, Session
from .presenter.spans import Click
from .widgets.canvas import Canvas
from .widgets.dock import Dock
from .widgets.frame import painting
from .widgets.page import Backdrop, Page
from .widgets.promptbox import PromptBox
from .widgets.topbar import TopBar

_ONE_LINE = 78
_POLL = 0.1  # seconds


def _make(name: str, session: Session) -> Page:
    return pages.named(name)(session)


class _Root(Screen[None], Backdrop):
    pass


class Console(KeyApp[str]):
    """Exits with "quit", "campaigns", "host" or "closed"."""

    HORIZONTAL_BREAKPOINTS = [(0, "small"), (104, "roomy"), (170, "wide")]
    VERTICAL_BREAKPOINTS = [(0, "short"), (34, "tall")]

    def __init__(
        self,
        link: Link,
        look: Look | None = None,
        notices: Sequence[str] = (),
        *,
        remote: bool = False,
        config: Config | None = None,
        config_file: Path | None = None,
        guided: bool = False,
    ) -> None:
        super().__init__()
        config = config or Config()
        look = look or Look.of_terminal(config.theme, config.ascii)
        self.session = session = Session(link, look, config, _make, self._clicked, remote)
        session.first_visit = bool(config_file) and not (config.welcomed or session.view.gm)
        self.controls = Controls(session, self.exit, config_file)
        session.message = Message(" ".join(notices)) if notices else None
        if len(" ".join(notices)) > _ONE_LINE:  # it hides the question, which no key should answer
            session.parked = session.question
        self._shown = self._page
        self._bars: list[Canvas] = [TopBar(session), Dock(session)]
        if guided:
            from .widgets.guide import Guide

            self._bars.insert(0, Guide(session))
        self._prompt = PromptBox(session)
        self._busy = self._polling = False
        self._run = session.run
        session.look_ahead()

    def get_default_screen(self) -> Screen[None]:
        return _Root(id="_default")

    def on_mount(self) -> None:
        self.session.link.subscribe(self._changed)
        self.session.link.on_progress(self._show_progress)
        self._changed()

    def on_unmount(self) -> None:
        self.session.stop_forecast()

    def _poll(self) -> None:
        """Shows how far a forecast has come, a few times a second for as long as it runs."""
        run = self.session.run
        self._polling = bool(run and run.is_running)
        if self._polling:
            self.set_timer(_POLL, self._poll)
        self._handle((lambda: None) if self._polling else self.session.end_forecast)

    @property
    def _page(self) -> Page:
        return cast(Page, self.session.screen)

    def _show_progress(self, done: int, of: int) -> None:
        """Writes a bar to the terminal, as nothing is painted until the command has finished."""
        self.write_now(f"\x1b[{self.size.height};1H\x1b[0m\x1b[K {progress_bar(done, of)}")
        self.screen.refresh(layout=True)

    def on_text_selected(self) -> None:
        if text := self.screen.get_selected_text():
            self._handle(lambda: self.session.copy(text))

    def compose(self) -> ComposeResult:
        yield from self._bars
        yield self._prompt
        yield self._styled(self._shown)

    def _styled(self, page: Page) -> Page:
        """A page's style sheet is named after its module, and is read when it is first shown."""
        path = STYLES / f"{type(page).__module__.rpartition('.')[2]}.tcss"
        if path.exists():
            self.stylesheet.add_source(path.read_text(encoding="utf-8"), (str(path), ""))
        return page

    def press(self, key: str) -> None:
        self._handle(lambda: self.controls.press(key))

    def paste(self, text: str) -> None:
        self._handle(lambda: self.controls.paste(text))

    def _clicked(self, click: Click) -> None:
        self._handle(lambda: self.controls.click(click))

    def _changed(self) -> None:
        """Someone else has acted. This seat's own commands are caught up with by `_handle`."""
        if self.is_running and not self._busy:
            self.call_next(self._handle, self._follow)

    def _follow(self) -> None:
        if self.session.link.closed:
            raise TableClosed
        self.controls.keep_up()

    def _handle(self, action: Callable[[], None]) -> None:
        self._busy = True
        try:
            action()
            if self.session.hosting:
                self.exit("host")
            self._catch_up()
        except TableClosed:
            self.exit("closed")
        except Exception:  # a bug costs this key, not the evening
            self.session.prompt = None
            self.session.message = Message(self.session.link.report(format_exc()), refusal=True)
            for panel in (*self._bars, self._prompt):
                panel.catch_up()
        finally:
            self._busy = False

    def _draw(self, page: Page) -> None:
        self._prompt.catch_up()  # first, since it decides what is covered
        page.catch_up()
        for panel in self._bars:
            panel.catch_up()

    def _catch_up(self) -> None:
        page = self._page
        if page is self._shown:
            with painting(self, self._prompt.region):
                self._draw(page)
        else:
            self._shown.display, page.display, self._shown = False, True, page
            if not page.parent:
                self.screen.mount(self._styled(page))
            self._draw(page)
        if self.session.run is not self._run:
            self._run = self.session.run
            if not self._polling:
                self._polling = True
                self.set_timer(_POLL, self._poll)
        if self.session.wants_bell:
            self.session.wants_bell = False
            self.bell()
        if text := self.session.to_copy:
            self.session.to_copy = ""
            self.copy_to_clipboard(text)
