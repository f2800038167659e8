"""Finds a user's campaigns and settings."""

import os
from contextlib import suppress
from pathlib import Path

from gmconsole.errors import Misread, SaveError
from gmconsole.storage import journal, system
from gmconsole.storage.disk import reason
from gmconsole.text import clean, excerpt, fold

_LONGEST = 100


def home() -> Path:
    if chosen := os.environ.get("GMCONSOLE_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("gmconsole", appauthor=False)


def config_file(seat: str = "") -> Path:
    """Returns the user's settings, or those of a seat that comes in over SSH."""
    from platformdirs import user_config_path

    chosen = os.environ.get("GMCONSOLE_HOME")
    folder = home() if chosen else user_config_path("gmconsole", appauthor=False)
    return (
        folder / "seats" / f"{seat.lower()}.toml" if seat else folder / "config.toml"
    ).absolute()


def locate(campaign: str) -> Path:
    """A bare name is kept in the data folder, in any letter case. With a slash, it is a folder."""
    if system.folder_of(campaign):
        system.check_name(campaign)
        return Path(os.path.abspath(os.path.expanduser(campaign)))  # noqa: PTH100, PTH111
    name = campaign.strip()
    if not name:
        raise Misread("A campaign needs a name.")
    if not name.strip(".") or clean(name) != name or len(name.encode()) > _LONGEST:
        shown = excerpt(clean(campaign))
        raise Misread(f"{shown} cannot name a campaign. Use up to {_LONGEST} ordinary characters.")
    system.check_name(name)
    folder = home() / "campaigns" / name
    alike = (one for one in campaigns() if fold(one.name) == fold(name))
    return folder if folder.exists() else next(alike, folder)


def campaigns() -> list[Path]:
    """Lists the campaigns in the data folder, the most recently played first."""
    journals = (home() / "campaigns").glob(f"*/{journal.NAME}")
    return [one.parent for one in sorted(journals, key=lambda path: -path.stat().st_mtime)]


def unused(name: str) -> Path:
    folder, number = locate(name), 1
    while os.path.lexists(folder):
        number += 1
        folder = locate(f"{name}-{number}")
    return folder


def reserve(name: str) -> Path:
    """Makes an empty folder under an unused name, which no other process can then take."""
    while True:
        folder = unused(name)
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError):
                folder.mkdir()
                return folder
        except OSError as error:
            raise SaveError(f"Cannot create {folder}: {reason(error)}.") from None
