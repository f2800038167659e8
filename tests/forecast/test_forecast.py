import json
import subprocess

import pytest

from gmconsole import api
from gmconsole.forecast import runs, wording
from tests.support.game import Game
from tests.support.terminal import PROGRAM

HERO = "pc Mira str=5 melee=4 weapon=sword armor=4"
RATS = "npc Rat x2 str=1 agi=1"


def test_it_changes_nothing_and_rolls_none_of_the_campaigns_dice(game, forecast):
    game.do(f"{HERO} \n {RATS} \n fight")
    before = game.state, game.store.save.journal.size, game.store.random.getstate(), game.seen()
    assert forecast(game, "forecast fights=5")[0].fights == 5
    assert before == (
        game.state,
        game.store.save.journal.size,
        game.store.random.getstate(),
        game.seen(),
    )
    assert "Only the GM" in game.refused("forecast", "Mira")
    assert "Only the GM" in game.refused("autopilot", "Mira")


def test_both_sides_are_needed(game):
    assert "someone of the party" in game.refused("forecast")
    game.do(f"{HERO} \n npc Ferryman side=neutral \n npc Ghost offstage")
    assert "no foes" in game.refused("forecast")


def test_a_fight_that_cannot_end_is_undecided(game, forecast):
    game.do(f"{HERO} \n {RATS} \n zone A \n zone B \n link A B wall \n place Mira A \n place Rat B")
    found, _ = forecast(game, "forecast fights=2")
    assert (found.win, found.loss, found.undecided) == (0, 0, 1)


def test_an_encounter_is_met_alone_whatever_is_running(game, forecast):
    game.do(f"zone Porch \n zone Den from=Porch \n {RATS} hidden \n place Rat Den \n prepare Den")
    game.do(f"{HERO} \n summon bogwyrm x5 \n fight")
    found, fights = forecast(game, "forecast Den fights=20")
    assert found.win > 0.9
    assert found.notes == ("The party comes in at Porch.",)
    told = " ".join(fights.play(2, 0, logged=True).log)
    assert "moves to" in told
    assert "ogwyrm" not in told


def test_an_open_question_is_settled_with_the_dice_that_fell(game, forecast):
    game.do(f"{HERO} \n npc Rat str=1 agi=1 minor block=never \n fight Mira=1 Rat=2")
    game.do("attack Mira Rat = 6 6 2 2 2 2 2 2 2 2 2")
    assert game.question
    found, _ = forecast(game, "forecast fights=20")
    assert (found.win, found.rounds, found.characters[0].down) == (1, 1, 0)


def test_standing_answers_are_kept_to(game, forecast):
    game.do("pc Mira weapon=club \n npc Cur weapon=club")

    def told():
        fights = forecast(game, "forecast fights=1")[1]
        return " ".join(line for n in range(6) for line in fights.play(1, n, logged=True).log)

    assert all(words in told() for words in ("Mira pushes", "Mira blocks"))
    game.do("set Mira.push never \n set Mira.block never")
    assert not any(words in told() for words in ("Mira pushes", "Mira blocks"))


def test_it_finds_the_number_of_foes_for_a_risk(game, forecast):
    game.do(f"{HERO} \n npc Thug str=3 melee=1 weapon=club minor")
    found, _ = forecast(game, "forecast risk=50 fights=16")
    tried = dict(found.tried)
    assert tried[min(tried)] < 0.5 <= tried[max(tried)]
    assert {found.foes - 1, found.foes + 1} & tried.keys()
    assert abs(found.loss - 0.5) == min(abs(one - 0.5) for one in tried.values())


def test_it_says_what_it_did_not_use(game, forecast):
    game.do("""
        option magic on
        specialty oracle text="sees omens"
        pc Mira wp=3 pride=Unbowed specialty="oracle,tough,healing magic"
        npc Rat
    """)
    (note,) = forecast(game, "forecast fights=1")[0].notes
    assert all(word in note for word in ("oracle", "Healing Hands", "Pride"))
    assert "tough" not in note


def test_a_ship_battle_is_played_by_the_ships_autopilot(forecast):
    with Game(preset="future-path") as game:
        game.do("ship Wren side=party crew=8 \n ship Gull crew=1 \n battle")
        found, _ = forecast(game, "forecast fights=6")
        assert found.win > found.loss
        assert "cannot be changed" in game.refused("forecast foes=2")


@pytest.mark.on_disk
def test_the_same_seed_gives_the_same_result_on_any_number_of_cores(game, forecast):
    game.do(f"pc Mira weapon=club \n {RATS}")
    line = "forecast fights=50 seed=4"
    here, _ = forecast(game, line)
    assert runs.to_the_end(game.gm.send(line).job, str, 3) == here
    assert forecast(game, "forecast fights=50 seed=5")[0] != here
    command = [PROGRAM, "forecast", game.folder, "--fights", "50", "--seed", "4", "--json"]
    shown = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert (shown["fights"], shown["win"], shown["rounds"]) == (50, here.win, here.rounds)
    assert shown["win_interval"] == list(here.win_interval)
    assert shown["characters"][0].keys() >= {"name", "down", "injured", "dead"}


def test_a_script_waits_for_the_result():
    campaign = api.Campaign.in_memory()
    campaign.do(HERO)
    campaign.do(RATS)
    assert "Against Rat ×2\nThe party wins 100% of 4 fights" in campaign.do("forecast fights=4")


def test_a_share_is_rounded_as_the_odds_of_a_roll_are():
    shares = 0, 1 / 400, 50 / 400, 58 / 400, 399 / 400, 1
    assert list(map(wording.percent, shares)) == ["0%", "<1%", "13%", "15%", ">99%", "100%"]
