"""Runs a lone console's store in a process beside it, so that the two start up at the same time.

The rules take about as long to import as the screens do, and neither process needs the other's.
"""

import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

import msgspec

from gmconsole.cli import collector, joining
from gmconsole.model.link import Link
from gmconsole.table import client, wire


class _OwnLink(client.RemoteLink):
    PATIENCE = None  # nobody else can hold this store up, and a large import takes its time
    GONE = "The process that kept the campaign has ended. All that it showed as done is saved."


@contextmanager
def joined(
    folder: Path,
    seat: str,
    seed: int | None,
    prepare: Callable[[], None],
    meanwhile: Callable[[], None],
) -> Iterator[tuple[Link, list[str]]]:
    """Yields the link and any notices. `prepare` comes before the campaign is opened.

    Where there can be no second process, or that one fails to open the campaign, this one does it
    all. So it is also this one that meets the failure, and says why.
    """
    if hasattr(os, "fork") and threading.active_count() == 1 and not client.is_running(folder):
        near, far = socket.socketpair()
        if not (child := os.fork()):
            near.close()
            _keep(far, folder, seat, seed, prepare)
        far.close()
        try:
            meanwhile()
            with near.makefile("rb") as said:
                notices = said.readline()
            if notices:
                yield _OwnLink(near, seat, console=True), msgspec.json.decode(notices)
                return
        finally:
            near.close()
            os.waitpid(child, 0)
    prepare()
    with joining.joined(folder, seat, "play", seed) as reached:
        yield reached


def _keep(
    far: socket.socket, folder: Path, seat: str, seed: int | None, prepare: Callable[[], None]
) -> NoReturn:
    """Holds the campaign and answers the console, until that leaves or dies."""

    def write(message: wire.Message) -> None:
        with suppress(OSError):  # the console has died, which is no fault of the command's
            far.sendall(wire.encode(message))

    try:
        from gmconsole import assembly
        from gmconsole.store.link import LocalLink
        from gmconsole.table.answering import Answerer

        prepare()
        with assembly.on_disk(folder, "play", seed) as store, far.makefile("rb") as requests:
            link = LocalLink(store, seat)
            answerer = Answerer(link, write, console=True)
            _ = link.view  # so that it is ready when the console is
            collector.started()
            signal.signal(signal.SIGINT, signal.SIG_IGN)  # it is meant for an outside editor
            far.sendall(msgspec.json.encode(store.save.notices) + b"\n")
            for request in map(wire.requests.decode, requests):
                if isinstance(request, wire.Leave):
                    break
                answerer.answer(request)
        write(wire.result(False))  # only now that the campaign is free
    finally:
        os._exit(0)
