import pytest

from gmconsole.cli import examples
from tests.support.game import Game


@pytest.fixture
def example(tmp_path):
    examples.build("fight", tmp_path / "example")
    with Game(tmp_path / "example") as game:
        yield game
