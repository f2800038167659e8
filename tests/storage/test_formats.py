"""A campaign saved in any released format still opens, whole. The frozen saves never change."""

import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest

from gmconsole.model.skirmish import Blast
from gmconsole.model.state import KINDS
from gmconsole.storage.disk import FORMAT
from tests.support.game import Game

SAVES = Path(__file__).parents[2] / "saves"


@pytest.mark.parametrize("without", ["nothing", "campaign.json"])
def test_format_1(tmp_path, without):
    with frozen("format-1", tmp_path, without) as game:
        assert game.get("order") == ["Åsa O'Neil", "Raider1", "Raider2", "Bo", "Mordant"]
        assert game.get("Mordant.injuries") == ["Concussion"]
        assert (game.get("Mordant.cover"), game.get("Bo.dice")) == (3, "table")
        assert (game.get("Bo.food"), game.get("Bo.health"), game.get("Bo.riding")) == (3, 6, 0)
        assert {(due.what, due.when) for due in game.gm.view.due} >= {
            ("webbed ends", "in 2 rounds"),
            ("Concussion heals", "in 4 days"),
        }
        assert "the vault is empty" in game.log
        assert not any(word in game.seen() for word in ("Mordant", "Vault", "vault", "ferryman"))
        assert (game.question.kind, game.question.who) == ("push", "Åsa O'Neil")
        game.do("push = 6 2 2 2 2")  # three successes against one, and one bane
        assert (game.get("Raider1.health"), game.get("Åsa.health")) == (1, 4)
        game.do("undo 7")
        assert (game.get("Raider1.health"), game.get("Raider2.health")) == (4, 4)


@contextmanager
def frozen(name, tmp_path, without="nothing"):
    shutil.copytree(SAVES / name, tmp_path / name, ignore=shutil.ignore_patterns(without))
    with Game(tmp_path / name) as game:
        assert not game.store.save.notices
        yield game


@pytest.mark.parametrize("without", ["nothing", "campaign.json"])
def test_format_1_with_all_of_year_zero(tmp_path, without):
    with frozen("format-1-year-zero", tmp_path, without) as game:
        view = game.gm.view
        assert (view.paused, view.session, view.shift, view.weather) == (True, 1, "day", "rain")
        assert [len(view.scenes), len(view.chases), len(view.battles)] == [1, 1, 1]
        wanted = {
            "party.silver": 12,
            "party.stash": ["rope"],
            "hex.0505.label": "Lair",
            "Ysolde.wp": 4,
            "Raider1.health": 3,  # its amendment to 2 damage was undone
            "Raider2.health": 2,
            "table.Flotsam.die": "d6",
        }
        assert {path: game.get(path) for path in wanted} == wanted
        assert view.character("Bo").aboard == "Van"
        assert "Tove" in {one.officer for one in view.ships[0].stations}
        assert "Flood" in {due.what for due in view.due}
        assert not any(word in game.seen() for word in ("Baron", "Bogwyrm", "Lair", "Crypt"))
        assert (game.question.kind, game.question.who) == ("push", "Mira")
        game.do("resume \n keep Mira")  # one success with a sword
        assert game.get("Raider1.health") == 1
        game.do("bring Barrow on \n summon reed stalker")
        assert game.get("Skeleton2.zone") == "Crypt"


@pytest.mark.parametrize("without", ["nothing", "campaign.json"])
def test_format_1_with_future_path(tmp_path, without):
    with frozen("format-1-future-path", tmp_path, without) as game:
        assert (game.get("Ines.square"), game.get("Pirate2.conditions")) == ("C3", ["Stunned"])
        assert sorted(one.name for one in game.state.table(Blast).values()) == [
            "Mine",
            "frag grenade",
        ]
        assert "Mine" not in game.seen()
        assert (game.question.kind, game.question.who) == ("faces", "Ines")
        game.do("= 15 / 4")
        assert game.get("Pirate1.hp") == 5
        game.do("undo 4")
        assert not game.gm.view.character("Bosun")


def test_the_frozen_saves_hold_every_kind_of_entity(tmp_path):
    found = set()
    for folder in SAVES.glob(f"format-{FORMAT}*"):
        with frozen(folder.name, tmp_path) as game:
            found |= set(map(type, game.state))
    assert found == set(KINDS)
