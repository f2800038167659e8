"""`serve` and `invite`, and the table that `play --ssh` starts."""

import os
import subprocess
import sys
import time
from pathlib import Path

from gmconsole.cli import collector
from gmconsole.cli.joining import joined
from gmconsole.commands.tokens import quote
from gmconsole.errors import Refused
from gmconsole.storage import library, seats
from gmconsole.storage.seats import Address
from gmconsole.table import client

_LARGEST_KEY_FILE = 16_384


def _need_posix() -> None:
    if os.name != "posix":
        raise Refused("A shared table needs Linux, macOS or WSL. Players can join from anything.")


def serve(campaign: str, host: str, port: int | None, seed: int | None, until_empty: bool) -> None:
    _need_posix()
    import asyncio

    from gmconsole.store.seating import is_loopback, ssh_line
    from gmconsole.store.store import Store
    from gmconsole.table import server

    def ready(address: Address) -> None:
        lines = [
            *store.save.notices,
            f"The table for {store.save.folder.name} is open. Players join with:",
            f"  {ssh_line(address, 'SEAT')}",
            f"  Host key: {address.fingerprint}",
        ]
        if is_loopback(host):
            lines.append("It listens on this machine alone. For others, add --host 0.0.0.0")
        print("\n".join(lines), flush=True)
        if until_empty:  # whoever started it has stopped reading
            for stream in (sys.stdout, sys.stderr):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

    with Store(library.locate(campaign), "serve", seed) as store:
        collector.started()
        asyncio.run(server.serve(store, host, port, ready, closes_when_empty=until_empty))


def start_in_background(folder: Path, host: str, port: int | None, seed: int | None) -> None:
    """In a session of its own, so that the game goes on if the GM's terminal does not."""
    _need_posix()
    if connection := client.dial(folder):
        connection.close()
        at = seats.read(folder).address
        if (
            seed is not None
            or port not in (None, 0, at.port)
            or host not in (at.host, Address().host)
        ):
            raise Refused(
                f"Its table is already running on {at.host} port {at.port}."
                " To change that, first close it with: gmconsole serve --stop"
            )
        return
    given = {"--host": host, "--port": port, "--seed": seed}
    options = [f"{name}={value}" for name, value in given.items() if value is not None]
    table = subprocess.Popen(
        [sys.executable, "-P", "-m", "gmconsole", "serve", str(folder), "--until-empty", *options],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )
    assert table.stdout
    with table.stdout:
        said = table.stdout.read()
    if not (connection := client.dial(folder)):
        raise Refused(said.strip() or "The table did not start.")
    connection.close()


def stop(campaign: str) -> None:
    folder = library.locate(campaign)
    if not (connection := client.dial(folder)):
        raise Refused(f"No table is running for {folder.name}.")
    with client.RemoteLink(connection, "gm", console=False) as link:
        link.leave(stop=True)
    wait_until_free(folder)
    print(f"The table for {folder.name} has closed.")


def wait_until_free(folder: Path) -> None:
    """So that whatever the user does next finds the campaign unlocked."""
    from gmconsole.storage.lock import HOLDER

    deadline = time.monotonic() + 5
    while (folder / HOLDER).exists() and time.monotonic() < deadline:
        time.sleep(0.02)


def invite(
    campaign: str, seat: str, characters: tuple[str, ...], key_file: str, *, gm: bool, revoke: bool
) -> None:
    folder = library.locate(campaign)
    words = ["revoke" if revoke else "invite", quote(seat), *map(quote, characters), *["gm"] * gm]
    if key_file:
        words.append(f"key={quote(_read_key(key_file))}")
    with joined(folder, "gm", "invite") as (link, _):
        if not (reply := link.send(" ".join(words))).ok:
            raise Refused(reply.text)
    print(reply.text)


def _read_key(name: str) -> str:
    try:
        with Path(name).open(encoding="utf-8-sig", errors="replace") as file:
            text = file.read(_LARGEST_KEY_FILE)
    except OSError as error:
        raise Refused(f"Cannot read {name}: {(error.strerror or '').lower()}.") from None
    encoded = seats.public_key(text)
    return f"{text.split()[0]} {encoded}"
