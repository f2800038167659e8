"""The log as one seat reads it. It is read from the journal's end, and never held whole."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec.structs import replace

from gmconsole.dice.plain import Plain
from gmconsole.dice.throw import Throw
from gmconsole.model.history import Event, Mark, Modifier, Record
from gmconsole.model.pending import Headline
from gmconsole.model.seat import Seat
from gmconsole.model.view import DiceView, Entry
from gmconsole.storage.journal import Journal

TAIL = 80  # entries in a view


def dice_view(throw: Throw, modifiers: Iterable[Modifier] = ()) -> DiceView:
    groups = () if throw.source == "called" else tuple(throw.groups())
    plain = isinstance(throw.dice, Plain)
    return DiceView(str(throw.dice), groups, plain, throw.source, tuple(map(str, modifiers)))


def about(headline: Headline | None, verb: str, text: str) -> Event:
    """A line about a command. Only players who heard of it get it, in the words they heard."""
    if not headline:
        return Event("undo", text)
    return Event("undo", text, f"{verb}: {headline.text}", headline.to)


def entry_for(seat: Seat, event: Event, mark: Mark = "") -> Entry | None:
    gm = seat.gm
    text = event.text if gm else event.public
    if text is None or (
        event.to and not (seat.address in event.to or any(map(seat.plays, event.to)))
    ):
        return None
    number = int(event.source.partition(".")[0]) if gm and event.source else None
    entry = Entry(
        event.kind, text, secret=event.public is None or bool(event.to), mark=mark, command=number
    )
    if not event.throw:
        return entry
    if gm or event.open_dice:
        dice = dice_view(event.throw, event.modifiers)
        return replace(entry, outcome=event.throw.outcome, dice=dice)
    return replace(entry, outcome=event.throw.verdict)


def as_text(entry: Entry) -> str:
    parts = [f"{entry.text}: {entry.outcome}" if entry.outcome else entry.text]
    if dice := entry.dice:
        shown = " / ".join(" ".join(map(str, faces)) for _, faces in dice.groups)
        notes = [*dice.modifiers, *([dice.source] if dice.source != "rolled" else [])]
        parts.append(f"[{dice.pool}{' = ' + shown.replace(' /', ',') if shown else ''}]")
        parts += [f"({', '.join(notes)})"] if notes else []
    return " ".join([*parts, *([f"({entry.mark})"] if entry.mark else [])])


def newest_first(journal: Journal, seat: Seat) -> Iterator[list[tuple[Event, Entry]]]:
    """A list for each record. Reading backwards meets each undo before the lines it struck."""
    records = journal.backwards()

    def read() -> Iterator[list[tuple[Event, Entry]]]:
        marks: dict[str, Mark] = {}
        for record in records:
            for source, mark in record.marks.items():
                marks.setdefault(source, mark)
            found = (
                (e, entry_for(seat, e, marks.get(e.source, ""))) for e in reversed(record.events)
            )
            yield [(event, entry) for event, entry in found if entry]

    return read()


class Tail:
    """The last lines for one seat, kept up to date as records are written."""

    def __init__(self, journal: Journal, seat: Seat) -> None:
        self._seat = seat
        found = (line for lines in newest_first(journal, seat) for line in lines)
        self._lines = [(event.source, entry) for event, entry in islice(found, TAIL)][::-1]
        self.entries = tuple(entry for _, entry in self._lines)

    def follow(self, record: Record) -> None:
        lines = [
            (source, replace(entry, mark=record.marks[source]) if source in record.marks else entry)
            for source, entry in self._lines
        ]
        for event in record.events:
            if entry := entry_for(self._seat, event, record.marks.get(event.source, "")):
                lines.append((event.source, entry))
        self._lines = lines[-TAIL:]
        self.entries = tuple(entry for _, entry in self._lines)
