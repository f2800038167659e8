"""The part of the travel map that is in sight. Only its hexes are looked at."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter

from rich.cells import cell_len

from gmconsole.model import hexes
from gmconsole.model.hexes import Hex
from gmconsole.model.map_views import JourneyView, SiteView, TerrainView

from ..presenter.spans import Click, Line
from .board import Area, Cell, Spot, joined
from .hexland import Ground, Land
from .hexshapes import Shape, ground_cells, off_centre, outline, spoke, way_cells

# In the order of the legend: each sign, with its roles and its meaning.
SIGNS = {
    "@": ("token", "party"),
    "?": ("token", "they think"),
    "•": ("route", "route"),
    "×": ("route", "stop"),
    "=": ("road", "road"),
    "~": ("river", "river"),
    "!": ("secret strong", "note"),
    "□": ("label", "place"),
    "H": ("road", "crossing"),
}
_LONGEST_LABEL = 14
_NUMBERED = 6  # rows to a hex, from which each has its number on it


@lru_cache(maxsize=4096)
def _click(at: Hex) -> Click:
    return Click("row", hexes.name(at))


@lru_cache(maxsize=2048)
def _runs(shape: Shape, at: Hex, ground: Ground) -> list[tuple[int, int, list[Cell]]]:
    """Returns each row of a hex's own cells, after the column and row at which it begins."""
    runs, click = [], _click(at)
    for y, row in groupby(ground_cells(shape, ground), itemgetter(1)):
        xs, cells = zip(*((x, (letter, roles, click)) for x, _, letter, roles in row), strict=True)
        runs.append((xs[0], y, list(cells)))
    return runs


@lru_cache(maxsize=4)
def _beside(some: tuple[Hex, ...], square: bool) -> frozenset[Hex]:
    return frozenset(one for at in some for one in hexes.around(at, square)).difference(some)


