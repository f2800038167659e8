"""The Map screen, where it is a 5 ft grid."""

from collections.abc import Callable

from textual.app import ComposeResult

from gmconsole.language.tokens import quote
from gmconsole.model.link import Focus
from gmconsole.model.page_views import PageQuery
from gmconsole.model.sheet_views import CharacterView
from gmconsole.model.skirmish import DOORS, OPEN_DOOR, WIDEST, Square, read_squares, square_name

from .initiative import turn_status
from .presenter.keys import STEPS, STRIDES, key
from .presenter.prompts import CommandLine
from .presenter.selection import Selection
from .presenter.session import Session
from .presenter.spans import Click
from .widgets.grid import GridMap, space_of
from .widgets.loglines import LogTail
from .widgets.page import Body, Page
from .widgets.place import Place, PlacePanel
from .widgets.sheet import Ranges


def _is_elsewhere(page: "GridPage") -> bool:
    """Says whether the cursor is on another square than the selected character."""
    who = page.session.selected
    return bool(who and who.square != page.map.cursor)


def _is_marked(page: "GridPage") -> bool:
    return bool(page.map.marked)


def _in_a_fight(label: str) -> Callable[["GridPage"], str]:
    return lambda page: label if page.session.scene else ""


def _in_peace(label: str) -> Callable[["GridPage"], str]:
    return lambda page: "" if page.session.scene else label


def _is_vacant(page: "GridPage") -> bool:
    floor, (x, y) = page.session.view.floor, page.map.cursor or (1, 1)
    if not (floor and x <= floor.size[0] and y <= floor.size[1]):
        return False
    return not page._occupant and floor.squares.get(page._square) not in ("wall", "weak", *DOORS)


_TO_THE_CURSOR = {"m": "move", "S": "sprint", "t": "withdraw", "s": "step", "P": "place"}


