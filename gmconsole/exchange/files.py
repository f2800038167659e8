"""Reads a file's bytes and its text, within the limits on their size."""

import re
import tomllib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from gmconsole.errors import Misread
from gmconsole.exchange.taking.remarks import Remarks
from gmconsole.text import clean

MOST_BYTES, MOST_ROWS, MOST_COLUMNS, DEEPEST = 50 << 20, 20_000, 500, 40
HEADER_ROWS = 20  # above a table's or a roster's own
# A short text fits dozens of encodings. More Latin ones would spoil many a file in the commonest.
_WESTERN = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_OTHER_SCRIPTS = ("cp1251", "cp1253", "cp932", "cp949", "gb18030")
# The library would read "Café" as "Cafй", so it is offered other scripts only where there could
# be a word of one: three bytes beyond ASCII, two by themselves, kana, or a byte that cp1252 lacks.
_KANA_OR_LACKING = b"\x81\x82\x83\x8d\x8f\x90\x9d"
_FOREIGN_WORD = re.compile(rb"\x80\x80(?:\x80|(?<!\w..)(?!\w))")  # among bytes that are `_HIGH`
_HIGH = bytes.maketrans(bytes(range(0x80, 0x100)), b"\x80" * 0x80)


def read(path: Path) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise Misread("It is not an ordinary file.")
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, MOST_BYTES) + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "that is no file's name"
        raise Misread(f"It cannot be read: {reason.lower()}.") from None
    if len(data) > MOST_BYTES:
        raise Misread(f"A file has at most {MOST_BYTES >> 20} MB.")
    return data


def _plain(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def decode(data: bytes) -> tuple[str, str]:
    """Returns the text with plain line ends, and a remark if its encoding is a guess."""
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):  # this is no guess, and is many times the quicker
            return _plain(data.decode()), ""
    from chardet import detect

    is_foreign = any(one in data for one in _KANA_OR_LACKING)
    is_foreign = is_foreign or bool(_FOREIGN_WORD.search(data.translate(_HIGH)))
    offered = _WESTERN + (_OTHER_SCRIPTS if is_foreign else ())
    found = detect(data, max_bytes=len(data), include_encodings=offered, compat_names=False)
    try:
        text = _plain(data.decode(encoding := found["encoding"] or "utf-8"))
    except UnicodeDecodeError:
        raise Misread("It is not text in any usual encoding. Save it as UTF-8.") from None
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise Misread(f"line {line}: It has a NUL byte, so it is damaged or is not text.")
    if encoding.startswith("utf"):
        return text, ""
    return text, f"it is not UTF-8, and is read as {encoding}: check any accents"


def as_text(data: bytes, remarks: Remarks, where: str = "") -> str:
    """Decodes a file, and reports it if the encoding is a guess."""
    text, guess = decode(data)
    if guess:
        remarks.add(guess, where)
    return text


def check_rows(number: int) -> None:
    if number > MOST_ROWS:
        raise Misread(f"A file has at most {MOST_ROWS:,} rows.")


def cleaned(value: Any, tidy: Callable[[str], str] = clean, depth: int = 0) -> Any:
    """Rids the texts in parsed JSON or TOML of all that a terminal would obey."""
    if depth > DEEPEST:
        raise too_deep()
    if isinstance(value, dict):
        return {clean(key): cleaned(one, tidy, depth + 1) for key, one in value.items()}
    if isinstance(value, list):
        return [cleaned(one, tidy, depth + 1) for one in value]
    return tidy(value) if isinstance(value, str) else value


def _toml_fix(text: str, error: tomllib.TOMLDecodeError) -> str:
    """Names the likely fix for the slips that people make when they write TOML by hand."""
    at = re.search(r"at line (\d+)", str(error))
    line = text.split("\n")[int(at[1]) - 1] if at else text.rpartition("\n")[2]
    if {*"“”‘’"} & {*line}:
        return " It has curly quotes, which must be straight."
    bare = re.sub(r'"[^"]*"', '""', clean(line[:200]))
    if name := re.search(r"(?:^|[{,[.])\s*(\w[\w'-]*(?: +\w[\w'-]*)+)\s*[=\]]", bare):
        return f' A name with spaces needs quotes: "{name[1]}".'
    if word := re.search(r"=\s*\[?\s*(?!true\b|false\b)([^\W\d][^,\]}#]*)", bare):
        return f' A text needs quotes: "{word[1].strip()}".'
    if re.match(r"""\s*[\w"-]+ *:""", bare):
        return " A key is followed by = and not by a colon."
    return ""


def toml(text: str) -> dict[str, Any]:
    text = text.replace("\xa0", " ")
    try:
        document: dict[str, Any] = cleaned(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise Misread(f"It is not TOML: {error}.{_toml_fix(text, error)}") from None
    except RecursionError:
        raise too_deep() from None
    return document


def too_deep() -> Misread:
    return Misread(f"It is nested more than {DEEPEST} deep.")
