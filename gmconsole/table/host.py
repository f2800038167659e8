"""This is the table's end of each seat's socket. It serves requests one at a time, in order."""

import asyncio
import socket
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from traceback import format_exc

import msgspec

from gmconsole.errors import Refused
from gmconsole.model.link import Reply
from gmconsole.storage.save import Save
from gmconsole.store.link import LocalLink
from gmconsole.store.store import Store
from gmconsole.table import limits, wire
from gmconsole.table.answering import Answerer
from gmconsole.table.limits import Allowance, Quota

_HEAD_START = 0.02  # seconds for the acting seat to paint, before the others compete for a core
_LOOK_EVERY = 1  # seconds between looks at whether the campaign is still there


class Table:
    def __init__(self, store: Store) -> None:
        assert isinstance(store.save, Save)  # others find a table through its folder
        self.store, self.save = store, store.save
        self.guests: set[Guest] = set()
        self.on_change: list[Callable[[], None]] = []
        self.stopping = asyncio.Event()
        self.closes_when_empty = False
        self.quotas: defaultdict[str, Quota] = defaultdict(Quota)  # by the seat's address
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.TimerHandle | None = None
        store.shared = True
        store.subscribe(self._changed)
        self._watch_folder()

    def _watch_folder(self) -> None:
        """Closes the table once its folder is gone, since no command could then reach it."""
        if self.save.journal.is_deleted:
            self.close("The table has closed: its campaign was deleted, or moved to another disk.")
            self.stopping.set()
        else:
            asyncio.get_running_loop().call_later(_LOOK_EVERY, self._watch_folder)

    def _changed(self) -> None:
        for listener in self.on_change:
            listener()
        self._timer = self._timer or asyncio.get_running_loop().call_later(_HEAD_START, self._tell)

    def _tell(self) -> None:
        self._timer = None
        for guest in self.guests:
            guest.stale.set()

    async def serve_owner(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        """Only the campaign's owner can reach the socket, so they may name any seat."""
        await Guest(self, writer, None).serve(reader)

    def open_socket(self, seat: str) -> socket.socket:
        """Returns the far end of a socket that is good for this one seat and no other."""
        near, far = socket.socketpair()

        async def serve() -> None:
            reader, writer = await asyncio.open_unix_connection(
                sock=near, limit=wire.LONGEST_REQUEST
            )
            await Guest(self, writer, seat).serve(reader)

        task = asyncio.create_task(serve())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return far

    def close(self, reason: str) -> None:
        for guest in list(self.guests):
            guest.dismiss(reason)


class Guest:
    def __init__(self, table: Table, writer: asyncio.StreamWriter, invited: str | None) -> None:
        """`invited` is the seat that they logged in to, if they came over SSH."""
        self._table, self._writer, self._invited = table, writer, invited
        self.stale = asyncio.Event()
        self.console = False
        self._requests = Allowance(limits.REQUEST_RATE, limits.REQUEST_BURST)

    async def serve(self, reader: asyncio.StreamReader) -> None:
        link, updates = None, None
        self._table.guests.add(self)
        try:
            if link := self._greet(hello := wire.requests.decode(await reader.readline())):
                answerer = Answerer(link, self._write, console=self.console)
                answerer.answer(hello)
                updates = asyncio.create_task(self._keep_up(answerer)) if self.console else None
                while line := await reader.readline():
                    while self._invited and (wait := self._requests.take()):
                        await asyncio.sleep(wait)
                    request = wire.requests.decode(line)
                    if (own := self._own_answer(request, link)) is None:
                        answerer.answer(request)
                    else:
                        self._write(wire.result(own))
                    await self._writer.drain()
                    await asyncio.sleep(0)  # the other seats get their turn
        except (OSError, ValueError, msgspec.DecodeError):
            pass  # they have gone, or are not one of ours
        except Exception:
            self._table.store.save.report(format_exc())
            self.dismiss("The table hit a fault. The campaign is safe: join again.")
        finally:
            self._table.guests.discard(self)
            self._writer.close()
            if updates:
                updates.cancel()
            if link and self.console:
                self._table.store.set_present(link, False)

    def _greet(self, hello: wire.Request) -> LocalLink | None:
        store = self._table.store
        try:
            if not isinstance(hello, wire.Hello) or hello.version != wire.VERSION:
                raise Refused("The table runs another version of gmconsole. Restart it.")
            if self._invited and not store.seating.find(self._invited):
                raise Refused("The GM has removed this seat.")
            link = LocalLink(store, self._invited or hello.seat, remote=bool(self._invited))
        except Refused as refusal:
            self._write(wire.result(str(refusal)))
            return None
        self.console = hello.console
        if self._invited:
            link.meter = self._table.quotas[link.seat.address].spend
        if self.console:
            store.set_present(link, True)
        return link

    def _own_answer(self, request: wire.Request, link: LocalLink) -> Reply | bool | None:
        """Answers what is the table's to answer, and not the store's."""
        table = self._table
        match request:
            case wire.Send() if self._invited and not link.seat.gm:
                if table.quotas[link.seat.address].commands.take():
                    return Reply(False, "That is too many commands at once. Wait a second.")
            case wire.Leave(stop) if not self._invited:
                alone = not any(guest.console for guest in table.guests if guest is not self)
                if stop or (alone and table.closes_when_empty):
                    table.stopping.set()
                return not table.stopping.is_set()
        return None

    async def _keep_up(self, answerer: Answerer) -> None:
        """A seat that is not reading gets nothing more until it does, and then only the newest."""
        with suppress(OSError):
            while await self.stale.wait():
                await self._writer.drain()
                self.stale.clear()
                answerer.update()

    def _write(self, message: wire.Message) -> None:
        if not self._writer.is_closing():
            self._writer.write(wire.encode(message))

    def dismiss(self, reason: str) -> None:
        self._write(wire.Goodbye(reason))
        self._writer.close()
