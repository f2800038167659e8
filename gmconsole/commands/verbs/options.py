"""The campaign's own rules."""

from collections.abc import Mapping

from gmconsole import content
from gmconsole.commands.kinds import TEXT, Listed, ListedMany, Whole, option, word
from gmconsole.commands.registry import Args, Topic
from gmconsole.commands.scope import Scope
from gmconsole.rules.common import options
from gmconsole.rules.common.context import Context
from gmconsole.rules.common.fields import by_name
from gmconsole.rules.games import YEAR_ZERO
from gmconsole.rules.yearzero.characters import fields, ratings, specialties
from gmconsole.rules.yearzero.rolling import skills

topic = Topic("House rules")


def _options(scope: Scope, args: Args) -> Mapping[str, str]:
    return {name: one.help for name, one in options.declared(scope.state).items()}


def _values(scope: Scope, args: Args) -> Mapping[str, str]:
    return content.settings().options[str(args["name"])].values


def _presets(scope: Scope, args: Args) -> Mapping[str, str]:
    return {name: one.help for name, one in content.settings().presets.items()}


def _attributes(scope: Scope, args: Args) -> Mapping[str, str]:
    return {key: one.name for key, one in content.skills().attributes.items()}


def _rolls(scope: Scope, args: Args) -> Mapping[str, str]:
    return {**dict.fromkeys(ratings.skills(scope.state), ""), **_attributes(scope, args), "all": ""}


topic.command(
    "option",
    "Set a rules option",
    word("name", Listed("option", _options)),
    word("values", ListedMany("value", _values), "VALUE", place="list"),
)(options.set_option)

topic.command(
    "preset", "Set every option at once", word("name", Listed("preset", _presets)), game=YEAR_ZERO
)(options.set_preset)


@topic.command(
    "skill",
    "Add a skill of the campaign's own",
    word("name"),
    word("attribute", Listed("attribute", _attributes)),
    game=YEAR_ZERO,
)
def skill(ctx: Context, name: str, attribute: str) -> None:
    taken = [*by_name(fields.of_characters(ctx.state)), "all"]
    skills.define(ctx, name, attribute, taken)


@topic.command(
    "specialty",
    "Add a specialty of the campaign's own",
    word("name", new_name=True),
    option("skill=SKILL", Listed("skill", _rolls), "the skill or attribute whose rolls it helps"),
    option("bonus=N", Whole("The bonus", -9, 9, range(1, 4)), "for each rank; 1 unless told"),
    option("ranks=N", Whole("The number of ranks", 1, 9, range(2, 4)), "its tiers"),
    option("wp=N", Whole("The cost", 1, 10, range(1, 4)), "the Willpower that each use costs"),
    option("text=TEXT", TEXT, "what else it does"),
    game=YEAR_ZERO,
)
def specialty(
    ctx: Context,
    name: str,
    skill: str = "",
    bonus: int = 1,
    ranks: int = 1,
    wp: int = 0,
    text: str = "",
) -> None:
    specialties.define(ctx, name, skill, bonus, ranks, wp, text)
