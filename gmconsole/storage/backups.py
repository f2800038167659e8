"""Rolling backups and named save points. Each is a checkpoint, whole without the journal."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from gmconsole.storage import checkpoint, journal
from gmconsole.storage.checkpoint import Checkpoint
from gmconsole.text import fold

FOLDER, EVERY = "backups", 600  # seconds of play
RECENT, DAYS, MOST_POINTS = 12, 30, 200
_ROLLING, _NAMED = "backup-", "point-"
_OVERLAP = 256


class Kept(NamedTuple):
    name: str
    path: Path
    time: float
    rolling: bool


def listed(folder: Path) -> list[Kept]:
    """The newest first."""
    found = []
    for path in (folder / FOLDER).glob("*-*.json"):
        with suppress(OSError):
            name = unquote(path.stem.partition("-")[2])
            found.append(Kept(name, path, path.stat().st_mtime, path.name.startswith(_ROLLING)))
    return sorted(found, key=lambda one: (one.time, one.name), reverse=True)


def _write(folder: Path, name: str, saved: Checkpoint) -> None:
    (folder / FOLDER).mkdir(mode=0o700, exist_ok=True)
    checkpoint.write(folder / FOLDER / f"{name}.json", saved)


def name_point(folder: Path, name: str, saved: Checkpoint) -> None:
    """In place of any of that name."""
    same = [one.name for one in listed(folder) if fold(one.name) == fold(name) and not one.rolling]
    plain = "".join(
        one if one.isalnum() or one in " -_" else quote(one, "").replace(".", "%2E")
        for one in next(iter(same), name)
    )
    _write(folder, _NAMED + plain, saved)


def roll(folder: Path, saved: Checkpoint, now: float) -> None:
    """Keeps the latest few, and the last of each of the latest days of play."""
    _write(folder, _ROLLING + time.strftime("%Y-%m-%d-%H%M", time.localtime(now)), saved)
    rolling = sorted((one for one in listed(folder) if one.rolling), reverse=True)
    last_of_day = list({one.name[:10]: one for one in reversed(rolling)}.values())[-DAYS:]
    for one in rolling[RECENT:]:
        if one not in last_of_day:
            one.path.unlink()
    _mirror(folder, saved.offset)


def mirror_of(folder: Path) -> Path:
    return folder / FOLDER / journal.NAME


def _mirror(folder: Path, size: int) -> None:
    """A second copy of the journal, to which only what is new is added."""
    path = mirror_of(folder)
    with (folder / journal.NAME).open("rb") as source:
        if path.exists():
            with path.open("rb") as copy:
                have = copy.seek(0, os.SEEK_END)
                source.seek(copy.seek(max(0, have - _OVERLAP)))
                follows = have <= size and copy.read() == source.read(min(have, _OVERLAP))
            if not follows:  # the journal has been cut or replaced, so this may be the better one
                path.replace(path.with_name(f"journal.{int(path.stat().st_mtime)}.log"))
                source.seek(0)
        with path.open("ab") as copy:
            shutil.copyfileobj(source, copy)
            copy.flush()
            os.fsync(copy.fileno())
