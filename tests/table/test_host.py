"""The table's socket, as the owner's own commands use it."""

import json
import shutil
import stat
from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmconsole.model.link import Focus
from gmconsole.table import client, wire
from gmconsole.table.limits import Allowance, Lobby
from tests.support import plays
from tests.support.game import Game
from tests.support.table import Served, shell
from tests.support.terminal import PATIENCE


def test_run_show_and_invite_go_through_the_table(table):
    table.invite("ann", "--character", "Mira")
    assert "Mira rolls Force" in table.run("roll force", "--as", "ann")
    assert "Only the GM" in shell("run", table.folder, "-", "--as", "ann", given="undo").stderr
    shown = shell("show", table.folder, "--as", "ann", "--json").stdout
    assert json.loads(shown)["log"][-1]["text"] == "Mira rolls Force"
    assert "Zq" not in shown
    assert "no seat" in shell("show", table.folder, "--as", "eve").stderr


def test_those_who_act_at_once_are_served_in_order(table):
    with ThreadPoolExecutor(3) as pool:
        told = "".join(pool.map(table.run, ["add day 1\n" * 100] * 3))
    assert sorted(int(line.split()[-1]) for line in told.splitlines()) == list(range(2, 302))


def test_tables_run_side_by_side_and_other_accounts_are_shut_out(table, tmp_path):
    deep = tmp_path / ("a-very-long-name-" * 7) / "other"
    shell("new", deep)
    deep.chmod(0o755)
    with Served(deep) as other:
        other.run("pc Zed")
        assert "Zed" not in shell("show", table.folder).stdout
        for folder in (table.folder, deep):
            for private in (folder, type(folder)(wire.socket_of(folder)).parent):
                assert stat.S_IMODE(private.stat().st_mode) == 0o700
    assert "is in use" in shell("serve", deep, "--port", table.port).stderr
    assert "is held by" in shell("serve", table.folder, "--port", 0).stderr


def test_a_copy_of_a_campaign_does_not_lead_to_the_originals_table(table, tmp_path):
    shutil.copytree(table.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("*.sock"))
    shell("run", tmp_path / "copy", "-", given="set day 9")
    assert table.run("get day") == "1\n"


def test_stopping_a_table(table):
    assert "has closed" in shell("serve", table.folder, "--stop").stdout
    assert table.process.wait() == 0
    assert client.dial(table.folder) is None


@pytest.mark.parametrize("was", ["saga", "deep-" * 25])
@pytest.mark.parametrize("now", ["moved", "long-" * 25])
def test_a_table_whose_folder_was_moved_is_stopped_by_its_new_name(tmp_path, was, now):
    old, new = tmp_path / was, tmp_path / now
    Game(old).__exit__()
    with Served(old) as table:
        table.run("set day 5")
        old.rename(new)
        Game(old).__exit__()
        namesake = sorted(old.iterdir())
        assert "serve --stop" in shell("run", new, "-", given="set day 6").stderr
        assert "has closed" in shell("serve", new, "--stop").stdout
        assert table.process.wait(PATIENCE) == 0
    assert sorted(old.iterdir()) == namesake
    assert not (new / "holder.txt").exists()
    with Game(new) as game:
        assert game.get("day") == 5


def test_a_table_closes_when_its_folder_is_deleted(table):
    shutil.rmtree(table.folder)
    assert table.process.wait(PATIENCE) == 0
    assert not table.folder.exists()


def test_nonsense_on_the_socket_costs_only_that_connection(table):
    for junk in (b"hello\n", b'{"type":"Older"}\n', b"x" * (wire.LONGEST_REQUEST + 10) + b"\n"):
        with client.dial(table.folder) as connection:
            connection.sendall(junk)
    assert table.run("get round") == "1\n"


class Tapped:
    """A socket that keeps every byte that it receives."""

    def __init__(self, connection):
        self._connection, self.received = connection, bytearray()

    def __getattr__(self, name):
        return getattr(self._connection, name)

    def recv(self, size):
        data = self._connection.recv(size)
        self.received += data
        return data


def test_no_marked_secret_is_in_any_byte_sent_to_a_player(tmp_path):
    with Game(tmp_path / "saga") as game:
        game.do(plays.year_zero.SET_UP + "invite ann Ann \n invite tv \n fight \n ok")
    moves = st.one_of(
        st.tuples(
            st.just("gm"), plays.lines("standard").gm.filter(lambda line: "remove" not in line)
        ),
        st.tuples(st.just("undo"), plays.lines("standard").gm),
        st.tuples(st.just("ann"), plays.lines("standard").player),
    )
    with Served(tmp_path / "saga") as table:
        taps = {seat: Tapped(client.dial(table.folder)) for seat in ("gm", "ann", "tv")}
        gm, ann, tv = (client.RemoteLink(tap, seat, console=True) for seat, tap in taps.items())

        @settings(max_examples=30)
        @given(st.lists(moves, min_size=20, max_size=20))
        def play(moves):
            for who, line in moves:
                if who == "ann":
                    ann.assist(line.rpartition(" ")[0] + " ", Focus("Ann"), True)
                    ann.send(line)
                else:
                    last = gm.view.log[-1]
                    if gm.send(line).ok and who == "undo" and gm.view.log[-1] != last:
                        gm.send("undo")
                for link in (ann, tv):
                    link.send("get day")  # brings its view up to date
                    link.outlook(Focus("Ann"))
                    link.offers(Focus("Ann"))

        with gm, ann, tv:
            play()
            # What was put together from differences is what a newcomer is sent whole.
            whole = shell("show", table.folder, "--as", "ann", "--json").stdout
            assert json.loads(whole) == json.loads(msgspec.json.encode(ann.view))
    assert b"zq" in taps["gm"].received.lower()
    assert b"zq" not in (taps["ann"].received + taps["tv"].received).lower()


def test_an_allowance_refills_at_its_rate():
    now = [0.0]
    allowance = Allowance(rate=2, burst=3, clock=lambda: now[0])
    assert [allowance.take() for _ in range(4)] == [0, 0, 0, 0.5]
    now[0] = 100
    assert [allowance.take() for _ in range(4)] == [0, 0, 0, 0.5]


def test_a_full_lobby_puts_out_the_crowd_and_the_hopeless_first():
    lobby = Lobby(size=4)
    for guest, address in [("player", "home"), ("hopeful", "mob"), ("idle", "mob"), ("new", "mob")]:
        assert lobby.enter(guest, address) is None
    lobby.set_hopeful("hopeful", True)
    assert [lobby.enter(guest, "mob") for guest in "abc"] == ["idle", "new", "a"]
