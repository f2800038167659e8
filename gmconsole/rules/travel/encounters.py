"""Meeting someone on the way: who it is, who sees whom first, and from how far."""

from collections.abc import Sequence

from gmconsole.engine import names
from gmconsole.engine.context import Context, change, choose, current
from gmconsole.engine.options import option
from gmconsole.model.characters import NEUTRAL, Character, Cover
from gmconsole.model.effects import RANGES, Range
from gmconsole.model.history import Modifier
from gmconsole.model.state import State
from gmconsole.model.travel import Journey
from gmconsole.rules.book import people
from gmconsole.rules.core import (
    carriers,
    characters,
    checks,
    clock,
    fights,
    health,
    weather,
)
from gmconsole.rules.core.checks import Check
from gmconsole.rules.travel import atlas, data, parties, provisions, tasks
from gmconsole.text import fold, listing

_CAMP_COVER = Cover("the camp", 4)  # house: what a well-made camp gives


def distance(state: State, journey: Journey) -> Range:
    """Returns the range of an encounter: the terrain's, but no further than the party can see."""
    reach = RANGES.index(atlas.terrain(state, journey.at).distance)
    reach = max(reach, RANGES.index("long")) if atlas.has_road(state, journey.at) else reach
    return RANGES[min(reach, RANGES.index(weather.visibility(state)))]


def by_chance(ctx: Context, journey: Journey, *, moved: bool) -> bool:
    if option(ctx.state, "encounters") == "off" or atlas.site(ctx.state, journey.at).shelter:
        return False
    most = 1 + (moved and atlas.has_road(ctx.state, journey.at))
    with ctx.secretly():
        told = f"The encounter die (one comes on {listing(map(str, range(1, most + 1)))})"
        return checks.roll_die(ctx, "encounter", told, 6) <= most


def from_table(ctx: Context, journey: Journey) -> str:
    state, at, tables = ctx.state, journey.at, data.travel().encounters
    name = atlas.ROAD if atlas.has_road(state, at) else atlas.terrain_name(state, at)
    with ctx.secretly():
        row = checks.roll_die(ctx, "encounter table", f"Encounter: {name or 'open'}", 6)
    return tables.get(name, tables[atlas.terrain(state, at).colour])[row - 1]


def bring(ctx: Context, kind: str, number: int = 0) -> list[Character]:
    listed, kind = data.travel().meetings[kind], people.met_as(ctx.state, kind)
    with ctx.secretly():
        number = number or provisions.amount(ctx, "number", f"How many: {kind}", listed.number)
    added = (
        characters.create_group(ctx, characters.group_name(ctx.state, kind), number)
        if number > 1
        else [characters.create(ctx, names.spare(ctx.state, kind), player=False)]
    )
    for one in added:
        people.become(ctx, one, people.listed(ctx.state)[fold(kind)], fold(kind))
        change(ctx, one, minor=True)
    return [current(ctx, one) for one in added]


def _note(ctx: Context, journey: Journey, others: Sequence[Character]) -> None:
    change(ctx, journey, met=(*current(ctx, journey).met, *(one.id for one in others)))


def fight(
    ctx: Context,
    journey: Journey,
    others: Sequence[Character],
    reach: Range,
    ambushed: Sequence[Character] = (),
) -> None:
    _note(ctx, journey, others)
    company = parties.company(ctx.state, journey)
    party = [one for one in company if one.position.driver or parties.is_person(one)]
    cards = fights.ambush_cards(ctx, ambushed, prepared=False) if ambushed else {}
    fights.face_off(ctx, party, others, reach, (), cards)
    for one in party if journey.camp and journey.camp.sheltered else ():
        change(ctx, one, cover=None if one.position.driver else _CAMP_COVER)


def meet(
    ctx: Context,
    journey: Journey,
    plan: tasks.Plan,
    named: Sequence[Character] = (),
    *,
    motorized: bool = False,
) -> None:
    """Plays an encounter, by default from the table."""
    state, reach = ctx.state, distance(ctx.state, journey)
    kind = "" if named else from_table(ctx, journey)
    what = people.met_as(state, kind) or f"{named[0]}"
    spotted = _spots(ctx, plan, motorized or any(carriers.vehicle_of(state, one) for one in named))
    how_far = f"at {reach.capitalize()} range"
    if spotted:
        ctx.tell("action", f"The lookout sees {what} first, {how_far}")
        text = f"{what} {how_far}, unaware of the party."
        options = {"back": "back off", "meet": "meet", "fight": "fight", "ambush": "ambush"}
    else:
        ctx.tell("action", f"{what} sees them first", secret=True)
        text = f"{what} {how_far}, who saw the party first."
        friendly = kind and data.travel().meetings[kind].friendly
        options = {one: one for one in (("meet", "fight") if friendly else ("fight", "meet"))}
        options |= {"ambush": "they ambush", "pass": "pass by"}
    word = choose(ctx, "encounter", "", text, options)
    detour = current(ctx, journey).detour + (word == "back" and not journey.camp)
    change(ctx, journey, halt=f"An encounter: {what}", detour=detour)
    if word in ("back", "pass"):
        news = "They back off, and will circle round" if spotted else f"{what} passes by"
        ctx.tell(
            "action",
            news,
            secret=not spotted,
            beat="detail",
            story=f"They avoid {what}" if spotted else "",
        )
        return
    others = list(named) or bring(ctx, kind)
    for one in named:
        characters.reveal(ctx, one)
    if word == "meet":
        _note(ctx, journey, others)
        for one in others if kind else ():
            change(ctx, one, side=NEUTRAL)
        ctx.tell("action", f"They meet {what}, {how_far}", beat="met", story=what)
        return
    victims = [] if word != "ambush" else others if spotted else parties.people(ctx.state, journey)
    fight(ctx, journey, others, reach, victims)


def _spots(ctx: Context, plan: tasks.Plan, motorized: bool) -> bool:
    lookout = next(iter(tasks.crews(ctx.state, plan).get(tasks.WATCH, ())), None)
    if not lookout or health.is_helpless(ctx.state, lookout):
        return False
    driven = any(one.name == tasks.DRIVE for one in plan.values())
    noise = (Modifier("engine noise", 2 * (motorized - driven)),)
    title, tags = f"{lookout} keeps watch", frozenset(["danger"])
    check = Check(lookout, "observation", title, modifiers=noise, passive=True, tags=tags)
    with ctx.secretly():  # a failure would give the encounter away
        return bool(checks.attempt(ctx, check))


def call(ctx: Context, journey: Journey, named: Sequence[Character], *, motorized: bool) -> None:
    plan = tasks.plan(ctx.state, journey, clock.shift(ctx.state))
    meet(ctx, journey, plan, named, motorized=motorized)
