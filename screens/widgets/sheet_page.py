"""The Roster's sheet, and the form of every field that one key puts in its place."""

from typing import NamedTuple

from msgspec.structs import replace

from gmconsole.model.page_views import PageQuery, PageView
from gmconsole.model.sheet_views import CharacterView, FieldView, Figure, Sheet
from gmconsole.model.view import View

from ..presenter.editor import Editor
from ..presenter.session import Session
from ..presenter.spans import Line, Span, box, centred, crop, keyed
from . import sheet_parts as parts
from .cells import (
    GAP,
    Block,
    Cells,
    Place,
    Spot,
    beside,
    column_width,
    dealt,
    neighbour,
    places,
    stacked,
)
from .comparison import comparison
from .panel import Panel, name_span

_LIST = 22  # the least columns that the list takes, for keys that come before it is laid out
_FRAME, _LOG = 4, 4  # rows of the window that the top line and the dock take, and the least log
_COLUMN, _FORM_COLUMN = 26, 24
_WITH_ASIDE = 100  # columns, from which who they are stands beside what they can do
_AIRY = 22  # rows, from which blocks have a blank line between them
_SLACK = 4  # blank rows that the pane keeps, so that its border seldom moves
_EMPTY = ("Nobody is here yet.", "`C` adds a player character and `N` an NPC. A name is enough.")


class Layout(NamedTuple):
    lines: Block
    cells: Cells
    places: dict[str, Place]


