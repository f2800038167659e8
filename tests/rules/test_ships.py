from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmconsole.dice import volley
from gmconsole.dice.throw import Throw
from gmconsole.dice.volley import Volley
from gmconsole.model.link import Focus
from tests.support.game import Game


def by_enumeration(dice, face, rerolls, critical, needed):
    """Every run of faces that the volley could use, played as at the table."""
    runs = list(product(range(1, 11), repeat=dice * (1 + critical) + rerolls))
    hits = 0
    for run in runs:
        left = iter(run)
        thrown = [next(left) for _ in range(dice)]
        thrown = [next(left) if critical and one == 1 < face else one for one in thrown]
        live = [one for one in thrown if one >= face]
        total = len(live)
        for _ in range(rerolls):
            if live and live.pop() and (again := next(left)) >= face:
                live.append(again)
                total += 1
        hits += total * (1 + critical) >= needed
    return Fraction(hits, len(runs))


@pytest.mark.parametrize(
    "case",
    [
        (4, 4, 0, False, 4),
        (3, 7, 2, False, 3),
        (2, 5, 3, False, 4),
        (2, 6, 1, True, 4),
        (1, 1, 2, True, 6),
        (3, 11, 1, False, 1),
    ],
    ids=str,
)
def test_volley_odds_agree_with_enumeration(case):
    assert volley.chance(((Volley(*case[:4]), 0),), case[4]) == by_enumeration(*case)


def test_combined_odds_take_off_the_size_penalty():
    # Two dice at 6 and two more that lose a success: 3 needs all four.
    assert volley.chance(((Volley(2, 6), 0), (Volley(2, 6), 1)), 3) == Fraction(1, 16)


SHIPS = [
    "ship Kestrel hull=medium hardpoints=7 weapons=2 sensors=1 electronics=1 crew=2 side=party",
    "ship Corsair hull=large hardpoints=6 weapons=1 electronics=2 crew=1",
    "ship Dart hull=tiny hardpoints=5 weapons=1 crew=3",
]
ORDERS = [
    f"order {ship} {order.format(foe)}"
    for ship, foe in (
        ("Kestrel", "Corsair"),
        ("Kestrel", "Dart"),
        ("Corsair", "Kestrel"),
        ("Dart", "Kestrel"),
    )
    for order in (
        "fire {}",
        "fire {} combined",
        "fire {} system=shields",
        "scan {}",
        "jam",
        "hack {}",
        "counter-hack",
        "close {}",
        "open {}",
        "intercept {}",
        "ram {}",
        "defensive",
        "cloak",
        "grapple {}",
    )
]


@settings(max_examples=12)
@given(
    st.integers(),
    st.lists(st.lists(st.sampled_from(ORDERS), max_size=5), min_size=3, max_size=3),
    st.sampled_from(list(permutations(SHIPS))[1:]),
)
def test_the_order_in_which_ships_were_added_changes_no_outcome(seed, rounds, shuffled):
    def same_dice(attempt, roll, key, misfit):
        return Throw.rolled(roll.dice, Random(f"{seed} {attempt.state.clock.time} {key}"))

    outcomes = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("gmconsole.store.attempt.Attempt.cast", same_dice)
        for ships in (SHIPS, shuffled):
            with Game(preset="future-path") as game:
                game.do("\n".join([*ships, "battle range=short"]))
                for orders in rounds:
                    for line in (*orders, "autopilot"):
                        game.gm.send(line)
                    game.do("next \n next \n next")
                left = {one.id: replace(one, serial=0, results={}) for one in game.state.ships}
                outcomes.append((left, game.state.scenes[0].gaps))
    assert outcomes[0] == outcomes[1]


BATTLE = """
    pc Art
    pc Bo
    ship Kestrel side=party sensors=1
    crew Kestrel weapons Art
    crew Kestrel sensors Bo
"""


@pytest.mark.parametrize(
    "either",
    [
        (
            "ship Corsair crew=0",
            "ship Corsair hull=huge armor=3 shields=2 hardpoints=9 crew=5 side=cult",
        ),
        ("ship Corsair crew=0", "ship Corsair crew=0 \n ship Ghost detection=20 crew=0"),
        ("ship Corsair crew=0", "ship Corsair crew=0 \n ship Ghost hidden"),
    ],
    ids=["statistics", "undetected", "hidden"],
)
def test_what_a_battle_keeps_from_the_players(either):
    seen = []
    for ships, orders in zip(either, ["order Corsair jam", "autopilot"], strict=True):
        with Game(preset="future-path") as game:
            game.do(f"{BATTLE} \n {ships} \n battle surprise=Corsair \n next \n next \n {orders}")
            art, focus = game.link("Art"), Focus("Art", ship="Kestrel", station="weapons")
            asked = [
                art.send(line)
                for line in ("order Kestrel fire Corsair", "get Corsair.armor", "get Ghost.state")
            ]
            seen.append(
                (
                    game.seen("Art"),
                    art.outlook(focus),
                    art.offers(focus),
                    art.assist("order Kestrel fire ", focus),
                    asked,
                )
            )
    assert seen[0] == seen[1]


def test_each_player_orders_their_own_station_and_a_scan_opens_the_odds():
    with Game(preset="future-path") as game:
        game.do(f"{BATTLE} \n ship Corsair crew=0 \n battle \n next")
        game.refused("order Kestrel scan Corsair", "Art")
        game.refused("order Corsair fire Kestrel", "Art")
        game.do("order Kestrel scan", "Bo")
        deciding = [one.officer for one in game.gm.view.ships[0].stations if one.deciding]
        assert deciding == ["Art"]
        game.do("next = 15 \n next")
        # Four dice at 4 or more are 0.7 to the fourth, and at 3 or more 0.8.
        assert "24% (41% scanned)" in game.do("order Kestrel fire", "Art")


def test_the_gms_odds_allow_for_the_enemys_orders():
    with Game(preset="future-path") as game:
        game.do("ship Kestrel crew=0 side=party \n ship Corsair crew=0 \n battle \n next")
        game.do("order Corsair close \n order Corsair jam")
        assert "100%" in game.do("order Kestrel close")
        # A face of 10 to 20 that is above the jam's: (9 + 10 + ... + 19) / 400.
        assert game.do("order Kestrel scan").endswith(("38%", "39%"))
        game.do("order Corsair defensive +30")
        assert game.do("order Kestrel fire").endswith(" 0%")  # five successes on four dice


def test_a_station_says_why_it_takes_no_order():
    with Game(preset="future-path") as game:
        game.do(f"{BATTLE} \n ship Corsair crew=0 \n battle \n next \n condition Art stunned")
        assert "stunned" in game.refused("order Kestrel fire").lower()
        game.do("set Bo.dice table \n order Kestrel scan \n next")
        focus = Focus("Bo", ship="Kestrel", station="sensors")
        assert "dice are being rolled" in str(game.link("Bo").outlook(focus).orders)


def test_only_its_own_battles_dice_keep_an_order_from_being_cancelled():
    with Game(preset="future-path") as game:
        game.do(f"{BATTLE} \n ship Corsair \n ship Lark side=party crew=0 \n ship Shrike crew=0")
        game.do("battle Kestrel Corsair name=near \n battle Lark Shrike name=far")
        game.do("next near \n next far \n order Lark fire")
        game.do("set Bo.dice table \n order Kestrel scan \n order Kestrel fire \n next near")
        assert "dice are being rolled" in game.refused("order Kestrel none weapons")
        assert "has no order" in game.do("order Lark none weapons")
