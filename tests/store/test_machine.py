"""Random play, checked against a model that simply remembers every state."""

import shutil
import tempfile
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from gmconsole.model.link import Focus
from gmconsole.storage import checkpoint
from gmconsole.store.link import LocalLink
from tests.support import plays
from tests.support.game import Game


class Play(RuleBasedStateMachine):
    preset = "standard"

    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.game = plays.set_up(self.folder / "campaign", self.preset)
        self.lines, self.checked = plays.lines(self.preset), (None, None)

    def teardown(self):
        try:
            self.game.__exit__()
        finally:
            shutil.rmtree(self.folder)

    @initialize(data=st.data())
    def begin(self, data):
        self.game.do(data.draw(st.sampled_from(self.lines.scenes)))

    def send(self, line, seat="gm"):
        """Whether it made a step that can be undone."""
        game = self.game
        before = game.state, game.store.save.journal.size, game.gm.view
        undo, asked = game.store.save.heads.undo, game.state.open
        reply = game.link(seat).send(line)
        assert not (game.folder / "faults.log").exists(), (game.folder / "faults.log").read_text()
        assert reply.text.replace("\n", "").isprintable()
        if not reply.ok:
            assert (game.state, game.store.save.journal.size, game.gm.view) == before
        return (game.store.save.heads.undo, game.state.open) != (undo, asked)

    @rule(data=st.data())
    def gm_plays(self, data):
        for line in data.draw(st.lists(self.lines.gm, min_size=1, max_size=5)):
            self.send(line)

    @rule(data=st.data())
    def gm_uses_the_other_games_words(self, data):
        self.send(data.draw(self.lines.foreign))

    @precondition(lambda self: "ann" in {one.id for one in self.game.state.characters})
    @rule(data=st.data())
    def player_plays(self, data):
        self.send(data.draw(self.lines.player), "Ann")

    @rule(data=st.data())
    def undo_and_redo_restore_exactly(self, data):
        lines, states = data.draw(st.lists(self.lines.gm, min_size=1, max_size=4)), []
        for line in (
            "ok all",
            *(one for one in lines if one not in ("pause", "resume", "onward 3")),
        ):
            before = self.game.state
            if self.send(line) and line != "ok all":
                self.send("ok all")
                states.append(before)
            if self.game.state.open:  # a death, or an answer that was refused
                states = states[-1:] if line != "ok all" and not before.open else []
                break
        last = self.game.state
        for state in reversed(states):
            self.game.do("undo")
            assert self.game.state == state
        for _ in states:
            self.game.do("redo")
        assert self.game.state == last

    @rule(steps=st.integers(1, 3))
    def undo(self, steps):
        self.send(f"undo {steps}")

    @rule(from_the_journal=st.booleans())
    def reopen(self, from_the_journal):
        game = self.game
        before = game.state, game.store.save.heads, game.gm.view
        game.store.save.close()
        if from_the_journal:
            for name in (checkpoint.NAME, checkpoint.PREVIOUS):
                (game.folder / name).unlink(missing_ok=True)
        self.game = game = Game(game.folder)
        assert (game.state, game.store.save.heads, game.gm.view) == before

    @invariant()
    def the_world_makes_sense(self):
        state, view = self.game.state, self.game.gm.view
        if state is self.checked[0] and view is self.checked[1]:  # as after a refusal
            return
        self.checked = state, view
        for one in state.characters:
            for other in map(state.character, one.position.engaged):
                assert one.id in other.position.engaged
                assert one.position.zone == other.position.zone
            if one.position.aboard:
                assert state.character(one.position.aboard).position.zone == one.position.zone
            if one.position.driver:
                assert state.character(one.position.driver).position.aboard == one.id
        members = [one for scene in state.scenes for one in scene.members]
        assert len(members) == len(set(members))
        for one in view.characters:
            assert all(0 <= track.current <= track.full for track in one.sheet.tracks)
        for scene in view.scenes:
            assert sum(f.current for card in scene.cards for f in card.fighters) == 1
        assert self.game.gm.offers(Focus("Ann"))
        assert view.characters == LocalLink(self.game.store).view.characters  # none is stale


@pytest.mark.parametrize("preset", plays.PRESETS)
def test_random_play(preset):
    machine = type("Play", (Play,), {"preset": preset})
    run_state_machine_as_test(machine, settings=settings(max_examples=20, stateful_step_count=30))


@pytest.mark.parametrize("preset", ["standard", "future-path"])
@pytest.mark.parametrize(
    "upset",
    ["set Ann.dead true", "set foes.dead true", "side party neutral \n side Cur,Rat neutral"],
)
@pytest.mark.parametrize("scene", ["fight \n ok all", "chase Cur,Rat Ann,Bo"])
def test_no_line_of_either_game_hits_a_fault_among_the_dead_and_the_neutral(
    preset, upset, scene, tmp_path
):
    random = Random(preset + upset + scene)
    with plays.set_up(tmp_path / "campaign", preset) as game:  # it checks for faults on leaving
        game.do(f"{scene} \n {upset}")
        start = game.state
        for line in plays.every_line(random):
            game.gm.send(line)
            game.gm.send("ok all")
            while game.state != start and game.gm.send("undo").ok and not game.state.paused:
                pass
            game.gm.send("resume")
        assert game.state == start
