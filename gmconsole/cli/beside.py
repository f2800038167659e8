"""Runs a lone console's store in a process beside it, so that the two start up at the same time.

The rules take about as long to import as the screens do, and neither process needs the other's.
"""

import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from traceback import format_exc
from typing import TYPE_CHECKING

import msgspec

from gmconsole.cli import collector
from gmconsole.model.link import Link
from gmconsole.table import client, wire

if TYPE_CHECKING:
    from gmconsole.store.store import Store

Opening = Callable[[], "Store"]


class _OwnLink(client.RemoteLink):
    PATIENCE = None  # nobody else can hold this store up, and a large import takes its time
    GONE = "The process that kept the campaign has ended. All that was shown as done is saved."


@contextmanager
def joined(
    opening: Opening, seat: str, meanwhile: Callable[[], None]
) -> Iterator[tuple[Link, list[str]]]:
    """Yields a link to the store that `opening` gives, and any notices for the user.

    Where there can be no second process, or that one fails to open the campaign, this one does it
    all. So it is also this one that meets the failure, and says why.
    """
    if hasattr(os, "fork") and threading.active_count() == 1:
        with _forked(lambda far: _keep(far, opening, seat)) as near:
            meanwhile()
            wire.decoders()
            with near.makefile("rb") as said:
                opened = said.readline()
            if opened:
                notices = msgspec.json.decode(opened, type=wire.Opened).notices
                yield _OwnLink(near, seat, console=True), notices
                return
    from gmconsole.store.link import LocalLink

    with opening() as store:
        yield LocalLink(store, seat), store.save.notices


@contextmanager
def _forked(work: Callable[[socket.socket], None]) -> Iterator[socket.socket]:
    """Yields a socket to a process that does some work, or a closed one if it cannot be started."""
    near, far = socket.socketpair()
    child = None
    with far, suppress(OSError):
        if not (child := os.fork()):
            try:
                near.close()
                for number in (signal.SIGTSTP, signal.SIGCONT):
                    signal.signal(number, signal.SIG_DFL)  # the picker's would take the terminal
                work(far)
            finally:
                os._exit(0)
    try:
        yield near
    finally:
        near.close()
        if child:
            with suppress(ChildProcessError):  # as when the shell has SIGCHLD ignored
                os.waitpid(child, 0)


def _keep(far: socket.socket, opening: Opening, seat: str) -> None:
    """Holds the campaign and answers the console, until that leaves or dies."""
    from gmconsole.store.link import LocalLink
    from gmconsole.table.answering import Answerer

    def write(message: wire.Message) -> None:
        with suppress(OSError):  # the console has died, which is no fault of the command's
            far.sendall(wire.encode(message))

    store = opening()
    link = LocalLink(store, seat)
    _ = link.view  # so that it is ready when the console is
    collector.started()
    for number in (signal.SIGINT, signal.SIGQUIT):
        signal.signal(number, signal.SIG_IGN)  # from now on they are for an outside editor
    answerer = Answerer(link, write, console=True)
    write(wire.Opened(store.save.notices))
    try:
        with store, far.makefile("rb") as requests, suppress(ConnectionError):
            for request in map(wire.requests.decode, requests):
                if isinstance(request, wire.Leave):
                    break
                answerer.answer(request)
    except Exception:
        write(wire.Goodbye(link.report(format_exc())))
    else:
        write(wire.result(False))  # only now that the campaign is free
