"""Says whom a fight is waiting for, as the GM and each player need to hear it."""

from gmconsole.model.characters import FOES, PARTY
from gmconsole.model.view import FighterView, SceneView
from gmconsole.text import listing

from .session import Session

_MOST_NAMED = 3  # of the things that a waiting player can do


def _up(scene: SceneView) -> tuple[FighterView, ...]:
    """Returns those on the card, or in the team, whose turn it is."""
    return next((c.fighters for c in scene.cards if any(f.current for f in c.fighters)), ())


def _players_up(session: Session) -> list[tuple[FighterView, bool]]:
    """Lists the player characters who are up and standing, and whether this seat plays each."""
    each = (
        ((f, session.view.character(f.name)) for f in _up(session.scene)) if session.scene else ()
    )
    return [(one, who.mine) for one, who in each if who and who.player and not who.down]


def _has_finished(fighter: FighterView) -> bool:
    return fighter.over or not (fighter.slow or fighter.fast)


def actions_left(scene: SceneView, fighter: FighterView) -> str:
    if scene.team:
        kinds = (("a standard", fighter.slow), ("a simple", fighter.fast))
        return f"{' and '.join(kind for kind, has in kinds if has) or 'no'} action"
    if fighter.fast and not fighter.slow:
        return "a fast action"
    return ("no action", "one action", "two actions")[fighter.slow + fighter.fast]


def team_name(team: str) -> str:
    return f"the {team}" if team in (PARTY, FOES) else f"team {team}"


def team_turn(team: str) -> str:
    """Words a team's turn, as in "the party's turn"."""
    name = team_name(team)
    return f"{name}' turn" if name.endswith("s") else f"{name}'s turn"


def press(session: Session, verb: str, outcome: str) -> str:
    """Names the key that gives a command on this screen, if one does."""
    offers = (one for one in session.offers if one.verb == verb)
    key = next(filter(None, map(session.key_for, offers)), "")
    return f" Press {key} {outcome}." if key else ""


def summons(session: Session) -> str:
    """Returns the words that lead the bar, on any screen, while the fight waits for this seat."""
    players = _players_up(session)
    if not session.view.gm:
        return "Your turn." if any(own and not _has_finished(f) for f, own in players) else ""
    scene, asking = session.scene, session.view.questions
    if not (scene and players) or asking or not all(_has_finished(f) for f, _ in players):
        return ""
    if scene.team or len(players) > 1:
        return "Every player is done."
    only = players[0][0]  # a GM who plays every part knows that the actions are spent
    return f"{only.name} is done." if only.over or only.name in session.played else ""


def still_deciding(session: Session) -> str:
    """Tells the GM which players of a team have yet to finish, once any has."""
    players = [one for one, _ in _players_up(session)]
    left = [one.name for one in players if not _has_finished(one)]
    waits = session.played and 0 < len(left) < len(players)
    return f" Waiting for {listing(left, 'and')}." if waits else ""


def standing(session: Session, scene: SceneView) -> str:
    """Says what this player has left, or else what the table is waiting for."""
    players = _players_up(session)
    busy = [(one, own) for one, own in players if not _has_finished(one)]
    if mine := [one for one, own in busy if own]:
        acting = next((one for one in mine if one.name == session.character), mine[0])
        return f"{acting.name} has {actions_left(scene, acting)} left."
    if any(own for _, own in players):
        others = listing((one.name for one, _ in busy), "and") or "the GM to end the turn"
        return f"You are done. Waiting for {others}."
    up = team_name(scene.team) if scene.team else scene.turn
    whom = "the GM" if players and not busy else up
    return f"Waiting for {whom}.{_own_place(session, scene)}"


def for_player(session: Session, scene: SceneView) -> str:
    """Says what the table is waiting for, and what this player can do now."""
    advice = press(session, "done", "when done") if summons(session) else can_do(session)
    return standing(session, scene) + advice


def on_the_road(session: Session, *, has_route: bool) -> str:
    """Tells a player on the Travel screen what the table is waiting for."""
    if scene := session.scene:
        return f"The fight is on 1. {for_player(session, scene)}"
    step = "play the next shift" if has_route else "set the party on its way"
    return f"Waiting for the GM to {step}.{can_do(session)}"


def _own_place(session: Session, scene: SceneView) -> str:
    if not ((who := session.selected) and who.mine):
        return ""
    if who.down:
        return f" {who.name} is down."
    held = [(c, f) for c in scene.cards for f in c.fighters if f.name == who.name]
    if not held:
        return "" if who.name in scene.arriving else f" {who.name} is not in the fight."
    if not (to_come := [card for card, fighter in held if not fighter.done]):
        return " You act next round."
    return " You act later this round." if scene.team else f" You act on card {to_come[0].number}."


def can_do(session: Session) -> str:
    """Names the commands that a player who is not acting has keys for just now."""
    if not ((who := session.selected) and who.mine):
        return ""
    offers = (one for one in session.offers if one.personal and not (one.unavailable or one.asked))
    usual_first = sorted(offers, key=lambda one: one.verb not in session.screen.leading())
    labels = [one.label for one in usual_first if session.key_for(one) and not who.down]
    return f" You can {listing([*labels[: _MOST_NAMED - 1], 'talk'])}."


def waited_for(session: Session) -> str:
    """Says what the table is waiting for besides a fight's turn, if there is anything."""
    view = session.view
    if asked := [one.who or "the GM" for one in view.questions if not one.mine]:
        return f"Waiting for {listing(dict.fromkeys(asked), 'and')} to answer."
    watches = session.role == "watcher"
    if chase := next((one for one in view.chases if one.outcome == "running"), None):
        choosing = listing(
            (one.name for one in chase.runners if one.leads and not one.chosen), "and"
        )
        return (
            f"A chase is running{'' if watches else ', on 3'}. Waiting for {choosing or 'the GM'}."
        )
    if view.battles:
        return f"A battle is running{'' if watches else ', on 5'}."
    return ""
