"""The keys that matter now, in the order in which the footer lists them."""

from gmconsole.model.pending import FACES

from .controls import own_keys
from .keys import Hint, shown
from .session import Session
from .turns import summons


def hints(session: Session) -> list[Hint]:
    if session.screen.typing:
        return session.screen.typing_hints()
    found = _of_message(session)
    if question := session.question:
        if question.kind != FACES and any(a.rolls for a in question.answers) and session.real_dice:
            found.append(Hint("=", "with real dice", "="))
        if any(one.word == "push" for one in question.answers):
            found.append(Hint("c", "choose dice", "c"))
        if len(session.view.questions) > 1:
            found.append(Hint("q", "next question", "q"))
        found.append(Hint("Esc", "answer later", "escape"))
        offers = session.last_offers if question.mine and question.default else ()
        keys = ((session.key_for(one), one.label) for one in offers if one.verb == "ok")
        return [
            *found,
            *(Hint(key, label, key) for key, label in keys if key and not question.free),
        ]
    return list(dict.fromkeys([*found, *_of_screen(session)]))


def fixed(session: Session) -> list[Hint]:
    """Lists the keys that stay at the footer's right end."""
    if session.screen.typing:
        return []
    undo = [Hint("u", "undo", "u")] if session.view.gm and not session.screen.LETTERS else []
    keys = {"menu": " ", "help": "?"}.items()
    left = ((session.config.key_for(action, usual), action) for action, usual in keys)
    return [*undo, *(Hint(shown(key), action, key) for key, action in left if key)]


def _of_message(session: Session) -> list[Hint]:
    if not (message := session.message):
        return []
    offered = {
        Hint("!", "do it anyway", "!"): message.anyway,
        Hint(".", "correct it", "."): message.correct,
        Hint("y", "why", "y"): message.refusal and not session.screen.LETTERS,
        Hint("U", "redo", "U"): message.undone,
    }
    return [hint for hint, applies in offered.items() if applies]


def _of_screen(session: Session) -> list[Hint]:
    screen, view, leading = session.screen, session.view, session.screen.leading()
    own = [one for one in own_keys(session) if one.keys[0] not in session.config.keys]
    labels = ((one, one.label if isinstance(one.label, str) else one.label(screen)) for one in own)
    middle = [Hint(one.shown, label, one.keys[0]) for one, label in labels if label]
    running = [one for one in view.chases if one.outcome == "running"]
    if session.shown and len(view.scenes) + len(running) + len(view.battles) > 1:
        middle.append(Hint("]", "other scene", "]"))
    taken = {key for one in own for key in one.keys}
    places = {session.page, *(["shared"] if view.connected else [])}
    # In a scene, the leading keys of a seat that is playing keep their place even when barred.
    playing = view.gm or (summons(session) and not view.paused)
    steady = leading if session.shown and playing else ()
    offers = [
        (one.verb, Hint(key, one.label, key, not one.unavailable))
        for one in sorted(session.offers, key=lambda one: one.asked)
        if not (places.isdisjoint(one.pages) or screen.LETTERS)
        if not one.unavailable or (one.verb in steady and session.offer(one.key) is one)
        if (key := session.key_for(one)) and key not in taken
        if session.shown or not one.plays_scene
    ]
    first = [hint for wanted in leading for verb, hint in offers if verb == wanted]
    return [*first, *middle, *(hint for _, hint in offers)]
