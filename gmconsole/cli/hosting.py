"""Runs `serve` and `invite`, and starts the table for `play --ssh`."""

import os
import sys
import time
from pathlib import Path

from gmconsole.cli import collector
from gmconsole.cli.joining import joined
from gmconsole.errors import Refused
from gmconsole.language.tokens import quote
from gmconsole.storage import library, seats
from gmconsole.storage.seats import Address, Keys
from gmconsole.table import client
from gmconsole.table.addresses import check_can_host, how_to_join, is_loopback


def serve(campaign: str, host: str, port: int | None, seed: int | None, until_empty: bool) -> None:
    check_can_host()
    import asyncio

    from gmconsole import assembly
    from gmconsole.table import server

    def ready(address: Address) -> None:
        join, *reach = how_to_join(address, "SEAT")
        lines = [
            *store.save.notices,
            f"The table for {library.locate(campaign).name} is open. Players join with:",
            f"  {join}",
            f"  Host key: {address.fingerprint}",
            *reach,
        ]
        if is_loopback(host):
            lines.append("It listens on this machine alone. For others, add --host 0.0.0.0")
        print("\n".join(lines), flush=True)
        if until_empty:  # whoever started it has stopped reading
            for stream in (sys.stdout, sys.stderr):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

    with assembly.on_disk(library.locate(campaign), "serve", seed) as store:
        collector.started()
        asyncio.run(server.serve(store, host, port, ready, closes_when_empty=until_empty))


def start_in_background(folder: Path, host: str, port: int | None, seed: int | None) -> None:
    """Starts a table in its own session, so that it outlives the GM's terminal."""
    check_can_host()
    if client.is_running(folder):
        at = seats.read(folder).address
        moves = port not in (None, 0, at.port) or host not in (at.host, Address().host)
        if moves or seed is not None:
            raise Refused(
                f"Its table is already running on {at.host} port {at.port}."
                " To change that, first close it with: gmconsole serve --stop"
            )
        return
    import subprocess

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
    if not client.is_running(folder):
        raise Refused(said.strip() or "The table did not start.")


def stop(campaign: str) -> None:
    folder = library.locate(campaign)
    if not (connection := client.dial(folder)):
        raise Refused(f"No table is running for {folder.name}.")
    with client.RemoteLink(connection, "gm", console=False) as link:
        link.leave(stop=True)
    wait_until_free(folder)
    print(f"The table for {folder.name} has closed.")


def wait_until_free(folder: Path) -> None:
    """Waits for a table to close, so that the user's next command finds the campaign unlocked."""
    from gmconsole.storage.lock import HOLDER

    deadline = time.monotonic() + 5
    while (folder / HOLDER).exists() and time.monotonic() < deadline:
        time.sleep(0.02)


def invite(
    campaign: str,
    seat: str,
    characters: tuple[str, ...],
    key_file: str,
    *,
    build: bool,
    gm: bool,
    revoke: bool,
) -> None:
    folder = library.locate(campaign)
    words = ["revoke" if revoke else "invite", quote(seat), *map(quote, characters)]
    command = " ".join([*words, *(["gm"] if gm else []), *(["build"] if build else [])])
    if command.encode(errors="ignore").decode() != command:
        raise Refused("A name has a byte that is not UTF-8. Set the terminal to UTF-8.")
    keys, remarks = _read_keys(key_file) if key_file else Keys([], [])
    with joined(folder, "gm", "invite") as (link, _):
        # Each key has a command of its own, because a few long ones would not fit on a line.
        for line in [f"{command} key={quote(key)}" for key in keys] or [command]:
            if not (reply := link.send(line)).ok:
                raise Refused(reply.text)
    print(reply.text, *remarks, sep="\n")


def _read_keys(name: str) -> Keys:
    from gmconsole.table.verbs import read_keys

    try:
        with Path(name).open("rb") as file:
            return read_keys(file)
    except OSError as error:
        raise Refused(f"Cannot read {name}: {(error.strerror or '').lower()}.") from None
