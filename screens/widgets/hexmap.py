"""The travel map. Only the hexes in sight are looked at, so its size costs nothing."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from gmconsole.model import hexes
from gmconsole.model.hexes import Hex
from gmconsole.model.view import ChunkView, SiteView, TerrainView

from ..session import Session
from .panel import Panel
from .spans import Click, Line, Span, box, centred, window

Cell = tuple[str, str, Click | None]
Spot = tuple[int, int]
_BLANK: Cell = (" ", "", None)
_EMPTY = (
    "There is no travel map yet.",
    "`G` makes a region. Or `v` marks a corner, and `t` paints from there to the cursor.",
)


class Shape(NamedTuple):
    """How one hex is drawn. In `rows`, a letter is its inside: g has the terrain's glyph."""

    rows: tuple[str, ...]
    across: int
    down: int
    centre: Spot
    spokes: Sequence[Sequence[Spot]]  # where a road or river runs, for each way


_SMALL_HEX = Shape((" __", "/gg\\", "\\__/"), 3, 2, (2, 1), [()] * 8)
_SMALL_SQUARE = Shape(("┼──┼", "│gg│", "┼──┼"), 3, 2, (2, 1), [()] * 8)
_LARGE_HEX = Shape(
    ("  _____", " /sgsgs\\", "/sgsssgs\\", "\\ssgsgss/", " \\_____/"),
    7,
    4,
    (4, 2),
    (
        [(4, 1)],
        [(6, 2), (7, 1)],
        [],
        [(6, 3), (7, 3)],
        [(4, 3), (4, 4)],
        [(2, 3), (1, 3)],
        [],
        [(2, 2), (1, 1)],
    ),
)
_LARGE_SQUARE = Shape(
    ("┼───────┼", "│sgsssgs│", "│sssgsss│", "│sgsssgs│", "┼───────┼"),
    8,
    4,
    (4, 2),
    (
        [(4, 1), (4, 0)],
        [(6, 1)],
        [(6, 2), (8, 2)],
        [(6, 3)],
        [(4, 3)],
        [(2, 3)],
        [(2, 2)],
        [(2, 1)],
    ),
)


class Ground(NamedTuple):
    terrain: TerrainView | None
    roads: int
    rivers: int
    seen: bool


