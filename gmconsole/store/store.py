"""An open campaign, and the seats that are connected to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from random import Random, SystemRandom
from typing import Self

from gmconsole.commands import offers, parser
from gmconsole.commands.parser import Parsed
from gmconsole.commands.scope import Scope
from gmconsole.errors import AgainstRules, Refused
from gmconsole.model.history import Event
from gmconsole.model.link import Assist, Focus, LogQuery, Outlook, Reply
from gmconsole.model.seat import GM, PLAYERS, Seat
from gmconsole.model.state import State
from gmconsole.model.view import Entry, QuestionView, View
from gmconsole.rules.common.fields import as_text
from gmconsole.rules.common.options import new_campaign
from gmconsole.storage import save
from gmconsole.store import dispatch, log, preview, views
from gmconsole.store.transaction import Transaction
from gmconsole.text import clean, fold, listing, match

_SCAN = 200  # records read for one page of a search


def create(
    folder: Path, preset: str = "standard", options: Mapping[str, str] | None = None
) -> None:
    save.create(folder, new_campaign(clean(folder.name), preset, options or {}))


class Store:
    def __init__(self, folder: Path, writer: str = "", seed: int | None = None) -> None:
        self.save = save.Save(folder, writer)
        self._random = SystemRandom() if seed is None else Random(seed)
        self._tails: dict[bool, log.Tail] = {}
        self._listeners: list[Callable[[], None]] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.save.close()

    @property
    def state(self) -> State:
        return self.save.state

    def connect(self, seat: str = GM.name) -> "LocalLink":
        """As the GM, as everyone (`players`), or as the player of one character."""
        players = (one for one in self.state.characters if one.player)
        seats = {"gm": GM, "players": PLAYERS}
        seats |= {one.name: Seat(one.name, characters=(one.id,)) for one in players}
        return LocalLink(self, match(seat, seats, "seat"))

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def tail(self, gm: bool) -> tuple[Entry, ...]:
        if gm not in self._tails:
            self._tails[gm] = log.Tail(self.save.journal, gm)
        return self._tails[gm].entries

    def perform(self, parsed: Parsed, scope: Scope) -> Transaction:
        transaction = Transaction(self.save)
        dispatch.carry_out(parsed, scope, transaction, self._random)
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
        for record in transaction.records:
            for tail in self._tails.values():
                tail.follow(record)

    def announce(self) -> None:
        for listener in self._listeners:
            listener()


class LocalLink:
    """Implements `Link` for a seat in the store's own process."""

    def __init__(self, store: Store, seat: Seat) -> None:
        self._store, self.seat = store, seat
        self._viewer = views.Viewer()
        self._view: tuple[int, View] | None = None
        self._query = LogQuery()
        self._reading: Iterator[list[tuple[Event, Entry]]] = iter(())

    def _scope(self, focus: Focus | None = None) -> Scope:
        return Scope(self._store.state, self.seat, focus or Focus())

    @property
    def view(self) -> View:
        version = self._store.save.journal.size
        if not self._view or self._view[0] != version:
            self._view = version, self._viewer.view(self._scope(), self._store.tail(self.seat.gm))
        return self._view[1]

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._store.subscribe(listener)

    def send(self, line: str, focus: Focus | None = None) -> Reply:
        scope, parsed = self._scope(focus), None
        try:
            parsed = parser.parse(line, scope)
            if parsed.command.query and (query := parsed.command.handler):
                value = query(scope, **parsed.command.arguments(parsed.call.args, scope.state))
                return Reply(True, as_text(value), value, has_value=True)
            transaction = self._store.perform(parsed, scope)
        except Refused as refusal:
            anyway = ""
            if parsed and self.seat.gm and isinstance(refusal, AgainstRules):
                faces = f" = {' / '.join(parsed.groups)}" if parsed.groups else ""
                anyway = f"{parsed.call.text} anyway{faces}"
            return Reply(False, scope.word(str(refusal)), anyway=anyway)
        except Exception as fault:  # a bug costs this command, not the evening
            return Reply(False, self.report(fault))
        if transaction.records:
            self._store.announce()
        return self._reply(transaction, scope.state)

    def _reply(self, transaction: Transaction, before: State) -> Reply:
        events = (event for record in transaction.records for event in record.events)
        entries = (log.entry_for(self.seat.gm, event) for event in events)
        lines = [log.as_text(entry) for entry in entries if entry]
        if transaction.state.open and (transaction.state.open != before.open or not lines):
            asked = [*map(question_text, islice(views.questions(self._scope()), 1))]
        else:
            asked = []
        text = "\n".join([*lines, *transaction.replies, *transaction.notes, *asked]) or "Done."
        return Reply(True, text, notes=tuple(transaction.notes), again=transaction.again)

    def assist(self, line: str, focus: Focus, picking: bool = False) -> Assist:
        return preview.assist(clean(line[: parser.LONGEST_LINE + 1]), self._scope(focus), picking)

    def outlook(self, focus: Focus) -> Outlook:
        scope = self._scope(focus)
        return Outlook(offers.offers(scope), views.bearings(scope))

    def search(self, query: LogQuery) -> None:
        self._query = query
        self._reading = log.newest_first(self._store.save.journal, self.seat.gm)

    def older(self) -> tuple[Entry, ...] | None:
        if not (records := list(islice(self._reading, _SCAN))):
            return None
        query = self._query
        who = self._scope().characters.get(query.character)

        def fits(event: Event, entry: Entry) -> bool:
            # By the words too: an old line must not tie an alias to the name behind it.
            named = self.seat.gm or fold(query.character) in fold(entry.text)
            return (
                (not query.character or bool(who and who.id in event.about and named))
                and query.kind in ("", entry.kind)
                and (not query.text or fold(query.text) in fold(log.as_text(entry)))
            )

        return tuple(entry for lines in records for event, entry in lines if fits(event, entry))

    def report(self, error: BaseException) -> str:
        told = self._store.save.report(error)
        return told if self.seat.gm else "gmconsole hit a fault. Tell the GM."


def question_text(question: QuestionView) -> str:
    words = (
        a.word + (" (default)" if a.word == question.default else "") for a in question.answers
    )
    asked = (
        f"{question.who}: {question.text}" if question.who not in question.text else question.text
    )
    return f"{asked} [{listing(words)}]" if question.can_answer else f"Waiting for {question.who}."
