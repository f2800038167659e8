import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmconsole.model.link import Focus, LogQuery
from gmconsole.model.page_views import PageQuery
from tests.support import plays
from tests.support.game import Game


def whole_log(link, query=None):
    link.search(query or LogQuery())
    return [entry for page in iter(link.older, None) for entry in page]


def whole_book(link):
    entries, view = link.pages(), link.view
    queries = [PageQuery(one.address) for one in entries]
    queries += [PageQuery(one.name, "character") for one in view.characters]
    queries += [PageQuery(one.name, "zone") for one in view.zones]
    return [entries, link.pages(plays.SECRET), *map(link.page, queries)]


@pytest.mark.parametrize("presets", [plays.PRESETS[:-1], plays.PRESETS[-1:]], ids=["yz", "d20"])
@settings(max_examples=50)
@given(data=st.data())
def test_no_marked_secret_reaches_a_player(presets, data):
    lines = plays.lines(preset := data.draw(st.sampled_from(presets)))
    move = st.tuples(st.just("gm"), lines.gm | st.sampled_from(["undo", "redo", "ok"]))
    move |= st.tuples(st.just("Ann"), lines.player)
    moves = data.draw(st.lists(move, min_size=20, max_size=40))
    private = data.draw(st.lists(st.sampled_from(plays.players.PRIVATE_LINES), max_size=4))
    with (
        tempfile.TemporaryDirectory() as folder,
        plays.set_up(Path(folder, "campaign"), preset) as game,
    ):
        game.do("pc Dee")
        for line in (*plays.players.PRIVATE_LINES[:5], *private):
            game.link("Bo").send(line)
        assert plays.SECRET in game.do("read My notes", "Bo")
        assert "zq is lying" in game.seen("Dee")
        set_up = game.store.save.heads.undo
        game.do(f"{lines.scenes[0]} \n note a \n note b")
        ann, watcher = game.link("Ann"), game.link("players")
        assert plays.SECRET in game.seen("gm")
        checked = None
        for seat, line in moves:
            sent = []
            if seat == "gm":
                if line != "undo" or game.store.save.heads.undo != set_up:  # which hid them
                    game.gm.send(line)
            else:
                cut = line.rpartition(" ")[0] + " "
                sent += [ann.assist(one, Focus("Ann"), one == cut) for one in (line, cut)]
                sent.append(ann.send(line))
            now = game.state, game.store.save.journal.size, ann.view, watcher.view
            if now != checked:  # a refusal leaves all of it as it was
                sent += [ann.view, watcher.view, *whole_book(ann)]
                sent += [ann.outlook(Focus("Ann")), ann.offers(Focus("Ann"))]
                checked = now
            assert plays.SECRET.encode() not in msgspec.json.encode(sent).lower(), (seat, line)
            theirs = (
                c for c in ann.view.characters if c.side != "party" or c.name not in ("Van", "Nag")
            )
            assert all(one.sheet is None for one in theirs if not one.player)
        told = msgspec.json.encode(whole_log(ann)).decode().lower()
        assert plays.SECRET not in told
        assert "77d7" not in told


@pytest.mark.parametrize(
    "secret",
    [
        "note the ferryman lies",
        "roll Mira observation secret = 2 2 2 \n push Mira = 6 6 6",
        "roll Stalker stealth vs=Mira",
        "place Mira Hall engaged=Stalker secret",
        "attack Mira Cur range=engaged anyway secret",
        "dice Cur table \n roll Cur force",
        "roll Stalker stealth \n undo \n redo",
        "npc Ghost hidden join \n damage Ghost 1",
        "zone Vault hidden \n link Hall Vault door \n npc Guard hidden \n place Guard Vault",
        "set Cur.str 5 \n give Cur key \n set Cur.notes afraid \n set Cur.armor 3",
        "npc Imp x2 hidden \n fight Imp name=ambush \n next \n next \n end",
        "countdown ritual 3 rounds secret \n tick ritual \n add Cur.silver 5",
        "note a \n amend 1 note b \n undo \n redo",
        "tactic ogre club dice=5 \n summon bogwyrm hidden join",
        "write Mira > Seen later. \n page Plan \n thread Who lies? \n site Den",
        "next",  # from the hidden foe to the first whom the players see
    ],
)
def test_a_secret_changes_nothing_in_the_players_view(game, secret):
    game.do("""
        zone Hall
        pc Mira
        npc Cur weapon=club
        npc Stalker hidden
        place Mira,Cur Hall
        fight Stalker=1 Mira=2 Cur=3
    """)
    game.do("roll Mira force = 2 2 2")
    before = game.seen(), game.seen("Mira"), game.link("Mira").offers(Focus("Mira"))
    game.do(secret)
    assert (
        game.seen(),
        game.seen("Mira"),
        game.link("Mira").offers(Focus("Mira")),
    ) == before


def test_a_hidden_foes_turn_looks_like_the_turn_before_it(game):
    game.do("pc Mira \n npc Cur \n npc Stalker hidden \n fight Mira=1 Stalker=2 Cur=3")
    before = game.seen()
    game.do("next")
    assert game.seen() == before
    assert (game.get("turn"), game.get("order", "players")) == ("Stalker", ["Mira", "Cur"])
    assert game.get("turn", "players") == "Mira"


