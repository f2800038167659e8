"""What the journal holds: records of change, and the events that the log shows."""

from typing import Literal

from gmconsole.dice.throw import Throw
from gmconsole.model.entities import Part
from gmconsole.model.pending import Call, Headline, Kept
from gmconsole.model.state import Change

EventKind = Literal["roll", "harm", "action", "round", "edit", "talk", "note", "undo"]
Mark = Literal["", "undone", "void"]


class Modifier(Part, frozen=True):
    name: str
    amount: int
    gear: bool = False  # in a pool, gear dice rather than skill dice

    def __str__(self) -> str:
        return f"{self.name} {self.amount:+}".strip()


class Event(Part, frozen=True):
    """A line of the log. Who may read it, and in what words, is fixed when it is written."""

    kind: EventKind
    text: str
    public: str | None = None  # None keeps it from the players
    to: tuple[str, ...] = ()  # if any, only these characters' players get it
    source: str = ""  # the id that its command had while open
    about: tuple[str, ...] = ()  # the ids of the characters that it names
    throw: Throw | None = None
    modifiers: tuple[Modifier, ...] = ()
    open_dice: bool = False  # otherwise players get the result alone: a pool gives away a sheet


class Step(Part, frozen=True):
    """A command that has landed, with all that is needed to name it or play it again."""

    id: str
    number: int
    seat: str
    call: Call
    kept: Kept = Kept()
    headline: Headline | None = None


class Heads(Part, frozen=True):
    """The journal offsets of the records that undo and redo would reverse."""

    undo: int | None = None
    redo: int | None = None
    commands: int = 0


class Record(Part, frozen=True):
    before: Heads
    after: Heads
    time: int = 0
    changes: tuple[Change, ...] = ()
    events: tuple[Event, ...] = ()
    steps: tuple[Step, ...] = ()  # what landed, or for an undo, what it took back
    marks: dict[str, Mark] = {}  # by the source of the events that they apply to
