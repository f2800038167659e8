"""Spending XP, and calling on a specialty."""

from collections.abc import Iterable

from gmconsole import content
from gmconsole.commands import kinds
from gmconsole.commands.kinds import ONE, Listed, option, who, word
from gmconsole.commands.registry import Args, Kind, Suggestion, Topic
from gmconsole.commands.scope import Scope
from gmconsole.commands.tokens import Token
from gmconsole.commands.verbs.acting import IN_PLAY, costly, needs_someone
from gmconsole.errors import Refused
from gmconsole.model.entities import Character
from gmconsole.model.pending import Value
from gmconsole.rules.common.context import Context
from gmconsole.rules.common.options import uses
from gmconsole.rules.games import YEAR_ZERO
from gmconsole.rules.yearzero import effects
from gmconsole.rules.yearzero.characters import experience, ratings, specialties
from gmconsole.rules.yearzero.wounds import health, recovery
from gmconsole.text import match

topic = Topic("Growth", YEAR_ZERO)


class _Lesson(Kind):
    def read(self, token: Token, scope: Scope, args: Args) -> Value:
        known = (*ratings.skills(scope.state), *effects.specialties(scope.state))
        spellings = {spelt: name for name in known for spelt in (name, name.replace(" ", "-"))}
        typed, colon, detail = token.text.partition(":")
        name = match(typed, spellings, "skill or specialty")
        return (
            name
            if name in ratings.skills(scope.state)
            else specialties.read(scope.state, name + colon + detail)[0]
        )

    def suggest(self, scope: Scope, args: Args) -> Iterable[Suggestion]:
        pupil = kinds.actor(scope, args)
        if not pupil or not scope.seat.plays(pupil.id):
            return
        for name in sorted(ratings.skills(scope.state), key=lambda name: name not in pupil.marks):
            yield kinds.named(name, experience.terms(scope.state, pupil, name))
        for name, one in effects.specialties(scope.state).items():
            magical, cost = name in content.effects().disciplines, experience.XP_A_SPECIALTY
            terms = f"{cost} XP and a teacher{f', or {3 * cost} XP' * magical}: {one.text}"
            if not magical or uses(scope.state, "magic", "on"):
                yield kinds.named(name, terms)._replace(unlikely=True)


@topic.command(
    "learn",
    "Spend XP on a skill level or a specialty",
    who(),
    word("lesson", _Lesson(), "SKILL|SPECIALTY", place="words"),
    option(
        "teacher=WHO",
        ONE,
        "stands in for a skill's mark; a specialty takes one, and magic without one costs triple",
    ),
    seats="players",
    modifiers=True,
    key="^",
    pages=("roster",),
    unavailable=needs_someone,
)
def learn(ctx: Context, who: Character, lesson: str, teacher: Character | None = None) -> None:
    if teacher and not (ctx.seat.gm or teacher.player):
        raise Refused(f"Only the GM knows what {teacher} can teach.")
    is_skill = lesson in ratings.skills(ctx.state)
    (experience.learn_skill if is_skill else experience.learn_specialty)(ctx, who, lesson, teacher)


def _nothing_to_use(scope: Scope) -> str:
    one = scope.selected
    names = costly(scope, {"who": (one.id,)}) if one else {}
    ready = (n for n in names if n != "second wind" or (one and health.is_broken(scope.state, one)))
    return "" if any(ready) else "The selected character has no specialty to call on now."


@topic.command(
    "use",
    "Call on Second Wind, or on a specialty that costs Willpower",
    who(),
    word("specialty", Listed("specialty", costly), place="words"),
    seats="players",
    acts=True,
    key="&",
    pages=IN_PLAY,
    unavailable=_nothing_to_use,
)
def use(ctx: Context, who: Character, specialty: str) -> None:
    if "second-wind" in specialties.effect_of(ctx.state, specialty).traits:
        recovery.second_wind(ctx, who)
    else:
        specialties.pay(ctx, who, specialty)
