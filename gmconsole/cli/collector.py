"""Keeps Python's garbage collector out of the start-up, and its pauses short afterwards."""

import gc


def starting() -> None:
    gc.set_threshold(1_000_000)


def started() -> None:
    """What has been imported lives on, and is not looked through again."""
    gc.freeze()
    gc.set_threshold(20_000)
