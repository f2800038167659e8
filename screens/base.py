"""What the console and the campaign picker share: keys in strict order, and no tracebacks."""

import asyncio
import os
import signal
from abc import abstractmethod
from typing import ClassVar, TypeVar

from textual import events

from .internals import DiscreetApp
from .presenter.look import STYLES
from .widgets.canvas import Canvas

T = TypeVar("T")


class KeyApp(DiscreetApp[T], inherit_bindings=False):
    """Each key is dealt with before the next is looked at.

    Textual's own route passes a key through the focused widget's queue, where quick typing
    overtakes the change of focus that the key before it asked for.
    """

    CSS_PATH = STYLES / "console.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS: ClassVar[str | None] = None

    def __init__(self) -> None:
        no_colour = os.environ.get("NO_COLOR")
        super().__init__(ansi_color=True)
        if no_colour:  # Textual takes it out, and the next app must see it too
            os.environ["NO_COLOR"] = no_colour
        self.title = "gmconsole"

    def run_in_terminal(self) -> T | None:
        """Runs the app. If it is told to terminate, it first gives the terminal back as it was."""

        def end(*_: object) -> None:
            signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a second request is not waited on
            if self.is_running:
                asyncio.get_running_loop().call_soon_threadsafe(self.exit)
            else:
                signal.raise_signal(signal.SIGTERM)

        before = signal.signal(signal.SIGTERM, end)
        try:
            return self.run()
        finally:
            signal.signal(signal.SIGTERM, before)

    @abstractmethod
    def press(self, key: str) -> None:
        """`key` is a printable character, or Textual's name for any other."""

    @abstractmethod
    def paste(self, text: str) -> None: ...

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            if self.screen.selections:
                self.screen.clear_selection()
            if event.key.startswith("alt+") and len(event.key) == len("alt+x"):
                self.press("escape")  # a terminal sends Esc and a quick x as it does Alt-x
                self.press(event.key[-1])
            else:
                self.press(event.character if event.character and event.is_printable else event.key)
        elif isinstance(event, events.Paste):
            self.paste(event.text)
        else:
            if isinstance(event, events.MouseDown | events.MouseUp):
                Canvas.pointing = True
            await super().on_event(event)
            if isinstance(event, events.MouseUp):
                Canvas.pointing = False
