"""A GM makes the game their own on the Options screen, and starts one from the picker."""

from pathlib import Path

import pytest
from gmconsole.screens.picker import Files, Pick, Picker
from gmconsole.screens.presenter.look import Look

from gmconsole.cli import picking
from gmconsole.engine import settings
from gmconsole.storage import library
from tests.support.console import console, running
from tests.support.game import Game

SAMPLES = Path(__file__).parents[1] / "samples"
MELEE = "9", "tab", "down", "down"


@pytest.fixture
def game():
    with Game() as game:
        game.do("pc Ada str=4 melee=2")
        yield game


def skills_of(game, attribute):
    found = next(one for one in game.gm.view.terms.attributes if one.name == attribute)
    return [one.name for one in found.skills]


def test_an_option_that_has_no_heading_is_still_listed():
    assert settings.grouped(["novelty", "dice"])["Other"] == ["novelty"]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
async def test_every_option_can_be_reached(game, size):
    async with console(game, size=size) as screen:
        await screen.press("9")
        reached = set()
        for _ in game.gm.view.options:
            await screen.press("down")
            reached.add(screen.text.partition("│ ▸")[2].split()[0])
    assert reached == set(game.gm.view.options)


async def test_a_skill_is_renamed_moved_and_removed_by_keys(game):
    async with console(game) as screen:
        await screen.press(*MELEE, "enter", *"Force", "enter")
        assert "has Force already" in screen.dock
        await screen.press(*" of Arms", "enter")
        assert game.get("Ada.force-of-arms") == 2
        await screen.press("m", *"agi", "enter", "t")
        assert "Force of Arms" in skills_of(game, "Agility")
        assert "trained only" in screen.text
        await screen.press("x")
        assert "The rules now roll Strength alone" in "\n".join(game.log)
        assert "are kept" in screen.dock
        await screen.press("a", *"force of arms", "enter")
    assert game.get("Ada.force-of-arms") == 2


async def test_an_attribute_is_added_with_a_skill_and_given_a_role(game):
    async with console(game) as screen:
        await screen.press(
            "9", "tab", "A", *"Luck", "enter", "p", "a", *"Cards and Bones", "enter", "s"
        )
        assert "close attacks and blocks (now Melee)" in screen.text
        await screen.press("down", " ", "enter")
        assert skills_of(game, "Luck") == ["Cards and Bones"]
        assert game.gm.view.terms.attributes[-1].physical
    assert game.gm.view.words["Melee"] == "Cards and Bones"


async def test_the_mouse_does_it_too(game):
    async with console(game) as screen:
        await screen.press("9")
        await screen.click("skills and words")
        await screen.click("Stamina")
        await screen.click("x remove")
        await screen.click("Melee")
        await screen.click("Melee")
        await screen.press(*"Brawl", "enter")
    assert skills_of(game, "Strength") == ["Force", "Brawl"]


async def test_a_ruleset_shows_what_it_would_do_before_it_does(game):
    async with console(game) as screen:
        await screen.press("9", "r", *"forb", "enter")
        assert "Force is Might" in screen.text
        await screen.press("escape")
        assert game.gm.view.ruleset == "Standard"
        await screen.press("r", *"./nosuch.toml", "enter")
        assert "nosuch.toml" in screen.text
        await screen.press("ctrl+u")
        await screen.paste(str(SAMPLES / "tidew"))
        await screen.press("enter", "enter")
        assert "Tidewater: skills and words" in screen.text
        assert "Read the Water" in screen.text


async def test_a_key_exports_the_game(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with console(game) as screen:
        await screen.press("9", "e", "enter")
    assert "[skills]" in (tmp_path / "campaign-ruleset.toml").read_text()


async def test_a_preset_keeps_its_name_when_a_skill_of_that_name_is_renamed(game):
    game.do("reword Survival Woodcraft")
    async with console(game) as screen:
        await screen.press("9")
        assert "○ survival" in screen.text


async def test_a_player_only_reads(game):
    before = game.state
    async with console(game, "Ada") as screen:
        await screen.press(*MELEE, "enter", "x", "a", "t", "s", "r")
        await screen.click("Melee")
        assert "close attacks and blocks" in screen.text
        assert "remove" not in screen.text
        assert "Rename to" not in screen.text
        assert not screen.app.session.prompt
    assert game.state == before


async def test_future_path_has_only_its_options():
    with Game(preset="future-path") as game:
        async with console(game, size=(160, 45)) as screen:
            await screen.press("9", "tab", "down")
            assert "gravity" in screen.text
            assert "skills and words" not in screen.text


def picker():
    picks = [Pick("new", *one) for one in picking._ways_to_begin()]
    return Picker(
        picks, picking._create, Look(), "", Files(picking._ruleset_paths, picking._ruleset_at)
    )


async def test_the_picker_offers_every_ruleset_by_its_name():
    async with running(picker()) as screen:
        for name in ("Standard", "Forbidden Lands", "Twilight: 2000", "Future Path", "Your own"):
            assert name in screen.text
        assert "…" not in screen.text.replace("file…", "")
        await screen.press("tab", "enter", *"Nostromo", "enter")
    with Game(library.locate("Nostromo")) as game:
        assert game.gm.view.ruleset == "Alien"


@pytest.mark.parametrize("taking", [("tab", "enter"), ("enter",)])
async def test_the_picker_starts_from_a_file_of_ones_own(monkeypatch, taking):
    monkeypatch.chdir(SAMPLES)
    async with running(picker()) as screen:
        await screen.press("up", "enter", *"nosuch", "enter")
        assert "nosuch" in screen.text.rpartition("File: ")[2].partition("\n")[2]
        await screen.press("ctrl+u", *"tidew", *taking, *"Coast", "enter")
    with Game(library.locate("Coast")) as game:
        assert game.gm.view.ruleset == "Tidewater"
