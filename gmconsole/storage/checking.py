"""Verifies a campaign's folder, and recovers what it can into a copy. It changes nothing there."""

import shutil
import time
from collections.abc import Iterable, Iterator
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
_TORN = "The last command was cut off while being saved, and will be dropped."
JOURNALS_END = "end of the journal"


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
        self.source: Path | None = None  # the checkpoint, if that is further on than the journal
        self.journals_own = State()
        self._format, self._end = disk.FORMAT, 0
        self._own = self._bytes(folder / journal.NAME)
        self._copy = self._bytes(backups.mirror_of(folder))
        paths = [
            folder / checkpoint.NAME,
            folder / checkpoint.PREVIOUS,
            *(one.path for one in backups.listed(folder)),
        ]
        self._saved = dict(self._checkpoints(filter(Path.exists, paths)))
        if not (self._own or self._copy or self._saved):
            raise SaveError(f"There is no campaign at {folder}. Run gmconsole to list yours.")
        self._replay()
        self._compare()

    def _name(self, path: Path) -> str:
        return path.relative_to(self.folder).as_posix()

    def _bytes(self, path: Path) -> bytes:
        data = path.read_bytes() if path.exists() else b""
        if _line_at(data, 0).endswith(b"\r\n"):
            self.problems.append(f"Another program has given {self._name(path)} Windows line ends.")
            return data.replace(b"\r\n", b"\n")
        return data

    def _checkpoints(self, paths: Iterable[Path]) -> Iterator[tuple[Path, Checkpoint | None]]:
        for path in paths:
            try:
                yield path, checkpoint.read(path)
            except SaveError:
                if not self._decode(_line_at(self._own, 0), 0):
                    raise
                self.problems.append(
                    f"{self._name(path)} is of a newer format than the journal. Delete it."
                )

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

    def _read(self) -> Iterator[tuple[int, bytes, Record | None]]:
        """Each line at the offset that it was written at, with None if it is lost.

        One that is damaged or missing is taken from the backup, if that has it whole.
        """
        own, copy, at, heads = self._own, self._copy, 0, Heads()
        seen: set[bytes] = set()
        while at < len(own) or self._end < len(copy):
            offset, line, spare = self._end, _line_at(own, at), _line_at(copy, self._end)
            found = self._decode(line, offset)
            astray = isinstance(found, Record) and found.before != heads
            if astray and line in seen:
                self._tell(f"The journal repeats a record at byte {at}.")
                at += len(line)
                continue
            is_early = line != spare and copy.find(line, offset) > 0
            if (not found or astray or is_early) and (other := self._spare(spare, heads)):
                how = "lacks a record" if found or not line else "is damaged"
                self._tell(f"The journal {how} at byte {at}. Its backup has that record.")
                at += 0 if found else len(line)
                line, found = spare, other
            elif not line.endswith(b"\n"):
                self.notes += [_TORN] * bool(line)
                return
            else:
                if not found:
                    self._tell(
                        f"The journal is damaged at byte {at}, after command {heads.commands}. "
                        f"{len(line)} bytes are lost."
                    )
                at += len(line)
            seen.add(line)
            self._end += len(line)
            heads = found.after if isinstance(found, Record) else heads
            yield offset, line, found if isinstance(found, Record) else None

    def _spare(self, line: bytes, heads: Heads) -> Record | journal.Header | None:
        found = self._decode(line, self._end)
        return None if isinstance(found, Record) and found.before != heads else found

    def _tell(self, problem: str) -> None:
        self.problems += [problem] * (problem not in self.problems[-1:])

    def _replay(self) -> None:
        """A checkpoint from after a loss has the state as it truly was."""
        saved: dict[int, list[tuple[Path, Checkpoint]]] = {}
        for path, one in self._saved.items():
            if one:
                saved.setdefault(one.offset, []).append((path, one))
        heads, self.exact, data = Heads(), True, bytearray()
        for offset, line, record in self._read():
            data += line
            if not offset:
                continue
            if record and record.before != heads and self.exact:
                self.problems.append(f"Records are missing or out of order before byte {offset}.")
            if not record or record.before != heads:
                self.before_loss = self.state if self.exact else self.before_loss
                self.exact, self.whole_from = False, len(self.records)
            if record:
                self.state, heads = self.state.apply(record.changes), record.after
                self.records.append((offset, record))
            for path, known in saved.get(len(data), ()):
                fits = record and known.follows(record, journal.seal(data))
                if not self.exact and (not record or known.heads == heads):
                    self.state, self.exact, heads = known.state, True, known.heads
                elif fits and known.state != self.state:
                    self.problems.append(f"{self._name(path)} does not agree with the journal.")
        self.heads, self.journals_own = heads, self.state
        if not self.problems and not data.startswith(self._copy):
            self.problems.append(
                f"{self._name(backups.mirror_of(self.folder))} is not a true copy of the journal. "
                "Delete it, and the next backup writes it again."
            )

    def _compare(self) -> None:
        for path in (path for path, saved in self._saved.items() if not saved):
            if path.parent == self.folder:
                self.notes.append(f"{path.name} is damaged, and will be rebuilt.")
            else:
                self.problems.append(f"{self._name(path)} is damaged. Delete it.")
        last = self.records[-1][1] if self.records else None
        known = [(path, one) for path, one in self._saved.items() if one]
        whole = bool(self.state.table(Campaign))
        same = [one for _, one in known if one.heads == self.heads]
        later = [
            pair for pair in known if not whole or pair[1].is_past(self.state, last, self._end)
        ]
        if not self.exact and same and whole and all(one in same for _, one in later):
            self.state, self.exact, self.whole_from = same[0].state, True, len(self.records)
        elif later:
            self.source, latest = max(later, key=lambda pair: (pair[1].time or 0, pair[1].offset))
            self.problems.append(
                f"{self._name(self.source)} is from command {latest.heads.commands}, which the "
                "journal does not lead up to. If it is not this campaign's, delete it."
            )
            self.notes = [note for note in self.notes if note != _TORN]
            self.state, self.exact, self.whole_from = latest.state, True, len(self.records)
            self.heads = Heads(commands=max(latest.heads.commands, self.heads.commands))
        elif not whole:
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
        if self.source and self.journals_own.table(Campaign):
            backups.name_point(folder, JOURNALS_END, Checkpoint(self.journals_own, Heads(), 0))
