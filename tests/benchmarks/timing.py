"""Times a program on a real terminal, by the bytes that it writes."""

import re
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.support.terminal import PROGRAM, Terminal

SIZE = (120, 40)
ONE_LABEL = (sys.executable, str(Path(__file__).with_name("one_label.py")))
QUIET = 0.06  # a frame is over once nothing has come for this long


def in_turns(times, measure, subjects):
    """The median for each. They take turns, so that a slow spell of the machine hits both."""
    return map(
        median, zip(*([measure(one) for one in subjects] for _ in range(times)), strict=True)
    )


def last_byte(terminal, since):
    """Milliseconds from `since` to the end of what the program writes next."""
    assert terminal.read_raw(5), "nothing was painted"
    last = time.perf_counter()
    while terminal.read_raw(QUIET):
        last = time.perf_counter()
    return (last - since) * 1000


def until_written(terminal, marker):
    written = b""
    while marker not in written:
        data = terminal.read_raw(30)
        assert data, f"{marker} never came: {written[-500:]}"
        written += data


def drain(terminal, quiet=0.5):
    while terminal.read_raw(quiet):
        pass


def first_frame(command, marker):
    started = time.perf_counter()
    with Terminal(*command, size=SIZE) as terminal:
        until_written(terminal, marker)
        return (time.perf_counter() - started) * 1000


def key_time(terminal, key):
    started = time.perf_counter()
    terminal.type(key)
    return last_byte(terminal, started)


@contextmanager
def console(campaign, *options):
    with Terminal(PROGRAM, "play", str(campaign), *options, size=SIZE) as terminal:
        until_written(terminal, b"help")
        drain(terminal)
        yield terminal


@contextmanager
def one_label_app():
    with Terminal(*ONE_LABEL, size=SIZE) as terminal:
        until_written(terminal, b"ready")
        drain(terminal)
        yield terminal


def memory(pid):
    """In MiB. It needs Linux."""
    text = Path(f"/proc/{pid}/smaps_rollup").read_text()
    return {name: int(size) / 1024 for name, size in re.findall(r"(?m)^(Rss|Pss): +(\d+)", text)}


def memory_with_store(pid):
    """The resident memory of a console that plays alone, and of its store's process, added up."""
    (store,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return memory(pid)["Rss"] + memory(store)["Rss"]
