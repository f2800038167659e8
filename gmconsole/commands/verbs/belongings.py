"""Items and supplies."""

from collections.abc import Iterable, Mapping

from gmconsole.commands import kinds
from gmconsole.commands.kinds import ONE, Listed, Values, Whole, one_of, option, pairs, who, word
from gmconsole.commands.registry import Args, Suggestion, Topic
from gmconsole.commands.scope import Scope
from gmconsole.commands.verbs.acting import action, carried, needs_someone
from gmconsole.errors import Refused
from gmconsole.model.entities import Character
from gmconsole.rules.common.context import Context
from gmconsole.rules.yearzero import cast, gear, item_fields, items, supplies

topic = Topic("Gear")


def _tables(scope: Scope, args: Args) -> Iterable[Suggestion]:
    for name, item in items.listed().items():
        yield kinds.named(name, items.describe(scope.state, item).removeprefix(name).strip())


@topic.command(
    "give",
    "Add an item from the tables, or any other",
    who(),
    word("item", place="words", suggest=_tables),
    pairs("values", "FIELD=VALUE", Values(lambda _: item_fields.FIELDS), "bonus, damage and so on"),
    key="G",
    pages=("roster",),
    unavailable=needs_someone,
)
def give(ctx: Context, who: Character, item: str, values: Mapping[str, str] | None = None) -> None:
    cast.give(ctx, who, item, values or {})


@topic.command(
    "drop",
    "Take an item away",
    who(),
    word("item", Listed("item", carried), place="words"),
    seats="players",
    unavailable=needs_someone,
)
def drop(ctx: Context, who: Character, item: str) -> None:
    gear.drop(ctx, who, item)


def _belongings(scope: Scope, args: Args) -> Mapping[str, str]:
    owner = kinds.actor(scope, args)
    stocked = {name: str(left) for name, left in owner.supplies.items()} if owner else {}
    return {**carried(scope, args), **stocked}


@topic.command(
    "hand",
    "Hand someone an item, or some of a supply",
    who(),
    word("taker", ONE),
    word("what", Listed("item or supply", _belongings)),
    word("amount", Whole("The amount", 1, 9999), optional=True),
    **action("fast"),
)
def hand(ctx: Context, who: Character, taker: Character, what: str, amount: int = 1) -> None:
    if not (ctx.seat.gm or taker.player):  # or a refusal would tell what an NPC carries
        raise Refused(f"Ask the GM to hand that to {taker}.")
    gear.hand_over(ctx, who, taker, what, amount)


@topic.command(
    "supply",
    "Use a consumable: a supply roll, or one unit where they are counted",
    who(),
    word("name", one_of("supply", supplies.SUPPLIES), "|".join(supplies.SUPPLIES)),
    seats="players",
    unavailable=needs_someone,
)
def supply(ctx: Context, who: Character, name: str) -> None:
    supplies.use(ctx, who, name)
    left = ctx.state.character(who.id).supplies[name]
    ctx.tell("edit", f"{who} has {name} {left}", secret=not who.player)


@topic.command(
    "repair",
    "Mend an item or armor, with a shift of Crafting",
    who(),
    word("item", place="words", suggest=Listed("item", carried).suggest),
    option("of=WHO", ONE, "whose it is, if not their own", "owner"),
    seats="players",
    acts=True,
    modifiers=True,
    unavailable=needs_someone,
)
def repair(ctx: Context, who: Character, item: str, owner: Character | None = None) -> None:
    if owner and not (ctx.seat.gm or owner.player):
        raise Refused(f"Only the GM knows what {owner} carries.")
    gear.repair(ctx, who, owner or who, item.lower())