def test_the_hidden_are_refused_just_as_the_unknown_are(game):
    game.do("pc Mira")
    lines = ["attack Stalker", "attack St", "get Stalker.zone", "move Vault"]
    unknown = [game.refused(line, "Mira") for line in lines]
    game.do("npc Stalker hidden \n zone Vault hidden")
    assert [game.refused(line, "Mira") for line in lines] == unknown


def test_revealing_opens_no_old_line_and_an_alias_stands_for_the_name(game):
    game.do('npc Mordant hidden alias="Hooded man" \n roll Mordant stealth \n reveal Mordant')
    game.do("roll Mordant force = 6 2 2")
    texts = [(entry.text, entry.outcome, entry.dice) for entry in game.link("players").view.log]
    assert texts == [
        ("Hooded man is in view", "", None),
        ("Hooded man rolls Force", "1 success", None),
    ]


def test_a_hidden_attacker_goes_unnamed_in_the_question(game):
    game.do("pc Mira weapon=sword \n npc Stalker hidden \n attack Stalker Mira")
    assert game.link("Mira").view.questions[0].text == "Block someone's attack with 3b 2g?"


@pytest.mark.parametrize(
    "line",
    [
        "roll Bo force",
        "roll Cur force",
        "set Bo.health 4",
        "undo",
        "damage Cur 1",
        "attack Cur anyway",
        "attack Cur noblock",
        "attack Cur damage=9",
        "get Cur.health",
        "get Mira.notes",
        "option dice step",
        "roll force = 6 6 6",
        "roll 3b = 6 6 6",
        "roll force answers=push",
        "roll force help=Bo",
        "dice Mira either",
        "invite eve gm",
        "watch gm",
        "resume",
    ],
)
def test_what_a_player_may_not_do(game, line):
    game.do("pc Mira \n pc Bo \n npc Cur")
    game.refused(line, "Mira")


def test_a_player_answers_and_types_dice_only_for_themselves(game):
    game.do("pc Mira dice=either \n npc Cur armor=1")
    game.do("attack Cur = 6 6 6 / 1 \n ok", seat="Mira")
    assert game.question.who == "Cur"
    game.refused("block", "Mira")
    game.do("ok")
    armor = next(entry for entry in game.gm.view.log if "armor against" in entry.text)
    assert armor.dice.source == "rolled"


def test_searching_the_log(game):
    game.do("pc Mira \n pc Bo \n note Mira lies" + "\n roll Bo force" * 300 + "\n damage Mira 1")
    found = [entry.text for entry in whole_log(game.gm, LogQuery(text="MIRA"))]
    assert found == ["Mira takes 1 damage (Health 3/4)", "Mira lies", "Mira joins the party"]
    assert len(whole_log(game.link("players"), LogQuery(text="mira"))) == 2
    assert len(whole_log(game.gm, LogQuery(character="Bo", kind="roll"))) == 300


def test_a_player_cannot_push_a_secret_roll(game):
    game.do("pc Mira \n roll Mira observation secret = 2 2 2")
    assert "no dice to push" in game.refused("push Mira", "Mira")


def test_the_gms_mistyped_faces_go_back_to_the_gm(game):
    game.do("pc Mira weapon=sword \n npc Cur str=5 \n attack Cur Mira = 6 6")
    assert "5b" not in game.do("ok", seat="Mira") + game.seen("Mira")
    assert game.question.text == "Cur's attack is 5b. Type the hits, or the 5 faces."


@pytest.mark.parametrize(
    ("chooser", "who", "choices", "others"),
    [
        ("gm", "Cur", ["pursue", "cut-off", "shoot", "other +2"], ["Mira", "players"]),
        ("Mira", "Mira", ["flee", "hide", "block", "other"], ["gm", "Bo", "players"]),
        ("Bo", "Bo", ["pursue", "cut-off"], ["gm", "Mira", "players"]),
    ],
)
def test_another_sides_maneuver_changes_nothing_that_can_be_seen(chooser, who, choices, others):
    seen = set()
    for choice in choices:
        with Game() as game:
            game.do("pc Mira \n pc Bo \n npc Cur weapon=rifle \n chase Cur,Bo Mira")
            game.do(f"maneuver {who} {choice}", chooser)
            before = [game.seen(seat) for seat in others]
            game.do("undo \n redo")
            seen.add((*before, *(game.seen(seat) for seat in others)))
    assert len(seen) == 1


JOURNEY = """
    option weather manual
    hex 0101-0909 woods
    pc Mira push=never weapon=knife food=3
    place party 0505
    route 0509
"""


@pytest.mark.parametrize(
    "either",
    [
        ("hex 0808 swamp label=Lair", "river 0701-0901"),
        ("hex 0505 note=ambush", "terrain lava \n hex 0101 lava"),
        ("travel = 2 2 2 / 1 \n travel = 2 2 2 / 1", "travel = 2 2 2 / 2 \n travel = 2 2 2 / 2"),
        ("task Mira camp \n travel = 2 2 2 / 1", "task Mira camp \n travel = 2 2 2 / 9"),
    ],
    ids=["fog", "notes", "lost", "camp mishap"],
)
def test_what_travel_keeps_from_the_players(either):
    seen = []
    for script in either:
        with Game() as game:
            game.do(JOURNEY + script)
            told = [
                game.link("Mira").send(f"get {path}")
                for path in ("party.hex", "hexes", "party.lost", "hex.0808.label")
            ]
            seen.append((game.seen("gm"), game.seen("Mira"), told))
    assert seen[0][0] != seen[1][0]
    assert seen[0][1:] == seen[1][1:]
