"""Answers the requests of a `RemoteLink` from the store, whatever carries them."""

from collections.abc import Callable
from traceback import format_exc

from gmconsole.model.link import Link
from gmconsole.model.view import View
from gmconsole.table import wire


class Answerer:
    def __init__(self, link: Link, write: Callable[[wire.Message], None], *, console: bool) -> None:
        """A `console` is sent the view that each of its commands leads to."""
        self._link, self._write, self._console = link, write, console
        self._sent: View | None = None
        link.on_progress(lambda done, of: write(wire.Progress(done, of)))

    def answer(self, request: wire.Request) -> None:
        try:
            answer: wire.Message = wire.result(self._value(request))
        except Exception:  # a bug costs this request, not the seat
            answer = wire.Fault(self._link.report(format_exc()))
        self._write(answer)

    def _value(self, request: wire.Request) -> object:
        link = self._link
        match request:
            case wire.Hello():
                if self._console:
                    self.update()
                return ""
            case wire.Send(line, focus):
                reply = link.send(line, focus)
                if self._console:
                    self.update()
                return reply
            case wire.Complete(line, focus, picking):
                return link.assist(line, focus, picking)
            case wire.Look(focus):
                return link.outlook(focus)
            case wire.ListOffers(focus):
                return link.offers(focus)
            case wire.Search(query):
                link.search(query)
            case wire.LookUp(wanted):
                return link.look_up(wanted)
            case wire.Read(asked):
                return link.page(asked)
            case wire.Browse(words):
                return link.pages(words)
            case wire.Older():
                return link.older()
            case wire.Report(traceback):
                return link.report(traceback)
            case wire.Refresh():
                self.update()
        return None

    def update(self) -> None:
        """Sends whatever has changed in the view."""
        view = self._link.view
        if update := wire.difference(self._sent, view):
            self._write(update)
            self._sent = view
