"""The selected character at a glance, and how far off the others are."""

from collections.abc import Callable
from functools import lru_cache

from gmconsole.language.tokens import quote
from gmconsole.model.page_views import PageQuery, PageView
from gmconsole.model.sheet_views import CharacterView, Figure, Sheet

from ..presenter.prompts import CommandLine
from ..presenter.session import Session
from ..presenter.spans import Line, Span, box, centred, flow
from . import sheet_parts as parts
from .cells import Cells, stacked
from .panel import Panel, name_span
from .sheet_parts import range_lines

_WITH_STORY, _WHOLE_SHEET = 15, 20  # rows


def begin_roll(session: Session, word: str, verb: str = "roll") -> None:
    """Opens the selected character's roll, so that a modifier or real dice can still be added."""
    session.prompt = CommandLine(session, f"{verb} {quote(session.character)} {quote(word)} ")


class SheetPanel(Panel):
    SHOWS_OUTLOOK = True
    alone = False  # no card shows the tracks

    def watched(self) -> object:
        view = self.session.view
        shown = self.session.selected, self._page, bool(self.session.scene), self.alone
        return shown, self.session.outlook.bearings, view.characters, view.due

    @property
    def _page(self) -> PageView | None:
        return self.session.page_of(PageQuery(self.session.character, "character"))

    def draw(self, width: int, height: int) -> list[Line]:
        session, inner, rows = self.session, width - 4, height - 2
        if not (one := session.selected):
            return box(centred(["The selected character's sheet"], inner, rows), width, height)
        around = [
            parts.due(Cells(), session.view, one, inner),
            parts.ranges(Cells(), session.view, session.outlook.bearings, inner),
        ]
        rolls, page = one.mine or session.view.gm, self._page
        taken = sum(map(len, around))
        blocks = [*_blocks(one, page, inner, rows, taken, rolls, self.alone), *around]
        if not (session.scene or one.player):  # between fights, who they are matters most
            told = parts.notes(Cells(rolls=rolls), one, page, inner)
            blocks.sort(key=lambda block: block != told)
        body = stacked(blocks, rows if rows >= _WHOLE_SHEET else 0)
        title, corner = [name_span(one, "strong")], [Span(one.zone or one.side, "dim")]
        return self.pane(body, width, height, title, of=one.name, corner=corner)


class SheetOf(Panel):
    """Shows the sheet of someone who need not be selected, or not even finished."""

    def __init__(
        self, session: Session, who: Callable[[], CharacterView | None], empty: str
    ) -> None:
        super().__init__(session)
        self._who, self._empty = who, empty

    def watched(self) -> CharacterView | None:
        return self._who()

    def draw(self, width: int, height: int) -> list[Line]:
        inner, rows = width - 4, height - 2
        if not (one := self._who()):
            return box(centred([self._empty], inner, rows), width, height)
        body = stacked(_blocks(one, None, inner, rows, 0, False, True), rows)
        return self.pane(body, width, height, [name_span(one, "strong")], of=one.name)


@lru_cache(maxsize=64)
def _blocks(
    one: CharacterView,
    page: PageView | None,
    width: int,
    rows: int,
    taken: int,
    rolls: bool,
    alone: bool,
) -> list[list[Line]]:
    """Draws as much of a sheet as there is room for, when some of the rows are taken."""
    cells = Cells(rolls=rolls)
    notes = parts.notes(cells, one, page, width)
    if not (sheet := one.sheet):
        return [parts.outside(cells, one, width), notes]
    figures, troubles = (
        parts.figures(cells, sheet.figures, width),
        parts.troubles(cells, one, width),
    )
    groups = [parts.group(cells, each, width) for each in sheet.groups]
    if rows < _WHOLE_SHEET:  # the card above shows the tracks, but for the pools
        items = parts.item_lines(cells, sheet.items, width)
        talents = [[Span(each.name, "turn")] for each in sheet.effects if each.kind == "specialty"]
        scores, skills = _scores(cells, sheet, width)
        pools = (each for each in sheet.tracks if each.role == "pool" and not alone)
        left = (Figure(each.name, f"{each.current}/{each.full}") for each in pools)
        figures = parts.figures(cells, (*left, *sheet.figures), width)
        return [
            parts.tracks(cells, sheet, width) if alone else [],
            scores,
            troubles,
            skills,
            items,
            figures,
            flow(talents, width, ", "),
            *groups,
            parts.about(cells, sheet, width) if alone and rows >= _WITH_STORY else [],
            notes,
        ]
    tracks = parts.tracks(cells, sheet, width)
    above = [[*tracks, *figures, *troubles], *parts.belongings(cells, sheet, width), *groups]
    below = [parts.specialties(cells, sheet, width), parts.about(cells, sheet, width), notes]
    skills = [line for block in parts.attributes(cells, sheet, width) for line in block]
    room = rows - taken - sum(map(len, above))
    if len(skills) <= room:
        return [*above, skills, *below]
    trained = parts.attributes(cells, sheet, width, untrained=False)
    skills, rest = [line for block in trained for line in block], _untrained(cells, sheet, width)
    fits = len(skills) + len(rest) + sum(map(len, below)) <= room
    return [*above, skills, rest if fits else [], *below]


def _untrained(cells: Cells, sheet: Sheet, width: int) -> list[Line]:
    each = (
        cells.rolling(one.path, [Span(f"{one.name} ", "dim"), Span(one.chance)])
        for one in sheet.skills
        if not (one.level or one.barred)
    )
    barred = flow(([Span(one.name, "dim")] for one in sheet.skills if one.barred), width, ", ")
    return [
        *parts.titled(cells, "Untrained", cells.words(each, width), width),
        *parts.titled(cells, "Needs training: no dice", barred, width),
    ]


def _scores(cells: Cells, sheet: Sheet, width: int) -> list[list[Line]]:
    """Lists the attributes, and then the trained skills, in as few lines as will hold them."""

    def item(word: str, name: str, score: str) -> Line:
        return cells.rolling(word, [Span(f"{name} ", "dim"), Span(score, "strong")])

    attributes = (item(one.path, one.short, one.score) for one in sheet.ratings)
    skills = (item(one.path, one.name, one.level) for one in sheet.skills if one.level)
    return [cells.words(attributes, width), cells.words(skills, width) if sheet.ratings else []]


class Ranges(Panel):
    SHOWS_OUTLOOK = True

    def watched(self) -> object:
        return self.session.character, self.session.outlook.bearings, self.session.view.characters

    def draw(self, width: int, height: int) -> list[Line]:
        one, bearings = self.session.selected, self.session.outlook.bearings
        body = list(range_lines(self.session.view, bearings, width - 4))
        if not body:
            placed = one and (one.zone or one.square)
            why = "Nobody else is on the map." if placed else "Not on the map."
            body = centred([why], width - 4, height - 2)
        title = [Span("From ", "dim"), name_span(one, "strong")] if one else [Span("Range", "dim")]
        return self.pane(body, width, height, title, of=self.session.character)
