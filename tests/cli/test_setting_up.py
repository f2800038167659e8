import os
import subprocess
from pathlib import Path

import pytest

from tests.support.table import shell
from tests.support.terminal import PROGRAM, Terminal


def test_a_first_run_offers_the_guided_fight_and_a_later_one_the_campaign():
    with Terminal(PROGRAM) as terminal:
        terminal.expect("New here?")
        terminal.type("\r")
        terminal.expect("Each card is a fighter")
    shell("new", "saga")
    with Terminal(PROGRAM) as terminal:
        terminal.expect("▸ saga")


def test_the_settings_file_is_made_checked_and_used(home):
    assert shell("config").stdout == f"{home / 'config.toml'}\n"
    (home / "config.toml").write_text("ascii = true\n[keys]\nf2 = 'attack'")
    with Terminal(PROGRAM, "demo") as terminal:
        terminal.expect("f2 attack")
        assert terminal.text.isascii()
    (home / "config.toml").write_text("theme = 'pink'")
    assert (shell("config").returncode, "pink" in shell("config").stderr) == (1, True)
    with Terminal(PROGRAM, "demo") as terminal:
        terminal.expect("config.toml is ignored")


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("pl", "play"),
        ("play s", "saga"),
        ("new x --rules hor", "horror"),
        ("demo gu", "guided"),
        ("export saga rec", "recap"),
    ],
)
def test_bash_completes(typed, offered):
    shell("new", "saga")
    script = (
        f'eval "$(gmconsole completion bash)"; COMP_WORDS=(gmconsole {typed}); '
        f"COMP_CWORD={len(typed.split())}; _gmconsole_completion "
        f'gmconsole; echo "${{COMPREPLY[@]}}"'
    )
    path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-c", script], capture_output=True, text=True, env=os.environ | {"PATH": path}
    )
    assert done.stdout.split() == [offered]
