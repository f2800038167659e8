"""Verifies a campaign's folder, and recovers what it can into a copy. It changes nothing there."""

import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from gmconsole.errors import SaveError
from gmconsole.model.entities import Campaign
from gmconsole.model.history import Event, Heads, Record
from gmconsole.model.state import State
from gmconsole.storage import backups, checkpoint, disk, journal, migrations, seats
from gmconsole.storage.checkpoint import Checkpoint
from gmconsole.text import count

_MOST_TOLD = 20


def _bytes(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _line_at(data: bytes, offset: int) -> bytes:
    return data[offset : data.find(b"\n", offset) + 1 or len(data)]


class Inspection:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problems: list[str] = []
        self.notes: list[str] = []  # what the next opening puts right by itself
        self.records: list[tuple[int, Record]] = []
        self.whole_from = 0  # how many of those come before the last that is lost
        self.state = self.before_loss = State()
        self._format = disk.FORMAT
        self._own, self._copy = _bytes(folder / journal.NAME), _bytes(backups.mirror_of(folder))
        paths = [
            folder / checkpoint.NAME,
            folder / checkpoint.PREVIOUS,
            *(one.path for one in backups.listed(folder)),
        ]
        self._saved = {path: checkpoint.read(path) for path in paths if path.exists()}
        if not (self._own or self._copy or self._saved):
            raise SaveError(f"There is no campaign at {folder}. Run gmconsole to list yours.")
        self._replay()
        self._compare()

    def _decode(self, line: bytes, offset: int) -> Record | journal.Header | None:
        with suppress(msgspec.MsgspecError, AttributeError):
            if journal.is_whole(line) and not offset:
                header = msgspec.json.decode(line[9:], type=journal.Header)
                disk.check_format(header.gmconsole, self.folder)
                self._format = header.gmconsole
                return header
            if journal.is_whole(line):
                return migrations.record(line[9:], self._format)
        return None

    def _read(self) -> Iterator[tuple[int, Record | None]]:
        """None for what is lost. A line that the backup has whole is taken from there."""
        offset, own, copy = 0, self._own, self._copy
        if len(own) < len(copy) and copy.startswith(own[: own.rfind(b"\n") + 1]):
            self.problems.append(
                f"The journal ends at byte {len(own)}, and its backup goes on to {len(copy)}."
            )
            own = copy
        while offset < len(own):
            line = _line_at(own, offset)
            if not (found := self._decode(line, offset)):
                spare = _line_at(copy, offset)
                if found := self._decode(spare, offset):
                    self.problems.append(
                        f"The journal is damaged at byte {offset}. Its backup has that record."
                    )
                    line = spare
                elif not line.endswith(b"\n"):
                    self.notes.append(
                        "The last command was cut off while being saved, and will be dropped."
                    )
                    return
                else:
                    after = (
                        f", after command {self.records[-1][1].after.commands}"
                        if self.records
                        else ""
                    )
                    self.problems.append(
                        "The journal is damaged at byte "
                        f"{offset}{after}. {len(line)} bytes are lost."
                    )
            if offset and not isinstance(found, journal.Header):
                yield offset, found
            offset += len(line)

    def _replay(self) -> None:
        """A checkpoint from after a loss has the state as it truly was."""
        saved = {one.offset: (path, one) for path, one in self._saved.items() if one}
        heads, self.exact = Heads(), True
        for offset, record in (*self._read(), (-1, None)):
            path, known = saved.get(
                max(len(self._own), len(self._copy)) if offset < 0 else offset, (None, None)
            )
            if path and known and not self.exact:
                self.state, self.exact, heads = known.state, True, known.heads
            elif path and known and known.heads == heads and known.state != self.state:
                self.problems.append(f"{path.name} does not agree with the journal.")
            if offset < 0:
                break
            if record and record.before != heads and self.exact:
                self.problems.append(f"Records are missing or out of order before byte {offset}.")
            if not record or record.before != heads:
                self.before_loss = self.state if self.exact else self.before_loss
                self.exact, self.whole_from = False, len(self.records)
            if record:
                self.state, heads = self.state.apply(record.changes), record.after
                self.records.append((offset, record))
        self.heads = heads

    def _compare(self) -> None:
        for path, saved in self._saved.items():
            if not saved:
                own = path.parent == self.folder
                (self.notes if own else self.problems).append(
                    f"{path.name} is damaged{', and will be rebuilt' * own}."
                )
        known: list[Checkpoint] = [one for one in self._saved.values() if one]
        latest = max(known, key=lambda one: (one.heads.commands, one.offset), default=None)
        ahead = latest and latest.heads.commands > self.heads.commands
        if latest and (ahead or not self.state.table(Campaign)):
            self.problems.append(
                f"A checkpoint is from command {latest.heads.commands}, "
                "which the journal does not lead up to."
            )
        if latest and (
            ahead
            or not self.state.table(Campaign)
            or (not self.exact and latest.heads == self.heads)
        ):
            self.state, self.exact, self.whole_from = latest.state, True, len(self.records)
            self.heads = Heads(commands=max(latest.heads.commands, self.heads.commands))
        elif not self.state.table(Campaign):
            self.problems.append("Nothing is left that holds the campaign.")
        try:
            seats.read(self.folder)
        except SaveError as error:
            self.problems.append(str(error))

    def report(self) -> list[str]:
        more = [f"There are {len(self.problems) - _MOST_TOLD} more."] * (
            len(self.problems) > _MOST_TOLD
        )
        kept = backups.listed(self.folder)
        sound = (
            f"{self.folder.name} is sound: {count(len(self.records), 'record')}, "
            f"{count(sum(one.rolling for one in kept), 'backup')} and "
            f"{count(sum(not one.rolling for one in kept), 'save point')}."
        )
        return [*self.problems[:_MOST_TOLD], *more, *self.notes, *[sound] * (not self.problems)]

    def copy_to(self, folder: Path, state: State) -> None:
        """With all of the log that is left. Undo reaches back as far as the last loss."""
        if not state.table(Campaign):
            raise SaveError(
                "Nothing can be recovered: no record, checkpoint or backup holds the campaign."
            )
        new, reached, heads = journal.Rewriter(), State(), Heads()
        for at, (offset, record) in enumerate(self.records):
            if at < self.whole_from:
                record = msgspec.structs.replace(
                    record, after=Heads(commands=record.after.commands)
                )
            new.add(offset, msgspec.structs.replace(record, before=heads))
            if at < self.whole_from:
                new.moved.clear()
            reached, heads = reached.apply(record.changes), record.after
        undoes = self.whole_from < len(self.records) and state is self.state
        last = Record(
            new.heads(heads),
            new.heads(self.heads) if undoes else Heads(commands=self.heads.commands),
            int(time.time()),
            state.changes_since(reached),
            (Event("note", "This campaign is a repaired copy"),),
        )
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        disk.replace_file(folder / journal.NAME, bytes(new.data) + journal.encode(last))
        with suppress(SaveError):
            seats.write(folder, seats.read(self.folder))
        for one in (one for one in backups.listed(self.folder) if self._saved.get(one.path)):
            (folder / backups.FOLDER).mkdir(mode=0o700, exist_ok=True)
            shutil.copy2(one.path, folder / backups.FOLDER)
