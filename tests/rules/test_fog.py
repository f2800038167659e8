"""What each seat sees of the grid, and what it remembers."""

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmconsole.model.link import Focus
from tests.support import plays
from tests.support.game import Game

#   A B C D E F G H I J K L
# 1 # # # # # # # # # # # #
# 2 # . . . . # . . . . . #
# 3 # . . . A + . . . O . #
# 4 # . . . . # . . . . . #
# 5 # . . . . # . . . . . #
# 6 # # # # # # # # # # # #
ROOMS = """
square A1-F6 wall outline
square F1-L6 wall outline
square F3 door
square H3 difficult
pc Art square=E3 dice=either
npc Overlord square=J3
"""


@pytest.fixture
def game(request, tmp_path):
    folder = tmp_path / "campaign" if request.node.get_closest_marker("on_disk") else None
    with Game(folder, "future-path") as game:
        game.do(ROOMS)
        yield game


def cast(game, seat):
    return [one.name for one in game.link(seat).view.characters]


def told(game, seat):
    return [one.text for one in game.link(seat).view.log]


def all_that_reaches(game, seat):
    """Gives a seat's view and shading, and what it is told of lines that probe the next room."""
    link = game.link(seat)
    squares = ("J3", "H4", "N9", "C6", "F3")
    lines = [f"{verb} {at}" for verb in ("move", "sprint", "open") for at in squares]
    probes = [link.assist(line, Focus("Art"), False) for line in (*lines, "attack ", "move ")]
    paths = [link.send(f"get square.{at}") for at in squares]
    around = link.outlook(Focus("Art")), link.offers(Focus("Art"))
    return msgspec.json.encode([link.view, around, probes, paths])


@pytest.mark.parametrize(
    "unseen",
    [
        "square H2-H5 wall \n square H4 locked \n square K5 water",
        "square L1-T14 wall outline",
        "square C6 secret-door",
        "square F3 locked dc=30",
        "npc Guard x3 square=H4 \n move Guard1 G2 \n attack Guard2 Overlord anyway \n ok all",
        "place Overlord G3 \n roll Overlord perception \n damage Overlord 1",
        "object Crate H4 \n object Safe C3 hidden \n trap Mine G3",
        "square L3 door \n place Overlord K3 \n open Overlord L3",
        "conceal G2-K5",
    ],
)
def test_what_is_out_of_sight_changes_nothing_for_a_player(game, unseen):
    before = all_that_reaches(game, "Art"), game.seen()
    game.do(unseen)
    assert (all_that_reaches(game, "Art"), game.seen()) == before


def test_a_player_is_sent_only_the_ground_that_they_have_seen(game):
    floor = game.link("Art").view.floor
    walls = {f"{x}{y}" for x in "ABCDEF" for y in range(1, 7) if x in "AF" or y in (1, 6)}
    assert floor.size == (6, 6)
    assert floor.squares == dict.fromkeys(walls, "wall") | {"F3": "door"}
    assert game.get("square.H3", "Art") == "unseen"


@pytest.mark.on_disk
def test_ground_is_remembered_but_not_who_was_on_it(game):
    game.do("open Art \n close Art", "Art")
    game.reopen()
    assert (game.get("square.H3", "Art"), cast(game, "Art")) == ("difficult", ["Art"])
    assert "Overlord is in view" in told(game, "Art")
    game.do("undo \n undo")
    assert game.get("square.H3", "Art") == "unseen"


def test_what_changes_out_of_sight_is_remembered_as_it_was(game):
    game.do("square L3 door \n open Art \n close Art \n place Overlord K3")
    before = game.seen("Art")
    game.do("open Overlord L3 \n square H3 water")
    assert game.seen("Art") == before
    game.do("open Art")
    assert [game.get(f"square.{at}", "Art") for at in ("L3", "H3")] == ["open-door", "water"]


def test_each_player_sees_for_themselves_and_a_watcher_for_all(game):
    game.do("pc Bo square=G5 \n pc Cy \n roll Overlord perception \n move Overlord J4")
    assert cast(game, "Art") == ["Art", "Bo", "Cy"]
    assert game.get("square.H3", "Art") == "unseen"
    assert "Overlord moves to J4" not in told(game, "Art")
    for seat in ("Bo", "Cy", "players"):
        assert "Overlord" in cast(game, seat)
        line = game.link(seat).view.log[-1]
        assert (line.text, line.secret) == ("Overlord moves to J4", False)
    game.do("option fog shared")
    assert (game.get("Overlord.square", "Art"), game.get("square.H3", "Art")) == ("J4", "difficult")


