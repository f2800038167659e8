"""What a campaign is made of. These classes are the save format: see docs/saves.md."""

from typing import Literal

from msgspec import Struct

from gmconsole.dice.throw import Throw
from gmconsole.model.marks import mention

PARTY, FOES, NEUTRAL = "party", "foes", "neutral"
SHIFTS = ("morning", "day", "evening", "night")

Range = Literal["engaged", "short", "medium", "long", "extreme"]
RANGES: tuple[Range, ...] = ("engaged", "short", "medium", "long", "extreme")


class Part(Struct, frozen=True, omit_defaults=True):
    """Saved data. Defaults are left out of a save, so a released default never changes."""


class Entity(Part, frozen=True, tag=str.lower):
    """The unit of change: a command replaces whole entities, and undo puts the old ones back."""

    id: str


class Campaign(Entity, frozen=True):
    name: str
    game: str = "year-zero"
    options: dict[str, str] = {}
    day: int = 1
    shift: int = 0
    paused: bool = False


class Item(Part, frozen=True):
    name: str
    bonus: int = 0
    damage: int = 0  # anything that does damage is a weapon
    range: Range = "engaged"
    skill: str = "melee"
    grip: int = 1
    weight: float = 1
    sturdy: bool = False  # can block an armed attack


class Injury(Part, frozen=True):
    name: str
    table: str
    days: int | None = None  # left to heal, where it heals by time


class Cover(Part, frozen=True):
    name: str
    rating: int


class Character(Entity, frozen=True):
    name: str
    serial: int  # the order in which they were added
    player: bool = False
    side: str = FOES
    group: str = ""
    ungrouped: bool = False  # addressed with the group, but draws a card of their own
    minor: bool = False
    alias: str = ""
    hidden: bool = False
    known_to: tuple[str, ...] = ()  # the player characters who see it all the same
    offstage: bool = False
    notes: str = ""
    dice: str = "auto"  # who rolls them: auto, table, or either
    standing: dict[str, str] = {}  # answers given in advance, by kind of question

    scores: dict[str, int] = {}  # attributes, skills, armor, and any track with its own maximum
    lost: dict[str, int] = {}  # damage to each of those
    cards: int = 1
    items: tuple[Item, ...] = ()
    held: str = ""
    injuries: tuple[Injury, ...] = ()
    dead: bool = False

    zone: str = ""
    engaged: tuple[str, ...] = ()  # always mutual
    cover: Cover | None = None
    prone: bool = False
    aiming: bool = False

    def __format__(self, _: str) -> str:
        return mention("character", self.id, self.name)


class Zone(Entity, frozen=True):
    name: str
    serial: int
    features: tuple[str, ...] = ()
    hidden: bool = False
    known_to: tuple[str, ...] = ()  # the player characters who see it all the same
    notes: str = ""
    spot: tuple[int, int] | None = None  # column and row, once the GM has moved boxes

    def __format__(self, _: str) -> str:
        return mention("zone", self.id, self.name)


class Border(Entity, frozen=True):
    zones: tuple[str, str]
    kind: str = "open"
    ajar: bool = False


class Turn(Part, frozen=True):
    """One fighter on one card. A group shares a card; a monster has several."""

    character: str
    card: int
    deck: int = 0
    slow: bool = True
    fast: bool = True
    begun: bool = False  # has acted on this turn, not merely reacted
    done: bool = False
    passed: bool = False  # done without ever having had the turn
    exchanged: bool = False


class Fight(Entity, frozen=True):
    name: str
    serial: int
    turns: tuple[Turn, ...]  # in order of play: the first that is not done has the turn
    round: int = 1


class SkillRoll(Entity, frozen=True):
    """A character's last skill roll. A secret one is kept beside their last open one."""

    roller: str  # "" for dice rolled for nobody
    serial: int
    throw: Throw
    skill: str = ""
    settled: str = ""  # why it can no longer be pushed
    secret: bool = False
    opponent: str = ""
    opposed: int = 0  # the opponent's successes


class Luck(Entity, frozen=True):
    """A player character's open skill rolls so far, before any push."""

    rolls: int = 0
    successes: int = 0
    expected: float = 0
