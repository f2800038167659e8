"""Zones as boxes on a grid, with their borders between them."""

from collections.abc import Iterator, Sequence

from gmconsole.model.view import BorderView, CharacterView, ZoneView

from ..session import Session
from .panel import Panel, name_span, pips, tag_spans
from .spans import (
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
    width_of,
    window,
    wrap,
)

_GUTTER = 4
_NARROWEST, _WIDEST, _LOWEST, _HIGHEST = 18, 44, 4, 14
_BORDERS = {
    "open": ("", "dim"),
    "door": ("door", "turn"),
    "ajar": ("ajar", "good"),
    "locked": ("lock", "bad"),
    "wall": ("wall", "dim"),
}
_EMPTY = (
    "There is no map, and a fight needs none.",
    "To sketch one, press `z` and name a zone. Each new zone borders on the selected one.",
    "`b` makes a border a door or a wall, and `P` places a character.",
)


class ZoneMap(Panel):
    def __init__(self, session: Session, *, editing: bool = False) -> None:
        super().__init__(session)
        self._editing = editing  # the selection is a zone, rather than a character's
        self._column = self._row = 0

    def watched(self) -> object:
        session, view = self.session, self.session.view
        bearings = session.outlook.bearings
        return view.zones, view.borders, view.characters, session.character, session.zone, bearings

    def draw(self, width: int, height: int) -> list[Line]:
        view, inner, rows = self.session.view, width - 4, height - 2
        title = [Span("Map", "dim")]
        if not view.zones:
            advice = _EMPTY if view.gm else _EMPTY[:1]
            return box(centred(advice, inner, rows), width, height, title)
        if rows < 2 * _LOWEST + 1 and not self._editing and any(zone.row for zone in view.zones):
            lines = list(self._listed(inner))
            more = [Span("more on 2", "dim")] if len(lines) > rows else []
            return box(lines, width, height, title, foot=more)
        lines, beyond = self._boxes(inner, rows)
        away = [one.name for one in view.characters if not one.zone and "offstage" not in one.tags]
        foot = [Span(f"not on the map: {', '.join(away)}", "dim")] if away else []
        return box(
            lines,
            width,
            height,
            title,
            corner=[Span(f"more {beyond}", "key")] if beyond else [],
            foot=foot,
        )

    def _inside(self, zone: ZoneView) -> list[CharacterView]:
        """Those who are engaged stand next to each other, and the fallen come last."""
        there = {one.name: one for one in self.session.view.characters if one.zone == zone.name}
        ordered = sorted(there.values(), key=lambda one: (one.down, not one.engaged))
        names = dict.fromkeys(name for one in ordered for name in (one.name, *one.engaged))
        return [there[name] for name in names if name in there]

    def _labelled(self, one: CharacterView) -> Line:
        chosen = one.name == self.session.character
        return [Span("▸", "turn"), name_span(one, "strong")] if chosen else [name_span(one)]

    def _crowd(self, people: Sequence[CharacterView]) -> list[Line]:
        """Names to run together, with ↔ between those who are engaged."""
        items: list[Line] = []
        for at, one in enumerate(people):
            joined = any(earlier.name in one.engaged for earlier in people[:at])
            items.append([*([Span("↔ ", "turn")] if joined else []), *self._labelled(one)])
        return items

    def _listed(self, width: int) -> Iterator[Line]:
        zones = self.session.view.zones
        occupied = [(zone, people) for zone in zones if (people := self._inside(zone))]
        for zone, people in sorted(occupied, key=lambda pair: pair[0].name != self.session.zone):
            name = [Span(zone.name, "strong", Click("zone", zone.name)), Span(":", "dim")]
            yield from flow([name, *self._crowd(people)], width, indent=2)
        if empty := [zone.name for zone in zones if not self._inside(zone)]:
            yield from wrap([Span(f"Empty: {', '.join(empty)}", "dim")], width, 2)

    def _boxes(self, width: int, height: int) -> tuple[list[Line], str]:
        """The part of the grid that holds the selected zone, and which ways it goes on."""
        zones = self.session.view.zones
        grid = {(zone.column, zone.row): zone for zone in zones}
        all_columns, all_rows = (1 + max(spot[axis] for spot in grid) for axis in (0, 1))
        columns = max(1, min(all_columns, (width + _GUTTER) // (_NARROWEST + _GUTTER)))
        rows = max(1, min(all_rows, (height + 1) // (_LOWEST + 1)))
        box_width = min(_WIDEST, (width + _GUTTER) // columns - _GUTTER)
        box_height = min(_HIGHEST, (height + 1) // rows - 1)
        chosen = next((zone for zone in zones if zone.name == self.session.zone), zones[0])
        self._column = window(all_columns, columns, chosen.column, self._column)
        self._row = window(all_rows, rows, chosen.row, self._row)
        xs, ys = range(self._column, self._column + columns), range(self._row, self._row + rows)
        shown = {spot: zone for spot, zone in grid.items() if spot[0] in xs and spot[1] in ys}
        borders = {frozenset(one.zones): one for one in self.session.view.borders}

        def border(one: tuple[int, int], other: tuple[int, int]) -> BorderView | None:
            both = one in shown and other in shown
            return borders.get(frozenset((shown[one].name, shown[other].name))) if both else None

        margin = Span(" " * ((width - columns * (box_width + _GUTTER) + _GUTTER) // 2))
        lines: list[Line] = [[]] * ((height - rows * (box_height + 1) + 1) // 2)
        for y in ys:
            band: list[Line] = [[margin] for _ in range(box_height + 1)]
            for x in xs:
                drawn: list[Line] = [[Span(" " * box_width)]] * box_height
                if zone := shown.get((x, y)):
                    near = [
                        z.name for (i, j), z in shown.items() if max(abs(i - x), abs(j - y)) == 1
                    ]
                    drawn = self._box(zone, near, box_width, box_height)
                beside = _across(border((x, y), (x + 1, y)))
                for at, line in enumerate(drawn):
                    band[at] += [
                        *line,
                        beside if at == (box_height - 1) // 2 else Span(" " * _GUTTER),
                    ]
                band[-1] += _down(border((x, y), (x, y + 1)), box_width)
                band[-1].append(
                    _aslant(border((x, y), (x + 1, y + 1)), border((x + 1, y), (x, y + 1)))
                )
            lines += [line[:-1] for line in band]  # without the gutter after the last box
        ways = {"←": xs.start, "→": all_columns - xs.stop, "↑": ys.start, "↓": all_rows - ys.stop}
        return lines, "".join(arrow for arrow, more in ways.items() if more)

    def _box(self, zone: ZoneView, near: Sequence[str], width: int, height: int) -> list[Line]:
        session, people = self.session, self._inside(zone)
        chosen = zone.name == session.zone
        notes = [[Span(one, "turn")] for one in zone.features]
        notes += [[Span("hidden", "secret")]] if zone.hidden else []
        for border in session.view.borders:  # those that cannot be drawn are named
            if zone.name in border.zones:
                other = border.zones[border.zones[0] == zone.name]
                kind = "" if border.kind == "open" else f" ({border.kind})"
                notes += (
                    []
                    if other in near
                    else [[Span(f"→ {other}{kind}", "dim", Click("zone", other))]]
                )
        foot = flow(notes, 1000, ", ")[0] if notes else []
        body = [self._occupant(one, width - 4) for one in people]
        if (
            width_of(foot) > (width - 6) * 2 // 3
            and len(people) + len(flow(notes, width - 4)) <= height - 2
        ):
            below = flow(notes, width - 4)
            body, foot = [*body, *[[]] * (height - 2 - len(body) - len(below)), *below], []
        elif len(body) > height - 2:
            body = flow(self._crowd(people), width - 4)
            if len(body) > height - 2:
                body[height - 3] = spread(body[height - 3], [Span("…", "dim")], width - 4)
        if zone.notes and len(body) < height - 2:
            body += wrap([Span(zone.notes, "secret")], width - 4)
        here = {one.name for one in people}
        bearing = next((one for one in session.outlook.bearings if one.name in here), None)
        far = bearing and session.character not in here
        corner = (
            [Span(bearing.range if bearing.sight else "no sight", "dim")] if far and bearing else []
        )
        title = [Span(zone.name, "secret strong" if zone.hidden else "strong")]
        if width_of(title) + width_of(corner) + 8 > width:
            corner = []
        glyphs = HEAVY if chosen and self._editing else ROUND
        roles = "turn" if chosen else "frame"
        lines = box(
            body, width, height, title, corner=corner, foot=foot, roles=roles, glyphs=glyphs
        )
        return [tint(line, "", Click("zone", zone.name)) for line in lines]

    def _occupant(self, one: CharacterView, width: int) -> Line:
        line = self._labelled(one)
        if one.engaged:
            line += [Span(" ↔ ", "turn"), Span(", ".join(one.engaged), "dim")]
        line += [span for tag in tag_spans(one) for span in (Span(" "), *tag)]
        health = pips(one.sheet.tracks[0], 8) if one.sheet and not one.down else []
        return spread(line, health, width) if width_of(line) + width_of(health) < width else line


def _across(border: BorderView | None) -> Span:
    if not border:
        return Span(" " * _GUTTER)
    word, roles = _BORDERS[border.kind]
    return Span(word or "─" * _GUTTER, roles)


def _down(border: BorderView | None, width: int) -> Line:
    if not border:
        return [Span(" " * width)]
    word, roles = _BORDERS[border.kind]
    mark = word if border.kind == "wall" else f"│ {word}"
    return fit([Span(" " * (width // 2 - 1)), Span(mark, roles)], width)


def _aslant(falling: BorderView | None, rising: BorderView | None) -> Span:
    """Borders between boxes that meet at a corner."""
    if not (border := falling or rising):
        return Span(" " * _GUTTER)
    word, roles = _BORDERS[border.kind]
    mark = "╳" if falling and rising else "╲" if falling else "╱"
    return Span(f"{mark}{word[:3]}" if word else f" {mark}  ", roles)
