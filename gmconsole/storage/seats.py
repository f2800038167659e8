"""The invited seats and the table's address. They lie outside the journal, beyond undo's reach."""

import base64
import binascii
import hashlib
import hmac
import secrets
from pathlib import Path

import msgspec

from gmconsole.errors import Misread, SaveError
from gmconsole.storage.disk import reason, replace_file

NAME = "seats.json"
DEFAULT_PORT = 2222

_ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # Crockford's: nothing that is easily misread
_CODE_LENGTH = 16  # 80 bits, so a quick hash is enough


class Invitation(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    gm: bool = False
    characters: tuple[str, ...] = ()
    code: str = ""  # its hash
    keys: tuple[str, ...] = ()  # public keys, as their base64


class Address(msgspec.Struct, frozen=True):
    """Where the table last listened."""

    host: str = "127.0.0.1"
    port: int = DEFAULT_PORT
    fingerprint: str = ""


class Seating(msgspec.Struct, frozen=True):
    seats: tuple[Invitation, ...] = ()
    address: Address = Address()

    def find(self, name: str) -> Invitation | None:
        return next((one for one in self.seats if one.name.lower() == name.lower()), None)


def read(folder: Path) -> Seating:
    try:
        return msgspec.json.decode((folder / NAME).read_bytes(), type=Seating)
    except FileNotFoundError:
        return Seating()
    except (OSError, msgspec.DecodeError):
        raise SaveError(
            f"{folder / NAME} cannot be read. Delete it, and invite everyone again."
        ) from None


def write(folder: Path, seating: Seating) -> None:
    try:
        replace_file(folder / NAME, msgspec.json.format(msgspec.json.encode(seating)))
    except OSError as error:
        raise SaveError(f"The seats could not be saved: {reason(error)}.") from None


def new_code() -> str:
    code = "".join(secrets.choice(_ALPHABET) for _ in range(_CODE_LENGTH))
    return "-".join(code[at : at + 4] for at in range(0, _CODE_LENGTH, 4))


def hash_of(code: str) -> str:
    typed = code.lower().translate(str.maketrans("oil", "011", "- "))
    return hashlib.sha256(typed.encode(errors="replace")).hexdigest()


def code_fits(code: str, invitation: Invitation | None) -> bool:
    return hmac.compare_digest(hash_of(code), invitation.code if invitation else "")


def public_key(text: str) -> str:
    """The base64 part of a line such as `ssh-ed25519 AAAA... name`."""
    if "PRIVATE KEY" in text:
        raise Misread("That is a private key. Give the public one, whose file ends in .pub.")
    kind, _, rest = " ".join(text.split()).partition(" ")
    encoded = rest.partition(" ")[0]
    try:
        blob = base64.b64decode(encoded, validate=True)
    except (binascii.Error, ValueError):
        blob = b""
    named = len(kind).to_bytes(4, "big") + kind.encode()
    if not kind or not blob.startswith(named) or blob == named:
        raise Misread("That is not a public key. One looks like: ssh-ed25519 AAAAC3Nza...")
    return encoded
