"""The initiative cards, side by side. Those who are not fighting follow, without a number."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from gmconsole.model.view import CharacterView, FighterView, Track

from ..session import Session
from .panel import Panel, name_span, pips, side_role, tag_spans
from .spans import (
    DOUBLE,
    HEAVY,
    ROUND,
    Click,
    Line,
    Span,
    box,
    centred,
    fit,
    flow,
    spread,
    tint,
    window,
)

_NARROWEST, _WIDEST = 15, 26
_EMPTY = (
    "Nobody is here yet.",
    "`C` adds a player character and `N` an NPC. A name is enough.",
    "Then `f` deals the cards.",
)


class _Card(NamedTuple):
    number: int | None
    name: str
    members: tuple[tuple[CharacterView, FighterView | None], ...]


class Rail(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._first = 0

    def watched(self) -> object:
        session = self.session
        return session.view.characters, session.view.scenes, session.scene_name, session.character

    def _cards(self) -> list[_Card]:
        session = self.session
        people = {one.name: one for one in session.view.characters}
        cards = [
            _Card(card.number, card.name, tuple((people[one.name], one) for one in card.fighters))
            for card in (session.scene.cards if session.scene else ())
        ]
        dealt = {one.name for card in cards for one, _ in card.members}
        idle = (people[name] for name in session.in_order() if name not in dealt)
        for name, group in groupby(idle, key=lambda one: one.group or one.name):
            members = tuple((one, None) for one in group)
            cards.append(_Card(None, name if len(members) > 1 else members[0][0].name, members))
        return cards

    def draw(self, width: int, height: int) -> list[Line]:
        if not (cards := self._cards()):
            advice = _EMPTY if self.session.view.gm else _EMPTY[:1]
            return box(centred(advice, width - 4, height - 2), width, height)
        room = max(1, width // _NARROWEST)
        margin = 2 if len(cards) > room else 0
        room = min(len(cards), max(1, (width - 2 * margin) // _NARROWEST))
        size = min(_WIDEST, (width - 2 * margin) // room)
        selected = self.session.character
        holding = [
            at for at, card in enumerate(cards) if any(c.name == selected for c, _ in card.members)
        ]
        chosen = next(
            (at for at in holding if not _is_done(cards[at])), holding[0] if holding else 0
        )
        ahead = min(len(cards) - 1, chosen + 1)  # whoever is next should be in sight too
        self._first = window(len(cards), room, chosen, window(len(cards), room, ahead, self._first))
        shown = range(self._first, self._first + room)
        drawn = [_draw(cards[at], selected if at == chosen else "", size, height) for at in shown]
        lines = [[span for card in drawn for span in card[y]] for y in range(height)]
        if not margin:
            return lines
        before, after = (
            _more(shown.start, "◂", "left"),
            _more(len(cards) - shown.stop, "▸", "right"),
        )
        return [
            [*fit(before.get(y, []), margin), *spread(line, after.get(y, []), width - margin)]
            for y, line in enumerate(lines)
        ]


def _more(count: int, arrow: str, key: str) -> dict[int, Line]:
    click = Click("key", key)
    return (
        {2: [Span(arrow, "key", click)], 3: [Span(str(min(count, 9)), "dim", click)]}
        if count
        else {}
    )


def _is_done(card: _Card) -> bool:
    return all(fighter and fighter.done for _, fighter in card.members)


@lru_cache(maxsize=64)
def _draw(card: _Card, selected: str, width: int, height: int) -> list[Line]:
    first = card.members[0][0]
    current = any(fighter and fighter.current for _, fighter in card.members)
    standing = [one for one, _ in card.members if not one.down]
    side = side_role(first)
    roles = (
        "turn"
        if current
        else "strong"
        if selected
        else side
        if standing and card.number and not _is_done(card)
        else "frame"
    )
    title = [Span(str(card.number), "turn strong" if current else "strong")] if card.number else []
    word = "now" if current else "done" if _is_done(card) and standing else ""
    inner, foot = width - 4, []
    if len(card.members) == 1:
        body = _single(*card.members[0], inner)
    else:
        heading = [Span(card.name, f"{side} strong")]
        body = [spread(heading, [Span(f"×{len(card.members)}", "dim")], inner)]
        body += _members(card, selected, inner, height - 3)
        foot = [Span(f"{len(standing)} up", "dim")] if len(standing) < len(card.members) else []
    glyphs = DOUBLE if current else HEAVY if selected else ROUND
    corner = [Span(word, "turn" if current else "dim")] if word else []
    lines = box(body, width, height, title, corner=corner, foot=foot, roles=roles, glyphs=glyphs)
    return [tint(line, "", Click("character", (standing or [first])[0].name)) for line in lines]


def _track(track: Track, width: int) -> Line:
    line = [Span(f"{track.name[0]} ", "dim"), *pips(track, width - 2)]
    figures = f"{track.current}/{track.full}"
    return (
        spread(line, [Span(figures, "dim")], width)
        if track.full + len(figures) + 3 <= width
        else line
    )


def _single(one: CharacterView, fighter: FighterView | None, width: int) -> list[Line]:
    lines: list[Line] = [[name_span(one, "strong")]]
    tags = tag_spans(one)
    if one.sheet:
        lines += [_track(track, width) for track in one.sheet.tracks]
    else:
        lines += [[Span(one.weapon, "dim")], []]
    if fighter and not one.down:
        left = [Span("slow" if fighter.slow else "····", "" if fighter.slow else "dim")]
        lines.append(
            [
                *left,
                Span("  "),
                Span("fast" if fighter.fast else "····", "" if fighter.fast else "dim"),
            ]
        )
    if one.engaged and not one.down:
        tags.append([Span(f"↔ {', '.join(one.engaged)}", "dim")])
    return [*lines, *flow(tags or [[Span(one.zone, "dim")]], width)]


def _members(card: _Card, selected: str, width: int, room: int) -> list[Line]:
    names = [one.name for one, _ in card.members]
    acting = (at for at, (_, fighter) in enumerate(card.members) if fighter and fighter.current)
    first = window(
        len(names), room, names.index(selected) if selected in names else next(acting, 0), 0
    )
    lines = []
    for one, fighter in card.members[first : first + room]:
        label = one.name.removeprefix(card.name) or one.name
        turn = "turn strong" if fighter and fighter.current else ""
        left = [
            Span("▸" if one.name == selected else " ", "turn"),
            name_span(one, turn, label),
            Span(" "),
        ]
        actions = "" if not fighter or one.down else "○●"[fighter.slow] + "○●"[fighter.fast]
        spare = width - len(label) - len(actions) - 3
        if one.down or not one.sheet:
            left += flow(tag_spans(one) or [[]], max(spare + 1, 6))[0]
        else:
            left += pips(one.sheet.tracks[0], spare)
        lines.append(
            tint(
                spread(left, [Span(actions, "dim")] if actions else [], width),
                "",
                Click("character", one.name),
            )
        )
    return lines
