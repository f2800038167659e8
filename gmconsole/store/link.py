"""One seat's connection to the store. Permissions and secrets are decided on this side of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from traceback import format_exc

from msgspec.structs import replace

from gmconsole.engine.fields import as_text
from gmconsole.errors import AgainstRules, Refused
from gmconsole.language import offers, parser
from gmconsole.language.parser import Parsed
from gmconsole.language.registry import forms_of
from gmconsole.language.scope import Scope
from gmconsole.model.characters import Character
from gmconsole.model.history import Event
from gmconsole.model.link import (
    Article,
    Assist,
    Focus,
    LogQuery,
    Offer,
    Outlook,
    Preview,
    Reply,
    RuleQuery,
    Watcher,
)
from gmconsole.model.log_views import Entry
from gmconsole.model.page_views import PageEntry, PageQuery, PageView
from gmconsole.model.seat import GM, Seat
from gmconsole.model.view import QuestionView, View
from gmconsole.rules.core import places
from gmconsole.rules.core.reference import Reference
from gmconsole.rules.core.viewing import Memo
from gmconsole.store import dispatch, log, outside, preview, recalling, views
from gmconsole.store.amending import past
from gmconsole.store.history import undoing
from gmconsole.store.request import Request
from gmconsole.store.store import Store
from gmconsole.store.transaction import Transaction
from gmconsole.text import Headed, clean, fold, listing

_SCAN = 120  # records read for one page of a search
_FOUND_AMONG = 5000  # records that `find` looks through, so that it never holds up the table


class LocalLink:
    """Implements `Link` in the store's own process."""

    closed = ""

    def __init__(self, store: Store, name: str = GM.name, *, remote: bool = False) -> None:
        """A `remote` seat has come in over SSH, and reaches none of this machine's files."""
        self._store, self._seat = store, store.seat(name)
        self._reach, self._reference = outside.Reach(store.save, has_files=not remote), Reference()
        self._watcher: Watcher | None = None
        # Is told the bytes that a player's command would save, and if it is talk. It may refuse.
        self.meter: Callable[[int, bool], None] = lambda size, is_talk: None
        self._invited = bool(store.seating.find(self._seat.name)) and self._seat.name != "gm"
        self._watching: Seat | None = None
        self._memo = Memo()
        self._view: tuple[int, Seat, View] | None = None
        self._query = LogQuery()
        self._reading: Iterator[list[tuple[Event, Entry]]] = iter(())

    @property
    def seat(self) -> Seat:
        """With the characters that it has now. Once revoked, it has none and is no GM."""
        if self._invited and not self._store.seating.find(self._seat.name):
            return Seat(self._seat.name)
        return self._current(self._seat)

    def _current(self, seat: Seat) -> Seat:
        if self._store.seating.find(seat.name):
            return self._store.seat(seat.name)
        cast = self._store.state.table(Character)
        return Seat(
            seat.name, seat.gm, tuple(c for c in seat.characters if c in cast and cast[c].player)
        )

    @property
    def _eyes(self) -> Seat:
        """The seat whose view this link shows."""
        return self._current(self._watching) if self._watching and self.seat.gm else self.seat

    def _scope(self, seat: Seat, focus: Focus | None = None) -> Scope:
        state, lines = self._store.state, partial(self._lines, seat)
        story = partial(recalling.story, self._store.save.journal, seat)
        if not seat.gm:
            return Scope(state, seat, focus or Focus(), log=lines, story=story)
        names = tuple(one.name for one in self._store.seating.seats)
        return Scope(state, seat, focus or Focus(), names, self._recent, self._reach, lines, story)

    def _lines(self, seat: Seat) -> Iterator[str]:
        records = islice(log.newest_first(self._store.save.journal, seat), _FOUND_AMONG)
        return (entry.text for lines in records for _, entry in lines if not entry.mark)

    def _recent(self) -> list[tuple[int, str]]:
        return [
            (step.number, undoing.with_typed_dice(step))
            for step in past.commands(Transaction(self._store.save))
        ]

    @property
    def view(self) -> View:
        store, seat = self._store, self._eyes
        if not self._view or self._view[:2] != (store.version, seat):
            if self._view and self._view[1] != seat:
                self._memo = Memo()
            view = views.view(
                self._scope(seat),
                self._memo,
                store.tail(seat),
                store.present,
                [store.seat(one.name) for one in store.seating.seats],
                store.played,
                seat != self.seat,
            )
            self._view = store.version, seat, view
        return self._view[2]

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._store.subscribe(listener)

    def send(self, line: str, focus: Focus | None = None) -> Reply:
        scope, parsed = self._scope(self.seat, focus), None
        try:
            if self._eyes != scope.seat and _is_for_players(line, scope):
                raise self._only_looking()
            parsed = parser.parse(line, scope)
            return (
                self._query_value(parsed, scope)
                if parsed.command.query
                else self._carry_out(parsed, scope)
            )
        except Refused as refusal:
            anyway = ""
            if parsed and scope.seat.gm and isinstance(refusal, AgainstRules):
                faces = f" = {' / '.join(parsed.groups)}" if parsed.groups else ""
                anyway = f"{parsed.call.text} anyway{faces}"
            return Reply(False, scope.word(str(refusal)), anyway=anyway)
        except Exception:  # a bug costs this command, not the evening
            return Reply(False, self.report(format_exc()))

    def play_all(self, lines: Iterable[str]) -> None:
        """Plays each line as a step of its own, and saves them all in one write or not at all."""
        transaction = Transaction(self._store.save)
        for line in lines:
            scope = Scope(transaction.state, self.seat, outside=self._reach)
            dispatch.carry_out(
                Request(self._store, parser.parse(line, scope), scope, transaction, self._watch)
            )
        self._store.commit(transaction)

    def _watch(self, seat: Seat | None) -> Seat:
        self._watching = seat
        return self._eyes

    def _query_value(self, parsed: Parsed, scope: Scope) -> Reply:
        arguments = parsed.command.arguments(parsed.call.args, scope.state)
        value = parsed.command.handler(self._scope(self._eyes, scope.focus), **arguments)
        if isinstance(value, Headed):
            return Reply(True, str(value), str(value), has_value=True, headings=value.headings)
        return Reply(True, as_text(value), value, has_value=True)

    def _only_looking(self) -> Refused:
        return Refused(f"You are only looking as {self._eyes.name}. To go back: watch none")

    def _carry_out(self, parsed: Parsed, scope: Scope) -> Reply:
        if self._eyes != scope.seat and not parsed.command.talk:
            raise self._only_looking()
        transaction = Transaction(self._store.save)
        transaction.watcher = self._watcher
        reply = dispatch.carry_out(Request(self._store, parsed, scope, transaction, self._watch))
        if transaction.records and not (scope.seat.gm or parsed.command.anonymous):
            is_talk = (
                not transaction.records[0].steps and transaction.state.open == scope.state.open
            )
            self.meter(transaction.offset - self._store.save.journal.size, is_talk)
        self._store.commit(transaction)
        reply = reply or self._news(transaction, parsed, scope)
        if reply.ok and parsed.cut and not transaction.overruled:
            return replace(
                reply, text=f"{reply.text}\n{parsed.cut}", notes=(*reply.notes, parsed.cut)
            )
        return reply

    def _news(self, transaction: Transaction, parsed: Parsed, scope: Scope) -> Reply:
        """Words what a line did, and any question that it left open."""
        if scope.seat.gm:
            transaction.notes += self._store.save.warnings
            self._store.save.warnings.clear()
        events = (event for record in transaction.records for event in record.events)
        entries = (log.entry_for(scope.seat, event) for event in events)
        lines = [log.as_text(entry) for entry in entries if entry]
        asked = []
        if transaction.state.open and (transaction.state.open != scope.state.open or not lines):
            asked = [*map(question_text, islice(views.questions(self._scope(self.seat), set()), 1))]
        told = Headed.of([*lines, *transaction.replies, *transaction.notes, *asked])
        text = str(told) or ("The GM alone sees the result." if parsed.call.secret else "Done.")
        return Reply(
            True,
            text,
            notes=tuple(map(str, transaction.notes)),
            again=transaction.again,
            headings=told.headings,
        )

    def assist(self, line: str, focus: Focus, picking: bool = False) -> Assist:
        line = clean(line[: parser.LONGEST_LINE + 1])
        try:
            return preview.assist(
                line, self._scope(self._eyes, focus), picking, Transaction(self._store.save)
            )
        except Refused as refusal:
            return Assist("", (), False, Preview(problem=str(refusal)))
        except Exception:  # a preview runs the rule, and so meets its bugs first
            return Assist("", (), False, Preview(problem=self.report(format_exc())))

    def outlook(self, focus: Focus) -> Outlook:
        return views.outlook(self._scope(self._eyes, focus))

    def offers(self, focus: Focus) -> tuple[Offer, ...]:
        return offers.offers(self._scope(self._eyes, focus))

    def foresee(self, focus: Focus, topic: PageQuery) -> None:
        """One process has no meantime."""

    def on_progress(self, watcher: Watcher) -> None:
        self._watcher = watcher

    def look_up(self, query: RuleQuery) -> tuple[Article, ...]:
        return self._reference.look_up(self._scope(self._eyes), query)

    def page(self, query: PageQuery) -> PageView | None:
        return places.page(self._scope(self._eyes), query)

    def pages(self, words: str = "") -> tuple[PageEntry, ...]:
        return places.pages(self._scope(self._eyes), clean(words[: parser.LONGEST_LINE]))

    def search(self, query: LogQuery) -> None:
        self._query = query
        self._reading = log.newest_first(self._store.save.journal, self._eyes, query.session)

    def older(self) -> tuple[Entry, ...] | None:
        if not (records := list(islice(self._reading, _SCAN))):
            return None
        query, seat = self._query, self._eyes
        who = self._scope(seat).characters.get(query.character)

        def fits(event: Event, entry: Entry) -> bool:
            # By the words too: an old line must not tie an alias to the name behind it.
            named = seat.gm or fold(query.character) in fold(entry.text)
            return (
                (not query.character or bool(who and who.id in event.about and named))
                and query.kind in ("", entry.kind)
                and (not query.text or fold(query.text) in fold(log.as_text(entry)))
            )

        return tuple(entry for lines in records for event, entry in lines if fits(event, entry))

    def report(self, traceback: str) -> str:
        told = self._store.save.report(traceback)
        return told if self.seat.gm else "gmconsole hit a fault. Tell the GM."


def _is_for_players(line: str, scope: Scope) -> bool:
    """Says whether a line begins with a verb that the GM's seat does not have."""
    forms = forms_of(fold(line.strip().partition(" ")[0]), scope.state)
    return bool(forms) and not any(one.allows(scope.seat) for one in forms)


def question_text(question: QuestionView) -> str:
    if not question.can_answer:
        return f"Waiting for {question.who or 'the GM'}."
    words = (a.word + " (default)" * (a.word == question.default) for a in question.answers)
    who = "" if question.who in question.text else f"{question.who}: "
    return f"{who}{question.text} [{listing(words)}]"
