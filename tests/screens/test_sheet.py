"""The Roster's character sheet, and its brief form on the Fight screen."""

import re

import pytest
from gmconsole.screens.presenter.look import Look

from tests.support.console import console
from tests.support.game import Game

LARGE = 160, 45


def row(screen, text):
    return next(line for line in screen.lines if text in line)


async def test_a_skill_stands_under_its_attribute_with_its_dice_and_odds(game):
    game.do("pc Mira str=4 melee=3 weapon=sword")
    async with console(game) as screen:
        await screen.press("7")
        assert screen.place_of("Melee")[1] == screen.place_of("Strength 4")[1] + 2
        assert "4b 3s 72%" in row(screen, "Melee")  # 1 - (5/6)^7
        assert "81%" in row(screen, "● sword")  # and two gear dice


async def test_what_is_unset_or_technical_is_behind_one_key(game):
    game.do("pc Mira")
    async with console(game, size=LARGE) as screen:
        await screen.press("7")
        assert not any(word in screen.text for word in ("Full Health", "none", "Bodyguard"))
        await screen.press("e")
        assert all(word in screen.text for word in ("Full Health", "none", "Bodyguard"))
        await screen.click("Weakness")
        await screen.press("enter", *"Gold", "enter", "e")
        assert "▸Weakness Gold" in screen.text


@pytest.mark.parametrize("size", [(80, 24), LARGE])
async def test_tab_reaches_every_field_and_keeps_it_in_sight(example, size):
    async with console(example, size=size) as screen:
        await screen.press("7", "e")
        sheet, seen = screen.app.session.screen.sheet, []
        fields = example.gm.view.character("Mira").sheet.fields
        for _ in fields:
            seen.append(sheet.field.path)
            assert screen.text.count("▸") == 2  # in the list, and on the field
            await screen.press("tab")
    assert sorted(seen) == sorted(one.path for one in fields)


async def test_the_arrows_follow_the_page(game):
    game.do("pc Mira")
    async with console(game, size=LARGE) as screen:
        await screen.press("7", "right", "down", "down")
        assert "▸Force" in screen.text
        await screen.press("right")
        assert "▸Crafting" in screen.text
        await screen.press("left", "left")
        assert screen.text.count("▸") == 1


async def test_a_track_and_a_weapon_are_edited_in_place_and_undone(game):
    game.do("pc Mira weapon=sword")
    async with console(game) as screen:
        await screen.press("7", "right", "-")
        assert "■■■□ 3/4" in screen.text
        await screen.click("damage 2")
        await screen.click("damage 2")
        await screen.press("5", "enter")
        assert game.get("Mira.sword.damage") == 5
        await screen.press("u")
        assert "▸damage 2" in screen.text


async def test_a_value_that_falls_to_nothing_stays_while_it_is_selected(game):
    game.do("pc Mira xp=1")
    async with console(game) as screen:
        await screen.press("7")
        await screen.click("XP 1")
        await screen.press("-")
        assert "▸XP 0" in screen.text
        await screen.press("escape")
        assert "XP 0" not in screen.text


async def test_a_skill_is_rolled_by_two_keys_or_with_real_dice(game):
    game.do("pc Mira")
    async with console(game) as screen:
        await screen.press("7")
        await screen.click("Stealth")
        await screen.press("r", *"= 6 6 2", "enter")
        assert game.gm.view.log[-1].text == "Mira rolls Stealth"
        assert game.gm.view.log[-1].outcome == "2 successes"
        await screen.press("up", "r", "enter")
    assert "Mira rolls Mobility" in game.log


@pytest.mark.parametrize(("page", "target"), [("7", "72%"), ("1", "Melee 3")])
async def test_a_click_rolls_a_skill(game, page, target):
    game.do("pc Mira str=4 melee=3 weapon=sword")
    async with console(game) as screen:
        await screen.press(page)
        await screen.click(target)
        await screen.press("enter")
    assert "Mira rolls Melee" in game.log


