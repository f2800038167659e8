"""The program as a user gets it: from the wheel, outside the checkout, on a real terminal."""

import re
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from tests.support.terminal import PROGRAM, Terminal

ROOT = Path(__file__).parents[2]
FOLDERS = ("gmconsole", "screens", "styles", "saves")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    source = tmp_path_factory.mktemp("source")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", str(source)]
    subprocess.run(build, check=True, capture_output=True)
    return next(source.glob("dist/*.whl"))


def test_the_wheel_holds_every_source_and_data_file(wheel):
    files = (path.relative_to(ROOT) for name in FOLDERS for path in (ROOT / name).rglob("*.*"))
    wanted = {
        "gmconsole/" + path.as_posix().removeprefix("gmconsole/")
        for path in files
        if "__pycache__" not in path.parts and not path.parts[1].startswith("format-")
    }
    assert {name for name in zipfile.ZipFile(wheel).namelist() if "dist-info" not in name} == wanted


def test_the_installed_wheel_plays_the_demo(wheel, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    python = tmp_path / "env" / "bin" / "python"
    install = [
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-deps",
        "--no-index",
    ]
    subprocess.run([*install, wheel], check=True, capture_output=True)
    # The libraries are borrowed. A .pth file does not run the hook that maps in the checkout.
    site = next((tmp_path / "env").glob("lib/*/site-packages"))
    (site / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    with Terminal(python.with_name("gmconsole"), "demo", cwd=tmp_path) as terminal:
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
