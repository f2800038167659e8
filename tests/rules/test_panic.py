"""Each row of the panic table. Rook has 9 stress, less any that the row takes."""

import pytest


@pytest.fixture
def panic(game):
    game.do("""
        preset horror
        zone Hall
        zone Yard from=Hall
        zone Road from=Yard
        zone Shed
        link Hall Shed wall
        pc Rook weapon=club
        pc Near
        pc Walled
        pc Far
        npc Cur
        place Rook,Near,Cur Hall
        place Walled Shed
        place Far Road
        fight Near=1 Rook=2 Cur=3 Walled=4 Far=5
    """)

    def roll(result, more=""):
        stress = max(1, result - 6)
        game.do(f"set Rook.stress {stress}")
        game.do(f"roll Rook force = 2 2 2 1{' 2' * (stress - 1)} / {result - stress}{more}")
        return game.get("Rook.stress") - stress

    return roll


def panicked(game):
    return [text.split()[0] for text in game.log if " rolls for panic" in text]


@pytest.mark.parametrize("result", [2, 6])
def test_keeping_it_together(game, panic, result):
    assert (panic(result), game.get("Rook.conditions"), game.get("Near.stress")) == (0, [], 0)


def test_nervous_twitch(game, panic):
    assert (panic(7), game.get("Near.stress"), game.get("Walled.stress")) == (1, 1, 0)


def test_tremble_lasts_until_the_stress_is_gone(game, panic):
    panic(8)
    game.do("roll Rook stealth = 2 2 2")
    assert game.get("roll.pool") == "1b 2z"
    game.do("rest")
    assert game.get("Rook.conditions") == []


def test_drop_item(game, panic):
    panic(9)
    assert game.get("Rook.weapon") == ""


@pytest.mark.parametrize(("result", "stress"), [(10, 0), (12, -1)], ids=["freeze", "scream"])
def test_a_lost_turn(game, panic, result, stress):
    assert panic(result) == stress
    game.do("next")
    assert game.get("turn") == "Cur"
    game.do("next \n next \n next \n next")
    assert game.get("turn") == "Rook"


def test_seek_cover(game, panic):
    assert (panic(11), game.get("Near.stress")) == (-1, 1)
    game.do("next")
    assert "cowering" in game.refused("engage Rook Cur")
    game.do("move Rook Yard \n act Rook fast")


def test_a_scream_reaches_each_who_hears_it_once(game, panic):
    game.do("set Near.stress 6")
    panic(12, " / 6 / 1")
    assert panicked(game) == ["Rook", "Near", "Walled"]


def test_flee(game, panic):
    assert (panic(13), panicked(game)) == (-1, ["Rook", "Near", "Walled"])
    game.do("next")
    assert "fleeing" in game.refused("attack Rook Cur engage")


def test_berserk_spreads_by_sight_and_ends_when_one_is_broken(game, panic):
    panic(14)
    assert panicked(game) == ["Rook", "Near", "Far"]
    game.do("next")
    assert "berserk" in game.refused("cover Rook furniture")
    game.do("engage Rook Cur \n damage Cur 4 = 1 1")
    assert game.get("Rook.conditions") == []


@pytest.mark.parametrize("result", [15, 20])
def test_catatonic(game, panic, result):
    panic(result)
    assert game.get("Rook.prone") is True
    assert "catatonic" in game.refused("roll Rook force")
