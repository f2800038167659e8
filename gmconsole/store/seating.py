"""Inviting, listing, reassigning and removing seats."""

import ipaddress
import re
import socket
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from gmconsole.errors import Misread, Refused
from gmconsole.model.link import Hosting, Reply
from gmconsole.storage import seats
from gmconsole.storage.seats import Address, Invitation
from gmconsole.text import excerpt, listing

if TYPE_CHECKING:
    from gmconsole.store.store import Store

MOST_SEATS = 50
_LOGIN = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,31}")
_LARGEST_KEY_FILE = 16_384


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def ssh_line(address: Address, seat: str) -> str:
    everywhere = address.host in ("", "0.0.0.0", "::")
    return f"ssh -p {address.port} {seat}@{socket.gethostname() if everywhere else address.host}"


def _save(store: "Store", name: str, invitation: Invitation | None) -> None:
    others = [one for one in store.seating.seats if one.name.lower() != name.lower()]
    if len(others) >= MOST_SEATS:
        raise Refused(f"A table has at most {MOST_SEATS} seats.")
    ordered = sorted([*others, *filter(None, [invitation])], key=lambda one: one.name.lower())
    store.set_seating(replace(store.seating, seats=tuple(ordered)))


def _host(store: "Store", reach: str = "local", port: int | None = None) -> Reply:
    if store.shared:
        raise Refused(
            f"The table is open: {ssh_line(store.seating.address, 'SEAT')}. "
            "To change that, first close it with: gmconsole serve --stop"
        )
    return Reply(
        False,
        "Only the console can open a table. In the shell, use gmconsole serve.",
        hosting=Hosting("0.0.0.0" if reach == "network" else Address().host, port),
    )


def _role(store: "Store", name: str) -> str:
    seat = store.seat(name)
    played = listing((store.state.character(one).name for one in seat.characters), "and")
    return "is a GM" if seat.gm else f"plays {played}" if played else "watches"


def _key(store: "Store", given: str) -> str:
    """A key itself, or a file. A GM may be far away, so files stay inside the campaign's folder."""
    if " " in given.strip() and given.startswith(("ssh-", "ecdsa-", "sk-")):
        return seats.public_key(given)
    folder = store.save.folder.resolve()
    try:
        path = (folder / given).resolve()
        if not path.is_relative_to(folder):
            raise Refused(
                "A key's file must be in the campaign's folder. Or paste the key, quoted."
            )
        if not path.is_file():
            raise FileNotFoundError
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            return seats.public_key(file.read(_LARGEST_KEY_FILE))
    except (OSError, RuntimeError):
        raise Refused(f"There is no file {excerpt(given)} in the campaign's folder.") from None


def _invite(
    store: "Store",
    seat: str,
    characters: tuple[str, ...] | None = None,
    key: str = "",
    gm: bool = False,
) -> str:
    if not _LOGIN.fullmatch(seat) or seat.lower() in ("players", "none", "someone"):
        raise Misread(
            f"{excerpt(seat)} cannot be a seat. Use a login name: a to z, digits, - and _."
        )
    old = store.seating.find(seat) or Invitation(seat)
    gm = gm or seat.lower() == "gm" or (old.gm and characters is None)
    if gm and characters:
        raise Refused("A GM's seat plays everyone already, so it takes no characters.")
    new = replace(
        old, gm=gm, characters=() if gm else old.characters if characters is None else characters
    )
    code = "" if key else seats.new_code()
    if key:
        new = replace(new, keys=tuple(dict.fromkeys([*new.keys, _key(store, key)])))
    else:
        new = replace(new, code=seats.hash_of(code))
    _save(store, seat, new)
    address = store.seating.address
    lines = [f"{new.name} {_role(store, new.name)}. To join:", f"  {ssh_line(address, new.name)}"]
    lines += [f"  Invite code: {code}"] if code else ["  Their key lets them in."]
    lines += [f"  Host key: {address.fingerprint}"] if address.fingerprint else []
    if code:
        lines.append(
            "The code is shown only now." + (" The old one no longer works." * bool(old.code))
        )
    if (old.code and key) or (old.keys and code):
        lines.append(
            f"Its earlier {'code' if key else 'key'} still works. To end that, revoke it first."
        )
    if not store.shared:
        lines.append("No table is running yet. To open one, type: host network")
    elif is_loopback(address.host):
        lines.append("The table listens on this machine alone. For others, start it with --host.")
    return "\n".join(lines)


def _list(store: "Store") -> str:
    present = {seat.name.lower(): seat.name for seat in store.present}
    address = store.seating.address
    lines = [
        f"Players join with: {ssh_line(address, 'SEAT')}"
        if store.shared
        else "No table is running. To open one, type: host network"
    ]
    lines += [f"Host key: {address.fingerprint}"] if store.shared else []
    for one in store.seating.seats:
        ways = listing(["a code"] * bool(one.code) + ["a key"] * bool(one.keys))
        here = "connected" if present.pop(one.name.lower(), None) else "away"
        lines.append(f"{one.name} {_role(store, one.name)}, joins with {ways}, and is {here}.")
    lines += [f"{name} is connected on this machine." for name in present.values()]
    return "\n".join(
        lines if store.seating.seats else [*lines, "Nobody is invited: invite NAME WHO"]
    )


def _assign(store: "Store", seat: str, characters: tuple[str, ...]) -> str:
    invitation = store.seating.find(seat)
    assert invitation
    if invitation.gm:
        raise Refused(f"{seat} is a GM's seat. To make it a player's, invite it again.")
    _save(store, seat, replace(invitation, characters=characters))
    return f"{seat} now {_role(store, seat)}."


def _revoke(store: "Store", seat: str) -> str:
    if not store.seating.find(seat):  # a prefix is not enough for what cannot be undone
        raise Refused(f"There is no seat {excerpt(seat)}.")
    _save(store, seat, None)
    return f"The seat {seat} is gone, with its code and keys."


HANDLERS: Mapping[str, Callable[..., Any]] = {
    "host": _host,
    "invite": _invite,
    "seats": _list,
    "assign": _assign,
    "revoke": _revoke,
}
