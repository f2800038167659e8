from gmconsole.cli import examples
from tests.support.console import console
from tests.support.game import Game

EXPERTS = """
    pc Mira survival=10 wits=30 food=9
    pc Bo observation=2 food=9
    pc Cy food=9
"""


async def test_a_three_day_journey_is_planned_and_played_by_keys(game):
    game.do(EXPERTS + "option weather manual")
    async with console(game) as screen:
        await screen.press("4")
        assert "There is no travel map yet." in screen.text
        await screen.press("C", "J", "J", "j", "j", "l", "l", "t", *"wo", "enter")
        await screen.press("K", "K", "k", "k", "h", "h", "C", "J", "J", "R", "escape")
        await screen.press("K", "K", "P", "J", "J", "j", "enter")
        assert "To 0112: 11 hexes, 6 shifts in 3" in screen.text
        assert "camp  sleep" in screen.text
        await screen.press("tab", "down", "down", "left", "enter", *"watch", "enter")
        assert "! Cy gets no sleep" in screen.text
        await screen.press("enter", *"auto", "enter", "g")
        assert "10 shifts. They have arrived." in screen.dock
        assert "Day 3, day: 1 hex to 0112 (woods)," in screen.text
    assert (game.get("party.hex"), game.get("day")) == ("0112", 3)


async def test_an_encounter_takes_the_screen_to_the_fight_and_back(game):
    game.do(EXPERTS + "hex 0101 hills \n place party 0101 \n npc Cur")
    async with console(game) as screen:
        await screen.press("e", *"Cur", "enter")
        await screen.command("answer fight")
        assert "'s turn" in screen.dock
        await screen.press("E")
        assert "g go on" in screen.dock


async def test_a_player_sees_the_discovered_hexes_and_sets_their_own_task(game):
    game.do(EXPERTS + "hex 0101-0909 woods \n hex 0505 mountains \n place party 0202")
    async with console(game, "Bo") as screen:
        assert "▲" not in screen.text
        assert (
            screen.text.count("♣") == 7 * 5 - 2 + 1
        )  # seven hexes, less two under the cursor, and the legend
        await screen.press("enter", *"forage", "enter")
    assert game.gm.view.journeys[0].travellers[1].tasks[0] == "forage"


async def test_the_example_at_both_zooms_and_on_squares(tmp_path):
    examples.build("travel", tmp_path / "example")
    with Game(tmp_path / "example") as game:
        async with console(game) as screen:
            assert "\\___/" in screen.text
            await screen.press("z")
            assert "\\_____/" in screen.text
            assert "[ @ ]" in screen.text
            await screen.command("option grid square")
            assert "┼───────┼" in screen.text


async def test_go_on_is_never_taken_for_another_screens_key(game):
    game.do("pc Mira \n hex 0101-0808 woods \n place party 0202 \n route 0206")
    game.do("travel = 3 / 2 2 2")
    async with console(game) as screen:
        await screen.press("g")
        assert "waiting for an answer" in screen.dock
    assert not game.get("Mira.prone")


async def test_what_falls_due_for_the_whole_party_is_named_in_the_smallest_window(tmp_path):
    examples.build("travel", tmp_path / "road")
    with Game(tmp_path / "road") as game:
        async with console(game, "players") as screen:
            await screen.press("4")
            assert "Due in 3 shifts: uses food ×3" in screen.text
