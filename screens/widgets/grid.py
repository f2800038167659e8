"""The 5 ft grid, with reach, threat, terrain and blasts. Only squares in sight are looked at."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product

from gmconsole.model.map_views import FloorView
from gmconsole.model.sheet_views import CharacterView
from gmconsole.model.skirmish import WIDEST, Rows, Square, space_at, square_name

from ..presenter.session import Session
from ..presenter.spans import Click, Line, Span, box, centred, cut, fit, flow
from .board import Area, Board, Spot, area, overlaid
from .panel import side_role
from .squares import (
    BARE_WALL,
    FAINT_FLOOR,
    HATCH,
    SIGNS,
    SMALLEST,
    STIPPLE,
    Face,
    Light,
    Token,
    square_lines,
    square_size,
)

_EMPTY = (
    "There is no map, and a fight needs none.",
    "On 2, `C` marks a corner, `F` fills it and `P` places someone.",
)
_RULER = 3  # columns
_FEWEST = 10, 6  # squares that there is always room for, so that a first wall is not huge
_CLOUDS = {"smoke": ("%", "ruins"), "hidden trap": ("*", "secret")}
_AIM = " × ", "turn strong"
_LEGEND_ROWS = 12  # of the pane, for each row that the legend may take above its bottom edge
_CURSOR, _MARK = ("[┏┃┗", "]┓┃┛", "turn strong"), ("{╔║╚", "}╗║╝", "party strong")


@cache
def _click(at: Square) -> Click:
    return Click("row", square_name(at))


def space_of(who: CharacterView) -> list[Square]:
    return space_at(who.square, who.space) if who.square else []


def _covered(shown: range, size: int) -> range:
    """Returns the columns or rows of squares that these columns or rows of the picture touch."""
    return range(shown.start // size + 1, (shown.stop - 1) // size + 2)


class GridMap(Board):
    SHOWS_OUTLOOK = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cursor: Square | None = None  # only where the map is edited
        self.marked: Square | None = None
        self._painted: tuple[object, list[Line]] | None = None
        self._bare: tuple[object, dict[Square, tuple[Face, Click]]] = None, {}
        self._explained: tuple[object, list[Line]] = None, []

    def watched(self) -> object:
        return self._state(), self.cursor, self.marked, self.pans

    def _state(self) -> object:
        session, view, outlook = self.session, self.session.view, self.session.outlook
        return view.floor, view.characters, session.character, outlook.reach, outlook.threat

    @property
    def _shade(self) -> str:
        """A theme that has no colour for the ground stipples it instead."""
        ground = self.session.look.style("reach").bgcolor
        return STIPPLE if not ground or ground.is_default else " "

    def draw(self, width: int, height: int) -> list[Line]:
        session, floor, title = self.session, self.session.view.floor, [Span("Map", "dim")]
        if not floor or not (all(floor.size) or self.marked or self.cursor not in (None, (1, 1))):
            advice = _EMPTY if session.view.gm else _EMPTY[:1]
            return box(centred(advice, width - 4, height - 2), width, height, title)
        legend = self._legend(floor, width - 6)[: 1 + height // _LEGEND_ROWS]
        room = max(1, width - 4 - _RULER), max(1, height - 2 - len(legend))
        if all(floor.size):
            squares = max(floor.size[0], _FEWEST[0]), max(floor.size[1], _FEWEST[1])
        else:
            squares = max(1, room[0] // (SMALLEST + 1)), room[1]
        across, down = size = square_size(squares, (room[0] - 1, room[1]))
        chosen = session.selected.square if session.selected else None
        x, y = self.cursor or chosen or (1, 1)
        shown = self.in_sight(
            area(0, 0, squares[0] * across + 1, squares[1] * down),
            room,
            area((x - 1) * across, (y - 1) * down, across + 1, down),
            (2 * across, 2 * down),
            size,
        )
        # The rulers go with a picture that is centred. One column is kept for the cursor's bracket.
        margin = max(0, -1 - shown.xs.start), max(0, -shown.ys.start)
        shown = Area(shown.xs[margin[0] :], shown.ys[margin[1] :])
        key = self._state(), shown, size, self._shade
        if not self._painted or self._painted[0] != key:
            self._painted = key, self._paint(floor, shown, size)
        lines = self._painted[1].copy()
        for at, brackets in ((self.marked, _MARK), (self.cursor, _CURSOR)):
            for column, row, span in _ring(at, size, *brackets) if at else ():
                if row in shown.ys:
                    row -= shown.ys.start
                    lines[row] = overlaid(lines[row], column - shown.xs.start, span, len(shown.xs))
        if self.cursor:
            about = Span(f" {self._described(floor, self.cursor)}", "dim")
            title = [Span(square_name(self.cursor), "strong"), about]
        ruled = _ruled(lines, shown, size, (x, y), floor.size if all(floor.size) else squares)
        lines = [*[[]] * margin[1], *([Span(" " * margin[0]), *line] for line in ruled)]
        lines += [*[[]] * (room[1] + 1 - len(lines)), *legend[:-1]]
        return self.framed(lines, width, height, title, legend[-1:])

    def _legend(self, floor: FloorView, width: int) -> list[Line]:
        """Explains the whole floor's signs, so that its rows stay the same as play goes on."""
        if (key := (floor, width, self._shade)) != self._explained[0]:
            signs = _signs(floor, self._shade)
            items = ([Span(*sign), Span(f" {meaning}", "dim")] for meaning, sign in signs)
            self._explained = key, flow(items, width, "  ")
        return self._explained[1]

    def _described(self, floor: FloorView, at: Square) -> str:
        here = [one.name for one in self.session.view.characters if at in space_of(one)]
        here += [one.name for one in floor.blasts if one.square == at]
        light = _light(floor, at)
        if self.session.view.gm or light != "unseen":
            here.append(floor.squares.get(square_name(at), "floor"))
        here += [light] if light else []
        here += [one.name for one in floor.rooms if one.holds(at)]
        return ", ".join([*here, "threatened"] if at in self.session.outlook.threat else here)

    def _token(self, one: CharacterView, at: Square) -> Token:
        """A large token has its name in its top left square, which is the one to type."""
        chosen, side = one.name == self.session.character, side_role(one)
        track = one.sheet.tracks[0] if one.sheet and one.sheet.tracks and not one.down else None
        is_secret = one.hidden or one.unseen
        roles = "token" if chosen else "hidden-token" if is_secret else f"{side}-token"
        roles = "dim struck" if one.down else roles
        if one.square and at != one.square:
            return Token("", False, "", "", roles, joined=at[0] != one.square[0])
        return Token(
            one.name,
            side == "party",
            "▸" if chosen else "×" if one.down else "?" if is_secret else "",
            f"{track.current}/{track.full}" if track else "",
            roles,
        )

    def _paint(self, floor: FloorView, shown: Area, size: Spot) -> list[Line]:
        session, shade = self.session, self._shade
        columns, rows = _covered(shown.xs, size[0]), _covered(shown.ys, size[1])
        if (key := (floor, columns, rows, shade == STIPPLE, session.view.gm)) != self._bare[0]:
            self._bare = key, dict(_bare_squares(*key))
        squares = self._bare[1].copy()
        reach, threat = set(session.outlook.reach), set(session.outlook.threat)
        for at in (reach | threat) & squares.keys():
            face, click = squares[at]
            squares[at] = _shaded(face, shade if at in reach else "", at in threat), click
        for who in sorted(session.view.characters, key=lambda one: not one.down):
            for at in squares.keys() & space_of(who) if not who.aboard else ():
                click = _click(at) if self.cursor else Click("character", who.name)
                squares[at] = squares[at][0]._replace(token=self._token(who, at)), click
        left, top = shown.xs.start % size[0], shown.ys.start % size[1]
        lines: list[Line] = []
        for y in rows:
            band = tuple(map(squares.get, product(columns, [y])))
            lines += _band(band, size, left, left + len(shown.xs))
        return lines[top : top + len(shown.ys)]


