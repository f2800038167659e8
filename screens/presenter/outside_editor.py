"""Hands a text to the user's own editor, and reads back what they save."""

import locale
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from gmconsole.errors import Refused
from gmconsole.text import clean

_INTERRUPTED = 128 + signal.SIGINT  # what had been saved by then is still wanted
_USUAL = ("notepad",) if sys.platform == "win32" else ("sensible-editor", "nano", "vim", "vi")


def _editor() -> str:
    named = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    return named or next(filter(shutil.which, _USUAL), _USUAL[-1])


def _quoted(word: str) -> str:
    return f'"{word}"' if sys.platform == "win32" else shlex.quote(word)


def _decoded(saved: bytes) -> str:
    """Notepad can also save as UTF-16, or in the system's own code page."""
    try:
        return saved.decode("utf-16" if saved[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeDecodeError:
        return saved.decode(locale.getencoding(), "replace")


def _run(command: str) -> int:
    """Returns an editor's exit status. Until then, Ctrl+C is for the editor alone."""
    before = signal.signal(signal.SIGINT, lambda *_: None)  # SIG_IGN would be inherited
    trap = "" if sys.platform == "win32" else "trap : INT; "
    try:
        return subprocess.run(trap + command, shell=True).returncode
    finally:
        signal.signal(signal.SIGINT, before)


def edit(text: str) -> str:
    """The shell reads the editor's command, as it does for git, so `code --wait` works anywhere."""
    editor = _editor()
    command = _quoted(found) if (found := shutil.which(editor)) else editor  # a path, with spaces
    whole = text if text.endswith("\n") or not text else f"{text}\n"
    try:
        with TemporaryDirectory(prefix="gmconsole-", ignore_cleanup_errors=True) as folder:
            file = Path(folder, "page.md")
            file.write_text(whole, encoding="utf-8")
            if _run(f"{command} {_quoted(str(file))}") not in (0, _INTERRUPTED):
                raise Refused(f"The editor did not work: {clean(editor)}. Press e instead.")
            saved = file.read_bytes()
    except OSError as error:
        raise Refused(f"The editor did not work: {clean(str(error))}") from None
    edited = _decoded(saved).replace("\r\n", "\n")
    if edited == whole:
        raise Refused("Nothing was changed. If it is still open, set EDITOR to wait: code --wait")
    return edited
