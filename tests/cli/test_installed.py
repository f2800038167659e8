"""The program as a user gets it: from the wheel, outside the checkout, on a real terminal."""

import re
import zipfile

from tests.support.installing import FOLDERS, ROOT
from tests.support.terminal import PROGRAM, Terminal


def test_the_wheel_holds_every_source_and_data_file(wheel):
    files = (path.relative_to(ROOT) for name in FOLDERS for path in (ROOT / name).rglob("*.*"))
    wanted = {
        "gmconsole/" + path.as_posix().removeprefix("gmconsole/")
        for path in files
        if "__pycache__" not in path.parts and not path.parts[1].startswith("format-")
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name} == wanted


def test_the_installed_wheel_plays_the_demo(installed, tmp_path):
    with Terminal(installed, "demo", cwd=tmp_path) as terminal:
        terminal.expect("An example to play with")
        terminal.type("a\r")
        terminal.expect("Block Mira's attack")
        terminal.type("\x11")
        assert terminal.exit_status() == 0
        assert b"saved as example-fight" in terminal.output


def test_an_untouched_example_is_not_kept(home):
    with Terminal(PROGRAM, "demo") as terminal:
        terminal.expect("Ysolde")
        terminal.type("\x11")
        assert terminal.exit_status() == 0
    assert not list((home / "campaigns").iterdir())


def test_a_new_campaign_is_left_in_the_middle_of_an_attack_and_found_as_it_was():
    with Terminal(PROGRAM) as terminal:
        terminal.expect("New campaign")
        terminal.type("nSaga\r")
        terminal.expect("Nobody is here yet")
        terminal.type("CMira weapon=sword\rNCur\r:fight Mira=1\ra= 6 1 2 3 4\r")  # all at once
        terminal.expect("Push? 42% for more damage")
        terminal.until(lambda: re.search("Esc answer later .*help", terminal.text))  # its last row
        left = terminal.text
        terminal.process.kill()
    with Terminal(PROGRAM) as terminal:
        terminal.expect("Continue")
        terminal.type("\r")
        terminal.until(lambda: terminal.text == left)
        terminal.type("\r")
        terminal.expect("Cur takes 2 damage")
        terminal.resize(120, 40)
        terminal.expect("Marksmanship")


def test_a_pasted_escape_sequence_does_not_reach_the_terminal():
    with Terminal(PROGRAM, "demo") as terminal:
        terminal.expect("Ysolde")
        terminal.type("C\x1b[200~Evil\x1b]0;owned\x07Twin\x1b[201~\r")
        terminal.expect("joins the party")
        assert b"\x1b]0;owned" not in terminal.output
