"""Year Zero's answers to what the games do differently."""

from fractions import Fraction

from gmconsole.dice import odds
from gmconsole.model.entities import Character, Fight, Item, Timer
from gmconsole.model.seat import Seat
from gmconsole.model.state import State
from gmconsole.rules.common import scenes
from gmconsole.rules.common.context import Context
from gmconsole.rules.games import Game
from gmconsole.rules.yearzero.characters import (
    experience,
    fields,
    item_fields,
    items,
    ratings,
    sheet,
)
from gmconsole.rules.yearzero.combat import attack_plan, attacks, initiative, surprise
from gmconsole.rules.yearzero.rolling import checks, pools
from gmconsole.rules.yearzero.rolling.pools import Check
from gmconsole.rules.yearzero.wounds import harm


class YearZero:
    item_fields = item_fields.FIELDS
    fields = staticmethod(fields.of_characters)
    listed_items = staticmethod(items.listed)
    describe = staticmethod(items.describe_rated)
    tags = staticmethod(sheet.tags)
    sheet = staticmethod(sheet.sheet)
    award = staticmethod(experience.award)
    advance = staticmethod(initiative.next_turn)
    end = staticmethod(initiative.end)
    join = staticmethod(initiative.join)
    leave = staticmethod(initiative.leave)
    attempt = staticmethod(checks.attempt_with_pool)
    suffer = staticmethod(harm.lose)
    strike = staticmethod(attacks.strike_with_pool)
    face_off = staticmethod(surprise.deal_apart)

    def as_known(self, state: State, seat: Seat) -> State:
        """Its rules themselves pass over what a character does not know of."""
        return state

    def adopt(self, ctx: Context, who: Character) -> None:
        """They fit already."""

    def tick(self, ctx: Context, who: Character, timer: Timer) -> None:
        """Each of its effects has a kind of timer of its own."""

    def whose_turn(self, state: State, seat: Seat, fight: Fight) -> Character:
        return state.character(scenes.turn_shown(state, seat, fight).character)

    def chance(self, state: State, check: Check, against: Check | None) -> tuple[str, Fraction]:
        own, other = pools.build(state, check).pool, against and pools.build(state, against).pool
        return f"{own} vs {other}" if other else str(own), odds.chance(own, other)

    def shot_chance(
        self, state: State, seat: Seat, plan: attack_plan.Attack, weapon: Item
    ) -> tuple[str, Fraction]:
        ranged = attack_plan.modifiers(state, plan, weapon, plan.range or "short")
        applied = (*ranged, *(plan.modifiers or ()))
        return self.chance(
            state, Check(plan.attacker, weapon.skill, "", "attack", applied, item=weapon), None
        )

    def aptitude(self, state: State, who: Character, skill: str) -> tuple[int, int]:
        level = ratings.skill(who, skill)
        return level, level + ratings.attribute(state, who, ratings.skills(state)[skill])


GAME: Game = YearZero()
