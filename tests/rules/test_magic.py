from fractions import Fraction

import pytest

from gmconsole import content
from gmconsole.model.link import Focus
from gmconsole.rules.yearzero.magic import workings
from tests.support.console import console
from tests.support.game import Game

MASTER = "pc Y wp=10 " + " ".join(
    f"{one.replace(' ', '-')}=3" for one in content.effects().disciplines
)


def test_there_are_seventy_spells_and_each_is_well_written(game):
    spells = content.magic().spells
    assert len(spells) == 70
    assert [workings.fault_in(game.state, one) for one in spells.values()] == [""] * 70


@pytest.mark.parametrize("preset", content.settings().presets)
def test_every_spell_can_be_cast(tmp_path, preset):
    with Game(tmp_path / "campaign", preset) as game:
        game.do(f"option magic on \n {MASTER} \n pc Friend \n npc Dead dead=true")
        for kind in ("humanoid", "animal", "undead", "demon"):
            game.do(f"npc {kind}0 creature={kind} weapon=sword food=2 wp=2")
        start = game.state
        for at, (name, spell) in enumerate(content.magic().spells.items()):
            kind = spell.targets if spell.targets in ("animal", "undead", "demon") else "humanoid"
            target = {"": "", "dead": "Dead"}.get(spell.targets, f"{kind}0")
            reply = game.do(f'cast Y "{name}" {target} wp={1 + at % 4} \n ok all')
            game.do("ok all")
            assert "Void" not in reply
            assert game.state != start
            while game.state != start:
                game.do("undo")


def test_the_picker_gives_the_exact_odds_for_each_amount(game):
    game.do("option magic on \n pc Y wp=3 death-magic=2 \n npc R")
    spells = [one.label for one in game.gm.assist("cast Y ", Focus("Y"), True).choices]
    assert spells.index("hand of doom") < spells.index("terror")
    assert "fireball" not in spells
    chances = [round(100 * (1 - Fraction(5, 6) ** dice)) for dice in (1, 2, 3)]
    for spell, sure in (("hand-of-doom", False), ("terror", True)):
        details = [
            one.detail for one in game.gm.assist(f"cast Y {spell} R ", Focus("Y"), True).choices
        ]
        assert details == [f"overcharge {n}%, mishap {100 if sure else n}%" for n in chances]


async def test_a_player_casts_by_keys_and_the_card_shows_the_time_left(game):
    game.do(
        "option magic on \n pc Y wp=3 elementalism=3 \n npc R \n fight Y=1 R=2 \n dice Y either"
    )
    async with console(game, "Y") as screen:
        await screen.press(")", *"stone", "enter", "enter", "down")
        assert "overcharge 31%, mishap 31%" in screen.text
        await screen.press("tab", *"= 3 4", "enter")
        assert "stoneskin (1 stretch)" in screen.text
    assert game.get("Y.armor") == 4
