"""Rows that are sent straight to the terminal must leave what a whole repaint would."""

from itertools import product

import pyte
import pytest
from gmconsole.screens.presenter.look import Look, themes
from gmconsole.screens.presenter.spans import Span
from rich.console import Console
from rich.style import Style

from gmconsole.cli import examples
from tests.support.terminal import PROGRAM, Terminal

KEYS = {
    "fight": "nna\r\r\ruul:roll\x1b",
    "travel": "4nnunll",
    "ships": "5nnuj",
    "future-path": "2nnul",
    "chase": "3 \x1b:next\ru:r\x1b",
}


def cells(terminal):
    screen = terminal.screen
    return [[screen.buffer[y][x] for x in range(screen.columns)] for y in range(screen.lines)]


@pytest.mark.parametrize("example", KEYS)
def test_the_screen_after_play_is_the_same_as_one_painted_afresh(example, tmp_path):
    def settle():
        while terminal.read(0.3):
            pass

    examples.build(example, campaign := tmp_path / "campaign")
    with Terminal(PROGRAM, "play", str(campaign), "--seed", "3", size=(120, 40)) as terminal:
        terminal.expect("help")
        for key in KEYS[example]:
            terminal.type(key)
            settle()
        played = cells(terminal)
        terminal.screen.erase_in_display(2)
        terminal.resize(120, 41)
        terminal.expect("help")
        settle()
        terminal.resize(120, 40)
        terminal.until(lambda: cells(terminal) == played)


@pytest.mark.parametrize("theme", themes())
def test_any_style_after_any_other_shows_as_rich_would_show_it_alone(theme):
    def shown(text):
        screen = pyte.Screen(len(line), 1)
        pyte.Stream(screen).feed(text)
        return [screen.buffer[0][x] for x in range(len(line))]

    for cached in (Style.parse, Style._add):  # a style keeps the codes of the first terminal it met
        cached.cache_clear()
    look, roles = Look(theme), ["", "strong", "struck dim", "cursor", "link party", "picked key"]
    line = [Span("x", one) for pair in product(roles, themes()[theme]) for one in pair]
    alone = (look.style(one.roles).render("x") for one in line)
    assert shown(look.encoded(line, Console(color_system="truecolor"))) == shown("".join(alone))
