"""A console's link as it is in play, with every request and answer encoded, but in one process."""

from gmconsole.table import wire
from gmconsole.table.answering import Answerer
from gmconsole.table.client import RemoteLink


class _Socket:
    """Answers each request as soon as it is sent."""

    def __init__(self, link):
        self.unread, self.asked = bytearray(), []
        self.answerer = Answerer(
            link, lambda one: self.unread.extend(wire.encode(one)), console=True
        )

    def settimeout(self, _):
        pass

    def sendall(self, data):
        for request in map(wire.requests.decode, data.splitlines()):
            self.asked.append(request)
            self.answerer.answer(request)

    def recv(self, most):
        data, self.unread[:most] = bytes(self.unread[:most]), b""
        return data


class Wired(RemoteLink):
    def __init__(self, local):
        self._local = local
        super().__init__(_Socket(local), "", console=True)
        self.asked = self._socket.asked

    def subscribe(self, listener):
        def changed():
            self.take_in()
            listener()

        self._local.subscribe(changed)

    def take_in(self):
        """Receives what someone else has changed, as the table would send it unasked."""
        self._socket.answerer.update()
        while self._socket.unread:
            self._receive(wait=True)
