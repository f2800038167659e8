"""These shell commands show a screen: play, demo and the campaign picker."""

import shutil
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from traceback import format_exception
from typing import TYPE_CHECKING, NamedTuple

from gmconsole.cli import beside, collector, examples, hosting, joining
from gmconsole.errors import Refused
from gmconsole.storage import journal, library, seats
from gmconsole.storage.system import shell_word
from gmconsole.table import client
from gmconsole.table.addresses import ssh_line

if TYPE_CHECKING:
    from gmconsole.store.store import Store

_WELCOME = (
    "An example to play with: the footer has the keys, Space the rest, and u takes anything back."
    " ctrl+o has a guided tour, and makes a campaign of your own."
)


class _Left(NamedTuple):
    """This is how a console was left."""

    for_another: bool  # the user asked for another campaign
    is_changed: bool


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refused("The console needs a terminal. For scripts, use gmconsole run or show.")


def play(campaign: str, seat: str, seed: int | None, address: str | None, port: int | None) -> None:
    """With an `address`, it first opens a table there, which then rolls the dice."""
    folder, welcome = library.locate(campaign), ""
    if address is not None:
        _need_terminal()
        welcome, seed = _open_table(folder, address, port, seed), None
    if _console(folder, seat, seed, welcome).for_another:
        pick()


def _open_table(folder: Path, address: str, port: int | None, seed: int | None) -> str:
    hosting.start_in_background(folder, address, port, seed)
    return f"The table is open: {ssh_line(seats.read(folder).address, 'SEAT')}. Space i i invites."


def demo(name: str) -> None:
    if _example(examples.find(name)):
        pick()


def _import_screens() -> None:
    """Imports all that the usual first screen needs."""
    from gmconsole.screens import app, driver, initiative  # noqa: F401


def _open(folder: Path, seed: int | None) -> "Store":
    from gmconsole import assembly

    return assembly.on_disk(folder, "play", seed)


def _console(
    folder: Path,
    seat: str = "gm",
    seed: int | None = None,
    welcome: str = "",
    *,
    opening: beside.Opening | None = None,
    guided: bool = False,
) -> _Left:
    if client.is_running(folder):
        reaching = joining.joined(folder, seat, "play", seed)
    else:
        reaching = beside.joined(opening or partial(_open, folder, seed), seat, _import_screens)
    with reaching as (link, notices):
        _need_terminal()
        size = _journal_size(folder)
        from gmconsole.screens.app import Console
        from gmconsole.screens.presenter import config

        chosen, problems = config.read(library.config_file())
        told = [*notices, *problems, *filter(None, [welcome])]
        app = Console(
            link, notices=told, config=chosen, config_file=library.config_file(), guided=guided
        )
        collector.started()
        outcome = app.run_in_terminal()
        if app.fault:
            raise Refused(link.report("".join(format_exception(app.fault))))
        if link.closed:
            raise Refused(link.closed)
        if isinstance(link, client.RemoteLink) and link.leave():
            print(f"The table goes on. To close it: gmconsole serve --stop {shell_word(folder)}")
        elif isinstance(link, client.RemoteLink):
            hosting.wait_until_free(folder)
    is_changed = _journal_size(folder) != size
    if wanted := app.session.hosting:
        try:
            welcome = _open_table(folder, wanted.address, wanted.port, None)
        except Refused as refusal:
            welcome = str(refusal)
        left = _console(folder, seat, welcome=welcome)
        return _Left(left.for_another, left.is_changed or is_changed)
    return _Left(outcome == "campaigns", is_changed)


def _journal_size(folder: Path) -> int | None:
    """A campaign can be moved or deleted while it is open."""
    try:
        return (folder / journal.NAME).stat().st_size
    except OSError:
        return None


def _example(name: str) -> bool:
    """Plays a copy of an example, which is kept as a campaign if anything was done in it."""
    _need_terminal()
    folder, guided = library.reserve(examples.COPY + name), name == examples.GUIDED

    def opening() -> "Store":
        if any(folder.glob("*")):  # a process has died while building it
            shutil.rmtree(folder)
        return examples.opened(name, folder)

    try:
        left = _console(folder, welcome="" if guided else _WELCOME, opening=opening, guided=guided)
    finally:
        with suppress(OSError):
            folder.rmdir()  # if it was never built
    if not left.is_changed and not (folder / seats.NAME).exists():
        shutil.rmtree(folder)
    elif not left.for_another:
        print(f"Your copy is saved as {folder.name}. The campaign picker lists it.")
    return left.for_another


def pick() -> None:
    _need_terminal()
    from gmconsole.cli import picking
    from gmconsole.screens.presenter import config
    from gmconsole.screens.presenter.look import Look

    settings, problems = config.read(library.config_file())
    look = Look.of_terminal(settings.theme, settings.ascii)
    problem, another = " ".join(problems), True
    while another and (chosen := picking.ask(look, problem)):
        try:
            if chosen.kind in ("first", "example"):
                another = _example(chosen.name)
            else:
                another = _console(library.locate(chosen.name)).for_another
            problem = ""
        except Refused as refusal:
            problem = str(refusal)
