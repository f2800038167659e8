"""Several scenes may run at once, and a character is in at most one."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from gmconsole.engine import names
from gmconsole.engine.context import Context
from gmconsole.engine.rulebook import Slot
from gmconsole.engine.secrets import sees
from gmconsole.errors import Refused
from gmconsole.model.characters import Character
from gmconsole.model.chase import Chase
from gmconsole.model.effects import Range
from gmconsole.model.entities import Fight, Turn
from gmconsole.model.pending import Open
from gmconsole.model.seat import Seat
from gmconsole.model.ships import Battle, Ship
from gmconsole.model.skirmish import Skirmish
from gmconsole.model.state import Scene, State
from gmconsole.text import fold

S = TypeVar("S", Fight, Skirmish, Chase, Battle)
T = TypeVar("T", bound=Scene)
Cards = Mapping[str, Sequence[int]]  # the initiative cards of some characters, by id
RESOLVING = "resolving"  # the command that carries a `next` on
NO_FIGHT = "No fight is running."


def _by_member(state: State, kind: type[S]) -> dict[str, S]:
    found: dict[str, S] | None = state.remembered.get(kind)
    if found is None:  # this is asked too often for `once_per_state`
        running = [one for one in state.scenes if isinstance(one, kind)]
        found = {member: one for one in reversed(running) for member in one.members}
        state.remembered[kind] = found
    return found


def fight_of(state: State, character: Character) -> Fight | None:
    return _by_member(state, Fight).get(character.id)


def chase_of(state: State, character: Character) -> Chase | None:
    return _by_member(state, Chase).get(character.id)


def skirmish_of(state: State, character: Character) -> Skirmish | None:
    return _by_member(state, Skirmish).get(character.id)


def scene_of(state: State, character: Character) -> Scene | None:
    return fight_of(state, character) or skirmish_of(state, character) or chase_of(state, character)


def naming(state: State, kind: type[Scene], name: str) -> tuple[str, str, int]:
    """Returns the id, name and serial of a new scene. With no name, it is called by its kind."""
    taken = {fold(scene.name) for scene in state.scenes}
    if fold(name) in taken:
        raise Refused(f"A scene called {name} is already running.")
    spare = (f"{kind.KIND}{n if n > 1 else ''}" for n in range(1, len(taken) + 2))
    name = names.tidy(name) if name else next(one for one in spare if one not in taken)
    scene_id = fold(name)
    while state.scene(scene_id):
        scene_id += "'"
    return scene_id, name, 1 + max((scene.serial for scene in state.scenes), default=0)


def turns_seen(state: State, seat: Seat, scene: Fight) -> list[Turn]:
    return [turn for turn in scene.turns if sees(state, seat, state.character(turn.character))]


def cards_seen(state: State, seat: Seat, scene: Fight) -> list[Turn]:
    """Under hidden initiative a player knows their own card, and those that have been called."""
    seen = turns_seen(state, seat, scene)
    if seat.gm or not scene.hidden or not seen:
        return seen
    now = turn_shown(state, seat, scene)
    return [t for t in seen if (t.card, t.deck) <= (now.card, now.deck) or seat.plays(t.character)]


def is_seen(state: State, seat: Seat, scene: Scene) -> bool:
    if isinstance(scene, Battle):
        ships = scene.surprising or scene.ships  # a surprise round would give the unseen away
        present = filter(None, map(state.table(Ship).get, ships))
        return any(sees(state, seat, one) for one in present)
    return any(sees(state, seat, state.character(one)) for one in scene.members)


def scenes_seen(state: State, seat: Seat) -> list[Scene]:
    return [scene for scene in state.scenes if seat.gm or is_seen(state, seat, scene)]


def _likeliest(scenes: Sequence[Scene], seat: Seat, on_screen: str) -> Scene | None:
    shown = [scene for scene in scenes if scene.id == on_screen]
    own = [scene for scene in scenes if not set(scene.members).isdisjoint(seat.characters)]
    return next(reversed(shown or own or scenes), None)


def current_scene(state: State, seat: Seat, on_screen: str = "") -> Scene | None:
    """Returns the scene on screen, or else a player's own, or else the one begun last."""
    return _likeliest(scenes_seen(state, seat), seat, on_screen)


def current_of(kind: type[S], state: State, seat: Seat, on_screen: str = "") -> S | None:
    alike = [scene for scene in scenes_seen(state, seat) if isinstance(scene, kind)]
    scene = _likeliest(alike, seat, on_screen)
    return scene if isinstance(scene, kind) else None


def running(scene: T | None) -> T:
    if not scene:
        raise Refused(f"{NO_FIGHT} Start one with: fight")
    return scene


def advances(command: Open, scene: Scene) -> bool:
    """Says whether an open command is a `next` for this scene."""
    call = command.call
    return call.command in ("next", RESOLVING) and call.args.get("scene", call.scene) == scene.id


def turn_now(scene: Fight) -> Turn:
    return next(turn for turn in scene.turns if not turn.done)


def turn_shown(state: State, seat: Seat, scene: Fight) -> Turn:
    """Returns the turn that is being played, as far as this seat can tell.

    While a hidden foe acts, the turn seems to rest with the last fighter who was seen to have it.
    """
    now = turn_now(scene)
    if sees(state, seat, state.character(now.character)):
        return now
    seen = turns_seen(state, seat, scene)
    earlier = [turn for turn in seen if turn.done and not turn.passed]
    return earlier[-1] if earlier else next((t for t in seen if not t.done), seen[0])


@dataclass(frozen=True, eq=False, repr=False)
class SceneRules(Generic[S]):
    """These rules say how one kind of scene is played."""

    kind: type[S]
    advance: Callable[[Context, S], None]
    end: Callable[[Context, S], None]
    join: Callable[[Context, S, Sequence[Character], Cards], None] | None = None
    whose_turn: Callable[[State, Seat, S], Character | None] | None = None
    range_between: Callable[[S, Character, Character], Range] | None = None  # in place of the map
    # A scene that has no cards may still limit the actions that its members take.
    why_no_action: Callable[[S, Character], str] | None = None
    take_action: Callable[[Context, S, Character], None] | None = None


SCENES = Slot[SceneRules[Any]]()


def rules_of(state: State, scene: Scene) -> SceneRules[Any]:
    return next(one for one in SCENES.of(state) if isinstance(scene, one.kind))


def range_in_scene(state: State, one: Character, other: Character) -> Range | None:
    """Returns None unless both are in a scene that keeps its own distances."""
    scene = scene_of(state, one)
    measure = scene and rules_of(state, scene).range_between
    return measure(scene, one, other) if scene and measure and other.id in scene.members else None


def holder_of_turn(state: State, seat: Seat, fight: Fight) -> Character:
    return state.character(turn_shown(state, seat, fight).character)


def is_fight(scene: Scene | None) -> bool:
    return bool(scene and scene.KIND == "fight")
