"""Writing so that a crash leaves the old file or the new one, never half of either."""

import os
import shlex
from pathlib import Path

from gmconsole.errors import SaveError

FORMAT = 1


def check_format(found: int, path: Path) -> None:
    if found > FORMAT:
        raise SaveError(
            f"{path.name} was saved by a newer gmconsole (format {found}). Upgrade to open it."
        )


def checking(folder: Path) -> str:
    return f"Run: gmconsole check {shlex.quote(str(folder))}"


def sync_folder(folder: Path) -> None:
    if os.name == "posix":
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def replace_file(path: Path, data: bytes, keep_as: Path | None = None) -> None:
    temporary = path.with_name(f"{path.name}.new")
    with open(temporary, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        file.write(data)
        file.flush()
        os.fsync(file.fileno())
    if keep_as and path.exists():
        path.replace(keep_as)
    temporary.replace(path)
    sync_folder(path.parent)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
