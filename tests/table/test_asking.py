"""What a console asks of its store, and what comes back."""

import pytest

from gmconsole.errors import Refused
from gmconsole.model.link import Focus
from gmconsole.model.page_views import PageQuery
from gmconsole.store import views
from gmconsole.table import wire
from tests.support.wired import Wired

MIRA, HER_PAGE = Focus("Mira"), PageQuery("Mira", "character")


@pytest.fixture
def game(game):
    game.do("""
        zone Gate
        zone Yard from=Gate
        pc Mira
        npc Ogre
        place Mira,Ogre Gate
    """)
    return game


def range_to_ogre(link):
    return link.outlook(MIRA).bearings[0].range


def test_what_was_asked_for_ahead_is_not_asked_for_again(game):
    link = Wired(game.gm)
    link.foresee(MIRA, HER_PAGE)
    assert link.send("get day").value == 1  # its answer comes after theirs
    assert link.offers(MIRA) == game.gm.offers(MIRA)
    assert range_to_ogre(link) == "short"
    assert link.page(HER_PAGE) is None
    kinds = [wire.Hello, wire.Read, wire.Look, wire.ListOffers, wire.Send]
    assert list(map(type, link.asked)) == kinds


@pytest.mark.parametrize("by_another", [False, True])
def test_an_answer_that_came_ahead_is_dropped_when_the_view_changes(game, by_another):
    link = Wired(game.gm)
    link.foresee(MIRA, HER_PAGE)
    if by_another:
        game.do("place Ogre Yard")
        link.take_in()
    else:
        link.send("place Ogre Yard")
    assert range_to_ogre(link) == "medium"


def test_a_fault_costs_one_request_and_its_details_stay_with_the_store(game, monkeypatch):
    def broken(_):
        raise KeyError("zq secret")

    link = Wired(game.link("Mira"))
    monkeypatch.setattr(views, "outlook", broken)
    link.foresee(MIRA, HER_PAGE)
    assert link.offers(MIRA)
    with pytest.raises(Refused, match=r"^gmconsole hit a fault\. Tell the GM\.$"):
        link.outlook(MIRA)
    assert link.send("say still here").ok
    assert "zq secret" in game.store.save.faults.pop()
