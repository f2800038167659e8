"""Turns lines of spans into what the terminal shows, under a theme."""

import os
import sys
import tomllib
from functools import cache
from pathlib import Path

from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style

from .spans import Line

STYLES = Path(__file__).parents[2] / "styles"

_ASCII = str.maketrans(
    "╭╮╰╯─│╔╗╚╝═║┏┓┗┛━┃├┤┬┴╱╲╳■□●○▸◂▴▾↔·…×█←→↑↓“”♣∩▲≈Π•┼",
    '++++-|####=#****=!++++/\\X#.*o><^v~-~x#<>^v""Tn^~#*+',
)
_ASCII |= str.maketrans("▓▒░╌╎┠┨┯┷┣┫┳┻", "##:.:++++++++")
_RESET = "\x1b[0m"
_EFFECTS = {"strong": "bold", "struck": "strike", "cursor": "reverse"}
_EFFECTS |= {"emphasis": "italic", "link": "underline"}
_ASCII |= str.maketrans("▌┊›✓", ">:>x")


@cache
def themes() -> dict[str, dict[str, str]]:
    return tomllib.loads((STYLES / "themes.toml").read_text(encoding="utf-8"))


class Look:
    def __init__(self, theme: str = "dark", ascii_only: bool = False) -> None:
        self.theme, self.ascii_only = theme, ascii_only
        self._roles = themes()[theme] | _EFFECTS
        self._styles: dict[str, Style] = {}
        self._codes: dict[tuple[str | None, str], str] = {}

    @classmethod
    def of_terminal(cls, theme: str = "", ascii_only: bool = False) -> "Look":
        """The environment wins over the settings that are given."""
        env = os.environ
        rich_colour = env.get("COLORTERM") or any(n in env.get("TERM", "256") for n in _DEEP)
        theme = env.get("GMCONSOLE_THEME") or theme
        if env.get("NO_COLOR"):
            theme = "plain"
        elif theme not in themes():
            theme = "dark" if rich_colour else "ansi"
        unicode = "utf" in ((sys.__stdout__ and sys.__stdout__.encoding) or "utf").lower()
        return cls(
            theme, (env.get("GMCONSOLE_ASCII") or str(int(ascii_only))) != "0" or not unicode
        )

    def style(self, roles: str) -> Style:
        if roles not in self._styles:
            parts = (Style.parse(self._roles[role]) for role in ("text", *roles.split()))
            self._styles[roles] = Style.combine(parts)
        return self._styles[roles]

    def segments(self, line: Line) -> list[Segment]:
        return [
            Segment(text.translate(_ASCII) if self.ascii_only else text, self.style(roles))
            for text, roles, _ in line
        ]

    def encoded(self, line: Line, console: Console) -> str:
        """Returns a line with the terminal's own codes for its styles."""
        parts, codes, last = [], self._codes, None
        for text, roles, _ in line:
            if roles != last:
                if (change := (last, roles)) not in codes:
                    codes[change] = self._code(*change, console)
                parts.append(codes[change])
                last = roles
            parts.append(text)
        whole = "".join(parts) + _RESET
        return whole.translate(_ASCII) if self.ascii_only else whole

    def _code(self, before: str | None, roles: str, console: Console) -> str:
        """Most changes of style are of the letters' colour alone, which takes half the bytes."""
        style, system = self.style(roles), COLOR_SYSTEMS[console.color_system or "truecolor"]
        colour = Style(color=style.color)
        is_enough = before is not None and self.style(before) + colour == style
        code = (colour if is_enough else style).render("|", color_system=system).partition("|")[0]
        return code if is_enough else _RESET + code


_DEEP = ("256", "direct", "kitty", "alacritty", "ghostty", "wezterm", "foot")
