"""All that differs between the games. Shared rules ask here, and never which game it is."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any, Protocol

from gmconsole.model.entities import Character, Item, Range, Timer
from gmconsole.model.history import Modifier
from gmconsole.model.seat import Seat
from gmconsole.model.state import Scene, State
from gmconsole.model.view import Sheet
from gmconsole.rules.common.context import Context
from gmconsole.rules.common.fields import Field

if TYPE_CHECKING:
    from gmconsole.rules.yearzero.combat.attack_plan import Attack
    from gmconsole.rules.yearzero.rolling.pools import Check
    from gmconsole.rules.yearzero.wounds.harm import Blow

YEAR_ZERO, FUTURE_PATH = "year-zero", "future-path"
Cards = Mapping[str, Sequence[int]]


class Game(Protocol):
    # Sheets
    @property
    def item_fields(self) -> Sequence[Field[Any]]: ...
    def fields(self, state: State, /) -> Sequence[Field[Character]]: ...
    def listed_items(self) -> Mapping[str, Item]: ...
    def describe(self, state: State, item: Item, /) -> str: ...
    def sheet(self, state: State, who: Character, gm: bool, own: bool, /) -> Sheet: ...
    def tags(self, state: State, who: Character, gm: bool, /) -> tuple[str, ...]: ...
    def adopt(self, ctx: Context, who: Character, /) -> None:
        """Makes someone with Year Zero's ratings, such as a horse or a bandit, fit this game."""

    def as_known(self, state: State, seat: Seat, /) -> State:
        """For a preview, which must not run into what is hidden from the seat."""

    def award(self, ctx: Context, /) -> list[Character]:
        """At the end of a game session. Returns those who have XP to spend."""

    # Fights. A scene given to these is one of this game's fights.
    def whose_turn(self, state: State, seat: Seat, fight: Any, /) -> Character | None: ...
    def advance(self, ctx: Context, fight: Any, /, *, group: bool) -> None: ...
    def end(self, ctx: Context, fight: Any, /) -> None: ...
    def join(
        self, ctx: Context, fight: Any, fighters: Sequence[Character], cards: Cards, /
    ) -> None: ...
    def leave(self, ctx: Context, who: Character, /) -> None: ...
    def tick(self, ctx: Context, who: Character, timer: Timer, /) -> None:
        """A timer of the kind "effect"."""

    # What chases and journeys ask, in Year Zero's terms.
    def attempt(
        self, ctx: Context, check: "Check", against: "Check | None", more: str, enough: int, /
    ) -> int: ...
    def chance(
        self, state: State, check: "Check", against: "Check | None", /
    ) -> tuple[str, Fraction]:
        """With the dice, as they are written."""

    def shot_chance(
        self, state: State, seat: Seat, plan: "Attack", weapon: Item, /
    ) -> tuple[str, Fraction | None]:
        """The same for a shot in a chase. None, if it would give away the target's sheet."""

    def aptitude(self, state: State, who: Character, skill: str, /) -> tuple[int, int]:
        """Their training, and that with their natural ability."""

    def suffer(
        self,
        ctx: Context,
        who: Character,
        points: int,
        track: str | None,
        cause: str,
        blow: "Blow",
        /,
    ) -> None: ...
    def strike(
        self, ctx: Context, plan: "Attack", weapon: Item, extra: tuple[Modifier, ...], free: bool, /
    ) -> bool: ...
    def face_off(
        self,
        ctx: Context,
        near: Sequence[Character],
        far: Sequence[Character],
        distance: Range,
        surprising: Sequence[Character],
        cards: Cards,
        /,
    ) -> None: ...


@cache
def _load(name: str) -> Game:
    game: Game = import_module(f"gmconsole.rules.{name.replace('-', '')}.game").GAME
    return game


def game_of(state: State) -> Game:
    return _load(state.campaign.game)


def listed_items(state: State) -> Mapping[str, Item]:
    return {**game_of(state).listed_items(), **state.pack.items}


def is_fight(scene: Scene | None) -> bool:
    return bool(scene and scene.KIND == "fight")
