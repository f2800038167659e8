"""Health and Resolve, and being broken."""

from gmconsole import content
from gmconsole.model.entities import Character
from gmconsole.model.state import State
from gmconsole.rules.common.context import Context, change, current
from gmconsole.rules.yearzero.ratings import ATTRIBUTE, attribute, uses_steps

HEALTH, RESOLVE = TRACKS = ("health", "resolve")


def full(state: State, character: Character, track: str) -> int:
    if track in character.scores:
        return character.scores[track]
    names = [name for name, one in content.skills().attributes.items() if one.track == track]
    scores = [attribute(character, name) for name in names]
    if uses_steps(state):
        return (sum(map(ATTRIBUTE.sides, scores)) + 3) // 4
    return (sum(scores) + 1) // 2 + 1


def left(state: State, character: Character, track: str) -> int:
    if track not in character.lost:
        return full(state, character, track)
    return max(0, full(state, character, track) - character.lost[track])


def set_lost(ctx: Context, character: Character, score: str, points: int) -> Character:
    lost = {**current(ctx, character).lost, score: points}
    return change(ctx, character, lost={name: value for name, value in lost.items() if value})


def set_left(ctx: Context, character: Character, track: str, points: int) -> Character:
    most = full(ctx.state, current(ctx, character), track)
    return set_lost(ctx, character, track, most - min(most, max(0, points)))


def is_broken(state: State, character: Character) -> bool:
    return any(not left(state, character, track) for track in TRACKS if track in character.lost)


def is_down(state: State, character: Character) -> bool:
    return character.dead or is_broken(state, character)


def why_down(state: State, character: Character) -> str:
    """Why they can neither act nor roll; empty if they can."""
    if character.dead:
        return f"{character} is dead."
    return f"{character} is broken." if is_broken(state, character) else ""


def require_standing(ctx: Context, character: Character) -> None:
    why = why_down(ctx.state, current(ctx, character))
    ctx.require(not why, why)