def test_with_fog_off_the_players_see_the_whole_map(game):
    game.do("option fog off")
    assert (cast(game, "Art"), game.get("square.H3", "Art")) == (["Art", "Overlord"], "difficult")
    assert "option fog on" in game.refused("reveal G2-H3")


def test_a_foe_who_leaves_is_said_to_go(game):
    game.do('set Overlord.alias "A shape" \n open Art \n move Overlord G5')
    assert told(game, "Art")[-1] == "A shape goes out of sight"


def test_a_side_passage_is_remembered_from_walking_past_it(game):
    game.do("square A8-J14 wall \n square B9-H9 floor \n square E10-E13 floor \n square E13 water")
    game.do("place Art B9 \n move Art H9")
    assert game.get("square.E13", "Art") == "water"


def test_a_move_into_the_unknown_goes_round_what_it_meets_or_stops_short(game):
    game.do("square G4-G5 wall \n open Art")
    assert "Art moves to H5" in game.do("move H5", "Art")
    game.do("undo")
    assert "H6 is a wall" in game.refused("move Art H6")
    assert "Art moves to H5" in game.do("move H6", "Art")


def test_the_gm_reveals_an_area_with_whoever_is_in_it_until_they_move(game):
    game.do("npc Lurker hidden square=K5 \n reveal G1-L6 ground")
    assert (game.get("square.H3", "Art"), cast(game, "Art")) == ("difficult", ["Art"])
    game.do("reveal G1-L6")
    assert cast(game, "Art") == ["Art", "Overlord"]
    game.do("move Overlord J4 \n move Overlord J3")
    assert cast(game, "Art") == ["Art"]


def test_the_gm_reveals_someone_who_is_out_of_sight(game):
    game.do("pc Bo square=B2 \n reveal Overlord to=Bo")
    assert ("Overlord" in cast(game, "Art"), "Overlord" in cast(game, "Bo")) == (False, True)
    game.do("reveal Overlord")
    assert game.get("Overlord.square", "Art") == "J3"


def test_a_concealed_area_is_forgotten_and_seen_only_from_the_next_square(game):
    game.do("open Art \n conceal G2-K5")
    assert (game.get("square.H3", "Art"), cast(game, "Art")) == ("unseen", ["Art"])
    game.do("move Art I3")
    assert cast(game, "Art") == ["Art", "Overlord"]
    assert "not on the map" in game.refused("conceal Z40")


def test_the_gm_is_told_who_is_unseen(game):
    assert [(one.unseen, "unseen" in one.tags) for one in game.gm.view.characters] == [
        (False, False),
        (True, True),
    ]
    game.do("open Art")
    assert not any(one.unseen or one.tags for one in game.gm.view.characters)


def test_a_scanner_shows_who_is_behind_a_wall_but_not_the_ground(game):
    game.do("npc Far square=Z3 \n give Art scanner sees=walls")
    assert (cast(game, "Art"), game.get("square.H3", "Art")) == (["Art", "Overlord"], "unseen")


def test_each_site_is_remembered_apart(game):
    game.do("open Art \n close Art \n site Hold \n enter Hold")
    game.do("square A1-F6 wall outline \n square H3 water \n place Art B2")
    assert game.get("square.H3", "Art") == "unseen"
    game.do("enter Elsewhere")
    assert game.get("square.H3", "Art") == "difficult"


def test_an_encounter_on_another_map_begins_unseen(game):
    game.do("prepare Deck keep \n square H3 water \n open Art \n bring Deck on")
    assert game.get("square.H3", "Art") == "unseen"


def test_a_search_finds_what_is_in_sight_and_no_harder_than_the_roll(game):
    game.do("""
        square C6 secret-door dc=15
        square A3 secret-door dc=16
        square L3 secret-door dc=5
        object Safe B2 hidden
        object Cache B5 perception=16
        object Locker H2 perception=5
        trap Mine G3 perception=5
        hide Overlord = 1
    """)
    found = game.do("search = 15", "Art")
    assert [line for line in found.splitlines() if "finds" in line or "notices" in line] == [
        "Art finds a secret door at C6",
        "Art finds Safe",
    ]
    assert (game.get("square.C6", "Art"), cast(game, "Art")) == ("door", ["Art", "Safe"])


