"""A campaign saved in any released format still opens, whole. The frozen saves never change."""

import shutil
from pathlib import Path

import pytest

from tests.support.game import Game

SAVES = Path(__file__).parents[2] / "saves"


@pytest.mark.parametrize("without", ["nothing", "campaign.json"])
def test_format_1(tmp_path, without):
    shutil.copytree(SAVES / "format-1", tmp_path / "old", ignore=shutil.ignore_patterns(without))
    with Game(tmp_path / "old") as game:
        assert not game.store.save.notices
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