def _light(floor: FloorView, at: Square) -> Light:
    def holds(rows: Rows) -> bool:
        return at[1] < len(rows) and bool(rows[at[1]] >> at[0] & 1)

    if floor.in_view is None or floor.seen is None:
        return ""
    if holds(floor.in_view):
        return "in view"
    return "remembered" if holds(floor.seen) else "unseen"


def _bare_squares(
    floor: FloorView, columns: range, rows: range, stippled: bool, gm: bool
) -> Iterator[tuple[Square, tuple[Face, Click]]]:
    """Yields the squares as they look whoever is selected, and with nobody on them."""
    clouds, things = _blasts(floor)
    for at in product(columns, rows):
        (x, y) = at
        if 1 <= x <= WIDEST and 1 <= y <= WIDEST:
            inside = not all(floor.size) or (x <= floor.size[0] and y <= floor.size[1])
            light = _light(floor, at) if inside else ""
            if light == "unseen" and not gm:
                inside, light = False, ""
            terrain = floor.squares.get(_click(at).which, "floor" if inside else "")
            face = Face(terrain, "", False, clouds.get(at), things.get(at), None, stippled, light)
            yield at, (face, _click(at))


@lru_cache(maxsize=256)
def _shaded(face: Face, reach: str, threat: bool) -> Face:
    return face._replace(reach=reach, threat=threat)