@settings(max_examples=12)
@given(st.lists(plays.lines("future-path").gm, min_size=15, max_size=25))
def test_fog_changes_nothing_that_the_gms_commands_do(lines):
    played = []
    for fog in ("on", "off"):
        with plays.set_up(None, "future-path") as game:
            game.do(f"option fog {fog} \n fight \n ok all")
            for line in lines:
                if "fog" not in line and not line.startswith(("reveal", "conceal")):
                    game.gm.send(line)
            played.append((game.state.characters, game.state.doors, game.state.scenes))
    assert played[0] == played[1]


def test_a_player_who_sees_no_foe_still_sees_whose_turn_it_is(game):
    game.do("set Overlord.dex 18 \n set Overlord.side zq \n npc Rat side=vermin square=K5 \n fight")
    for team in ("foes", "party", "foes"):
        while game.get("turn") == "vermin":
            game.do("next")
        scene = game.link("Art").view.scenes[0]
        assert [(one.name, len(one.fighters)) for one in scene.cards] == [("foes", 0), ("party", 1)]
        assert (scene.team, scene.cards[1].fighters[0].slow) == (team, team == "party")
        game.do("next")
    game.do("conceal Overlord \n conceal Rat")
    assert [one.name for one in game.link("Art").view.scenes[0].cards] == ["party"]


def test_a_player_is_told_of_a_shot_from_out_of_sight_even_if_it_misses(game):
    game.do("give Overlord rifle \n attack Overlord Art through = 1")
    assert told(game, "Art")[-1] == "Art is attacked by someone unseen"
    game.do("open Art \n attack Overlord Art = 2")
    assert told(game, "Art")[-2:] == ["Overlord shoots at Art", "Overlord misses Art"]


def test_a_door_along_the_wall_is_seen_to_open_but_not_who_opens_it(game):
    game.do("place Art E5 \n place Overlord G3 \n square F3 locked \n unlock Overlord force = 2")
    assert told(game, "Art")[-1] == "Something batters the door at F3"
    game.do("unlock Overlord force = 19")
    assert (told(game, "Art")[-1], cast(game, "Art")) == ("The door at F3 opens", ["Art"])
    assert game.get("square.F3", "Art") == "open-door"


def test_a_grenade_in_another_room_is_only_heard(game):
    game.do("give Overlord frag grenade \n npc Guard square=H4")
    before = len(told(game, "Art"))
    game.do("fight \n ok all \n throw Overlord H4 anyway = 5 5 \n end")
    lines = " ".join(told(game, "Art")[before:])
    assert "Something explodes out of sight" in lines
    assert "grenade" not in lines
    assert "H4" not in lines


def test_a_throw_is_warned_of_the_walls_that_are_known_and_not_of_who_is_unseen(game):
    game.do("give Art frag grenade")

    def preview(at):
        return str(game.link("Art").assist(f"throw {at}", Focus("Art"), False).preview)

    assert "will stop it at E3" in preview("J3")
    assert "someone" not in preview("J3")
    assert "will stop" not in preview("B3")
    assert "strikes something on the way" in game.do("throw J3 = 5 5", "Art")


def test_a_refused_move_names_a_closed_door_but_no_secret_one(game):
    assert "closed door" in game.refused("move H3", "Art")
    game.do("square F3 secret-door")
    assert "door" not in game.refused("move H3", "Art")


def test_a_player_is_not_told_that_a_fight_is_won_when_the_foes_in_view_fall(game):
    game.do("npc Rat square=C3 \n fight \n ok all \n damage Rat 99")
    assert not game.link("Art").view.scenes[0].decided
    game.do("damage Overlord 99")
    assert (game.gm.view.scenes[0].decided, game.link("Art").view.scenes[0].decided) == (
        True,
        False,
    )


def test_a_foe_who_is_ready_behind_a_door_may_shoot_as_it_opens(game):
    game.do("give Overlord rifle \n set Overlord.dex 18 \n fight \n ready Overlord \n next")
    game.do("open Art", "Art")
    assert "Overlord shoots at Art" in game.do("answer fire")
