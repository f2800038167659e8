"""Text as people type it and as we word it."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from gmconsole.errors import Misread

T = TypeVar("T")

_ESCAPES = re.compile(
    r"(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]"  # colours and cursor movement
    r"|\x1b[\]PX^_][^\x07\x1b]*(?:\x07|\x1b\\)"  # titles, links and other strings
)
_BREAKS = re.compile("[\t\n\r\v\f\x85\xa0\u2028\u2029]")
_UNPRINTABLE = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\ud800-\udfff]"
)
_UNPRINTABLE_IN_LINES = re.compile(  # one class of characters is many times the quicker
    _UNPRINTABLE.pattern.replace("\x00-\x1f", "\x00-\x08\x0b-\x1f\u2028\u2029")
)
_MOST_CANDIDATES = 12
LONGEST_PAGE = 250_000  # characters


def clean(text: str) -> str:
    """Makes text into one line, with nothing in it that a terminal would obey."""
    if text.isascii() and text.isprintable():
        return text
    text = _UNPRINTABLE.sub("", _BREAKS.sub(" ", _ESCAPES.sub("", text)))
    return unicodedata.normalize("NFC", text)


def fold(text: str) -> str:
    """Returns the form in which names are compared."""
    return text.casefold().replace("’", "'")


def plural(noun: str) -> str:
    return noun + ("es" if noun.endswith(("s", "x", "ch", "sh")) else "s")


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def progress_bar(done: int, of: int) -> str:
    return f"[{'#' * (30 * done // of):.<30}] {100 * done // of}%"


def listing(words: Iterable[str], last: str = "or") -> str:
    items = list(words)
    if len(items) > _MOST_CANDIDATES:
        items[_MOST_CANDIDATES - 1 :] = [f"{len(items) - _MOST_CANDIDATES + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def excerpt(text: str, most: int = 40) -> str:
    """Quotes a user's words, cut short enough for a message."""
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def whole_number(word: str, low: int, high: int, what: str) -> int:
    if re.fullmatch(r"[+-]?[0-9]{1,9}", word) and low <= int(word) <= high:
        return int(word)
    raise Misread(f"{what} is a whole number from {low} to {high}, not {excerpt(word)}.")


class Unlisted(str):
    """This word is understood when no other begins so, but is never offered or suggested."""

    __slots__ = ()


def match(word: str, options: Mapping[str, T], what: str) -> T:
    """Finds the option that `word` names in full or by a unique prefix, in any letter case."""
    if word and word in options:
        return options[word]
    wanted = fold(word)
    begun = [name for name in options if wanted and fold(name).startswith(wanted)]
    for name in begun:
        if fold(name) == wanted:
            return options[name]
    begun = [name for name in begun if not isinstance(name, Unlisted)] or begun
    if begun and all(options[name] == options[begun[0]] for name in begun):
        return options[begun[0]]
    if begun:
        spelt = {name.replace("-", " ").replace("'", ""): name for name in reversed(begun)}
        distinct = (one for one in begun if one in spelt.values())
        raise Misread(f"{excerpt(word)} could be {listing(distinct)}.")
    raise unknown(word, options, what)


def unknown(word: str, names: Iterable[str], what: str) -> Misread:
    """Builds the refusal for a mistyped word, with its likeliest corrections."""
    from difflib import get_close_matches

    folded = {fold(name): name for name in names if not isinstance(name, Unlisted)}
    close = [folded[name] for name in get_close_matches(fold(word)[:60], folded, 3, 0.6)]
    hint = f" Try {listing(folded.values())}." if 0 < len(folded) <= _MOST_CANDIDATES else ""
    if close:
        hint = f" Did you mean {listing(close)}?"
    return Misread(f"There is no {what} {excerpt(word)}.{hint}")


def clean_lines(text: str) -> str:
    """Cleans a text as `clean` does, but keeps its lines and its tabs."""
    text = _ESCAPES.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return unicodedata.normalize("NFC", _UNPRINTABLE_IN_LINES.sub("", text))


class Heading(str):
    """A heading is a line that a screen gives weight to, once it is part of a `Headed` text."""

    __slots__ = ()


class Headed(str):
    """This text knows which of its lines are headings."""

    headings: tuple[int, ...] = ()

    @classmethod
    def of(cls, lines: Iterable[str]) -> "Headed":
        each = list(lines)
        text, at = cls("\n".join(each)), 0
        for line in each:
            text.headings += (at,) if isinstance(line, Heading) else ()
            if isinstance(line, Headed):
                text.headings += tuple(at + one for one in line.headings)
            at += len(f"{line}\n".splitlines())
        return text
