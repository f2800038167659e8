"""A program on a real pseudo-terminal."""

import os
import select
import struct
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pyte
import pytest

if sys.platform != "win32":
    import fcntl
    import pty
    import termios

PROGRAM = str(Path(sysconfig.get_path("scripts"), "gmconsole" + sysconfig.get_config_var("EXE")))
PATIENCE = 60


def _own_the_terminal():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class Terminal:
    _open = set()  # a program whose terminal nobody reads soon stops, so a wait reads them all

    def __init__(self, *command, size=(80, 24), cwd=None, **environment):
        if sys.platform == "win32":
            pytest.skip("Windows has no pseudo-terminals of this kind")
        self.screen = pyte.Screen(*size)
        self.output = b""
        self._stream = pyte.ByteStream(self.screen)
        self.fd, child = pty.openpty()
        self.resize(*size)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.process = subprocess.Popen(
            command,
            stdin=child,
            stdout=child,
            stderr=child,
            cwd=cwd,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
            start_new_session=True,
            preexec_fn=_own_the_terminal,
        )
        os.close(child)
        self._open.add(self)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._open.discard(self)
        self.process.kill()
        self.process.wait()
        while self.read_raw(5):  # until whatever it started has let go of the terminal too
            pass
        os.close(self.fd)

    def stop_drawing(self):
        """From now on only keep the bytes: a kill can cut a code short, which pyte cannot read."""
        self._stream = None

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._rows = [""] * rows
        self.screen.dirty.update(range(rows))
        fcntl.ioctl(self.fd, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    @property
    def text(self):
        screen = self.screen
        for y in screen.dirty.intersection(range(screen.lines)):
            row = screen.buffer[y]
            self._rows[y] = "".join([row[x].data for x in range(screen.columns)])
        screen.dirty.clear()
        return "\n".join(self._rows)

    def type(self, keys):
        os.write(self.fd, keys if isinstance(keys, bytes) else keys.encode())

    def read_raw(self, seconds):
        """What the program writes next: nothing if it stays quiet, None if it has ended."""
        if not select.select([self.fd], [], [], seconds)[0]:
            return b""
        try:
            return os.read(self.fd, 1 << 16) or None
        except OSError:
            return None

    def read(self, seconds):
        if data := self.read_raw(seconds):
            self.output += data
            if self._stream:
                self._stream.feed(data)
        return data

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            for other in self._open - {self}:
                other.read(0)
            alive = self.read(0.02) is not None
            assert holds() or (alive and time.monotonic() < deadline), f"never came:\n{self.text}"

    def expect(self, text):
        self.until(lambda: text in self.text)

    def expect_gone(self, text):
        self.until(lambda: text not in self.text)

    def exit_status(self):
        deadline = time.monotonic() + PATIENCE
        while self.read(0.2) is not None and self.process.poll() is None:
            assert time.monotonic() < deadline, f"still running:\n{self.text}"
        while self.read(0):
            pass
        return self.process.wait(PATIENCE)