class HexPicture:
    def __init__(
        self,
        land: Land,
        journeys: Sequence[JourneyView],
        shape: Shape,
        shown: Area,
        last: "HexPicture | None",
    ) -> None:
        self._land, self._shape, self._shown = land, shape, shown
        self._written: set[Spot] = set()  # by labels and marks, which nothing may cover
        self.signs: set[str] = set()
        self.terrains: set[TerrainView] = set()
        self.has_unseen = False
        self.columns, rows = (
            range(max(0, part.start // size - 1), min(hexes.FURTHEST, part.stop // size) + 1)
            for part, size in ((shown.xs, shape.across), (shown.ys, shape.down))
        )
        self._hexes = {(x, y): land.ground((x, y)) for x in self.columns for y in rows}
        same = last if last and (last._shape, last._shown) == (shape, shown) else None
        self._origins: dict[Hex, Spot] = same._origins if same else {}
        self._ground: list[list[Cell]] = self._drawn_ground(same)
        self._cells = [row.copy() for row in self._ground]
        self._draw_coast()
        self._draw_ways()
        sites = [site for at in self._hexes if (site := land.sites.get(at))]
        for site in sites:
            self._draw_site(site)
        self._draw_journeys(journeys)
        for at, ground in self._hexes.items() if shape.down >= _NUMBERED else ():
            name = hexes.name(at) if ground.terrain else ""
            self._write(at, shape.centre[0] - len(name) // 2, 1, name, "dim")
        for site in sites:
            self._draw_label(site)
        # A shift changes few rows, so the others are taken from the last picture.
        old = last._rows if last and last._shown == shown else None
        self._rows: list[tuple[list[Cell], Line]] = [
            old[y] if old and old[y][0] == row else (row, joined(row))
            for y, row in enumerate(self._cells)
        ]

    def _origin(self, at: Hex) -> Spot:
        if at not in self._origins:
            x, y = self._shape.origin(at)
            self._origins[at] = x - self._shown.xs.start, y - self._shown.ys.start
        return self._origins[at]

    def _holds(self, x: int, y: int) -> bool:
        return 0 <= y < len(self._cells) and 0 <= x < len(self._cells[0])

    def _write(self, at: Hex, x: int, y: int, text: str, roles: str) -> list[Spot]:
        """Writes on the ground that is there already, and returns the cells that were in sight."""
        left, top = self._origin(at)
        spots = []
        for column, letter in enumerate(text, left + x):
            if self._holds(column, top + y):
                _, ground, click = self._cells[top + y][column]
                self._cells[top + y][column] = letter, f"{ground} {roles}", click or _click(at)
                spots.append((column, top + y))
        return spots

    def _drawn_ground(self, last: "HexPicture | None") -> list[list[Cell]]:
        """Draws only those hexes that differ from the last picture of the same area."""
        shape, width, height = self._shape, len(self._shown.xs), len(self._shown.ys)
        blank: Cell = (" ", "", None)
        cells = [row.copy() for row in (last._ground if last else [[blank] * width] * height)]
        for at, ground in self._hexes.items():
            left, top = self._origin(at)
            is_drawn = last and last._hexes[at] == ground
            for x, y, run in () if is_drawn else _runs(shape, at, ground):
                if 0 <= top + y < height and -len(run) < (start := left + x) < width:
                    shown = run[max(0, -start) : width - start]
                    cells[top + y][max(0, start) : start + len(run)] = shown
            x, y = left + shape.centre[0], top + shape.centre[1]
            if ground.terrain and 0 <= x < width and 0 <= y < height:
                self.terrains.add(ground.terrain)
                self.has_unseen |= not ground.seen
        return cells

    def _draw_coast(self) -> None:
        """Closes the hexes at the land's edge, which have no neighbour to draw their far sides."""
        shape, known = self._shape, self._hexes
        coast = {*_beside(tuple(at for at, one in known.items() if not one.terrain), shape.square)}
        coast.update(at for at in known if 0 in at or hexes.FURTHEST in at)
        for at in (one for one in coast if (known.get(one) or self._land.ground(one)).terrain):
            left, top = self._origin(at)
            for x, y, letter in outline(shape):
                if self._holds(left + x, top + y) and self._cells[top + y][left + x][0] == " ":
                    self._write(at, x, y, letter, "frame")

    def _draw_ways(self) -> None:
        shape = self._shape
        land = ((at, one) for at, one in self._hexes.items() if one.roads or one.rivers)
        for at, ground in land:
            for x, y, letter, roles in way_cells(shape, ground.roads, ground.rivers):
                if self._write(at, x, y, letter, roles):
                    self.signs.add(letter)

    def _mark(self, at: Hex, sign: str, text: str = "", aside: int = 0) -> None:
        """Puts a sign in a hex's centre. A terrain's only glyph makes way for it."""
        if at not in self._hexes:
            return
        (x, y), ground = self._shape.centre, self._hexes[at]
        if self._shape.small and ground.terrain and not (ground.rivers or aside):
            self._write(at, x - 1, y, ground.terrain.glyph, "")
        elif ground.terrain and not (self._shape.small or ground.seen or aside):
            self._write(at, *off_centre(self._shape, ground), ground.terrain.glyph, "")
        text = text or sign
        if spots := self._write(at, x + aside - len(text) // 2, y, text, SIGNS[sign][0]):
            self._written.update(spots)
            self.signs.add(sign)

    def _draw_site(self, site: SiteView) -> None:
        if site.crossing or site.label:
            self._mark(site.at, "□" if site.label else "H")
        if site.notes:
            self._mark(site.at, "!", aside=1 if self._shape.small else 3)

    def _has_sign(self, at: Hex) -> bool:
        site = self._land.sites.get(at)
        return bool(site and (site.crossing or site.label))

    def _draw_journeys(self, journeys: Sequence[JourneyView]) -> None:
        for one in journeys:
            for start, end in () if self._shape.small else pairwise((one.at, *one.path)):
                self._draw_leg(start, end)
                self._draw_leg(end, start)
            for at in one.path:
                if not self._has_sign(at):
                    self._mark(at, "•")
            for at in one.stops:
                self._mark(at, "×", aside=1 if self._has_sign(at) else 0)
        for one in reversed(journeys):
            initial = one.name[0].upper()[0] if cell_len(one.name[0]) == 1 else "&"
            sign = "@" if one.name == "party" else initial
            if one.believed:
                self._mark(one.believed, "?")
            self._mark(one.at, "@", sign if self._shape.small else f" {sign} ")

    def _draw_leg(self, start: Hex, end: Hex) -> None:
        """Dots the route from a hex's centre to its edge, if the next hex is its neighbour."""
        shape = self._shape
        if start in self._hexes and (way := hexes.way_to(start, end, shape.square)) is not None:
            for x, y in list(spoke(shape, way))[1::2]:
                self._write(start, x, y, "•", "route")

    def _draw_label(self, site: SiteView) -> None:
        """Writes a name under its sign, or over it, wherever it hides no mark or other name."""
        name = "".join(one for one in site.label if cell_len(one) == 1)
        name = name if len(name) <= _LONGEST_LABEL else name[: _LONGEST_LABEL - 1] + "…"
        (left, top), (x, y) = self._origin(site.at), self._shape.centre
        if not self._holds(left + x, top + y):
            return
        start = max(0, min(left + x - len(name) // 2, len(self._shown.xs) - len(name)))
        for row in (y + 1, y - 1):
            spots = {(start + n, top + row) for n in range(-1, len(name) + 1)}
            if self._holds(start, top + row) and self._written.isdisjoint(spots):
                self._written.update(self._write(site.at, start - left, row, name, "label"))
                return

    def lines(self, rings: Sequence[tuple[Hex, str, str]]) -> list[Line]:
        """Returns the picture with some hexes ringed, each by its brackets and in its roles."""
        shape, changed = self._shape, dict[int, list[Cell]]()
        centre, middle = shape.centre
        for at, brackets, roles in rings:
            left, top = self._origin(at)
            sides = (centre - 2, middle, brackets[0]), (centre + 2, middle, brackets[1])
            for x, y, letter in (*outline(shape), *sides):
                x, y = left + x, top + y
                if self._holds(x, y) and (letter in brackets or (x, y) not in self._written):
                    row = changed.setdefault(y, self._cells[y].copy())
                    row[x] = letter, f"{row[x][1]} {roles}", row[x][2]
        return [
            joined(changed[y]) if y in changed else one for y, (_, one) in enumerate(self._rows)
        ]