class HexMap(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.cursor: Hex = (1, 1)
        self.marked: Hex | None = None
        self.zoomed = self.active = False
        self._corner = (0, 0)
        self._indexed: object = None
        self._chunks: dict[Hex, ChunkView] = {}
        self._sites: dict[Hex, SiteView] = {}
        self._centred = False

    def watched(self) -> object:
        view = self.session.view
        routes = [(one.at, one.believed, one.path, one.stops) for one in view.journeys]
        return (
            self.cursor,
            self.marked,
            self.zoomed,
            self.active,
            view.chunks,
            view.sites,
            view.terrains,
            routes,
            view.options["grid"],
        )

    def centre_on(self, at: Hex) -> None:
        self.cursor, self._centred = at, False

    def _index(self) -> None:
        view = self.session.view
        if self._indexed is not view:
            self._indexed, self._chunks = view, {one.at: one for one in view.chunks}
            self._sites = {one.at: one for one in view.sites}

    def ground(self, at: Hex) -> Ground:
        self._index()
        key, place = hexes.slot(at)
        if not (chunk := self._chunks.get(key)):
            return Ground(None, 0, 0, False)
        terrain = next(
            (one for one in self.session.view.terrains if one.code == chunk.terrain[place]), None
        )
        return Ground(
            terrain,
            hexes.links(chunk.roads[place]),
            hexes.links(chunk.rivers[place]),
            chunk.seen[place] != "0",
        )

    def site(self, at: Hex) -> SiteView | None:
        self._index()
        return self._sites.get(at)

    def draw(self, width: int, height: int) -> list[Line]:
        view, inner, rows = self.session.view, width - 4, height - 2
        title, roles = (
            [Span(hexes.name(self.cursor), "strong"), Span(f" {self._described()}", "dim")],
            "turn" if self.active else "frame",
        )
        if not (view.chunks or self.marked or self.cursor != (1, 1)):
            return box(centred(_EMPTY[: 1 + view.gm], inner, rows), width, height, roles=roles)
        square = view.options["grid"] == "square"
        shape = ((_SMALL_HEX, _LARGE_HEX), (_SMALL_SQUARE, _LARGE_SQUARE))[square][self.zoomed]
        drop = 0 if square else shape.down // 2
        room = max(1, (inner - 2) // shape.across), max(1, (rows - 1 - drop) // shape.down)
        self._scroll(room)
        cells = [[_BLANK] * inner for _ in range(rows)]
        left, top = self._corner
        shown = [
            (x, y)
            for x in range(left, left + room[0] + 1)
            for y in range(max(0, top - 1), top + room[1] + 1)
        ]

        def origin(at: Hex) -> Spot:
            return (at[0] - left) * shape.across, (at[1] - top) * shape.down + drop * (
                at[0] % 2 == 0
            )

        marks = self._marks()
        layers = (
            *((at, self._outline(at, shape, "frame")) for at in shown),
            *((at, self._inside(at, shape, marks.get(at))) for at in shown),
            *(
                (at, self._outline(at, shape, role))
                for at, role in ((self.marked, "party strong"), (self.cursor, "turn strong"))
                if at
            ),
        )
        for at, drawn in layers:
            (x0, y0), click = origin(at), Click("row", hexes.name(at))
            for (x, y), text, role in drawn:
                if 0 <= y0 + y < rows and 0 <= x0 + x < inner:
                    cells[y0 + y][x0 + x] = (text, role, click)
        lines = [
            [
                Span("".join(cell[0] for cell in run), *key)
                for key, run in groupby(row, key=lambda cell: cell[1:])
            ]
            for row in cells
        ]
        return box(lines, width, height, title, roles=roles)

    def _scroll(self, room: Spot) -> None:
        """It keeps a hex in sight beyond the cursor."""
        corner = []
        for chosen, first, size in zip(self.cursor, self._corner, room, strict=True):
            first = first if self._centred else chosen - size // 2
            for wanted in (chosen - 1, chosen + 1, chosen):
                first = window(hexes.FURTHEST + 1, size, max(0, wanted), first)
            corner.append(max(min(1, chosen), first))
        self._corner, self._centred = (corner[0], corner[1]), True

    def _described(self) -> str:
        ground, site = self.ground(self.cursor), self.site(self.cursor)
        facts = [
            site.label if site else "",
            ground.terrain.name if ground.terrain else "",
            "road" * bool(ground.roads),
            "river" * bool(ground.rivers),
            site.crossing if site else "",
            "shelter" * bool(site and site.shelter),
            "unseen" * bool(ground.terrain and not ground.seen),
        ]
        return ", ".join(filter(None, facts))

    def _marks(self) -> dict[Hex, tuple[str, str]]:
        marks: dict[Hex, tuple[str, str]] = {}
        journeys = self.session.view.journeys
        for one in journeys:
            marks |= dict.fromkeys(one.path, ("•", "route")) | dict.fromkeys(
                one.stops, ("×", "route")
            )
        for one in reversed(journeys):
            initial = one.name[0].upper() if cell_len(one.name[0]) == 1 else "&"
            marks |= {one.believed: ("?", "token")} if one.believed else {}
            marks[one.at] = ("@" if one.name == "party" else initial, "token")
        return marks

    def _outline(self, at: Hex, shape: Shape, roles: str) -> Iterator[tuple[Spot, str, str]]:
        terrain = self.ground(at).terrain
        if terrain or roles != "frame":
            chosen = roles != "frame"
            for y, row in enumerate(shape.rows):
                for x, glyph in enumerate(row):
                    if glyph not in " gs":
                        behind = terrain if y else self.ground((at[0], at[1] - 1)).terrain
                        floor = f"{behind.colour} " if behind and glyph == "_" else ""
                        heavy = {"/": "[", "\\": "]"} if y == 1 and len(shape.rows) == 3 else {}
                        yield (x, y), heavy.get(glyph, glyph) if chosen else glyph, floor + roles

    def _inside(
        self, at: Hex, shape: Shape, mark: tuple[str, str] | None
    ) -> Iterator[tuple[Spot, str, str]]:
        ground, site = self.ground(at), self.site(at)
        colour = ground.terrain.colour if ground.terrain else ""
        faint = "" if ground.seen else " unseen"
        for y, row in enumerate(shape.rows if ground.terrain else ()):
            for x, letter in enumerate(row):
                if letter in "gs" and ground.terrain:
                    yield (x, y), ground.terrain.glyph if letter == "g" else " ", colour + faint
        for bits, glyph, role in ((ground.rivers, "~", "river"), (ground.roads, "=", "road")):
            spots = (
                spot for way, spoke in enumerate(shape.spokes) if bits >> way & 1 for spot in spoke
            )
            yield from (
                (spot, glyph, f"{colour} {role}")
                for spot in ((shape.centre, *spots) if bits else ())
            )
        x, y = shape.centre
        if site and (site.crossing or (ground.roads and ground.rivers)):
            yield (x, y), "H", f"{colour} road"
        if site and (site.label or site.notes):
            name = (
                "".join(one for one in site.label if cell_len(one) == 1)[:7] if self.zoomed else ""
            )
            text, role = (
                name or ("□" if site.label else "!"),
                "label" if site.label else "secret strong",
            )
            start = x - len(text) // 2 if self.zoomed else x - 1
            yield from (
                ((start + n, y + self.zoomed), letter, f"{colour} {role}")
                for n, letter in enumerate(text)
            )
        if mark:
            yield (x, y), mark[0], f"{colour} {mark[1]}"
        if self.zoomed and at == self.cursor:
            yield from (
                ((x + side, y), bracket, "turn strong") for side, bracket in ((-1, "["), (1, "]"))
            )
