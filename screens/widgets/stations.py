"""The selected ship's stations, phase by phase, and the orders that one of them could take."""

from functools import lru_cache

from gmconsole.model.link import Choice
from gmconsole.model.ship_views import StationView
from gmconsole.model.ships import PHASES

from ..presenter.spans import Click, Line, Span, box, centred, fit, spread, tint, width_of, wrap
from .panel import Panel

_PHASE, _STATION = 9, 10  # the widths of those columns


def _doing(one: StationView, roomy: bool) -> tuple[Line, Line]:
    """Returns what a station is to do or has done, and the odds of it."""
    if one.order and not one.acted:
        return [Span(one.order, "turn")], [Span(one.chance if roomy else one.odds, "strong")]
    if one.deciding:
        return [Span("needs an order", "turn strong")], []
    if one.acted:
        return [Span(one.result or "has acted")], []
    return [], []


class Stations(Panel):
    def watched(self) -> object:
        session, ship = self.session, self.session.ship
        return ship and (ship.card.name, ship.stations), session.battle, session.station

    def draw(self, width: int, height: int) -> list[Line]:
        ship, battle, inner = self.session.ship, self.session.battle, width - 4
        if not ship:
            return []
        title = [Span(f"{ship.card.name}'s stations", "dim")]
        corner = [Span(f"{battle.phase.capitalize()} Phase", "turn strong")] if battle else []
        if not ship.stations:
            secret = centred(["Its orders are secret."], inner, height - 2)
            return box(secret, width, height, title, corner=corner)
        roomy = height - 2 >= 2 * len(ship.stations)
        longest = max(width_of([Span(one.officer or "empty")]) for one in ship.stations)
        officers = min(longest, max(7, (inner - _PHASE - _STATION) // 4))
        rows: list[Line] = []
        keep: list[int] = []
        due: list[int] = []
        for phase in PHASES:
            now = bool(battle and battle.phase == phase)
            label = [
                Span(phase.upper() if now else phase.capitalize(), "turn strong" if now else "dim")
            ]
            for one in (one for one in ship.stations if one.phase == phase):
                start = len(rows)
                here = one.name == self.session.station
                for line in _station(one, here, inner - _PHASE + 1, officers, roomy):
                    rows.append([*fit(label, _PHASE - 1), *line])
                    label = []
                if here:
                    keep = [len(rows) - 1, start]
                due += [len(rows) - 1] if now else []
        return self.pane(rows, width, height, title, keep=[*due, *keep], corner=corner)


@lru_cache(maxsize=64)
def _station(one: StationView, here: bool, width: int, officers: int, roomy: bool) -> list[Line]:
    """With room for a second row, it tells of the last order, or what the station is for."""
    name = Span(one.name.capitalize(), "strong" if one.officer else "dim")
    left = [
        *fit([Span("▸" if here else " ", "turn"), name], _STATION),
        *fit([Span(one.officer or "empty", "party" if one.named else "dim")], officers),
        Span("  " if roomy else " "),
    ]
    doing, odds = _doing(one, roomy)
    room, about = max(2, width - width_of(left)), [Span(one.purpose, "dim")]
    before = [Span(f"last: {one.result}", "dim")] if one.result and not one.acted else []
    spare = about if roomy or width_of(about) <= room else []
    wrapped = wrap(doing, room) if roomy and not odds else [doing]
    told = [line for line in (*wrapped, [] if odds else before, spare) if line] + [[], []]
    first, second = told[:2]
    lines = [[*left, *spread(first, odds, room)]]
    if roomy:
        lines.append([Span(" " * width_of(left)), *second])
    if one.acted and len(whole := wrap(doing, room)) > len(lines):  # a result is never cut
        indent = Span(" " * width_of(left))
        lines = [[*left, *whole[0]], *([indent, *line] for line in whole[1:])]
    click = Click("field", one.name)
    return [tint(fit(line, width), "picked" if here else "", click) for line in lines]


class Orders(Panel):
    """A click on an order gives it."""

    SHOWS_OUTLOOK = True

    @property
    def _station(self) -> StationView | None:
        stations = self.session.ship.stations if self.session.ship else ()
        return next((one for one in stations if one.name == self.session.station), None)

    def watched(self) -> object:
        return self.session.outlook.orders, self._station

    def draw(self, width: int, height: int) -> list[Line]:
        orders, station, inner = self.session.outlook.orders, self._station, width - 4
        title = [Span(f"{station.name.capitalize()}: orders" if station else "Orders", "dim")]
        if not (station and orders and orders[0].ready):
            done = station.result if station and station.acted else ""
            why = orders[0].preview.problem if orders else "This station is not yours."
            texts = [why, *([f"It {done}."] if done else [])]
            lines = [line for text in texts for line in wrap([Span(text, "dim")], inner)]
            return self.pane(lines, width, height, title)
        rows = _orders(orders, station.order, inner, height - 2)
        foot = [Span("Enter", "key"), Span(" or click", "dim")]
        corner = [Span("odds", "dim")]
        return self.pane(rows, width, height, title, of=station.name, corner=corner, foot=foot)


@lru_cache(maxsize=16)
def _orders(orders: tuple[Choice, ...], given: str, inner: int, room: int) -> list[Line]:
    label = max(width_of([Span(one.label)]) for one in orders) + 2
    told = [wrap([Span(one.detail, "dim")], max(2, inner - 2)) for one in orders]
    beneath = len(orders) + sum(map(len, told)) <= room
    rows: list[Line] = []
    for one, details in zip(orders, told, strict=True):
        head = _order(one, one.label == given, inner, 0 if beneath else label)
        lines = [head, *([Span("  "), *line] for line in details if beneath)]
        rows += [tint(fit(line, inner), "", Click("order", one.line)) for line in lines]
    return rows


def _order(one: Choice, given: bool, width: int, label: int) -> Line:
    """With a width for the `label`, what the order does stands beside it, if that fits."""
    line = [Span("● " if given else "○ ", "turn" if given else "frame")]
    line.append(Span(one.label, "turn strong" if given else ""))
    if label and width - label >= 24:
        line = [*fit(line, label + 2), Span(one.detail, "dim")]
    return spread(line, [Span(one.preview.chance, "strong")] if one.preview.chance else [], width)
