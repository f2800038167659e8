import errno
import os
import resource
import shutil
import subprocess
import time

import pytest

from gmconsole.cli.checking import check
from gmconsole.errors import SaveError
from gmconsole.model.link import Focus
from gmconsole.rules.yearzero.wounds import harm
from gmconsole.storage import backups, disk, migrations, save
from tests.support.game import Game
from tests.support.terminal import PROGRAM


@pytest.fixture
def played(tmp_path):
    with Game(tmp_path / "c") as game:
        game.do(
            "pc Mira \n say first \n zone Hall \n place "
            "Mira Hall \n damage Mira 1 \n say last \n pc Bo"
        )
    return tmp_path / "c"


def spoil(folder, word):
    path = folder / "journal.log"
    data = path.read_bytes()
    at = data.index(word)
    path.write_bytes(data[:at] + b"?" + data[at + 1 :])
    return data.rfind(b"\n", 0, at) + 1


def without(folder, *patterns):
    for path in (one for pattern in patterns for one in folder.glob(pattern)):
        shutil.rmtree(path) if path.is_dir() else path.unlink()


def repaired(folder):
    before = {one: one.read_bytes() for one in folder.rglob("*.*")}
    assert not check(str(folder), repair=False)
    assert check(str(folder), repair=True)
    assert before == {one: one.read_bytes() for one in folder.rglob("*.*")}
    assert check(f"{folder}-repaired", repair=False)
    return Game(folder.with_name("c-repaired"))


def test_a_sound_campaign_is_said_to_be(played, capsys):
    assert check(str(played), repair=True)
    assert capsys.readouterr().out == "c is sound: 8 records, 1 backup and 0 save points.\n"


@pytest.mark.parametrize("word", [b"gmconsole", b"takes 1 damage"])
def test_damage_is_made_good_from_the_journals_backup(played, capsys, word):
    offset = spoil(played, word)
    with repaired(played) as game:
        assert f"damaged at byte {offset}" in capsys.readouterr().out
        assert game.get("Mira.health") == 3
        game.do("undo 3")
        assert game.get("Mira.health") == 4


def test_a_checkpoint_has_what_a_lost_record_changed(played):
    without(played, "backups")
    spoil(played, b"takes 1 damage")
    with Game(played) as game:
        assert "The log is damaged" in game.log[0]
        assert "gmconsole check" in game.refused("undo 3")
    with repaired(played) as game:
        assert (game.get("Mira.health"), game.log[1]) == (3, "GM: first")
        game.do("undo 2")
        assert "nothing to undo" in game.refused("undo")


def test_with_nothing_else_the_later_records_are_kept(played, capsys):
    without(played, "backups", "campaign*")
    spoil(played, b"first")
    with pytest.raises(SaveError, match="gmconsole check"):
        Game(played)
    with repaired(played) as game:
        assert "lacks only what the lost ones changed" in capsys.readouterr().out
        assert (game.get("Mira.health"), game.get("Bo.health")) == (3, 4)


@pytest.mark.parametrize(
    "lost", [("journal.log",), ("journal.log", "backups"), ("*.*", "backups/*.log")]
)
def test_a_lost_journal_is_recovered(played, lost):
    without(played, *lost)
    with repaired(played) as game:
        assert (game.get("Mira.health"), game.get("Bo.health")) == (3, 4)


def test_a_line_that_is_taken_out_is_noticed(played, capsys):
    without(played, "backups")
    lines = (played / "journal.log").read_bytes().splitlines(keepends=True)
    (played / "journal.log").write_bytes(b"".join(lines[:6] + lines[7:]))
    with repaired(played) as game:
        assert "missing or out of order" in capsys.readouterr().out
        assert game.get("Mira.health") == 3


def test_a_checkpoint_that_still_parses_but_is_wrong_is_rebuilt(played):
    path = played / "campaign.json"
    path.write_bytes(path.read_bytes().replace(b'"health":1', b'"health":3'))
    with Game(played) as game:
        assert "is damaged" in game.store.save.notices[0]
        assert game.get("Mira.health") == 3


