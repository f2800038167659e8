"""Reads a script's lines as they arrive, however it was saved."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from gmconsole.commands.parser import LONGEST_LINE
from gmconsole.errors import Refused


def lines(script: str) -> Iterator[tuple[int, str | None]]:
    """Each command with its line number. A line that is not valid text is None."""
    with ExitStack() as stack:
        try:
            raw = (
                sys.stdin.buffer if script == "-" else stack.enter_context(Path(script).open("rb"))
            )
        except OSError as error:
            raise Refused(f"Cannot read {script}: {(error.strerror or '').lower()}.") from None
        buffered = raw if isinstance(raw, io.BufferedReader) else io.BufferedReader(raw)  # type: ignore[type-var]
        wide = buffered.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
        text = io.TextIOWrapper(buffered, "utf-16" if wide else "utf-8-sig", errors="replace")
        stack.callback(text.detach)
        number = 0
        while line := text.readline(LONGEST_LINE + 2):
            number += 1
            rest = line
            while rest and not rest.endswith("\n"):  # too long: the parser refuses its beginning
                rest = text.readline(1 << 16)
            if line.strip() and not line.lstrip().startswith("#"):
                yield number, None if "\ufffd" in line else line.rstrip("\n")
