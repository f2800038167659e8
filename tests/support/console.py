"""The console under Pilot, played by keys and read as a person would read it."""

import asyncio
import time
from contextlib import asynccontextmanager

from gmconsole.screens.app import Console
from gmconsole.screens.presenter.look import Look
from rich.cells import cell_len
from textual import events

from tests.support.terminal import PATIENCE
from tests.support.wired import Wired


class Driver:
    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        await self.settle()

    async def type(self, text):
        await self.press(*text)

    async def command(self, line):
        await self.press(":", *line, "enter")

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.settle()

    def place_of(self, text):
        """Returns the last place where the text shows."""
        y, line = [(y, line) for y, line in enumerate(self.lines) if text in line][-1]
        return cell_len(line[: line.index(text)]), y

    async def mouse(self, kind, x, y):
        """Sends what a terminal would, by the route that a real mouse takes."""
        self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()

    async def click(self, text):
        await self.drag(at := self.place_of(text), at)

    async def drag(self, start, end):
        await self.mouse(events.MouseDown, *start)
        if end != start:
            await self.mouse(events.MouseMove, *end)
        await self.mouse(events.MouseUp, *end)

    async def wheel(self, text, turns):
        at = self.place_of(text)
        for _ in range(abs(turns)):
            await self.mouse(events.MouseScrollDown if turns > 0 else events.MouseScrollUp, *at)

    async def menu(self, name):
        """Gives a command by Space and its two letters."""
        offer = next(one for one in self.app.session.every_offer if one.name == name)
        await self.press(" ", *offer.menu)

    async def settle(self):
        for _ in range(3):  # the key, the layout that it asks for, and the drawing
            await self._drain()
            self.app.screen._on_timer_update()

    async def _drain(self):
        """Waits as Pilot does for the messages in hand, but wakes no widget that has none."""
        app = self.app
        widgets = app.screen.walk_children()
        busy = (one for one in widgets if one.message_queue_size or not one.is_mounted)
        marks = {one: asyncio.Event() for one in (app, app.screen, *busy)}
        sent = [mark for one, mark in marks.items() if one.call_later(mark.set)]
        deadline = time.monotonic() + PATIENCE
        while not (all(mark.is_set() for mark in sent) or app.return_code is not None):
            assert time.monotonic() < deadline, "The console has hung."
            await asyncio.sleep(0)
        await asyncio.sleep(0)

    async def until(self, text):
        """For work that the console does a little at a time, between keys."""
        deadline = time.monotonic() + PATIENCE
        while text not in self.text:
            assert time.monotonic() < deadline, self.text
            await self.settle()

    @property
    def strips(self):
        return self.app.screen._compositor.render_strips()

    @property
    def lines(self):
        return [strip.text for strip in self.strips]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def dock(self):
        """The bar and the footer."""
        return "\n".join(self.lines[-3:])


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        driver = Driver(app, pilot)
        await driver.settle()
        yield driver


def console(game, seat="gm", size=(80, 24), look=None, **options):
    return running(Console(Wired(game.link(seat)), look or Look(), **options), size)