async def test_a_player_rolls_only_their_own_sheet_and_reads_no_secret(game):
    game.do('pc Mira \n pc Bo secret="A deserter" notes=Doomed \n npc Cur notes=Spy melee=4')
    async with console(game, "Mira", LARGE) as screen:
        await screen.press("7")
        await screen.click("Force        ·")
        await screen.press("enter", "enter", "escape", "down")
        assert "Mira rolls Force" in game.log
        seen = screen.text
        await screen.click("Force        ·")
        await screen.press("enter")
        assert not screen.app.session.prompt
        await screen.press("e")
        seen += screen.text
        await screen.press("escape", "down")
        assert "Only the GM has this sheet" in screen.text
        seen += screen.text
    assert not any(word in seen for word in ("deserter", "Doomed", "Spy"))


async def test_an_injury_and_a_condition_are_explained_once(game):
    game.do("pc Mira \n damage Mira 4 = 1 6 / 2 \n condition Mira webbed -2")
    async with console(game) as screen:
        await screen.press("7")
        sheet = "\n".join(screen.lines[1:16])
    assert "Concussion:" in sheet
    assert "webbed: all rolls -2" in sheet
    assert sheet.count("webbed") == 1


@pytest.mark.parametrize(
    ("line", "shown", "absent"),
    [
        ("vehicle Van car", "Passengers", "Strength"),
        ("ship Skiff", "Hard points", "Strength"),
        ("tactic ogre club dice=8 \n npc Ogre attacks=ogre", "1 club", "unarmed"),
    ],
)
async def test_vehicles_ships_and_monsters_have_sheets_of_their_own(game, line, shown, absent):
    game.do(line)
    async with console(game, look=Look("plain", ascii_only=True)) as screen:
        await screen.press("7", "down")
        assert shown in screen.text
        assert absent not in screen.text
        assert screen.text.isascii()


async def test_a_future_path_sheet_has_modifiers_and_rolls_saves():
    with Game(preset="future-path") as game:
        game.do("pc Ines dex=16 stealth=4 dex-save=2")
        async with console(game, size=LARGE) as screen:
            await screen.press("7")
            assert "Dexterity 16 (+3)" in screen.text
            assert "65%" in row(screen, "d20+7")  # 8 or more
            await screen.click("save +5")
            await screen.press("r", "enter")
        assert "Ines makes a DEX save" in game.log


async def test_a_large_window_says_who_is_best(game):
    game.do("pc Mira \n pc Bo melee=3")
    async with console(game, size=LARGE) as screen:
        await screen.press("7")
        assert screen.text.count("▴") == 1
        melee = row(screen, "▴67%")
        assert re.search(r"Melee +42% +▴67%", melee)
        assert row(screen, "Mira    Bo")[: melee.index("▴67%") + 4].endswith("Bo")


async def test_who_is_best_names_every_skill_in_full():
    with Game(preset="future-path") as game:
        game.do("pc Ines \n pc Oru \n pc Tam")
        async with console(game, size=LARGE) as screen:
            await screen.press("7")
            table = screen.text.partition("Who is best")[2]
            assert all(one.name in table for one in game.gm.view.characters[0].sheet.skills)


def test_views_say_what_tracks_tags_and_fields_are(game):
    game.do("npc Cur hidden \n condition Cur dead-tired \n set Cur.food 0 \n damage Cur 9")
    cur = game.gm.view.character("Cur")
    fields = {one.path: (one.kind, one.unset) for one in cur.sheet.fields}
    assert [one.role for one in cur.sheet.tracks] == ["body", "mind"]
    gravities = {one.text: one.gravity for one in cur.badges}
    assert (gravities["broken"], gravities["hidden"]) == ("down", "secret")
    assert gravities["dead-tired"] == "plain"
    assert [fields[path] for path in ("hidden", "notes", "food")] == [
        ("flag", False),
        ("prose", True),
        ("number", False),
    ]
