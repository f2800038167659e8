"""A console that plays alone has its store in a second process."""

import os
import re
import signal
import subprocess
import sys

import pytest

from gmconsole.storage import journal, lock
from tests.support.game import Game
from tests.support.table import shell
from tests.support.terminal import PROGRAM, Terminal

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="there is only one process")


@pytest.fixture
def saga(tmp_path):
    with Game(tmp_path / "saga") as game:
        game.do("pc Mira")
    return game.folder


@pytest.fixture
def gm(saga):
    # As under a shell, no hang-up tells the store of the console's end.
    with Terminal("sh", "-c", 'trap "" HUP; exec "$0" play "$1"', PROGRAM, str(saga)) as terminal:
        terminal.expect("help")
        terminal.type(":set day 7\r")
        terminal.expect("Day 7")
        yield terminal


def keeper(folder):
    return int(re.search(r"process (\d+)", (folder / lock.HOLDER).read_text())[1])


def day(folder):
    done = shell("run", folder, "-", given="get day")
    return done.stdout.strip() or done.stderr


def run_python(folder, before=""):
    """Sets the day through the console's link, and prints the rules' folders that it imported."""
    script = f"""
import os, sys, pathlib
from gmconsole.cli import beside, launch
{before}
folder = pathlib.Path(sys.argv[1])
with beside.joined(folder, "gm", None, lambda: None, launch._import_screens) as (link, _):
    assert link.send("set day 7").ok
print(*sorted({{"gmconsole.rules", "gmconsole.games", "gmconsole.store"}} & sys.modules.keys()))
"""
    command = [sys.executable, "-c", script, str(folder)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()


def test_the_console_imports_no_rules(saga):
    assert run_python(saga) == []
    assert day(saga) == "7"


def test_where_no_process_can_be_started_the_console_keeps_the_campaign_itself(saga):
    refusing = "def refuse(): raise BlockingIOError\nos.fork = refuse"
    assert "gmconsole.rules" in run_python(saga, refusing)
    assert day(saga) == "7"


def test_quitting_leaves_no_process_and_no_lock(gm, saga):
    held_by = keeper(saga)
    assert held_by != gm.process.pid
    assert "is held by" in day(saga)
    gm.type("\x11")
    assert gm.exit_status() == 0
    assert not (saga / lock.HOLDER).exists()
    with pytest.raises(ProcessLookupError):
        os.kill(held_by, 0)


def test_a_console_that_is_killed_frees_the_campaign(gm, saga):
    gm.process.kill()
    gm.until(lambda: not (saga / lock.HOLDER).exists())
    assert day(saga) == "7"
    assert not (saga / "faults.log").exists()


def test_a_store_that_is_killed_ends_the_console_with_a_message(gm, saga):
    os.kill(keeper(saga), signal.SIGKILL)
    assert gm.exit_status() == 1
    assert b"All that was shown as done is saved." in gm.output
    assert b"Traceback" not in gm.output
    assert day(saga) == "7"


def test_an_interrupt_that_was_meant_for_an_editor_does_not_end_the_store(gm, saga):
    os.kill(keeper(saga), signal.SIGINT)
    gm.type(":set day 9\r")
    gm.expect("Day 9")


def test_what_was_mended_on_opening_is_told(saga):
    with (saga / journal.NAME).open("ab") as file:
        file.write(b'{"cut off')
    with Terminal(PROGRAM, "play", str(saga), size=(160, 40)) as terminal:
        terminal.expect("cut off while being saved")


@pytest.mark.parametrize(
    ("words", "cause"),
    [(("saga",), "is held by"), (("other",), "no campaign"), (("free", "--as", "eve"), "no seat")],
)
def test_a_campaign_that_cannot_be_opened_is_refused_with_the_cause(saga, words, cause):
    shell("new", saga.with_name("free"))
    with Game(saga), Terminal(PROGRAM, "play", f"./{words[0]}", *words[1:], cwd=saga.parent) as gm:
        assert gm.exit_status() == 1
        assert cause.encode() in gm.output
