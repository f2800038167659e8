"""Future Path's answers to what the games do differently."""

from msgspec.structs import replace

from gmconsole import content
from gmconsole.model.entities import Character, Item
from gmconsole.model.seat import Seat
from gmconsole.model.state import State
from gmconsole.rules.common.context import Context
from gmconsole.rules.common.secrets import sees
from gmconsole.rules.futurepath import blasts, borrowing, conditions, fields, phases, sheet, teams
from gmconsole.rules.games import Game


class FuturePath:
    item_fields = fields.OF_ITEMS
    fields = staticmethod(fields.of_characters)
    describe = staticmethod(sheet.describe)
    tags = staticmethod(sheet.tags)
    sheet = staticmethod(sheet.sheet)
    adopt = staticmethod(borrowing.adopt)
    whose_turn = staticmethod(teams.whose_turn)
    advance = staticmethod(phases.advance)
    end = staticmethod(phases.end)
    join = staticmethod(phases.join)
    leave = staticmethod(phases.withdraw)
    tick = staticmethod(conditions.tick)
    attempt = staticmethod(borrowing.attempt)
    chance = staticmethod(borrowing.chance)
    shot_chance = staticmethod(borrowing.shot_chance)
    aptitude = staticmethod(borrowing.aptitude)
    suffer = staticmethod(borrowing.suffer)
    strike = staticmethod(borrowing.strike)
    face_off = staticmethod(borrowing.face_off)

    def as_known(self, state: State, seat: Seat) -> State:
        unseen = (one for one in state.characters if one.square and not sees(state, seat, one))
        traps = (one for one in blasts.traps(state) if not (seat.gm or one.found))
        return state.put(*(replace(one, square=None) for one in unseen)).drop(*traps)

    def listed_items(self) -> dict[str, Item]:
        return {item.name: item for item in content.future_path().items}

    def award(self, ctx: Context) -> list[Character]:
        """Its levels are not part of the combat rules."""
        return []


GAME: Game = FuturePath()
