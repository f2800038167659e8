"""`check`."""

import shlex
import time
from pathlib import Path

from gmconsole.model.entities import Campaign
from gmconsole.storage import library
from gmconsole.storage.checking import JOURNALS_END, Inspection
from gmconsole.store.store import Store


def _opens(folder: Path) -> bool:
    """What was lost may have made something that later records speak of."""
    try:
        with Store(folder) as store:
            return all(store.connect(seat).view for seat in ("gm", "players"))
    except Exception:
        return False


def check(campaign: str, *, repair: bool) -> bool:
    """Whether it is sound, or a sound copy was made."""
    folder = library.locate(campaign)
    found = Inspection(folder)
    print("\n".join(found.report()))
    if found.problems and not repair:
        print(
            f"To recover what can be into a copy: gmconsole check {shlex.quote(campaign)} --repair"
        )
    if not (found.problems and repair):
        return not found.problems
    copy = library.unused(f"{folder}-repaired")
    found.copy_to(copy, found.state)
    if found.source:
        written = time.strftime("%Y-%m-%d %H:%M", time.localtime(found.source.stat().st_mtime))
        print(f"The copy stands as {found.source.name} has it, which is dated {written}.")
        if found.journals_own.table(Campaign):
            print(f"For the state that the journal leads to, type there: restore {JOURNALS_END}")
    elif found.exact:
        print("The copy has the campaign as it last stood.")
    elif _opens(copy):
        print("The copy has every later command, and lacks only what the lost ones changed.")
    else:
        found.copy_to(copy, found.before_loss)
        print(
            "The later commands depend on the lost ones, so the copy stands as it did before those."
        )
    print(f"The original is untouched. Open the copy with: gmconsole play {shlex.quote(str(copy))}")
    return True
