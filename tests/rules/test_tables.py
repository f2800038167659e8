"""Each row of the weapon, cover and injury tables, with the figures of the SRD."""

import pytest

WEAPONS = {
    "blunt instrument": (1, 1, 1, "engaged", 1),
    "knife": (1, 1, 2, "engaged", 0.5),
    "club": (1, 2, 1, "engaged", 1),
    "sword": (1, 2, 2, "engaged", 1),
    "battleaxe": (2, 2, 3, "engaged", 2),
    "spear": (1, 1, 2, "short", 1),
    "rock": (1, 0, 1, "medium", 0.25),
    "sling": (1, 1, 1, "medium", 0.5),
    "bow": (2, 1, 1, "long", 1),
    "pistol": (1, 2, 2, "medium", 0.5),
    "rifle": (2, 2, 2, "long", 1),
}

# Lowest roll, name, D6 of healing time, and the time between death saves.
PHYSICAL = """
11 Winded 0; 12 Stunned 0; 13 Crippling pain 0; 14 Sprained ankle 0; 15 Blood in eyes 0;
16 Concussion 1; 21 Severed ear 1; 22 Broken toes 1; 23 Broken hand 1; 24 Knocked out teeth 1;
25 Impaled thigh 2; 26 Slashed shoulder 1; 31 Broken nose 1; 32 Crotch hit 1; 33 Broken ribs 2;
34 Gouged eye 2; 35 Busted kneecap 2; 36 Broken arm 2; 41 Broken leg 2; 42 Crushed foot 3;
43 Crushed elbow 3; 44 Punctured lung 1 shift; 45 Bleeding gut 1 shift;
46 Ruptured intestines 2 shift; 51 Busted kidney 2 day; 52 Severed arm artery 1 stretch;
53 Severed leg artery 1 stretch; 54 Severed arm 0 shift; 55 Severed leg 0 shift;
56 Cracked spine 3; 61 Ruptured jugular 2 round; 62 Ruptured aorta 3 round;
63 Disemboweled 0 dead; 64 Crushed skull 0 dead; 65 Pierced head 0 dead; 66 Impaled heart 0 dead
"""
MENTAL = """
11 Trembling 1; 21 White hair 0; 22 Anxious 1; 25 Sullen 1; 32 Nightmares 1; 36 Nocturnal 2;
42 Phobic 2; 44 Alcoholic 3; 46 Claustrophobic 2; 52 Mythomaniac 2; 53 Paranoia 2; 55 Delusion 3;
56 Hallucinations 3; 61 Altered personality 0; 63 Amnesia 1; 64 Catatonic 1; 66 Heart attack 0 dead
"""


@pytest.mark.parametrize(("weapon", "row"), WEAPONS.items())
def test_weapon(game, weapon, row):
    game.do(f'pc Ann weapon="{weapon}"')
    parts = ("grip", "bonus", "damage", "range", "weight")
    assert tuple(game.get(f'"Ann.{weapon}.{part}"') for part in parts) == row


@pytest.mark.parametrize(
    ("barrier", "pool", "step"),
    [
        ("furniture", 3, "D"),
        ("wooden door", 4, "C"),
        ("tree trunk", 5, "C"),
        ("wooden wall", 6, "B"),
        ("stone wall", 8, "A"),
    ],
)
def test_cover(game, barrier, pool, step):
    game.do(f"pc Ann \n cover Ann {barrier}")
    assert game.get("Ann.cover") == pool
    game.do("option dice step")
    assert game.get("Ann.cover") == step


@pytest.mark.parametrize(
    ("verb", "table"), [("damage", PHYSICAL), ("stress", MENTAL)], ids=["physical", "mental"]
)
def test_every_result_of_an_injury_table(game, verb, table):
    rows = {}
    for lowest, *words in map(str.split, table.split(";")):
        limit = "" if words[-1].isdigit() else words.pop()
        rows[int(lowest)] = " ".join(words[:-1]), int(words[-1]), limit
    for tens in range(1, 7):
        for ones in range(1, 7):
            name, dice, limit = rows[max(low for low in rows if low <= tens * 10 + ones)]
            who = f"Cur{tens}{ones}"
            healing = f" / {' 2' * dice}" if dice else ""
            told = game.do(f"npc {who} \n {verb} {who} 4 = {tens} {ones}{healing}")
            assert game.get(f"{who}.injuries") == [name]
            assert game.get(f"{who}.dead") == (limit == "dead")
            assert (f"{2 * dice} days" in told) == bool(dice)
            assert ("death save" in told) == (limit not in ("", "dead"))
            assert limit in ("", "dead") or f"each {limit}" in told
