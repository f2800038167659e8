"""An open campaign, and the seats that are connected to it."""

from collections.abc import Callable, Iterable
from pathlib import Path
from random import Random, SystemRandom
from typing import Self

from gmconsole.commands import parser
from gmconsole.commands.parser import Parsed
from gmconsole.commands.scope import Scope
from gmconsole.model.entities import Character
from gmconsole.model.link import Watcher
from gmconsole.model.seat import GM, PLAYERS, Seat
from gmconsole.model.state import State
from gmconsole.model.view import Entry
from gmconsole.rules.common.options import new_campaign
from gmconsole.storage import save, seats
from gmconsole.storage.seats import Seating
from gmconsole.store import dispatch, log
from gmconsole.store.link import LocalLink
from gmconsole.store.transaction import Transaction
from gmconsole.text import clean, fold, match


def create(folder: Path, preset: str = "standard") -> None:
    save.create(folder, new_campaign(clean(folder.name), preset))


class Store:
    def __init__(self, folder: Path, writer: str = "", seed: int | None = None) -> None:
        self.seating = seats.read(folder) if save.is_campaign(folder) else Seating()
        self.save = save.Save(folder, writer)
        self.shared = False  # a table is running on it
        self.watcher: Watcher | None = None  # of the seat whose command is running
        self.version = 0  # rises whenever any view may have changed
        self._random = SystemRandom() if seed is None else Random(seed)
        self._tails: dict[Seat, log.Tail] = {}
        self._listeners: list[Callable[[], None]] = []
        self._sitting: list[LocalLink] = []
        self._attended: dict[str, LocalLink] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.save.close()

    @property
    def state(self) -> State:
        return self.save.state

    def seat(self, name: str) -> Seat:
        """An invited seat, `gm`, `players`, or the player of one character, as it now stands."""
        players = {one.id: one for one in self.state.table(Character).values() if one.player}
        if invited := self.seating.find(name):
            return Seat(
                invited.name, invited.gm, tuple(c for c in invited.characters if c in players)
            )
        others = [Seat(one.name, characters=(one.id,)) for one in players.values()]
        known = {seat.name: seat for seat in (GM, PLAYERS, *others)}
        if found := [seat for seat in known.values() if fold(seat.name) == fold(name)]:
            return found[0]
        names = {one: one for one in (*(invited.name for invited in self.seating.seats), *known)}
        return self.seat(match(name, names, "seat"))

    def connect(self, seat: str = GM.name, *, remote: bool = False) -> LocalLink:
        """A `remote` seat has come in over SSH, and reaches none of this machine's files."""
        return LocalLink(self, self.seat(seat), remote=remote)

    @property
    def present(self) -> list[Seat]:
        """The seats that have a console open at a shared table."""
        return list({link.seat.name: link.seat for link in self._sitting}.values())

    @property
    def played(self) -> set[str]:
        """The characters whose players have come to this table, even if they have dropped out."""
        return {one for link in self._attended.values() for one in link.seat.characters}

    def set_present(self, link: LocalLink, present: bool) -> None:
        self._attended[link.seat.name] = link
        self._sitting = [one for one in self._sitting if one is not link] + [link] * present
        self.announce()

    def set_seating(self, seating: Seating) -> None:
        seats.write(self.save.folder, seating)
        self.seating = seating
        self.announce()

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def tail(self, seat: Seat) -> tuple[Entry, ...]:
        if seat not in self._tails:
            self._tails[seat] = log.Tail(self.save.journal, seat)
        return self._tails[seat].entries

    def perform(self, parsed: Parsed, scope: Scope, *, dry: bool = False) -> Transaction:
        transaction = Transaction(self.save)
        transaction.watcher = self.watcher
        dispatch.carry_out(parsed, scope, transaction, self._random)
        if not dry:
            self._commit(transaction)
        return transaction

    def play_all(self, lines: Iterable[str]) -> None:
        """The GM's commands, each a step of its own, but saved in one write or not at all."""
        transaction = Transaction(self.save)
        for line in lines:
            scope = Scope(transaction.state, GM)
            dispatch.carry_out(parser.parse(line, scope), scope, transaction, self._random)
        self._commit(transaction)

    def _commit(self, transaction: Transaction) -> None:
        transaction.commit()
        if transaction.records:
            for tail in self._tails.values():
                tail.follow(transaction.records)
            self.announce()

    def announce(self) -> None:
        self.version += 1
        for listener in self._listeners:
            listener()
