"""This is a seat's end of the socket. It knows nothing but what the table sends it."""

import os
import socket
from collections import deque
from collections.abc import Callable
from pathlib import Path
from select import select
from types import NoneType, UnionType
from typing import Self, TypeVar

import msgspec

from gmconsole.errors import Refused, TableClosed
from gmconsole.model.link import (
    Article,
    Assist,
    Focus,
    LogQuery,
    Offer,
    Outlook,
    Reply,
    RuleQuery,
    Watcher,
)
from gmconsole.model.log_views import Entry
from gmconsole.model.page_views import PageEntry, PageQuery, PageView
from gmconsole.model.view import View
from gmconsole.table import wire

T = TypeVar("T")
_Answer = wire.Result | wire.Fault
_LONGEST_TEXT = 8000  # that is sent. The store refuses a line of half that
_LONGEST_PATH = 100  # of a socket, in bytes


def _connect(connection: socket.socket, path: str) -> None:
    """Connects to a socket, by way of a short link if its folder was moved to a long path."""
    if len(os.fsencode(path)) <= _LONGEST_PATH:
        connection.connect(path)
        return
    from tempfile import TemporaryDirectory

    with TemporaryDirectory(prefix="gmconsole-") as folder:
        link = Path(folder, "table.sock")
        link.symlink_to(Path(path).absolute())
        connection.connect(str(link))


def dial(folder: Path) -> socket.socket | None:
    """Connects to the campaign's table, if one is running."""
    if not (path := wire.socket_of(folder)) or not hasattr(socket, "AF_UNIX"):
        return None
    connection = socket.socket(socket.AF_UNIX)
    try:
        _connect(connection, path)
    except (OSError, ValueError):
        connection.close()
        return None
    return connection


def is_running(folder: Path) -> bool:
    if connection := dial(folder):
        connection.close()
    return bool(connection)


class RemoteLink:
    """Implements `Link`. A call blocks until it is answered, which keeps a seat's keys in order."""

    PATIENCE: float | None = 60  # seconds
    GONE = "The table has closed."

    def __init__(self, connection: socket.socket, seat: str, *, console: bool) -> None:
        self.closed = ""
        self._socket, self._console = connection, console
        self._socket.settimeout(self.PATIENCE)
        self._received = bytearray()
        self._view: View | None = None
        self._watcher: Watcher = lambda *_: None
        self._changed: Callable[[], object] = lambda: None
        self._awaited: deque[wire.Message] = deque()  # requests that were sent ahead of need
        self._foreseen: dict[wire.Message, _Answer] = {}  # their answers, until the view changes
        if problem := self._call(wire.Hello(wire.VERSION, seat, console), str):
            self._socket.close()
            raise Refused(problem)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    @property
    def view(self) -> View:
        if not (self._console and self._view):
            self._call(wire.Refresh(), NoneType)
        assert self._view
        return self._view

    def subscribe(self, listener: Callable[[], None]) -> None:
        import asyncio

        loop, descriptor = asyncio.get_running_loop(), self._socket.fileno()
        self._changed = lambda: loop.is_closed() or loop.call_soon(listener)

        def readable() -> None:
            try:
                self._receive(wait=False)
            except TableClosed:
                loop.remove_reader(descriptor)
                listener()

        loop.add_reader(descriptor, readable)

    def send(self, line: str, focus: Focus | None = None) -> Reply:
        return self._call(wire.Send(line[:_LONGEST_TEXT], focus), Reply)

    def assist(self, line: str, focus: Focus, picking: bool = False) -> Assist:
        return self._call(wire.Complete(line[:_LONGEST_TEXT], focus, picking), Assist)

    def outlook(self, focus: Focus) -> Outlook:
        return self._call(wire.Look(focus), Outlook)

    def offers(self, focus: Focus) -> tuple[Offer, ...]:
        return self._call(wire.ListOffers(focus), tuple[Offer, ...])

    def foresee(self, focus: Focus, topic: PageQuery) -> None:
        self._ask(*(requests := (wire.Read(topic), wire.Look(focus), wire.ListOffers(focus))))
        self._awaited += requests

    def on_progress(self, watcher: Watcher) -> None:
        self._watcher = watcher

    def look_up(self, query: RuleQuery) -> tuple[Article, ...]:
        return self._call(wire.LookUp(query), tuple[Article, ...])

    def page(self, query: PageQuery) -> PageView | None:
        return self._call(wire.Read(query), PageView | None)

    def pages(self, words: str = "") -> tuple[PageEntry, ...]:
        return self._call(wire.Browse(words[:_LONGEST_TEXT]), tuple[PageEntry, ...])

    def search(self, query: LogQuery) -> None:
        self._call(wire.Search(query), NoneType)

    def older(self) -> tuple[Entry, ...] | None:
        return self._call(wire.Older(), tuple[Entry, ...] | None)

    def report(self, traceback: str) -> str:
        try:
            return self._call(wire.Report(traceback[-_LONGEST_TEXT:]), str)
        except TableClosed:
            return self.closed

    def leave(self, *, stop: bool = False) -> bool:
        """Leaves the table, and says whether it goes on."""
        return self._call(wire.Leave(stop), bool)

    def _ask(self, *requests: wire.Message) -> None:
        try:
            self._socket.sendall(b"".join(map(wire.encode, requests)))
        except OSError:
            self._receive(wait=False)  # there may be a goodbye that says why
            raise self._close(self.GONE) from None

    def _call(self, request: wire.Message, shape: type[T] | UnionType) -> T:
        while request in self._awaited:
            self._receive(wait=True)
        if not (answer := self._foreseen.pop(request, None)):
            while self._awaited:  # or else each end might wait for the other to read
                self._receive(wait=True)
            self._ask(request)
        while not answer:
            answer = self._receive(wait=True)
        if isinstance(answer, wire.Fault):
            raise Refused(answer.told)
        value: T = msgspec.json.decode(answer.value, type=shape)
        return value

    def _receive(self, *, wait: bool) -> _Answer | None:
        """Takes in all that has come, and returns the answer to a call if that is among it."""
        if self.closed:
            raise TableClosed(self.closed)
        if not (wait or select([self._socket], [], [], 0)[0]):
            return None
        try:
            data = self._socket.recv(1 << 16)
        except OSError:
            data = b""
        if not data:
            raise self._close(self.GONE)
        self._received += data
        if b"\n" not in data:
            return None
        *lines, self._received = self._received.split(b"\n")
        result = None
        for message in map(wire.answers.decode, lines):
            if isinstance(message, wire.Update):
                self._view, self._foreseen = wire.updated(self._view, message), {}
                self._changed()
            elif isinstance(message, _Answer) and self._awaited:
                self._foreseen[self._awaited.popleft()] = message
            elif isinstance(message, _Answer):
                result = message
            elif isinstance(message, wire.Progress):
                self._watcher(message.done, message.of)
            else:
                self._close(message.reason)
        if self.closed and result is None:
            raise TableClosed(self.closed)
        return result

    def _close(self, reason: str) -> TableClosed:
        self.closed = self.closed or reason
        self._changed()
        return TableClosed(self.closed)
