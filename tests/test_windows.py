"""What Windows does differently. Most of it is checked on any system, and all of it under Wine."""

import os
import re
import subprocess
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gmconsole.cli import beside, examples, picking
from gmconsole.errors import Misread
from gmconsole.language import tokens
from gmconsole.storage import disk, library, system
from tests.support.console import console
from tests.support.systems import windows_only
from tests.support.table import shell
from tests.support.terminal import PROGRAM

ROOT = Path(__file__).parents[1]


@pytest.fixture
def windows(monkeypatch):
    monkeypatch.setattr(system, "WINDOWS", True)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"C:\new\table.csv", r"C:\new\table.csv"),
        (r'"C:\Ann Lee\new.csv"', r"C:\Ann Lee\new.csv"),
        (r"'C:\Ann Lee\new.csv'", r"C:\Ann Lee\new.csv"),
        (r'"C:\\Ann Lee\\new.csv"', r"C:\Ann Lee\new.csv"),
        (r'"C:\Ann Lee\"', "C:\\Ann Lee\\"),
        (r"\\nas\games\party.csv", r"\\nas\games\party.csv"),
        (r'"\\nas\our games\party.csv"', r"\\nas\our games\party.csv"),
        (r'"\\\\nas\\our games"', r"\\nas\our games"),
        (r'"a \"b\" c\\"', 'a "b" c\\'),
    ],
)
def test_a_path_is_read_as_windows_copies_it(typed, meant):
    words = [one.whole for one in tokens.split(f"import {typed} dry").tokens]
    assert words == ["import", meant, "dry"]


@given(st.lists(st.text('\\" a', min_size=1, max_size=8), min_size=1, max_size=3))
def test_any_backslashes_read_back(words):
    assert [one.whole for one in tokens.split(" ".join(map(tokens.quote, words))).tokens] == words


@pytest.mark.parametrize(
    "name", ["Act 1: Ash", "Why?", "C:saga", "con", "NUL.old", "Lpt1", "To be...", r"D:\a|b\saga"]
)
def test_a_name_that_windows_forbids_is_refused(windows, name):
    with pytest.raises(Misread, match="On Windows"):
        library.locate(name)


@pytest.mark.parametrize("name", ["Conan", "Vol. 2", "Åsa's & Bo's", r"D:\saga", "../saga", "./a"])
def test_a_name_that_windows_allows_is_taken(windows, name):
    assert name.endswith(library.locate(name).name)


def test_an_export_is_never_written_to_a_device_or_a_hidden_stream(windows, game):
    assert "is a device" in game.refused("export sheets con.md")
    assert "has none of" in game.refused("export sheets act:1.md")


def test_windows_could_check_out_every_file(windows):
    folders = ("docs", "gmconsole", "saves", "screens", "styles", "tests")
    names = [one.relative_to(ROOT).as_posix() for at in folders for one in (ROOT / at).rglob("*")]
    for name in names:
        system.check_name(name)
    assert len({one.lower() for one in names}) == len(names)


def test_a_hint_is_quoted_for_cmd(windows):
    hints = map(system.shell_word, [r"C:\saga", "Bo's", "D&D", "C:\\our saga\\"])
    assert list(hints) == [r"C:\saga", '"Bo\'s"', '"D&D"', r'"C:\our saga\\"']


def test_hosting_says_what_it_needs_and_the_console_stays_open(windows, game):
    reply = game.gm.send("host network")
    assert (reply.ok, reply.hosting, "inside WSL" in reply.text) == (False, None, True)
    assert "inside WSL" in game.do("seats")


def test_a_file_that_another_program_holds_for_a_moment_is_replaced(windows, tmp_path, monkeypatch):
    file, replace, waits = tmp_path / "file", Path.replace, []

    def held(source, target):
        if len(waits) < 2:
            raise PermissionError
        replace(source, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr(disk.time, "sleep", waits.append)
    disk.replace_file(file, b"new")
    assert file.read_bytes() == b"new"


@windows_only
def test_a_file_that_another_program_keeps_open_is_left_as_it_was(game, tmp_path):
    (file := tmp_path / "party.csv").write_text("old")
    with file.open():
        assert "may have it open" in game.refused(f'export roster "{file}" anyway')
    assert (file.read_text(), list(tmp_path.iterdir())) == ("old", [file])


@windows_only
def test_cmd_runs_the_hint_and_a_pipe_carries_utf_8(tmp_path):
    told = shell("new", tmp_path / "Åsa's Ωmega & co").stdout
    command = re.search(r"gmconsole play (.*)", told)[1]
    line = f'"{PROGRAM}" run {command} -'
    done = subprocess.run(line, shell=True, input="pc Ωrm".encode(), capture_output=True)
    assert done.stdout.decode() == "Ωrm joins the party\r\n"


def test_a_reader_that_goes_away_is_no_error():
    shell("new", "saga")
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([PROGRAM, "run", "saga", "-"], **pipes) as process:
        process.stdout.close()
        process.stdin.write(b"pc Mira")
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@windows_only
def test_the_shell_says_what_hosting_needs():
    shell("new", "saga")
    assert "inside WSL" in shell("serve", "saga").stderr


@windows_only
def test_an_example_is_built_without_a_fork(tmp_path):
    opening = partial(examples.opened, "adventure", tmp_path / "example")
    with beside.joined(opening, "gm", lambda: None) as (link, _):
        assert link.send("get pages").value


@windows_only
async def test_the_picker_goes_by_drives_and_backslashes(game, tmp_path, monkeypatch):
    (prep := tmp_path / "my prep").mkdir()
    (prep / "the party.csv").write_text("Name,Type,STR\nMira,PC,4\n")
    (prep / "own game.toml").touch()
    (tmp_path / "unseen").mkdir()
    subprocess.run(["attrib", "+h", tmp_path / "unseen"], check=True, capture_output=True)
    monkeypatch.chdir(prep)
    async with console(game, size=(200, 30)) as screen:
        await screen.press(*" pi", tmp_path.drive[0].lower(), "enter")
        assert f"import {tmp_path.anchor}" in screen.text
        await screen.paste(f"{str(tmp_path).removeprefix(tmp_path.anchor)}{os.sep}")
        assert "unseen" not in screen.text
        await screen.press("m", "enter", "t", "enter")
        assert "1 new character" in screen.text
        await screen.press(*" pi")
        assert str(prep / "the party.csv") in screen.text
    assert picking._ruleset_paths(f"{prep}\\") == [str(prep / "own game.toml")]
