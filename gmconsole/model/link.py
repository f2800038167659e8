"""What passes between a seat and the store. It is all that a screen or a script is given."""

from collections.abc import Callable, Sequence
from typing import Protocol

from gmconsole.model.forecast import Job
from gmconsole.model.log_views import Entry
from gmconsole.model.page_views import PageEntry, PageQuery, PageView
from gmconsole.model.parts import Frozen
from gmconsole.model.skirmish import Square
from gmconsole.model.view import View

Json = bool | int | float | str | Sequence[str | int] | None
Watcher = Callable[[int, int], None]  # is told how much of some long work is done, and of how much


class Focus(Frozen, frozen=True):
    """What is selected on screen, by name."""

    character: str = ""
    zone: str = ""
    scene: str = ""
    question: str = ""  # the token of the question that is being answered
    group: str = ""  # the keys act for all of it, and not just for the character
    ship: str = ""
    station: str = ""
    page: str = ""  # the offers are then only those that its keys and footer need
    topic: PageQuery | None = None  # the page that the screen shows
    draft: str | None = None  # a text from an editor, which no command line could hold


class Hosting(Frozen, frozen=True):
    address: str
    port: int | None = None


class Reply(Frozen, frozen=True):
    ok: bool
    text: str
    value: Json = None
    has_value: bool = False
    notes: tuple[str, ...] = ()  # the lines of the text that are neither log nor question
    anyway: str = ""  # the line that overrules this refusal
    again: str = ""  # the line that was taken back, with its faces
    hosting: Hosting | None = None  # the store cannot open a table, but a console can
    headings: tuple[int, ...] = ()  # the lines of the text that are headings, counted from 0
    job: Job | None = None  # a forecast, which whoever asked for it runs, so as to hold up nobody


class Preview(Frozen, frozen=True):
    """What a line would do if it were entered now."""

    text: str = ""
    pool: str = ""
    modifiers: tuple[str, ...] = ()
    odds: str = ""
    chance: str = ""
    problem: str = ""
    incomplete: bool = False
    details: tuple[str, ...] = ()  # log lines that would go (-) and come (+), or commands
    takes_hits: bool = False  # its real dice may be given as a number of hits


class Choice(Frozen, frozen=True):
    label: str
    detail: str
    line: str  # the whole line, with this choice in it
    ready: bool  # that line needs nothing more
    preview: Preview
    letter: str = ""  # that picks it, in a menu
    ticked: bool | None = None  # in a list to tick off, where `line` is only its word


class Assist(Frozen, frozen=True):
    usage: str
    choices: tuple[Choice, ...]
    wanted: bool  # Enter should take a choice rather than run the line
    preview: Preview
    for_another: str = ""  # the line without its first name, if a second was typed in its place
    ticks: tuple[Choice, ...] = ()  # the rows to tick off, while the line has only its verb


class Offer(Frozen, frozen=True):
    """A command as the footer, the palette and the help list it."""

    verb: str
    topic: str
    summary: str
    usage: str
    key: str
    label: str
    line: str  # what its key types
    at_once: bool  # and runs, with no picker
    pages: tuple[str, ...]  # the screens on which its key works
    unavailable: str
    personal: bool = False  # it is done by a character, or to one
    name: str = ""  # its verb and its form
    menu: str = ""  # the letters that follow Space
    plays_scene: bool = False  # it acts on the scene on screen, and needs one
    ticks: str = ""  # the title of the list to tick off, if its key opens one
    asked: bool = False  # from this seat it is a request


class Bearing(Frozen, frozen=True):
    name: str
    range: str
    sight: bool


class Outlook(Frozen, frozen=True):
    """What follows from the selection: how far off the others are, and what can be reached."""

    bearings: tuple[Bearing, ...]
    reach: tuple[Square, ...] = ()  # where they could move to, on a grid
    threat: tuple[Square, ...] = ()  # what their enemies threaten
    orders: tuple[Choice, ...] = ()  # that the selected station could take


class LogQuery(Frozen, frozen=True):
    text: str = ""
    character: str = ""
    kind: str = ""
    session: int = 0


class RuleQuery(Frozen, frozen=True):
    text: str = ""
    about: tuple[str, ...] = ()  # modifiers or a refusal, whose rules are wanted
    verb: str = ""  # the command that they came of


class Article(Frozen, frozen=True):
    title: str
    kind: str
    text: str
    rows: tuple[tuple[str, str], ...] = ()
    house: bool = False
    line: str = ""  # the command that uses it
    replacing: str = ""  # how the command begins that puts an imported table in its place


class Link(Protocol):
    """One seat's connection to a campaign."""

    @property
    def view(self) -> View: ...

    @property
    def closed(self) -> str:
        """Why the connection has ended, if it has."""

    def subscribe(self, listener: Callable[[], None]) -> None:
        """Call `listener` whenever the view may have changed."""

    def send(self, line: str, focus: Focus | None = None) -> Reply:
        """Run a command. It is on disk before this returns."""

    def assist(self, line: str, focus: Focus, picking: bool = False) -> Assist:
        """Complete and preview a line. With `picking`, its first name is the one who acts."""

    def outlook(self, focus: Focus) -> Outlook: ...

    def offers(self, focus: Focus) -> tuple[Offer, ...]: ...

    def foresee(self, focus: Focus, topic: PageQuery) -> None:
        """Says that a page, an outlook and the offers will soon be asked for, in that order."""

    def on_progress(self, watcher: Watcher) -> None: ...

    def look_up(self, query: RuleQuery) -> tuple[Article, ...]:
        """The best matches first."""

    def page(self, query: PageQuery) -> PageView | None:
        """Returns as much of a page as this seat may read, if that is anything."""

    def pages(self, words: str = "") -> tuple[PageEntry, ...]:
        """Lists the pages that this seat may read, or else the best matches of some words."""

    def search(self, query: LogQuery) -> None:
        """Begin reading the log from its end."""

    def older(self) -> tuple[Entry, ...] | None:
        """The next matches, newest first, after a short scan. None once the log is exhausted."""

    def report(self, traceback: str) -> str:
        """Write a fault to a file, and return what to tell the user."""
