"""What one person at the console is looking at and in the middle of. It holds no game state."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from gmconsole.language.tokens import quote
from gmconsole.model.forecast import Job
from gmconsole.model.link import Focus, Hosting, Link, Offer, Outlook, Reply
from gmconsole.model.page_views import PageQuery, PageView, Target
from gmconsole.model.ship_views import BattleView
from gmconsole.model.view import ChaseView, DraftView, QuestionView, SceneView, View

from . import news
from .answers import Answers
from .config import Config
from .keys import ACTIONS
from .look import Look
from .prompt import Prompt
from .screen import Screen
from .selection import Selection
from .spans import Click

if TYPE_CHECKING:  # it is imported with the first forecast
    from gmconsole.forecast.runs import Run

_HISTORY = 500
_BAR = 150  # characters that its two lines hold in the smallest window
_IN_PLAY = ("initiative", "map", "chase", "travel")  # the screens that go with the action


class Message(NamedTuple):
    text: str
    refusal: bool = False
    anyway: str = ""  # the line that would overrule it
    correct: str = ""  # a line that is offered for editing
    undone: bool = False


class Session(Selection):
    def __init__(
        self,
        link: Link,
        look: Look,
        config: Config,
        make: Callable[[str, "Session"], Screen],
        click: Callable[[Click], None],
        remote: bool,
    ) -> None:
        super().__init__(link.view)
        # Someone who comes in over SSH has no business with the host's other campaigns.
        barred = {"campaigns": remote, "requests": not self.view.gm, "forecast": not self.view.gm}
        self.actions = [one for one in ACTIONS if not barred.get(one.name)]
        self.link, self.look, self.config, self.remote = link, look, config, remote
        self._make, self._click = make, click
        self._screens: dict[str, Screen] = {}
        is_home = self.role == "watcher" or self.view.builds
        self.page = "initiative" if is_home else news.first_screen(self.view)
        self.handout = self.view.last_shared or self.view.here  # the address of the latest to come
        self.handout_is_fresh = not self.view.scenes  # no turn has begun since it came
        self.first_visit = False
        self.prompt: Prompt | None = None
        self.message: Message | None = None
        self.parked: QuestionView | None = None
        self.history: list[str] = []
        self.reading: Reply | None = None  # a reply too long for the bar
        self.hosting: Hosting | None = None  # the console is to come back at a shared table
        self.run: Run | None = None  # the latest forecast
        self.wants_bell, self.to_copy = False, ""
        self.turned = False  # the turn has moved on since the last line of the log
        on_the_way = any(one.stops or one.camp for one in self.view.journeys)
        self._resumes = bool(self.view.scenes) and on_the_way  # a fight has broken into a journey
        self._taken: QuestionView | None = None
        self._answers = Answers(link, self.view)
        self._offered: tuple[object, tuple[Offer, ...]] = None, ()
        self._begin_turn(follows=True)

    def click(self, click: Click) -> None:
        self._click(click)

    def report(self, traceback: str) -> str:
        return self.link.report(traceback)

    def screen_named(self, name: str) -> Screen:
        """A screen is built when it is first wanted."""
        name = "grid" if name == "map" and self.view.floor else name
        if name == "initiative" and not self.view.gm:
            own = "building" if self.view.builds or self.view.drafts else "home"
            name = own if self.role == "player" else "shared"
        if name not in self._screens:
            self._screens[name] = self._make(name, self)
        return self._screens[name]

    @property
    def screen(self) -> Screen:
        """While the GM answers the builder, it stands in front of whatever screen was on show."""
        return self.screen_named("building" if self.view.gm and self.draft else self.page)

    @property
    def draft(self) -> DraftView | None:
        """Returns the unfinished character whom the question in focus is about."""
        asked = self.question if self.view.drafts else None
        return next((one for one in self.view.drafts if asked and one.token == asked.token), None)

    @property
    def shown(self) -> SceneView | ChaseView | BattleView | None:
        """Returns the running scene that this screen is about."""
        return self.screen.scene(self)

    @property
    def focus(self) -> Focus:
        shown = self.shown
        return replace(self.screen.heeded(self), scene=shown.name if shown else "")

    @property
    def _page_focus(self) -> Focus:
        return replace(self.focus, page=self.page)

    @property
    def _known(self) -> Answers:
        if self._answers.view is not self.view:
            self._answers = Answers(self.link, self.view)
        return self._answers

    @property
    def outlook(self) -> Outlook:
        return self._known.outlook(self._page_focus)

    @property
    def offers(self) -> tuple[Offer, ...]:
        """Lists the commands whose keys work on this screen."""
        found = self._known.offers(self._page_focus)
        self._offered = (self.page, self.view.seat), found
        return found

    @property
    def last_offers(self) -> tuple[Offer, ...]:
        """Is quicker than `offers`, and as good where only their keys and labels matter."""
        listed_for, found = self._offered
        return found if listed_for == (self.page, self.view.seat) else self.offers

    @property
    def every_offer(self) -> tuple[Offer, ...]:
        return self._known.offers(self.focus)

    def page_of(self, query: PageQuery) -> PageView | None:
        return self._known.page(query)

    def look_ahead(self) -> None:
        """Has the store begin on what the screen will want of it, while the rest is drawn."""
        focus = self._page_focus
        self._known.foresee(focus, focus.topic or PageQuery(self.character, "character"))

    def key_for(self, offer: Offer) -> str:
        """Returns the key that gives a command on this screen, if any does."""
        return self.config.key_for(offer.verb, offer.key if self.offers_here(offer) else "")

    def open_book(self, target: Target | None = None) -> None:
        """Shows the Book, at a link's page or else at what the screen on show is about."""
        book = self.screen_named("book")
        book.opened_from(self.screen)
        self.page = "book"
        if target:
            book.follow(target)

    def offers_here(self, offer: Offer) -> bool:
        return not {self.page, "anywhere"}.isdisjoint(offer.pages)

    def offer(self, key: str) -> Offer | None:
        """Opposites, such as open and close, share a key. It stands for the one that applies."""
        bound = [one for one in self.offers if one.key == key and self.offers_here(one)]
        return min(bound, key=lambda one: bool(one.unavailable), default=None)

    @property
    def question(self) -> QuestionView | None:
        """Returns the question that has the focus."""
        asked = self._taken or next((one for one in self.view.questions if one.mine), None)
        return asked if asked != self.parked else None

    def take_question(self) -> None:
        """Gives the focus to a parked question, to another's, or to the next that is waiting."""
        if waiting := [one for one in self.view.questions if one.can_answer]:
            at = waiting.index(self.question) + 1 if self.question else 0
            self._taken, self.parked = waiting[at % len(waiting)], None

    def answer_line(self, question: QuestionView, word: str) -> str:
        return f"answer {quote(question.who)} {word}" if question.who else f"answer {word}"

    @property
    def real_dice(self) -> bool:
        """Says whether this seat may type faces."""
        own = (one.sheet.fields for one in self.view.characters if one.mine and one.sheet)
        return self.view.gm or any(f.path == "dice" and f.value != "auto" for fs in own for f in fs)

    def send(
        self, line: str, answering: QuestionView | None = None, draft: str | None = None
    ) -> Reply:
        token = answering.token if answering else ""
        reply, self.message = (
            self.link.send(line, replace(self.focus, question=token, draft=draft)),
            None,
        )
        self.follow(own=True)
        if reply.hosting:
            self.hosting = reply.hosting
        elif reply.job:
            self._forecast(reply.job)
        elif not reply.ok:
            self.message = Message(reply.text, True, reply.anyway, line if " " in line else "")
        elif reply.again:
            self.message = Message(reply.text.splitlines()[-1], correct=reply.again, undone=True)
        elif reply.has_value and (len(line + reply.text) > _BAR or "\n" in reply.text):
            self.reading = reply
        elif reply.has_value:
            self.message = Message(f"{line}: {reply.text}")
        elif any("\n" in note for note in reply.notes):
            self.reading = reply
        elif reply.notes:
            self.message = Message("; ".join(reply.notes))
        return reply

    def _forecast(self, job: Job) -> None:
        from gmconsole.forecast.runs import Run

        self.stop_forecast()
        self.run = Run(job)
        self.open("forecast")

    def stop_forecast(self) -> None:
        if self.run:
            self.run.stop()

    def end_forecast(self) -> None:
        """Says what has become of a forecast that has ended, unless that is on show."""
        from gmconsole.forecast import wording

        if not (run := self.run) or run.stopped:
            return
        if run.fault or run.refusal:
            self.message = Message(run.refusal or self.report(run.fault), refusal=True)
        elif run.latest and self.page != "forecast" and not (self.message or self.question):
            self.message = Message(f"{wording.chance(run.latest)}. Space w f has the forecast.")

    def open(self, name: str) -> None:
        """Shows a screen that has no tab, and that leads back to this one."""
        self.screen_named(name).opened_from(self.screen)
        self.page = name

    def remember(self, line: str) -> None:
        self.history = [*(old for old in self.history[-_HISTORY:] if old != line), line]

    def copy(self, text: str) -> None:
        self.to_copy = text
        self.message = Message("Copied, if this terminal lets a program use its clipboard.")

    def follow(self, own: bool = False) -> None:
        """Takes in a new view. With `own`, it comes of this seat's own command."""
        old, self.view = self.view, self.link.view
        if (view := self.view) is old:
            return
        self.turned &= view.log[-1:] == old.log[-1:]
        asked = self._follow_questions(old, own)
        self.wants_bell |= not view.gm and (asked or news.calls_on_player(old, view))
        self.wants_bell |= view.paused and not old.paused
        if asked or news.has_moved_on(old, view):
            self.message = None
        self._follow_handout(old)
        if self.role != "watcher" and (alert := news.alert(old, view, own)):
            self.message, self.wants_bell = Message(alert), True
        self._follow_scenes(old)
        self.select_new(old, keep_zone=bool(self.screen.heeded(self).zone))
        self._begin_turn(self.screen.FOLLOWS_TURN)

    def _follow_handout(self, old: View) -> None:
        view = self.view
        self.handout_is_fresh &= not news.has_moved_on(old, view)
        if view.last_shared != old.last_shared or view.seat != old.seat:
            self.handout, self.handout_is_fresh = view.last_shared or view.here, True
        elif view.here not in ("", old.here):
            self.handout = view.here

    def _begin_turn(self, follows: bool) -> None:
        if acting := self.keep_up(follows_turn=follows):
            self.turned = True
            self.wants_bell |= acting.mine and not self.view.gm

    def _follow_questions(self, old: View, own: bool) -> bool:
        """Stays with whatever an answer has led to, and says whether a new question is asked."""
        questions = self.view.questions
        self.parked = self.parked if self.parked in questions else None
        if (taken := self._taken) and taken not in questions:
            new = (one for one in questions if one not in old.questions and own)
            self._taken = next(
                (one for one in new if one.who == taken.who and one.can_answer), None
            )
        return bool(self.question and self.question.token not in (q.token for q in old.questions))

    def _follow_scenes(self, old: View) -> None:
        """Goes to a new chase or battle, or to a fight or a site that breaks into a journey."""
        view = self.view
        stays = self.page == "initiative" and (self.role == "watcher" or view.builds)
        watching = self.page in _IN_PLAY and not stays  # a watcher's own screen shows every scene
        if chase := news.new_chase(old, view):
            self.chase_name, self.page = chase, "chase" if watching else self.page
            self.wants_bell |= not view.gm
        if self.page == "travel" and view.site not in ("", old.site):
            self.page = "initiative"
        ran = any(one.name == self.chase_name and one.outcome == "running" for one in old.chases)
        interrupted = self.page == "travel" or (self.page == "chase" and ran and not self.shown)
        if interrupted and any(not old.scene(one.name) for one in view.scenes):
            self._resumes, self.page = self.page == "travel", "initiative"
        if self._resumes and not view.scenes:
            self._resumes = False
            self.page = "travel" if self.page in ("initiative", "map") else self.page
        for battle in (one for one in view.battles if all(one.name != b.name for b in old.battles)):
            self.ship_name, self.page = battle.ships[0], "ship" if watching else self.page

    def next_scene(self) -> None:
        scenes = [("initiative", one.name) for one in self.view.scenes]
        scenes += [("chase", one.name) for one in self.view.chases if one.outcome == "running"]
        scenes += [("ship", one.name) for one in self.view.battles]
        kind, shown = self.page if self.page in ("chase", "ship") else "initiative", self.shown
        if not scenes:
            return
        now = kind, shown.name if shown else ""
        page, name = scenes[(scenes.index(now) + 1) % len(scenes) if now in scenes else 0]
        self.page = self.page if page == kind else page
        if page == "ship":
            self.ship_name = next(one.ships[0] for one in self.view.battles if one.name == name)
        elif page == "chase":
            self.chase_name = name
        else:
            self.scene_name = name
        self._begin_turn(self.screen.FOLLOWS_TURN)
        if page == "initiative" and self.character not in self.in_order():
            self.select_turn()
