"""Zones as boxes, with their borders as the lines that join them."""

from collections.abc import Iterator
from functools import lru_cache

from gmconsole.model.sheet_views import CharacterView

from ..presenter.session import Session
from ..presenter.spans import Click, Line, Span, box, centred, cut, flow, width_of, wrap
from .board import Area, Board, Spot, overlaid
from .zonebox import Contents, crowd, people_of, zone_box
from .zonelayout import Layout, Route, best_layout, find_routes, strokes

_LOWEST = 9  # rows, below which the Fight screen lists the zones instead
_EMPTY = (
    "There is no map, and a fight needs none.",
    "To sketch one, press `z` and name a zone. Each new zone borders on the selected one.",
    "`b` makes a border a door or a wall, and `P` places a character.",
)


@lru_cache(maxsize=4)
def _laid_out(
    zones: tuple[tuple[Spot, Contents], ...], routes: tuple[Route, ...], room: Spot
) -> Layout:
    return best_layout(dict(zones), routes, room)


class ZoneMap(Board):
    SHOWS_OUTLOOK = True

    def __init__(self, session: Session, *, editing: bool = False) -> None:
        super().__init__(session)
        self._editing = editing  # the selection is a zone, rather than a character's
        self._sketch: object = None
        self._people: object = None
        self._routes: list[Route] = []
        self._exits: dict[str, list[tuple[str, str]]] = {}
        self._spots: dict[str, Spot] = {}
        self._zones: dict[Spot, Contents] = {}

    def watched(self) -> object:
        session, view = self.session, self.session.view
        chosen = session.character, session.zone, session.outlook.bearings
        return view.zones, view.borders, view.characters, chosen, self.pans

    def _gather(self) -> None:
        """Works out what each box holds, unless only the selection has changed."""
        view = self.session.view
        if (sketch := (view.zones, view.borders)) != self._sketch:
            self._routes, self._exits = find_routes(*sketch)
            self._spots = {one.name: (one.column, one.row) for one in view.zones}
        elif view.characters is self._people:
            return
        self._sketch, self._people = sketch, view.characters
        inside: dict[str, list[CharacterView]] = {}
        for who in view.characters:
            inside.setdefault(who.zone, []).append(who)
        self._zones = {
            (one.column, one.row): Contents(
                one.name,
                one.hidden,
                one.features,
                people_of(inside[one.name]) if one.name in inside else (),
                tuple(self._exits.get(one.name, ())),
            )
            for one in view.zones
        }

    def draw(self, width: int, height: int) -> list[Line]:
        view, room = self.session.view, (width - 4, height - 2)
        title = [Span("Map", "dim")]
        if not view.zones:
            return box(centred(_EMPTY if view.gm else _EMPTY[:1], *room), width, height, title)
        self._gather()
        if room[1] < _LOWEST and not self._editing and any(zone.row for zone in view.zones):
            return self.pane(
                list(self._listed(room[0])), width, height, title, of=self.session.zone
            )
        layout = _laid_out(tuple(self._zones.items()), tuple(self._routes), room)
        chosen = self._spots.get(self.session.zone) or next(iter(self._zones))
        shown = self.in_sight(layout.whole, room, layout.boxes[chosen], (8, 2), layout.detail)
        return self.framed(self._picture(layout, shown, chosen), width, height, title, self._gaps())

    def _gaps(self) -> Iterator[Line]:
        """Tells of zones that nothing joins, and of characters who are in none."""
        view = self.session.view
        linked = {name for border in view.borders for name in border.zones}
        alone = [one.name for one in view.zones if one.name not in linked]
        if alone and view.gm and len(view.zones) > 1:
            yield [Span(f"no border yet: {', '.join(alone)}", "turn")]
        if away := [one.name for one in view.characters if not one.zone and not one.offstage]:
            yield [Span(f"not on the map: {', '.join(away)}", "dim")]

    def _listed(self, width: int) -> Iterator[Line]:
        session, empty = self.session, []
        for zone in sorted(self._zones.values(), key=lambda zone: zone.name != session.zone):
            if zone.people:
                name = [Span(zone.name, "strong", Click("zone", zone.name)), Span(":", "dim")]
                yield from flow([name, *crowd(zone.people, session.character)], width, indent=2)
            else:
                empty.append(zone.name)
        yield from wrap([Span(f"Empty: {', '.join(empty)}", "dim")], width, 2) if empty else ()

    def _picture(self, layout: Layout, shown: Area, chosen: Spot) -> list[Line]:
        (left, top), width = (shown.xs.start, shown.ys.start), len(shown.xs)
        lines: list[Line] = [[] for _ in shown.ys]
        ends = [0] * len(lines)
        for spot in sorted(at for at, one in layout.boxes.items() if one.meets(shown)):
            xs, ys = layout.boxes[spot]
            for y, line in zip(ys, self._box(spot, layout, spot == chosen), strict=True):
                if y in shown.ys:
                    whole = xs[0] in shown.xs and xs[-1] in shown.xs
                    part = line if whole else cut(line, left - xs[0], shown.xs.stop - xs[0])
                    lines[y - top] += [Span(" " * (xs[0] - left - ends[y - top])), *part]
                    ends[y - top] = xs.stop - left
        for line, end in zip(lines, ends, strict=True):
            line.append(Span(" " * (width - end)))
        for route in self._routes:
            one, other = layout.boxes[route.start], layout.boxes[route.end]
            both = (
                range(min(a[0], b[0]), max(a.stop, b.stop)) for a, b in zip(one, other, strict=True)
            )
            if Area(*both).meets(shown):
                for x, y, span in strokes(route, layout, chosen, self._editing):
                    if y in shown.ys:
                        lines[y - top] = overlaid(lines[y - top], x - left, span, width)
        return lines

    def _box(self, spot: Spot, layout: Layout, chosen: bool) -> list[Line]:
        session, zone, xs = self.session, self._zones[spot], layout.boxes[spot].xs
        names = {one.name.text for one in zone.people}
        selected = session.character if session.character in names else ""
        bearings = (one for one in session.outlook.bearings if one.name in names and not selected)
        distance = next((one.range if one.sight else "no sight" for one in bearings), "")
        door = layout.doors[spot[0]] if spot[1] else 0
        if max(door, xs[0] + 3 + width_of([Span(zone.name)])) + len(distance) + 4 >= xs.stop:
            distance = ""
        roles, heavy = "turn" if chosen else "frame", chosen and self._editing
        return zone_box(zone, layout.detail, len(xs), selected, distance, roles, heavy)
