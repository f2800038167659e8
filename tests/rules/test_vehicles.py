"""The vehicle table, and every component row under dice pools and step dice."""

import pytest

ONE, NONE = "hits=1", "hits=0"


@pytest.mark.parametrize(
    ("kind", "figures"),
    [
        ("car", (4, 1, 4, 3, 10, 1)),
        ("truck", (3, 0, 8, 3, 8, 1)),
        ("motorcycle", (1, 2, 2, 0, 9, 2)),
        ("dirtbike", (1, 2, 2, 0, 6, 4)),
        ("pickup", (3, 1, 3, 4, 9, 4)),
        ("apc", (8, 0, 8, 8, 8, 6)),
        ("battle tank", (0, 0, 10, 12, 7, 6)),
        ("helicopter", (5, 3, 5, 2, 40, 40)),
    ],
)
def test_the_table(game, kind, figures):
    game.do(f"vehicle V {kind}")
    fields = ("passengers", "maneuverability", "hull", "armor", "road", "offroad")
    assert tuple(game.get(f"V.{name}") for name in fields) == figures


@pytest.fixture(params=["pool", "step"])
def van(request, game):
    game.do("""
        zone Road
        pc Mira health=20 mobility=2 push=never
        pc Bo health=20 push=never
        npc Cur health=20
        vehicle Van car
        give Van cannon damage=4 range=long
        place Mira,Bo,Cur,Van Road
        board Mira,Bo Van
    """)
    game.do(f"option dice {request.param}")
    return game


def by_system(game, pool, step):
    return pool if game.get("option.dice") == "pool" else step


def test_less_than_half_the_hull_damages_no_component(van):
    assert "component" not in van.do("damage Van 1")


def test_ricochet(van):
    van.do("damage Van 2 = 1")
    assert van.get("Cur.health") == 18


@pytest.mark.parametrize(("faces", "turn"), [(NONE, "Bo"), (ONE, "Mira")])
def test_skid(van, faces, turn):
    van.do(f"fight Cur=1 Mira=2 Bo=3 \n damage Van 2 = 2 / {faces} \n next")
    assert van.get("turn") == turn


def test_windshield(van):
    van.do("damage Van 2 = 3")
    assert van.get("Van.maneuverability") == 0
    van.do(f"repair Bo Van part=windshield = {ONE}")
    assert van.get("Van.maneuverability") == 1


def test_driver_hit(van):
    van.do("damage Van 3 = 4")
    assert (van.get("Mira.health"), van.get("Mira.injuries")) == (17, [])


def test_passenger_hit(van):
    van.do("damage Van 2 = 5 / 1 1")
    assert (van.get("Bo.health"), len(van.get("Bo.injuries"))) == (18, 1)


def test_rows_that_cannot_apply_are_rolled_again(van):
    van.do("dismount Bo \n drop Van cannon \n damage Van 2 = 5 / 9 / 3")
    assert van.get("Van.faults") == ["windshield"]


def test_wheel_blown(van):
    van.do("damage Van 2 = 6 \n ram Mira Cur")
    assert van.get("roll.pool") == by_system(van, "3b 1s", "d8 d6")  # +1 and -2


@pytest.mark.parametrize(
    ("faces", "after"), [(f"{NONE} / 6 / {ONE} / 1 / {NONE}", (0, 18, 19)), (ONE, (2, 20, 20))]
)
def test_severe_spin(van, faces, after):
    van.do(f"damage Van 2 = 7 / {faces}")
    assert (van.get("Van.hull"), van.get("Mira.health"), van.get("Bo.health")) == after


def test_fuel_fire(van):
    van.do(f"damage Van 2 = 8 / {ONE} / {NONE} / hits=2 / {NONE}")
    assert van.gm.view.log[-2].dice.pool == by_system(van, "6b", "d8 d8")
    assert (van.get("Van.hull"), van.get("Mira.health")) == (1, 18)
    assert [van.get(f"{one}.conditions") for one in ("Van", "Mira", "Bo")] == [
        ["burning"],
        ["burning"],
        [],
    ]


def test_weapon_disabled(van):
    van.do("damage Van 2 = 9")
    assert "cannon is broken" in van.refused("attack Bo Cur with=cannon")
    van.do(f"repair Bo Van part=cannon = {ONE} \n attack Bo Cur with=cannon = {ONE}")
    assert van.get("Cur.health") == 16


def test_massive_crash(van):
    van.do(f"damage Van 2 = 10 / 6 / {ONE} / 3 / {NONE}")
    assert (van.get("Van.hull"), van.get("Mira.health"), van.get("Bo.health")) == (0, 15, 17)


def test_engine_disabled(van):
    van.do("zone Lane from=Road \n set Van.travels air \n set Van.altitude 2")
    van.do("fight Mira=1 \n damage Van 2 = 11")
    assert "engine" in van.refused("move Mira Lane")
    van.do("wait 1 round")
    assert van.get("Van.altitude") == 1
    van.do("wait 1 round")
    assert (van.get("Van.altitude"), van.get("Mira.health")) == (0, 20)


def test_explosion(van):
    van.do(f"damage Van 2 = 12 / hits=2 / {NONE}")
    assert (van.get("Mira.health"), van.get("Bo.health"), van.get("Cur.health")) == (16, 20, 20)
    assert "beyond repair" in van.refused("repair Bo Van")


def test_a_melee_hit_rolls_a_d6(van):
    van.do(f"attack Cur Van engage damage=2 = {ONE} / {NONE} / 6 \n ok")
    assert next(one.dice.pool for one in van.gm.view.log if "component" in one.text) == "d6"


def test_a_drivers_sheet_follows_the_weather(game):
    def mobility():
        skills = game.gm.view.character("Mira").sheet.skills
        return next(one.pool for one in skills if one.path == "mobility")

    game.do("pc Mira agi=4 \n vehicle Van truck \n board Mira Van")
    assert mobility() == "4b"
    game.do("set weather rain")
    assert mobility() == "2b"
