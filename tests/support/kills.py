"""Kills a running script again and again, and sees that nothing acknowledged is lost.

`make kills` runs this 500 times. The tests run it a few times.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from gmconsole.storage.checking import Inspection
from gmconsole.storage.save import CHECKPOINT_EVERY
from tests.support.game import Game
from tests.support.terminal import PROGRAM


def kill_repeatedly(parent, times):
    """Every other kill is aimed at a checkpoint. Returns how many left one half done."""
    folder, script, random, halves = parent / "campaign", parent / "script.txt", Random(1), 0
    script.write_text("add day 1\n" * 20_000)
    with Game(folder) as game:
        game.do("npc Extra x100")  # so that a checkpoint takes a moment
        day = game.get("day")
    for at in range(times):
        heard = CHECKPOINT_EVERY - 1 if at % 2 else random.randrange(450) * bool(at)
        with subprocess.Popen(
            [PROGRAM, "run", str(folder), str(script), "--json"], stdout=subprocess.PIPE
        ) as process:
            lines = [process.stdout.readline() for _ in range(heard)]
            time.sleep(random.random() * 0.004)
            process.kill()
            lines += [line for line in process.stdout if line.endswith(b"\n")]
        halves += (folder / "campaign.json.new").exists()
        (folder / "campaign.json.new").unlink(missing_ok=True)
        assert all(json.loads(line)["ok"] for line in lines)
        with Game(folder) as game:
            assert game.get("day") - day - len(lines) in (0, 1)  # 1: saved, but not yet told
            day = game.get("day")
    assert not Inspection(folder).problems
    return halves


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        cut = kill_repeatedly(Path(scratch), number := int(sys.argv[1]))
    print(f"{number} kills lost nothing. {cut} came while a checkpoint's file was being written.")
