"""What the players know, and by which names."""

from collections.abc import Sequence

from gmconsole.model import marks
from gmconsole.model.entities import FOES, NEUTRAL, PARTY, Character, Fight, Zone
from gmconsole.model.seat import Seat
from gmconsole.model.state import State


def is_known(state: State, thing: Character | Zone) -> bool:
    if isinstance(thing, Zone):
        inside = (one for one in state.table(Character).values() if one.zone == thing.id)
        return not thing.hidden or any(one.player for one in inside)
    if thing.player:
        return True
    zone = state.zone_of(thing)
    return not (thing.hidden or thing.offstage) and (not zone or is_known(state, zone))


def sees(state: State, seat: Seat, thing: Character | Zone) -> bool:
    return seat.gm or is_known(state, thing)


def name_for(seat: Seat, thing: Character | Zone) -> str:
    if isinstance(thing, Character) and thing.alias and not seat.plays(thing.id):
        return thing.alias
    return thing.name


def group_for(seat: Seat, character: Character) -> str:
    """A group's name is part of its members' names, so an alias hides it too."""
    return character.group if seat.gm or not character.alias else ""


def side_for(seat: Seat, character: Character) -> str:
    """The name of a faction is the GM's own knowledge."""
    plain = seat.gm or character.player or character.side in (PARTY, NEUTRAL)
    return character.side if plain else FOES


def scene_name(seat: Seat, seen: Sequence[Fight], scene: Fight) -> str:
    """Players number the scenes that they can see, so a secret one leaves no gap."""
    return scene.name if seat.gm else f"fight{seen.index(scene) + 1 if scene != seen[0] else ''}"


def from_sheet(character: Character, text: str) -> str:
    """Marks words that give away statistics, which are secret for an NPC."""
    return text if character.player else marks.gm_only(text)


def worded(state: State, seat: Seat, text: str) -> str:
    """Marked text as this seat reads it, with whatever is hidden from it left unnamed."""
    if seat.gm:
        return marks.for_gm(text)

    def name_of(kind: str, entity_id: str) -> str:
        if thing := _known(state, kind, entity_id):
            return name_for(seat, thing)
        return "somewhere" if kind == "zone" else "someone"

    wording = marks.for_players(text, name_of)
    return "S" + wording[1:] if wording.startswith(("someone", "somewhere")) else wording


def is_public(state: State, text: str) -> bool:
    return all(_known(state, *mention) for mention in marks.mentioned(text, players=True))


def _known(state: State, kind: str, entity_id: str) -> Character | Zone | None:
    thing = (state.table(Zone) if kind == "zone" else state.table(Character)).get(entity_id)
    return thing if thing and is_known(state, thing) else None