class GridPage(Page):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.map = GridMap(session)
        self.panels = [self.map, PlacePanel(session, self._room), Ranges(session), LogTail(session)]
        self._followed: tuple[str, Square | None] | None = None
        self.map.cursor = (1, 1)

    def compose(self) -> ComposeResult:
        yield self.map
        yield Body(*self.panels[1:])

    def catch_up(self) -> None:
        """The cursor goes to whoever is selected, and with them when they move."""
        who = self.session.selected
        if who and (who.name, who.square) != self._followed:
            self._followed, self.map.cursor = (who.name, who.square), who.square or self.map.cursor
        floor = self.session.view.floor
        self.set_class(bool(floor and floor.rooms), "keyed")
        super().catch_up()

    def _room(self) -> Place | None:
        floor, at = self.session.view.floor, self.map.cursor or (1, 1)
        room = next((one for one in (floor.rooms if floor else ()) if one.holds(at)), None)
        return Place(PageQuery(room.name, "room"), room.name) if room else None

    def heeded(self, selection: Selection) -> Focus:
        room = self._room()
        return Focus(selection.character, group=selection.group, topic=room.query if room else None)

    def status(self) -> str:
        return turn_status(self.session)

    def leading(self) -> tuple[str, ...]:
        offers = self.session.offers
        npcs_are_up = any(one.verb == "autopilot" and not one.unavailable for one in offers)
        return "next", "done", *(["autopilot"] if npcs_are_up else [])

    @property
    def _square(self) -> str:
        return square_name(self.map.cursor or (1, 1))

    @property
    def _occupant(self) -> CharacterView | None:
        standing = (one for one in self.session.view.characters if not one.down)
        return next((one for one in standing if self.map.cursor in space_of(one)), None)

    @property
    def _enemy(self) -> CharacterView | None:
        there, who = self._occupant, self.session.selected
        return there if there and who and there.side != who.side else None

    @property
    def _door(self) -> str:
        """Returns the kind of door that is at the cursor, if there is one."""
        floor = self.session.view.floor
        kind = floor.squares.get(self._square, "") if floor else ""
        return kind if kind in DOORS else ""

    def _take_area(self) -> str:
        """Names all from the mark to the cursor, and drops the mark."""
        marked, self.map.marked = self.map.marked, None
        return f"{square_name(marked)}-{self._square}" if marked else self._square

    def _begin(self, verb: str, target: str) -> None:
        line = f"{verb} {quote(self.session.character)} {quote(target)} "
        self.session.prompt = CommandLine(self.session, line, picking=True)

    @key(" ".join(STRIDES), "Select a square. HJKL or Shift go five", name="←↑↓→")
    def _select_square(self, key: str) -> None:
        (x, y), (dx, dy) = self.map.cursor or (1, 1), STRIDES[key]
        self.map.cursor = max(1, min(WIDEST, x + dx)), max(1, min(WIDEST, y + dy))

    @key(
        "enter",
        "Move to the square, attack the enemy in it, select the friend, or open the door",
        _in_a_fight("move or attack"),
    )
    @key("a", "Attack the enemy in the square", when=lambda page: page._enemy, verb="attack")
    def _use_square(self, key: str = "") -> None:
        session, there = self.session, self._occupant
        if self._enemy:
            self._begin("attack", self._enemy.name)
        elif there and not (there == session.selected and there.square != self.map.cursor):
            session.select(there.name)
        elif self._door not in ("", OPEN_DOOR):
            self._swing()
        elif who := session.selected:
            walks = who.square and (session.scene or not session.view.gm)
            session.send(f"{'move' if walks else 'place'} {quote(who.name)} {self._square}")

    @key("m", "Move to the square", when=_is_elsewhere, verb="move")
    @key("S", "Sprint to it", _in_a_fight("sprint"), when=_is_elsewhere, verb="sprint")
    @key("s", "Step to it", _in_a_fight("step"), when=_is_elsewhere, verb="step")
    @key("t", "Withdraw to it", _in_a_fight("withdraw"), when=_is_elsewhere, verb="withdraw")
    @key(
        "P",
        "Put the selected character there, with any of their group who are off the map",
        _in_peace("place"),
        when=_is_elsewhere,
        gm=True,
        verb="place",
    )
    def _go(self, key: str) -> None:
        names = self._to_place() if key == "P" else [self.session.character]
        self.session.send(f"{_TO_THE_CURSOR[key]} {','.join(map(quote, names))} {self._square}")

    def _to_place(self) -> list[str]:
        """Someone who is not yet on the map brings all of their group who are not."""
        who, view = self.session.selected, self.session.view
        if not (who and who.group) or who.square:
            return [self.session.character]
        return [one.name for one in view.characters if one.group == who.group and not one.square]

    @key(
        "o",
        "Open or close the door in it. Outside a fight, the GM needs nobody next to it",
        lambda page: "close" if page._door == OPEN_DOOR else "open",
        when=lambda page: page._door,
        verb="open",
    )
    def _swing(self, key: str = "") -> None:
        session, who, (x, y) = self.session, self.session.selected, self.map.cursor or (1, 1)
        verb, kind = ("close", "door") if self._door == OPEN_DOOR else ("open", OPEN_DOOR)
        near = who and any(max(abs(x - a), abs(y - b)) <= 1 for a, b in space_of(who))
        if who and (near or session.scene or not session.view.gm):
            session.send(f"{verb} {quote(who.name)} {self._square}")
        elif session.view.gm:
            session.send(f"square {self._square} {kind}")

    @key("i", "Throw a grenade at it", when=_is_elsewhere, verb="throw")
    def _throw(self, key: str) -> None:
        self._begin("throw", self._square)

    @key("tab shift+tab", "Select the next character", "fighter")
    def _select_character(self, key: str) -> None:
        self.session.select_next(STEPS[key])

    @key(
        "C",
        "Mark a corner of an area",
        _in_peace("corner"),
        gm=True,
    )
    @key("escape", "Drop the mark", "unmark", when=_is_marked)
    def _mark(self, key: str) -> None:
        again = key == "escape" or self.map.marked == self.map.cursor
        self.map.marked = None if again else self.map.cursor

    @key("F", "Fill the square, or all from the mark, with terrain", _in_peace("fill"), gm=True)
    def _paint(self, key: str) -> None:
        self.session.prompt = CommandLine(
            self.session, f"square {self._take_area()} ", picking=True
        )

    @key("v", "Reveal all from the mark", "reveal", when=_is_marked, gm=True, verb="reveal")
    @key(
        "V",
        "Conceal all from the mark",
        "conceal",
        when=_is_marked,
        gm=True,
        verb="conceal",
    )
    def _shade(self, key: str) -> None:
        self.session.send(f"{'reveal' if key == 'v' else 'conceal'} {self._take_area()}")

    @key("O", "Put an object there", _in_peace("object"), gm=True)
    @key("Z", "Put a trap there", _in_peace("trap"), gm=True)
    def _add(self, key: str) -> None:
        verb = "object" if key == "O" else "trap"
        self.session.prompt = prompt = CommandLine(self.session, f"{verb}  {self._square}")
        prompt.editor.cursor = len(verb) + 1  # where its name goes

    @key("N", "Add an NPC there", _in_peace("npc"), when=_is_vacant, gm=True, verb="npc")
    @key("+", "Summon from the bestiary there", _in_peace("summon"), when=_is_vacant, gm=True)
    def _add_npc(self, key: str) -> None:
        """They are never off the map, where fog would not hide them."""
        line = f"{'npc' if key == 'N' else 'summon'} square={self._square} "
        self.session.prompt = CommandLine(self.session, line, picking=True)

    def pointed(self, click: Click) -> None:
        was, self.map.cursor = self.map.cursor, read_squares(click.which)[0]
        if was == self.map.cursor:
            self._use_square()
