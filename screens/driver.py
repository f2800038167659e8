"""Textual's terminal driver, changed so that keys mean the same on every terminal."""

import codecs
import os
import re
import select
import sys
import time
from contextlib import suppress

from textual import events
from textual.message import Message

from .internals import MODIFIER_FUNCTIONAL_KEYS, XTermParser

if sys.platform == "win32":
    from textual.drivers.windows_driver import WindowsDriver as SystemDriver
else:
    from textual.drivers.linux_driver import LinuxDriver as SystemDriver

_KITTY_REQUEST, _PLAIN_KEYS = re.compile(r"\x1b\[>\d+u"), "\x1b[>0u"
_POLL = 0.1  # seconds


class Driver(SystemDriver):
    def write(self, data: str) -> None:
        """Ask for plain keys where Textual asks for the kitty keyboard protocol.

        Under that protocol, Textual garbles long text from an input method, and misses control
        keys on layouts that are not Latin. TEXTUAL_DISABLE_KITTY_KEY would also stop it reading
        the codes that some terminals send unasked, which would then be typed as text.
        """
        self._send(_PLAIN_KEYS if _KITTY_REQUEST.fullmatch(data) else data)

    def process_message(self, message: Message) -> None:
        if not (isinstance(message, events.Key) and message.key in MODIFIER_FUNCTIONAL_KEYS):
            super().process_message(message)

    if sys.platform == "win32":
        _send = SystemDriver.write
    else:

        def _send(self, data: str) -> None:
            """Write at once. Textual's thread for that could run only when this one is idle."""
            assert sys.__stderr__
            with suppress(OSError):  # the terminal has gone, and the app is about to
                sys.__stderr__.write(data)
                sys.__stderr__.flush()

        def run_input_thread(self) -> None:
            """Read the terminal until the app ends. Textual's own loop dies on malformed input."""
            parser, decoder = XTermParser(), codecs.getincrementaldecoder("utf-8")("replace")
            while not self.exit_event.is_set():
                ready = select.select([self.fileno], [], [], _POLL)[0]
                text = decoder.decode(os.read(self.fileno, 4096)) if ready else ""
                for character in text:
                    try:
                        for message in parser.feed(character):
                            self.process_message(message)
                    except (ValueError, ArithmeticError):  # a code with impossible numbers
                        parser = XTermParser()
                for message in parser.tick():
                    self.process_message(message)
            time.sleep(_POLL)  # mouse reports still on their way must not reach the shell