class SheetPage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.chosen = ""  # the key of the selected cell; none while the list has the selection
        self.editor: Editor | None = None
        self.every_field = False
        self._chosen_for = ""  # on whose sheet
        self._height = 0
        self._laid: tuple[object, Layout] | None = None

    @property
    def spot(self) -> Spot | None:
        return self._layout().cells.spots.get(self.chosen) if self.chosen else None

    @property
    def field(self) -> FieldView | None:
        return self._layout().cells.fields[spot.path] if (spot := self.spot) else None

    def choose(self, key: str) -> None:
        self.chosen, self._chosen_for, self.editor = key, self.session.character, None

    def advance(self, step: int) -> None:
        if keys := list(self._layout().cells.spots):
            self.choose(keys[(keys.index(self.chosen) + step) % len(keys) if self.spot else 0])

    def step(self, dx: int, dy: int) -> None:
        """Goes to the nearest cell. To the left of them all is the list."""
        if not self.spot:
            if dx > 0:
                self.advance(1)
        elif (nearest := neighbour(self._layout().places, self.chosen, dx, dy)) or dx < 0:
            self.choose(nearest)
        else:
            self.scroll_rows(dy)  # what lies beyond the last cell can still be read

    def turn_over(self) -> None:
        """Goes between the sheet and the form, and stays on the same field if both have it."""
        spot, self.every_field = self.spot, not self.every_field
        self.chosen = self._chosen_for = ""
        if spot and spot.path in self._layout().cells.spots:
            self.choose(spot.path)
        elif spot or self.every_field:
            self.advance(1)

    def watched(self) -> object:
        session, view = self.session, self.session.view
        typed = self.editor and (self.editor.text, self.editor.cursor)
        shown = session.character, view.characters, view.ships, view.due, view.gm, view.requests
        return shown, session.outlook.bearings, self.every_field, self.chosen, typed, self._page

    @property
    def topic(self) -> PageQuery:
        """Asks for the page of the selected item, or else of the character or the ship."""
        name, item = self.session.character, self.chosen.rpartition(".")[0]
        is_ship = any(one.card.name == name for one in self.session.view.ships)
        own = PageQuery(name, "ship" if is_ship else "character")
        return PageQuery(item, "item") if item and not is_ship else own

    @property
    def _page(self) -> PageView | None:
        return self.session.page_of(self.topic)

    @property
    def _most_height(self) -> int:
        """Says how tall the pane may be. A tall window keeps a fifth of its rows for the log."""
        rows = self.app.size.height - _FRAME
        return max(3, rows - max(_LOG, rows // 6))

    def fit(self) -> None:
        """Leaves the log the rows that the sheet has no need of. A few are not worth a move."""
        height = self._most_height
        if height - 2 >= _AIRY and self.size.width:
            needed = max(len(self._layout().lines) + 2, _AIRY - 6)
            height = min(height, self._height if 0 <= self._height - needed <= _SLACK else needed)
        if height != self._height:
            self._height = self.styles.height = height

    def _layout(self) -> Layout:
        width, height = self.size.width or self.app.size.width - _LIST, self._most_height
        inputs = self.watched(), width, height
        if not self._laid or self._laid[0] != inputs:
            self._laid = inputs, self._lay_out(max(12, width - 4), height - 2)
        return self._laid[1]

    def _lay_out(self, width: int, rows: int, kept: tuple[Figure, ...] = ()) -> Layout:
        """Lays the pane out. The selected value is `kept` on the sheet though it is now unset."""
        one = self.session.selected
        sheet = one.sheet if one else None
        mine = bool(one and (one.mine or self.session.view.gm))
        cells = Cells(sheet.fields if sheet else (), self.chosen, self.editor, rolls=mine)
        if not one:
            lines = []
        elif not sheet:
            withheld = [cells.plain([Span("Only the GM has this sheet.", "dim")])]
            seen = parts.outside(cells, one, width), parts.notes(cells, one, self._page, width)
            lines = stacked([*seen, withheld], rows)
        elif self.every_field:
            lines = _form(cells, sheet, width, rows >= _AIRY)
        else:
            lines = self._sheet(cells, one, sheet, kept, width, rows)
            field = cells.fields.get(self.chosen) if one.name == self._chosen_for else None
            if field and self.chosen not in cells.spots and not kept:
                return self._lay_out(width, rows, (Figure(field.label, field.value, field.path),))
        return Layout(lines, cells, places(lines))

    def _sheet(
        self,
        cells: Cells,
        one: CharacterView,
        sheet: Sheet,
        kept: tuple[Figure, ...],
        width: int,
        rows: int,
    ) -> Block:
        view, airy = self.session.view, rows >= _AIRY
        aside = width // 3 - GAP if width >= _WITH_ASIDE else 0
        main = width - aside - GAP if aside else width
        count = 2 if main >= 2 * _COLUMN + GAP else 1
        size = column_width(main, count)
        state = [
            *dealt(([line] for line in parts.tracks(cells, sheet, size)), count, size, False),
            *parts.figures(cells, (*sheet.figures, *kept), main),
            *parts.troubles(cells, one, main),
            *parts.texts(cells, _requests(view, one), main),
        ]
        first = parts.belongings(cells, sheet, main, ["attack"] if aside else ["attack", "weapon"])
        tables = [
            *(parts.group(cells, each, size) for each in sheet.groups),
            *parts.company(cells, view, one, size),
        ]
        blocks = [
            state,
            *first,
            dealt(tables, count, size, airy),
            dealt(parts.attributes(cells, sheet, size), count, size, airy),
        ]
        if aside:
            carried = parts.belongings(cells, sheet, size, ["weapon", "gear"])
            blocks.append(dealt(carried, count, size, airy))
        else:
            blocks += parts.belongings(cells, sheet, main, ["gear"])
        story = [
            parts.specialties(cells, sheet, aside or main),
            parts.about(
                cells, _with_blanks(sheet) if one.mine and not view.gm else sheet, aside or main
            ),
            parts.due(cells, view, one, aside or main),
            parts.notes(cells, one, self._page, aside or main)
            or self._invitation(cells, aside or main),
        ]
        room = 10_000 if airy else rows
        if not aside:
            return stacked([*blocks, *story], room)
        story.append(parts.ranges(cells, view, self.session.outlook.bearings, aside))
        lines = beside([stacked(blocks, room), stacked(story, room)], [main, aside])
        table = comparison(cells, view, one, width, rows - len(lines) - 1) if sheet.ratings else []
        return stacked([lines, table], rows)

    def _invitation(self, cells: Cells, width: int) -> Block:
        """Gives the GM a place to begin the notes of someone who has none."""
        if "notes" not in cells.fields:
            return []
        lines = cells.prose(Spot("notes"), [[Span("None yet.", "dim")]], width)
        return parts.titled(cells, "Notes", lines, width)

    def draw(self, width: int, height: int) -> list[Line]:
        if not (one := self.session.selected):
            advice = _EMPTY if self.session.view.gm else _EMPTY[:1]
            return box(centred(advice, width - 4, height - 2), width, height)
        layout, sheet = self._layout(), one.sheet
        place = layout.places.get(self.chosen)
        where = f"aboard {one.aboard}" if one.aboard else f"in {one.zone}" if one.zone else ""
        facts = filter(None, (sheet.kind if sheet else "", one.side, where))
        foot = f"% is the chance of {sheet.odds_of}" if sheet and sheet.ratings else ""
        foot = "every field: `e` goes back" if sheet and self.every_field else foot
        return self.pane(
            layout.lines,
            width,
            height,
            [name_span(one, "strong")],
            keep=(max(0, place.row - 1), place.row + 1, place.row) if place else (),
            of=(one.name, self.every_field),
            corner=[Span(" · ".join(facts), "dim")],
            foot=keyed(foot, len(foot))[0] if foot else [],
            roles="turn" if place else "frame",
        )


def _with_blanks(sheet: Sheet) -> Sheet:
    """Gives a player a place to write whatever they have not yet said about their character."""
    blank = (one for one in sheet.fields if one.unset and one.right == "own")
    return replace(
        sheet, about=(*sheet.about, *(Figure(one.label, "…", one.path) for one in blank))
    )


def _requests(view: View, who: CharacterView) -> list[Line]:
    own = (one for one in view.requests if one.who == who.name)
    return [[Span("Asked of the GM: ", "dim"), Span(one.line, "turn")] for one in own]


def _form(cells: Cells, sheet: Sheet, width: int, airy: bool) -> Block:
    count = max(1, min(5, (width + GAP) // (_FORM_COLUMN + GAP)))
    size = column_width(width, count)
    sections: dict[str, list[FieldView]] = {}
    for field in sheet.fields:
        sections.setdefault(field.section, []).append(field)

    def row(field: FieldView) -> Line:
        value = [Span(field.value, "dim" if field.unset else "strong")]
        room = max(4, size - len(field.label) - 2)
        return cells.row(Spot(field.path), [Span(field.label, "dim")], crop(value, room), size)

    blocks = [parts.titled(cells, name, map(row, run), size) for name, run in sections.items()]
    return dealt(blocks, count, size, airy)