def test_a_disk_that_really_fills_refuses_the_command_and_takes_a_smaller_one(played):
    room = (played / "journal.log").stat().st_size + 1000
    done = subprocess.run(
        [PROGRAM, "run", str(played), "-", "--keep-going"],
        input=f"say {'x' * 1500}\nsay short\n",
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert "could not be saved, so it was not done" in done.stderr
    assert done.stdout == "GM: short\n"
    assert check(str(played), repair=False)


def test_a_read_only_folder_opens_and_play_goes_on_once_it_is_not(played, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    with monkeypatch.context() as patch:
        patch.setattr(save, "Lock", refuse)
        game = Game(played)
        assert "read-only file system" in game.store.save.notices[0]
        assert "read-only file system" in game.refused("damage Mira 1")
    with game:
        game.do("damage Mira 1")
        with pytest.raises(SaveError, match="is held by"):
            Game(played)
        game.reopen()
        assert game.get("Mira.health") == 2


def test_the_lock_of_a_killed_process_clears_itself(played):
    with subprocess.Popen(
        [PROGRAM, "run", str(played), "-"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as process:
        process.stdin.write(b"say here\n")
        process.stdin.flush()
        process.stdout.readline()
        process.kill()
    assert (played / "holder.txt").exists()
    with Game(played) as game:
        assert game.log[-1] == "GM: here"


def test_a_bug_in_a_rule_costs_one_command(played, monkeypatch):
    with Game(played) as game:
        monkeypatch.setattr(harm, "suffer", lambda *_, **__: 1 / 0)
        assert "faults.log" in game.gm.assist("damage Mira 1", Focus()).preview.problem
        assert "faults.log" in game.refused("damage Mira 1")
        assert "ZeroDivisionError" in (played / "faults.log").read_text()
        (played / "faults.log").unlink()
        assert game.do("say on we go") == "GM: on we go"


def test_restoring_keeps_the_present(played):
    with Game(played) as game:
        game.do("damage Mira 1 \n savepoint Zq: before the ../vault")
        point = game.state
        game.do("remove Bo \n npc Raider \n fight \n ok all")
        present = game.state
        assert "already" in game.refused("savepoint zq: before the ../vault")
        game.do("restore zq")
        assert game.state == point
        assert "Zq" not in game.seen()
        game.do(f"restore {backups.listed(played)[-1].name}")
        assert game.get("Mira.health") == 3
        game.reopen()
        game.do("undo 2")
        assert game.state == present


def test_backups_roll_in_play(game, monkeypatch):
    start = time.mktime((2030, 1, 1, 19, 0, 0, 0, 0, -1))
    for day in range(33):
        for minutes in range(0, 40, 10):
            monkeypatch.setattr(time, "time", lambda now=start + day * 86400 + minutes * 60: now)
            game.do("add day 1")
    names = sorted(one.name for one in backups.listed(game.folder))
    assert len(names) == 12 + 27  # the last twelve are of three of the thirty days
    assert names[0] == "2030-01-04-1930"
    assert backups.mirror_of(game.folder).read_bytes() == (game.folder / "journal.log").read_bytes()


def test_a_migration_reaches_the_state_its_undo_and_its_backups(played, monkeypatch):
    def step(entity):
        return entity | {"notes": "migrated"} if entity["type"] == "character" else entity

    monkeypatch.setattr(disk, "FORMAT", 2)
    monkeypatch.setitem(migrations.STEPS, 1, step)
    with Game(played) as game:
        assert "journal.format-1.log" in game.store.save.notices[0]
        game.do("undo 3")
        assert (game.get("Mira.notes"), game.get("Mira.health")) == ("migrated", 4)
        game.do(f"restore {backups.listed(played)[0].name}")
        assert game.get("Bo.notes") == "migrated"
