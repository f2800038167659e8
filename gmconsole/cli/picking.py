"""Fills the campaign picker, and shows it. The rules are imported only for a new campaign."""

import time
from collections.abc import Iterator
from pathlib import Path

from gmconsole.cli import examples
from gmconsole.engine import settings
from gmconsole.errors import Refused
from gmconsole.screens.picker import Files, Pick, Picker
from gmconsole.screens.presenter.look import Look
from gmconsole.storage import journal, library
from gmconsole.storage.system import separators
from gmconsole.text import clean, upper_first

_OTHER_RULES = "other rules"


def ask(look: Look, problem: str) -> Pick | None:
    picks = [Pick("campaign", clean(one.name), _played(one)) for one in library.campaigns()]
    newcomer = all(one.name.startswith(examples.COPY) for one in picks)
    picks += [Pick("new", *one) for one in _ways_to_begin()]
    picks += [
        Pick("first" if newcomer and name == examples.GUIDED else "example", name, lines[0][2:])
        for name, lines in examples.scripts().items()
    ]
    app = Picker(picks, _create, look, problem, Files(_ruleset_paths, _ruleset_at))
    chosen = app.run_in_terminal()
    if app.fault:
        raise app.fault
    return chosen


def _played(folder: Path) -> str:
    return time.strftime("%d %b %Y, %H:%M", time.localtime((folder / journal.NAME).stat().st_mtime))


def _create(name: str, rules: str) -> None:
    from gmconsole.assembly import create

    create(library.locate(name), rules)


def _ruleset_paths(begun: str) -> list[str]:
    from gmconsole.assembly import in_memory
    from gmconsole.store import outside

    found = (path for path, _ in outside.Reach(in_memory(), has_files=True).files(begun))
    wanted = (one for one in found if one.lower().endswith((".toml", *separators())))
    return [one for one in wanted if one[-3:-1] != ".."]


def _ruleset_at(written: str) -> str:
    """Reads a ruleset's file, so that a mistake in it is told before the campaign is named."""
    from gmconsole.assembly import new_campaign
    from gmconsole.store import outside

    if not written:
        raise Refused("Type the path of a ruleset's file. Tab completes it.")
    path = str(outside.as_path(written.strip("\"'")).absolute())
    new_campaign("", path)
    return path


def _ways_to_begin() -> Iterator[tuple[str, str, str, str]]:
    """Yields the name, the description, the title and the group of each kind of new campaign."""
    for name, text in settings.choices().items():
        title = settings.title(name)
        if name in settings.PRESETS:
            yield name, text, title, "the Year Zero Engine, as its SRD has it"
        else:  # the heading and the title say what its description begins with
            is_game = name in settings.settings().games
            group = _OTHER_RULES if is_game else "a published game, unofficially"
            about = text.partition(": ")[2] or text
            yield name, about if is_game else upper_first(about), title, group
    yield "", "A ruleset that you have written, or been given", "Your own file…", _OTHER_RULES