def _signs(floor: FloorView, shade: str) -> Iterator[tuple[str, tuple[str, str]]]:
    """Gives each meaning with its sign and roles. What is least easy to guess comes first."""
    yield "can reach", (shade * 2, "dim reach")
    yield "threatened", (HATCH, "threat hatch")
    yield "both", (HATCH + shade.strip(), "risky hatch")
    if floor.seen is not None:
        yield "in view", (SIGNS["floor"][0], "dim lit")
        yield "remembered", (FAINT_FLOOR["remembered"], "unseen")
    kinds = dict.fromkeys(one.kind for one in floor.blasts)
    yield from ((kind, _thing(kind)) for kind in kinds if kind != "smoke")
    if any(one.area and one.kind != "smoke" for one in floor.blasts):
        yield "blast", ("*", "")
    if any(one.aim for one in floor.blasts):
        yield "aimed at", (_AIM[0].strip(), _AIM[1])
    terrains = {*floor.squares.values(), *kinds} - {"floor", "wall", ""}
    yield from ((one, sign) for one, sign in SIGNS.items() if one in terrains)
    if shade == STIPPLE and "wall" in floor.squares.values():
        yield "wall", (BARE_WALL, "frame")


def _thing(kind: str) -> tuple[str, str]:
    roles = "secret strong" if kind == "hidden trap" else "bane"
    return "(*)" if kind == "grenade" else "/!\\", roles


@lru_cache(maxsize=256)
def _band(
    squares: tuple[tuple[Face, Click] | None, ...], size: Spot, start: int, stop: int
) -> list[Line]:
    """Draws some columns of one row of squares."""
    lines: list[Line] = [[] for _ in range(size[1])]
    nothing = [[Span(" " * size[0])]] * size[1]
    for square in squares:
        parts = square_lines(square[0], size, square[1]) if square else nothing
        for line, part in zip(lines, parts, strict=True):
            line += part
    return [cut(line, start, stop) for line in lines]


def _blasts(floor: FloorView) -> tuple[dict[Square, tuple[str, str]], ...]:
    """Returns the signs of the squares that blasts cover, and of blasts and rooms' numbers."""
    clouds: dict[Square, tuple[str, str]] = {}
    things = {one.corners[0]: (one.name.split()[-1][-3:], "secret") for one in floor.rooms}
    for blast in floor.blasts:
        clouds |= dict.fromkeys(blast.area, _CLOUDS.get(blast.kind, ("*", "refusing")))
        if blast.aim:
            things[blast.aim] = _AIM
        if blast.kind != "smoke":
            things[blast.square] = _thing(blast.kind)
    return clouds, things


def _ring(
    at: Square, size: Spot, left: str, right: str, roles: str
) -> Iterator[tuple[int, int, Span]]:
    """Brackets a square, in the gaps to either side of whatever stands on it."""
    (width, height), click = size, _click(at)
    x, y = (at[0] - 1) * width, (at[1] - 1) * height
    for row in range(height):
        part = 0 if height == 1 else 1 if row == 0 else 3 if row == height - 1 else 2
        yield x if width > SMALLEST else x - 1, y + row, Span(left[part], roles, click)
        yield x + width, y + row, Span(right[part], roles, click)


def _ruled(lines: list[Line], shown: Area, size: Spot, focus: Square, last: Square) -> list[Line]:
    """Puts the columns' letters over the picture, and the rows' numbers beside it."""
    (width, height), letters = size, []
    for x in _covered(shown.xs, width):
        name = square_name((x, 1))[:-1] if 1 <= x <= max(last[0], focus[0]) else ""
        text = f"{name:>{width // 2 + 1}}".ljust(width)
        letters.append(Span(text, "turn strong" if x == focus[0] else "dim"))
    left = shown.xs.start % width
    ruled = [[Span(" " * _RULER), *fit(cut(letters, left, left + len(shown.xs)), len(shown.xs))]]
    for row, line in zip(shown.ys, lines, strict=True):
        y = row // height + 1
        number = (
            f"{y:>2}" if row % height == (height - 1) // 2 and y <= max(last[1], focus[1]) else ""
        )
        ruled.append([Span(number.ljust(_RULER), "turn strong" if y == focus[1] else "dim"), *line])
    return ruled
