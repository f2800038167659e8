"""No name of the SRD's reaches the screens of a game that renames it."""

import re

import pytest

from gmconsole.model.link import Focus, RuleQuery
from gmconsole.model.ruleset import SRD
from tests.support.console import console
from tests.support.game import Game
from tests.support.plays import year_zero

TERMS = (*SRD.attributes, *SRD.skills, *SRD.tracks)
NAMES = [*(one.name for one in TERMS), "Willpower", "Doom"]
# A spell, a discipline, a line that the GM typed and a word of a command are no ruleset's terms.
OTHER_THINGS = re.compile(r"Healing (Hands|magic)|^amend .*|^hazard .*: stretch$")
LEAK = re.compile(
    rf"\b(?:{'|'.join(NAMES)}|{'|'.join(NAMES).upper()}|STR|AGI|EMP|WP|[Ss]tretch(?:es)?"
    r"|marksmanship|mobility|stamina|empathy|agility|persuasion|observation|insight)\b"
)
SCENES = {"fight": "fight", "chase": "chase Cur,Rat Ann,Bo", "journey": "onward 1"}


def renaming():
    """Returns a ruleset in which every term has a name of its own."""

    def entries(terms, stem):
        for letter, one in zip("abcdefghijkl", terms, strict=False):
            yield f'{stem}{letter} = {{ stands-for = "{one.name}" }}'

    return "\n".join(
        [
            'name = "Elsewhere"\n[options]\nmagic = "on"\npush = "damage,doom"',
            *["[attributes]", *entries(SRD.attributes, "Quo")],
            *["[skills]", *entries(SRD.skills, "Xan")],
            *["[tracks]", *entries(SRD.tracks, "Yol")],
            '[names]\nwillpower = "Vim"\ndoom = "Gloaming"',
            '[time]\nwhile = { stands-for = "stretch" }',
        ]
    )


@pytest.fixture
def game(tmp_path):
    (rules := tmp_path / "elsewhere.toml").write_text(renaming())
    with Game(preset=str(rules)) as game:
        game.do(year_zero.SET_UP)
        yield game


def begin(game, scene):
    game.do(SCENES[scene])
    while game.question:
        game.do("ok")
    view = game.gm.view
    assert {"fight": view.scenes, "chase": view.chases, "journey": view.journeys}[scene]


def leaks(texts):
    lines = {OTHER_THINGS.sub("", line) for text in texts for line in text.splitlines()}
    return sorted(line.strip() for line in lines if LEAK.search(line))


def told(preview):
    return preview.text, preview.problem, preview.odds, *preview.modifiers, *preview.details


def offered(link, line, depth):
    """Yields all that a picker says of a line, and of the line that its first choice leads to."""
    assist = link.assist(line, Focus("Ann"), True)
    yield from (assist.usage, *told(assist.preview))
    for one in assist.choices:
        yield from (f"{line}: {text}" for text in (one.label, one.detail, *told(one.preview)))
    onward = [one for one in assist.choices if one.line != line and "stands-for" not in one.line]
    for one in onward[:1] if depth else ():
        yield from offered(link, one.line, depth - 1)


def test_no_picker_article_or_help_has_one(game):
    begin(game, "fight")
    link = game.gm
    offers = link.offers(Focus("Ann"))
    texts = [text for one in offers for text in (one.summary, one.usage, one.unavailable)]
    for verb in {one.verb for one in offers}:
        texts += (link.send(f"help {verb}").text, *offered(link, f"{verb} ", 2))
    texts += offered(link, "give Ann axe skill=", 0)
    for one in link.look_up(RuleQuery()):
        parts = one.title, one.text, *(text for row in one.rows for text in row)
        texts += (f"{one.title}: {text}" for text in parts)
    assert any("Xanb" in one for one in texts)
    assert not leaks(texts)


@pytest.mark.parametrize(("seat", "tabs"), [("gm", "123456790"), ("Ann", "1479")])
async def test_no_screen_has_one(game, seat, tabs):
    seen = []
    begin(game, "journey")
    begin(game, "fight")
    async with console(game, seat, size=(160, 60)) as screen:
        for keys in (*tabs, "9?", ["end"], ["escape", "7", "down"], "e", "8"):
            await screen.press(*keys)
            seen.append(screen.text)
        game.do("end")
        begin(game, "chase")
        await screen.press("escape", "3")
        seen.append(screen.text)
    for name in ("Quoa", "Xanb", "Yola", "Vim"):
        assert any(name in one for one in seen)
    assert not leaks(seen)


@pytest.mark.parametrize(
    ("rules", "last"), [("vaesen", "Logic 3; Empathy 3"), ("forbidden-lands", "WITS 3; EMP 3")]
)
async def test_attributes_are_all_named_in_full_or_all_in_short(rules, last):
    with Game(preset=rules) as game:
        assert last in game.do("pc Zed \n sheet Zed")
        async with console(game) as screen:
            assert all(one in screen.text for one in last.split("; "))
