"""The manual's examples run, its links lead somewhere, and its command table is current."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from docs import reference
from tests.support.game import Game
from tests.support.terminal import PROGRAM

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(language):
    pattern = re.compile(rf"```{language}\n(.*?)```", re.DOTALL)
    return [block for page in PAGES for block in pattern.findall(page.read_text(encoding="utf-8"))]


@pytest.mark.parametrize("page", reference.PAGES)
def test_the_generated_pages_are_current(page):
    written = (ROOT / "docs" / page).read_text(encoding="utf-8")
    assert written == reference.text(page), "run: make docs"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target in re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8")):
        assert (page.parent / target).exists(), target


@pytest.mark.parametrize(
    ("preset", "script"),
    [("standard", one) for one in blocks("gmconsole")]
    + [("future-path", one) for one in blocks("gmconsole future-path")],
    ids=lambda text: text[:20],
)
def test_scripts(tmp_path, preset, script):
    with Game(tmp_path / "campaign", preset) as game:
        game.do(script)


@pytest.mark.parametrize("session", blocks("console"), ids=lambda session: session[:20])
def test_shell_sessions(session):
    path = f"{Path(PROGRAM).parent}{os.pathsep}{os.environ['PATH']}"
    for step in re.split(r"(?m)^\$ ", session)[1:]:
        command, _, shown = step.partition("\n")
        done = subprocess.run(
            command, shell=True, capture_output=True, text=True, env=os.environ | {"PATH": path}
        )
        assert done.stdout == shown if shown else done.returncode == 0
