"""The table and a seat's process pass these messages, each as a line of JSON."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Raw, Struct

from gmconsole.model.link import Focus, LogQuery, RuleQuery
from gmconsole.model.page_views import PageQuery
from gmconsole.model.view import View

VERSION = 3
LONGEST_REQUEST = 1 << 20  # the longest page, from an editor
POINTER = "table.txt"  # in the campaign's folder: its identity, and its table's socket


class Message(Struct, frozen=True, tag=True):
    pass


class Hello(Message, frozen=True):
    version: int
    seat: str
    console: bool  # a screen, which counts as present and is sent each new view


class Send(Message, frozen=True):
    line: str
    focus: Focus | None


class Complete(Message, frozen=True):
    line: str
    focus: Focus
    picking: bool


class Look(Message, frozen=True):
    focus: Focus


class ListOffers(Message, frozen=True):
    focus: Focus


class Search(Message, frozen=True):
    query: LogQuery


class LookUp(Message, frozen=True):
    query: RuleQuery


class Read(Message, frozen=True):
    query: PageQuery


class Browse(Message, frozen=True):
    words: str


class Older(Message, frozen=True):
    pass


class Report(Message, frozen=True):
    traceback: str


class Refresh(Message, frozen=True):
    pass


class Leave(Message, frozen=True):
    """The table answers this with whether it goes on."""

    stop: bool  # even if others are still at it


class Result(Message, frozen=True):
    value: Raw


class Fault(Message, frozen=True):
    """Comes in place of a result. What went wrong stays with the store, as it may tell a secret."""

    told: str


class Update(Message, frozen=True):
    """Holds the view's changed fields. In a list, a number stands for an old item."""

    fields: dict[str, Raw]


class Progress(Message, frozen=True):
    done: int
    of: int


class Opened(Message, frozen=True):
    """A lone console's store says this first, with anything that it had to mend."""

    notices: list[str]


class Goodbye(Message, frozen=True):
    reason: str


Request = (
    Hello
    | Send
    | Complete
    | Look
    | ListOffers
    | Search
    | LookUp
    | Read
    | Browse
    | Older
    | Report
    | Refresh
    | Leave
)
requests = msgspec.json.Decoder(Request)
answers = msgspec.json.Decoder(Result | Fault | Update | Progress | Goodbye)


def _json(value: object) -> bytes:
    try:
        return msgspec.json.encode(value)
    except UnicodeEncodeError:  # a file's name can have bytes that are no text
        return json.dumps(msgspec.to_builtins(value), ensure_ascii=False).encode(errors="replace")


def encode(message: Message) -> bytes:
    return _json(message) + b"\n"


def result(value: object) -> Result:
    return Result(Raw(_json(value)))


def _identity(folder: Path) -> bytes:
    """Names a folder in a way that a move keeps and a copy does not."""
    about = folder.stat()
    return b"%d:%d" % (about.st_dev, about.st_ino)


def socket_of(folder: Path) -> str | None:
    try:
        own, _, path = (folder / POINTER).read_bytes().partition(b"\0")
        # A copy of the folder must not lead to the original's table. Older tables give a path.
        is_own = own in (_identity(folder), os.fsencode(folder.resolve()))
        return str(folder / os.fsdecode(path)) if is_own else None
    except (OSError, ValueError):
        return None


def pointer(folder: Path, path: Path) -> bytes:
    return _identity(folder) + b"\0" + os.fsencode(path.name if path.parent == folder else path)


def difference(old: View | None, new: View) -> Update | None:
    fields = {}
    for name in View.__struct_fields__:
        was, now = getattr(old, name, None), getattr(new, name)
        if was != now:
            if isinstance(now, tuple):
                places = {id(item): at for at, item in enumerate(was or ())}
                now = [places.get(id(item), item) for item in now]
            fields[name] = Raw(_json(now))
    return Update(fields) if fields else None


def updated(old: View | None, update: Update) -> View:
    fields = {name: getattr(old, name, None) for name in View.__struct_fields__}
    for name, raw in update.fields.items():
        value, was = decoders()[name].decode(raw), getattr(old, name, ())
        if isinstance(value, list):
            value = tuple(was[item] if isinstance(item, int) else item for item in value)
        fields[name] = value
    return View(**fields)  # type: ignore[arg-type]


@cache
def decoders() -> dict[str, msgspec.json.Decoder[Any]]:
    """Returns a decoder for each field of an update. They take some time to make."""

    def sent_as(shape: Any) -> Any:
        is_list = get_origin(shape) is tuple
        return list[int | get_args(shape)[0]] if is_list else shape  # type: ignore[misc]

    return {name: msgspec.json.Decoder(sent_as(one)) for name, one in get_type_hints(View).items()}
