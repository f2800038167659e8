"""One writer at a time. The system frees the lock when its holder dies, so none goes stale."""

import getpass
import os
import socket
import time
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from gmconsole.errors import SaveError
from gmconsole.text import clean

HOLDER = "holder.txt"


class Lock:
    def __init__(self, folder: Path, purpose: str) -> None:
        self._holder = folder / HOLDER
        self._lock = FileLock(folder / "writer.lock", thread_local=False)
        try:
            self._lock.acquire(blocking=False)
        except Timeout:
            holder = "another gmconsole"
            with suppress(OSError, ValueError):
                holder = clean(self._holder.read_text(encoding="utf-8"))[:200] or holder
            raise SaveError(f"{folder.name} is held by {holder}. Quit that one first.") from None
        since = time.strftime("%d %b %H:%M")
        who = (
            f"{_user()} on {socket.gethostname()} ({purpose}, process {os.getpid()}, since {since})"
        )
        with suppress(OSError):  # a full disk should not keep the GM out
            self._holder.write_text(who, encoding="utf-8")

    def release(self) -> None:
        with suppress(OSError):
            self._holder.unlink()
        self._lock.release()


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "an unnamed user"
