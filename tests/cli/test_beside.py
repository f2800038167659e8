"""A console that plays alone has its store in a second process."""

import os
import re
import signal
import subprocess
import sys

import pytest

from gmconsole.model.link import Focus
from gmconsole.storage import journal, lock
from tests.support.game import Game
from tests.support.table import shell
from tests.support.terminal import PATIENCE, PROGRAM, Terminal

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


def run_python(folder, before="", then=""):
    """Sets the day through the console's link, and prints the rules' folders that it imported."""
    script = f"""
import os, sys, pathlib
from gmconsole.cli import beside, launch
from gmconsole.model.link import Focus, PageQuery
{before}
opening = lambda: launch._open(pathlib.Path(sys.argv[1]), None)
with beside.joined(opening, "gm", launch._import_screens) as (link, _):
    assert link.send("set day 7").ok
    {then}
print(*sorted({{"gmconsole.rules", "gmconsole.games", "gmconsole.store"}} & sys.modules.keys()))
"""
    command = [sys.executable, "-c", script, str(folder)]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=PATIENCE)
    return done.stdout.split()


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


def test_a_console_that_is_told_to_terminate_gives_the_terminal_back(gm, saga):
    gm.process.terminate()
    assert gm.exit_status() == 0
    assert b"\x1b[?1049l" in gm.output  # which leaves the alternate screen
    assert not (saga / lock.HOLDER).exists()


def test_a_fault_on_closing_is_written_down(saga):
    broken = "from gmconsole.storage.save import Save\nSave._checkpoint = lambda _: {}['zq']"
    with pytest.raises(subprocess.CalledProcessError) as failure:
        run_python(saga, broken, "link.leave()")
    assert "The details are in" in failure.value.stderr
    assert "KeyError: 'zq'" in (saga / "faults.log").read_text()


def test_a_long_page_can_be_sent_while_another_is_on_its_way(saga):
    with Game(saga) as game:
        assert game.gm.send("page Crypt", Focus(draft="Dust. " * 40_000)).ok
    ahead = 'link.foresee(Focus(), PageQuery("Crypt"))'
    run_python(saga, then=f'{ahead}; link.send("rewrite Crypt", Focus(draft="Ash. " * 48_000))')
    with Game(saga) as game:
        assert game.get("page.Crypt.text").count("Ash.") == 48_000


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_path_that_is_not_text_can_still_be_told_of(saga):
    (odd := saga.with_name("caf\udce9")).mkdir()
    with Terminal(PROGRAM, "play", str(saga), size=(200, 24), cwd=odd) as gm:
        gm.expect("help")
        gm.type(":export log out.md\r")
        gm.expect("caf?/out.md")
    assert not (saga / "faults.log").exists()


def test_two_examples_that_begin_together_each_have_their_own_copy(home):
    with Terminal(PROGRAM, "demo") as one, Terminal(PROGRAM, "demo") as other:
        one.expect("Brannock")
        other.expect("Brannock")
        assert len(list(home.glob("campaigns/*"))) == 2


def test_an_example_whose_builder_dies_is_built_again():
    script = """
import os
from gmconsole.cli import launch
from gmconsole.storage import save
console, create = os.getpid(), save.create
save.create = lambda *given: (create(*given), os.getpid() == console or os._exit(9))
launch.demo("fight")
"""
    with Terminal(sys.executable, "-c", script) as gm:
        gm.expect("Brannock")


@pytest.mark.parametrize("on_interrupt", ["lambda *_: exit()", "signal.SIG_DFL"])
def test_ctrl_c_in_an_outside_editor_loses_nothing_that_it_has_saved(saga, on_interrupt):
    (editor := saga.with_name("editor.py")).write_text(f"""
import pathlib, signal, sys, time
signal.signal(signal.SIGINT, {on_interrupt})
pathlib.Path(sys.argv[1]).write_text("Bones everywhere.")
print("saved so far", flush=True)
time.sleep(60)
""")
    shell("run", saga, "-", given="page Crypt Dust.")
    with Terminal(PROGRAM, "play", str(saga), VISUAL=f"{sys.executable} {editor}") as gm:
        gm.expect("help")
        gm.type("0X")
        gm.expect("saved so far")
        gm.type("\x03")
        gm.expect("Bones everywhere.")
