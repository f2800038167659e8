"""Brings a save of an older format up to this one. docs/saves.md says how to add a step."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from gmconsole.errors import Damaged
from gmconsole.model.history import Record
from gmconsole.storage import disk, journal

Json = dict[str, Any]
# By format: what makes one of its entities, as JSON, an entity of the next.
STEPS: dict[int, Callable[[Json], Json]] = {}


def entity(saved: Json, written_in: int) -> Json:
    for number in range(written_in, disk.FORMAT):
        saved = STEPS[number](saved)
    return saved


def record(data: bytes, written_in: int) -> Record:
    saved = msgspec.json.decode(data)
    for holder in (saved, *saved.get("amendment", {}).get("chapters", ())):
        holder["changes"] = [
            [one and entity(one, written_in) for one in pair] for pair in holder.get("changes", ())
        ]
    return msgspec.convert(saved, Record, str_keys=True)


def upgrade(folder: Path, written_in: int) -> str:
    """The old journal is kept beside the new one. Returns a notice."""
    new, kept = journal.Rewriter(), folder / f"journal.format-{written_in}.log"
    with (folder / journal.NAME).open("rb") as file:
        offset = len(file.readline())
        for line in file:
            if journal.is_whole(line):
                new.add(offset, record(line[9:], written_in))
            elif line.endswith(b"\n"):
                raise Damaged(f"{file.name} is damaged at byte {offset}. {disk.checking(folder)}")
            offset += len(line)
    for stale in folder.glob("campaign*.json"):
        stale.unlink()
    disk.replace_file(kept, (folder / journal.NAME).read_bytes())
    disk.replace_file(folder / journal.NAME, bytes(new.data))
    return f"The campaign is upgraded to format {disk.FORMAT}. The old one is kept as {kept.name}."
