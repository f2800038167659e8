"""The campaign as of one journal offset, as a TinyDB database with a table for each kind."""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from tinydb import TinyDB
from tinydb.middlewares import CachingMiddleware
from tinydb.storages import Storage

from gmconsole.model.entities import Entity
from gmconsole.model.history import Heads
from gmconsole.model.state import KINDS, State
from gmconsole.storage.disk import FORMAT, check_format, replace_file

NAME, PREVIOUS = "campaign.json", "campaign.previous.json"

Tables = dict[str, dict[str, Any]]


class Checkpoint(NamedTuple):
    state: State
    heads: Heads
    offset: int


class _Meta(msgspec.Struct):
    format: int
    offset: int
    heads: Heads


class AtomicStorage(Storage):
    """TinyDB's own storage rewrites its file in place, and a crash there leaves it unreadable."""

    def __init__(self, path: Path, *, fresh: bool = False) -> None:
        self._path, self._fresh = path, fresh

    def read(self) -> Tables | None:
        absent = self._fresh or not self._path.exists()
        return None if absent else msgspec.json.decode(self._path.read_bytes(), type=Tables)

    def write(self, data: Tables) -> None:
        replace_file(
            self._path, msgspec.json.encode(data), self._path.with_suffix(".previous.json")
        )


def _database(path: Path, *, fresh: bool = False) -> TinyDB:
    # The middleware makes all the tables one read, and one write on closing.
    return TinyDB(path, fresh=fresh, storage=CachingMiddleware(AtomicStorage))


def write(folder: Path, checkpoint: Checkpoint) -> None:
    with _database(folder / NAME, fresh=True) as database:
        meta = _Meta(FORMAT, checkpoint.offset, checkpoint.heads)
        database.table("meta", cache_size=0).insert(msgspec.to_builtins(meta))
        for kind in KINDS:
            rows = msgspec.to_builtins(list(checkpoint.state.table(kind).values()))
            database.table(kind.__name__.lower(), cache_size=0).insert_multiple(rows)


def read(path: Path) -> Checkpoint | None:
    """None if it is missing or damaged: the journal can always stand in for it."""
    try:
        with _database(path) as database:
            row = dict(database.table("meta", cache_size=0).all()[0])
            check_format(int(row["format"]), path.parent)
            meta = msgspec.convert(row, _Meta)
            entities: list[Entity] = []
            for kind in KINDS:
                rows = database.table(kind.__name__.lower(), cache_size=0).all()
                entities += [msgspec.convert(dict(row), kind) for row in rows]
    except (OSError, ValueError, LookupError, TypeError, msgspec.MsgspecError):
        return None
    state = State(entities)
    return Checkpoint(state, meta.heads, meta.offset) if state.table(KINDS[0]) else None
