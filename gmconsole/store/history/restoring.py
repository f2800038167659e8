"""Making a save point, and going back to one or to a backup."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import msgspec
from msgspec.structs import replace

from gmconsole.commands.parser import Parsed
from gmconsole.commands.scope import Scope
from gmconsole.commands.verbs import COMMANDS
from gmconsole.commands.verbs.history import RESTORING
from gmconsole.errors import AgainstRules, Refused, SaveError
from gmconsole.model.entities import Character, Zone
from gmconsole.model.link import Reply
from gmconsole.model.pending import Value
from gmconsole.model.ships import Ship
from gmconsole.model.state import State
from gmconsole.rules.common import names
from gmconsole.rules.common.secrets import is_known
from gmconsole.storage import backups, checkpoint
from gmconsole.storage.disk import reason
from gmconsole.text import fold, listing

if TYPE_CHECKING:
    from gmconsole.store.store import Store


def _settled(scope: Scope) -> None:
    if scope.state.open:
        raise Refused("A question is open. Answer it first, or type ok all.")


def _save_point(store: "Store", parsed: Parsed, scope: Scope, name: str) -> Reply:
    _settled(scope)
    name, known = names.tidy(name), [fold(one.name) for one in backups.listed(store.save.folder)]
    if fold(name) in known and not parsed.call.anyway:
        raise AgainstRules(f"There is a save point {name} already.")
    if len({*known, fold(name)}) > backups.MOST_POINTS:
        raise Refused(
            f"A campaign keeps at most {backups.MOST_POINTS} save points. Use a name again."
        )
    try:
        backups.name_point(store.save.folder, name, store.save.snapshot)
    except OSError as error:
        raise SaveError(f"The save point could not be written: {reason(error)}.") from None
    told = f"Saved the point {name}. To come back to it: restore {name}"
    return Reply(True, told, notes=(told,))


def _secrets(state: State) -> dict[tuple[type, str], tuple[str, int]]:
    """How much is kept from the players about each: 2 all, 1 its true name, 0 nothing."""
    things: list[Character | Zone | Ship] = [*state.characters, *state.zones, *state.ships]
    return {
        (type(one), one.id): (
            one.name,
            int(isinstance(one, Character) and bool(one.alias)) if is_known(state, one) else 2,
        )
        for one in things
    }


def _shown_by(then: State, now: State) -> list[str]:
    earlier = _secrets(then)
    return [
        name for key, (name, kept) in _secrets(now).items() if earlier.get(key, ("", 2))[1] < kept
    ]


def _restore(store: "Store", parsed: Parsed, scope: Scope, name: str) -> Reply:
    _settled(scope)
    paths = (one.path for one in backups.listed(store.save.folder) if one.name == name)
    if not (saved := next(map(checkpoint.read, paths), None)):
        raise SaveError(f"{name} is damaged, so nothing was changed.")
    if (shown := _shown_by(saved.state, scope.state)) and not parsed.call.anyway:
        raise AgainstRules(f"The players would see {listing(shown[:5], 'and')}, hidden since then.")
    args: dict[str, Value] = {
        "entities": msgspec.json.encode(list(saved.state)).decode(),
        "name": name,
    }
    store.perform(
        Parsed(COMMANDS[RESTORING], replace(parsed.call, command=RESTORING, args=args), ()), scope
    )
    told = f"The campaign is as it was at {name}. Undo brings the present back."
    return Reply(True, told, notes=(told,))


HANDLERS: dict[str, Callable[..., Any]] = {"savepoint": _save_point, "restore": _restore}
