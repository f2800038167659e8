import pytest

from tests.support.game import Game
from tests.support.table import Served


@pytest.fixture
def campaign(tmp_path):
    with Game(tmp_path / "saga") as game:
        game.do("""
            pc Mira melee=2 weapon=sword health=30
            pc Bo weapon=pistol
            npc Ogre weapon=club health=99
            npc Zqlurker hidden
            fight Mira=1 Bo=2 Ogre=3 Zqlurker=9
        """)
    return tmp_path / "saga"


@pytest.fixture
def table(campaign):
    with Served(campaign) as served:
        yield served
