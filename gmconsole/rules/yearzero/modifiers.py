"""The modifiers that a character's situation puts on any roll of a skill.

To add a kind, add a source. The sheet, the preview, the roll and the log all read this one list.
"""

from collections.abc import Callable, Iterator

from gmconsole.model.entities import Character
from gmconsole.model.history import Modifier
from gmconsole.model.state import State

Source = Callable[[State, Character, str], Iterator[Modifier]]


def _light(state: State, character: Character, skill: str) -> Iterator[Modifier]:
    zone = state.zone_of(character)
    if skill == "observation" and zone and "dim" in zone.features:
        yield Modifier("dim zone", -2)


SOURCES: tuple[Source, ...] = (_light,)


def standing(state: State, character: Character, skill: str) -> tuple[Modifier, ...]:
    return tuple(modifier for source in SOURCES for modifier in source(state, character, skill))
