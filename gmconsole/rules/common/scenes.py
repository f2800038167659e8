"""Several scenes may run at once, and a character is in at most one."""

from gmconsole.errors import Refused
from gmconsole.model.entities import Character, Fight, Turn
from gmconsole.model.seat import Seat
from gmconsole.model.state import State
from gmconsole.rules.common.secrets import sees

NO_FIGHT = "No fight is running."


def scene_of(state: State, character: Character) -> Fight | None:
    for scene in state.table(Fight).values():
        if any(turn.character == character.id for turn in scene.turns):
            return scene
    return None


def turns_seen(state: State, seat: Seat, scene: Fight) -> list[Turn]:
    return [turn for turn in scene.turns if sees(state, seat, state.character(turn.character))]


def cards_seen(state: State, seat: Seat, scene: Fight) -> list[Turn]:
    """Under hidden initiative a player knows their own card, and those that have been called."""
    seen = turns_seen(state, seat, scene)
    if seat.gm or not scene.hidden or not seen:
        return seen
    now = turn_shown(state, seat, scene)
    return [t for t in seen if (t.card, t.deck) <= (now.card, now.deck) or seat.plays(t.character)]


def scenes_seen(state: State, seat: Seat) -> list[Fight]:
    return [scene for scene in state.scenes if turns_seen(state, seat, scene)]


def current_scene(state: State, seat: Seat, on_screen: str = "") -> Fight | None:
    """The one on screen, or else a player's own, or else the one begun last."""
    scenes = scenes_seen(state, seat)
    shown = [scene for scene in scenes if scene.id == on_screen]
    own = [s for s in scenes if any(turn.character in seat.characters for turn in s.turns)]
    return next(reversed(shown or own or scenes), None)


def running(scene: Fight | None) -> Fight:
    if not scene:
        raise Refused(f"{NO_FIGHT} Start one with: fight")
    return scene


def turn_now(scene: Fight) -> Turn:
    return next(turn for turn in scene.turns if not turn.done)


def turn_shown(state: State, seat: Seat, scene: Fight) -> Turn:
    """Whose turn it is, as far as this seat can tell.

    While a hidden foe acts, the turn seems to rest with the last fighter who was seen to have it.
    """
    now = turn_now(scene)
    if sees(state, seat, state.character(now.character)):
        return now
    seen = turns_seen(state, seat, scene)
    earlier = [turn for turn in seen if turn.done and not turn.passed]
    return earlier[-1] if earlier else next((t for t in seen if not t.done), seen[0])
