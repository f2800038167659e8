"""The characters, the zones and the clocks, as one seat sees them."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby

from msgspec.structs import replace

from gmconsole.engine import options, scenes, secrets
from gmconsole.engine.lexicon import lexicon
from gmconsole.language.scope import Scope
from gmconsole.model.book import Pack, Table
from gmconsole.model.characters import OBJECT, Character, Stance
from gmconsole.model.effects import RANGES
from gmconsole.model.entities import Border, Fight, Luck, Zone
from gmconsole.model.link import Bearing
from gmconsole.model.log_views import LuckView
from gmconsole.model.map_views import BorderView, ZoneView
from gmconsole.model.pending import Question
from gmconsole.model.sheet_views import CharacterView, Sheet
from gmconsole.model.view import CardView, DraftView, DueView, FighterView, PartyView, SceneView
from gmconsole.rules.core import (
    carriers,
    clock,
    countdowns,
    death,
    distance,
    effects,
    fights,
    health,
    items,
    layout,
    loose,
    position,
    sheets,
    timers,
    weather,
    zones,
)
from gmconsole.rules.core.viewing import Memo, Parts

MOST_LISTED = 500


def _listed(scope: Scope) -> list[Character]:
    """Of a very large cast, those in a scene and then those on stage. The rest go by name alone."""
    everyone = list(scope.characters.values())
    if len(everyone) <= MOST_LISTED:
        return everyone
    busy = {member for scene in scope.state.scenes for member in scene.members}
    first = sorted(everyone, key=lambda one: (one.id not in busy, one.offstage))
    return sorted(first[: max(MOST_LISTED, len(busy))], key=lambda one: one.serial)


def _map(scope: Scope) -> tuple[tuple[ZoneView, ...], tuple[BorderView, ...]]:
    known: dict[str, Zone] = {zone.id: zone for zone in scope.zones.values()}
    spots, gm = layout.spots(scope.state, list(known.values())), scope.seat.gm
    boxes = tuple(
        ZoneView(
            one.name,
            one.features,
            gm and one.hidden,
            *spots[one.id],
            one.notes if gm else "",
            items=loose.described(scope.state, one) if gm else (),
        )
        for one in known.values()
    )
    borders = tuple(
        BorderView(
            (known[one.zones[0]].name, known[one.zones[1]].name), "ajar" if one.ajar else one.kind
        )
        for one in sorted(scope.state.borders, key=lambda border: border.id)
        if all(zone in known for zone in one.zones) and (gm or one.kind != zones.SECRET)
    )
    return boxes, borders


def _scene(scope: Scope, name: str, scene: Fight) -> SceneView:
    state, seat = scope.state, scope.seat
    seen, now = scenes.cards_seen(state, seat, scene), scenes.turn_shown(state, seat, scene)
    past = {id(turn) for turn in seen[: seen.index(now)]}
    cards = []
    for (number, _), held in groupby(seen, key=lambda turn: (turn.card, turn.deck)):
        turns = list(held)
        members = [state.character(turn.character) for turn in turns]
        fighters = tuple(
            FighterView(
                scope.name(one), turn.slow, turn.fast, id(turn) in past, turn is now, over=turn.over
            )
            for one, turn in zip(members, turns, strict=True)
        )
        groups = {secrets.group_for(seat, one) for one in members}
        together = groups.pop() if len(groups) == 1 else ""
        cards.append(
            CardView(
                number, together if together and len(turns) > 1 else fighters[0].name, fighters
            )
        )
    fighting = [
        replace(one, side=secrets.side_for(seat, one))
        for one in (state.character(t.character) for t in scenes.turns_seen(state, seat, scene))
    ]
    turn = scope.name(state.character(now.character))
    return SceneView(name, scene.round, turn, tuple(cards), fights.is_decided(state, fighting))


def _due(scope: Scope) -> tuple[DueView, ...]:
    state = scope.state
    found = (
        (
            0
            if timer.on_turn
            and (
                scenes.fight_of(state, who)
                or (timer.kind == "effect" and scenes.scene_of(state, who))
            )
            else max(1, timer.due - clock.now(state, who)),
            name,
            timers.label(state, timer),
        )
        for name, who in scope.characters.items()
        if scope.seat.gm or who.open
        for timer in timers.timers_of(state, who)
        if not (who.sheet.minor and timer.kind == "heals")
        and (scope.seat.gm or not effects.is_secret(who, timer.about))
    )
    soonest = sorted((one for one in found if one[2]), key=lambda one: one[0])
    due = [
        (left, DueView(name, what, f"in {clock.span(state, left)}" if left else "next turn"))
        for left, name, what in soonest
    ]
    due += [
        (
            countdowns.rounds_left(state, one) or 0,
            DueView("", one.name, countdowns.when(state, one)),
        )
        for one in state.countdowns
        if scope.seat.gm or not one.secret
    ]
    return tuple(one for _, one in sorted(due, key=lambda pair: pair[0]))


def _luck(scope: Scope) -> Iterator[LuckView]:
    for name, who in scope.characters.items():
        if luck := scope.state.table(Luck).get(who.id):
            yield LuckView(name, luck.rolls, luck.successes, round(luck.expected, 2))


def outlook(scope: Scope) -> Parts:
    """Gives the range and sight from the selected character to the others, nearest first."""
    origin = scope.characters.get(scope.focus.character)
    # A game that has a grid measures on it, and the ships' screen has ranges of its own.
    if not origin or origin.position.square or scope.focus.ship:
        return {"bearings": ()}
    on_map = (one for one in scope.characters.values() if one is not origin and not one.offstage)
    others = list(on_map)
    lines = zip(others, distance.lines_from(scope.state, origin, others), strict=True)
    measured = (pair for pair in lines if pair[1].measured and not pair[1].elsewhere)
    ordered = sorted(measured, key=lambda pair: RANGES.index(pair[1].range))
    found = (Bearing(scope.name(one), line.range, not line.obstacle) for one, line in ordered)
    return {"bearings": tuple(found)}


def _sheet(scope: Scope, memo: Memo, who: Character, around: object) -> Sheet:
    """A sheet outlasts a change of stance or opponents, and one serves a row of look-alikes."""
    state, seat = scope.state, scope.seat
    plain = replace(who, position=replace(who.position, engaged=()), stance=Stance())
    if who.group and not (who.position.aboard or who.position.driver or who.vehicle):
        plain = replace(plain, id="", name="", serial=0)
    inputs = [plain, around, own := seat.plays(who.id)]

    def build() -> Sheet:
        sheet = memo.get("last sheet", inputs, lambda: sheets.sheet(state, who, seat.gm, own))
        named = (replace(f, value=who.name) if f.path == "name" else f for f in sheet.fields)
        return replace(sheet, fields=tuple(named))

    return memo.get_undoable(f"sheet {who.id}", [who.name, inputs], build)


def _character(scope: Scope, memo: Memo, who: Character) -> CharacterView:
    state, seat = scope.state, scope.seat
    zone, carrier = state.zone_of(who), carriers.of(state, who)
    others = [
        one for one in map(state.character, who.position.engaged) if secrets.sees(state, seat, one)
    ]
    around = (
        zone,
        zone and zone.features and zones.gloom(state, zone),
        carrier,
        (carrier or who.vehicle) and weather.is_raining(state),
        who.effects.conditions and clock.now(state, who),  # each shows how long it has left
        state.campaign,
        state.table(Table),
        state.table(Pack),
        death.is_dying(state, who),
        unseen := seat.gm and sheets.is_unseen(state, who),
    )

    def build() -> CharacterView:
        down, tags = health.is_down(state, who), sheets.tags(state, who, seat.gm)
        return CharacterView(
            name=scope.name(who),
            side=secrets.side_for(seat, who),
            player=who.player,
            mine=seat.plays(who.id),
            group=secrets.group_for(seat, who),
            down=down,
            tags=tuple(tag.text for tag in tags),
            badges=tags,
            trusted=who.trusted and seat.plays(who.id),
            is_object=who.sheet.creature == OBJECT,
            weapon=who.gear.held or _bare(who, is_known=seat.gm or who.open),
            zone=zone.name if zone else "",
            engaged=tuple(
                scope.name(one) for one in others if not (down or health.is_down(state, one))
            ),
            sheet=_sheet(scope, memo, who, around) if seat.gm or who.open else None,
            notes=who.notes if seat.gm else "",
            hidden=seat.gm and who.hidden,
            offstage=seat.gm and who.offstage,
            unseen=unseen,
            square=None if who.offstage else who.position.square,
            space=position.space(state, who) if who.position.square else 1,
            aboard=scope.name(carrier) if carrier and secrets.sees(state, seat, carrier) else "",
        )

    return memo.get(f"character {who.id}", [who, around, *others], build)


def _drafts(scope: Scope, memo: Memo) -> Iterator[DraftView]:
    def shown(who: Character, asked: Question) -> DraftView:
        ahead = Scope(scope.state.put(who), scope.seat)
        return DraftView(_character(ahead, Memo(), who), ahead.word(asked.text), asked.token)

    for one in scope.state.open:
        if one.draft and one.question and scope.seat.plays(one.question.character):
            build = partial(shown, one.draft, one.question)
            yield memo.get(f"draft {one.draft.id}", [one, scope.state.campaign], build)


def parts(scope: Scope, memo: Memo) -> Parts:
    state = scope.state
    drawn = memo.get(
        "map", [state.table(Border), state.campaign, *scope.zones.values()], lambda: _map(scope)
    )
    fought = ((name, one) for name, one in scope.scenes.items() if isinstance(one, Fight))
    stash = loose.described(state, state.party)
    return {
        "options": options.all_options(state),
        "ruleset": state.campaign.rules.name,
        "words": lexicon(state).words,
        "day": clock.day(state),
        "date": clock.date(state),
        "shift": clock.shift(state),
        "characters": tuple(_character(scope, memo, one) for one in _listed(scope)),
        "drafts": tuple(_drafts(scope, memo)),
        "zones": drawn[0],
        "borders": drawn[1],
        "scenes": tuple(_scene(scope, *named) for named in fought),
        "weather": weather.sky(state).weather,
        "visibility": weather.visibility(state),
        "due": _due(scope),
        "party": PartyView(sheets.shared(state), stash),
        "session": state.session.number,
        "luck": tuple(_luck(scope)),
    }


def _bare(who: Character, *, is_known: bool) -> str:
    """Says what stands for the weapon of one who holds none.

    An object has no hands to be empty, and a monster with a table of attacks is not unarmed. Only
    those who know the sheet can tell which someone is.
    """
    if who.vehicle:
        return who.vehicle.kind
    is_unarmed = is_known and who.sheet.creature != OBJECT and not who.sheet.attacks
    return items.in_hand(who).name if is_unarmed else ""
