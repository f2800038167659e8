"""Builds the example campaigns. Each is a script, played into a new campaign.

Whatever comes before a line `# play` is preparation. It may import what lies beside the script, and
it is neither in the log nor undone.
"""

from contextlib import ExitStack, chdir
from pathlib import Path
from typing import TYPE_CHECKING

import gmconsole.saves as saves
from gmconsole.text import clean, match

if TYPE_CHECKING:
    from gmconsole.store.store import Store

GUIDED, COPY = "guided", "example-"  # the tour, and how the name of a copy begins
_FOLDER, _PLAY = Path(saves.__file__).parent, "# play"
_RULES = "# rules "  # begins the line that names a preset


def scripts() -> dict[str, list[str]]:
    """Returns the lines of each example. The first is a comment that describes it."""
    found = (one for one in _FOLDER.iterdir() if one.name.endswith(".txt"))
    return {
        one.name.removesuffix(".txt"): one.read_text(encoding="utf-8").splitlines()
        for one in sorted(found, key=lambda one: one.name)
    }


def find(name: str) -> str:
    return match(name, {one: one for one in scripts()}, "example")


def _commands(lines: list[str]) -> list[str]:
    return [line for line in lines if line and not line.startswith("#")]


def build(name: str, folder: Path) -> None:
    opened(name, folder).save.close()


def opened(name: str, folder: Path) -> "Store":
    """Builds an example, and leaves it open to be played."""
    from msgspec.structs import replace

    from gmconsole import assembly
    from gmconsole.model.state import State
    from gmconsole.storage import save
    from gmconsole.storage.disk import removed_on_failure
    from gmconsole.store.link import LocalLink

    lines = scripts()[name]
    presets = (one.removeprefix(_RULES) for one in lines if one.startswith(_RULES))
    begins = lines.index(_PLAY) if _PLAY in lines else 0
    draft = assembly.store(assembly.in_memory(next(presets, "standard")))
    with chdir(_FOLDER):
        LocalLink(draft).play_all(_commands(lines[:begins]))
    campaign = draft.state.campaign
    contents = (one.after for one in draft.state.changes_since(State([campaign])) if one.after)
    save.create(folder, replace(campaign, name=clean(folder.name)), *contents)
    with removed_on_failure(folder), ExitStack() as on_failure:
        store = on_failure.enter_context(assembly.on_disk(folder, "demo"))
        LocalLink(store).play_all(_commands(lines[begins:]))
        on_failure.pop_all()
    return store
