import json
import subprocess
from random import Random

from tests.support.game import Game
from tests.support.terminal import PROGRAM


def test_a_kill_loses_no_acknowledged_command(tmp_path):
    """The program has a long script before it, so each kill finds it in the middle of something."""
    folder, script, random = tmp_path / "campaign", tmp_path / "script.txt", Random(1)
    script.write_text("add day 1\n" * 20_000)
    with Game(folder) as game:
        day = game.get("day")
    # Around 200 records a checkpoint is being written.
    for heard in [0, 198, 199, 200, *(random.randrange(1, 450) for _ in range(6))]:
        command = [PROGRAM, "run", str(folder), str(script), "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
            lines = [process.stdout.readline() for _ in range(heard)]
            process.kill()
            lines += [line for line in process.stdout if line.endswith(b"\n")]
        assert all(json.loads(line)["ok"] for line in lines)
        with Game(folder) as game:
            assert game.get("day") - day - len(lines) in (0, 1)  # 1: saved, but not yet told
            day = game.get("day")
