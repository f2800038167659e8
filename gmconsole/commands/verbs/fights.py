"""Starting a fight, taking turns and ending it."""

from collections.abc import Iterable, Sequence

from gmconsole.commands import kinds
from gmconsole.commands.kinds import SCENE, SEVERAL, TEXT, ZONE, option, pairs, who, word
from gmconsole.commands.registry import Args, Kind, Suggestion, Topic
from gmconsole.commands.scope import Scope
from gmconsole.commands.tokens import Token
from gmconsole.commands.verbs.acting import IN_PLAY, NOBODY_YET
from gmconsole.errors import Incomplete, Refused
from gmconsole.model.chase import Chase
from gmconsole.model.entities import Character, Fight, Zone
from gmconsole.model.pending import Value
from gmconsole.model.ships import Battle
from gmconsole.model.state import Scene, State
from gmconsole.rules.common import scenes
from gmconsole.rules.common.context import Context
from gmconsole.rules.common.scenes import advances
from gmconsole.rules.games import YEAR_ZERO, game_of, is_fight
from gmconsole.rules.ships import battles
from gmconsole.rules.yearzero.chase import rounds, starting
from gmconsole.rules.yearzero.combat import actions, initiative
from gmconsole.rules.yearzero.wounds import health
from gmconsole.text import whole_number

topic = Topic("Turns")

Cards = dict[str, list[int]]


class _Cards(Kind):
    def read(self, token: Token, scope: Scope, args: Args) -> Value:
        numbers = ",".join(str(whole_number(part, 1, 10, "A card")) for part in token.parts)
        return {one.id: numbers for one in scope.several((token.key or "").split(","))}

    def load(self, value: dict[str, str], state: State) -> Cards:
        return {who: [int(card) for card in cards.split(",")] for who, cards in value.items()}


CARDS = pairs("cards", "NAME=CARD", _Cards(), "cards drawn at the table; the rest are dealt")


def _no_fight(scope: Scope) -> str:
    return "" if scope.scene else scenes.NO_FIGHT


def fight_in_play(ctx: Context) -> Scene:
    fights = [one for one in ctx.state.scenes if is_fight(one)]
    return scenes.running(
        next((one for one in fights if one.id == ctx.call.scene), fights[-1] if fights else None)
    )


def scene_in_play(ctx: Context, named: Scene | None = None) -> Scene:
    return named or scenes.running(scenes.current_scene(ctx.state, ctx.seat, ctx.call.scene))


@topic.command(
    "next",
    "End the turn, or play a chase's round or a battle's phase",
    word("scene", SCENE, optional=True),
    kinds.flag("group", "of everyone on the card"),
    subject=lambda scope: "group" if scope.group else "",
    key="n",
    pages=(*IN_PLAY, "chase", "ship"),
    unavailable=_no_fight,
)
def next_turn(ctx: Context, scene: Scene | None = None, group: bool = False) -> None:
    if isinstance(scene := scene_in_play(ctx, scene), Chase):
        rounds.play(ctx, scene)
    elif isinstance(scene, Battle):
        battles.advance(ctx, scene)
    else:
        game_of(ctx.state).advance(ctx, scene, group=group)


def _no_new_fight(scope: Scope) -> str:
    return "A fight is running." if scope.fight else "" if scope.characters else NOBODY_YET


@topic.command(
    "fight",
    "Start a fight, with everyone on stage or with those named",
    word(
        "fighters",
        SEVERAL,
        "WHO...",
        place="list",
        optional=True,
    ),
    option("zone=ZONE", ZONE, "everyone who is there takes part"),
    option("surprise=WHO", SEVERAL, "they pick their card"),
    option("name=NAME", TEXT, "tells it from another fight"),
    kinds.flag("away", "those named leave the fight that they are in"),
    CARDS,
    key="f",
    pages=IN_PLAY,
    confirmed=True,
    unavailable=_no_new_fight,
    game=YEAR_ZERO,
)
def fight(
    ctx: Context,
    fighters: Sequence[Character] = (),
    zone: Zone | None = None,
    surprise: Sequence[Character] = (),
    name: str = "",
    away: bool = False,
    cards: Cards | None = None,
) -> None:
    state, cards = ctx.state, cards or {}
    if state.table(Fight) and not (fighters or zone or name):
        raise Refused("A fight is running. Use join, or name those who fight a second one.")
    present = [
        one
        for one in initiative.bystanders(state)
        if (one.zone == zone.id if zone else not fighters)
    ]
    holders = [kinds.fetch(state, Character, one) for one in cards]
    everyone = {one.id: one for one in (*present, *fighters, *holders, *surprise)}.values()
    alive = [one for one in everyone if not one.dead]
    for one in alive if away else ():
        initiative.leave(ctx, one)
    initiative.start(ctx, sorted(alive, key=lambda one: one.serial), cards, name, surprise)


def _bystanders(scope: Scope, args: Args) -> Iterable[Suggestion]:
    out = [one for one in scope.characters.values() if not scenes.scene_of(scope.state, one)]
    groups = [name for name, ones in scope.sets.items() if ones[0].group == name]
    whole = [name for name in groups if all(one in out for one in scope.sets[name])]
    living = kinds.people(scope, (one for one in out if not one.dead))
    return [*(kinds.named(name, "the group") for name in whole), *living]


def _nobody_to_join(scope: Scope) -> str:
    if not scope.scene or isinstance(scope.scene, Battle):
        return scenes.NO_FIGHT
    return "" if initiative.bystanders(scope.state) else "Everyone on stage is fighting."


@topic.command(
    "join",
    "Bring latecomers into the fight or chase",
    word(
        "fighters", SEVERAL, "WHO...", place="list", optional=True, picked=True, suggest=_bystanders
    ),
    CARDS,
    key="f",
    pages=IN_PLAY,
    unavailable=_nobody_to_join,
)
def join(ctx: Context, fighters: Sequence[Character] = (), cards: Cards | None = None) -> None:
    holders = [kinds.fetch(ctx.state, Character, one) for one in cards or {}]
    if not (everyone := list({one.id: one for one in (*fighters, *holders)}.values())):
        raise Incomplete("Say who joins.")
    if isinstance(scene := scene_in_play(ctx), Chase):
        starting.join(ctx, scene, everyone)
    else:
        game_of(ctx.state).join(ctx, fight_in_play(ctx), everyone, cards or {})


@topic.command(
    "leave",
    "Take someone out of their fight or chase",
    who(picked=True),
    key="O",
    unavailable=_no_fight,
)
def leave(ctx: Context, who: Character) -> None:
    if not (scene := scenes.scene_of(ctx.state, who)):
        raise Refused(f"{who} is not in a fight.")
    ctx.tell("action", f"{who} leaves the {scene.KIND}")
    game_of(ctx.state).leave(ctx, who)
    starting.leave(ctx, who)


def _later_fighters(scope: Scope, args: Args) -> Iterable[Suggestion]:
    mover = kinds.actor(scope, args)
    if mover and (scene := scenes.fight_of(scope.state, mover)):
        mine = actions.turn_of(scene, mover)
        for turn in scenes.cards_seen(scope.state, scope.seat, scene):
            other = scope.state.character(turn.character)
            if not (
                turn.done or actions.same_card(turn, mine) or health.is_down(scope.state, other)
            ):
                yield kinds.named(scope.name(other), f"card {turn.card}")


def _no_exchange(scope: Scope) -> str:
    if not scope.selected:
        return NOBODY_YET
    return initiative.why_no_exchange(scope.state, scope.seat, scope.selected)


@topic.command(
    "swap",
    "Exchange cards with someone who has yet to act",
    who(),
    word("other", SEVERAL, suggest=_later_fighters),
    seats="players",
    acts=True,
    together=True,
    key="s",
    pages=("initiative",),
    unavailable=_no_exchange,
    game=YEAR_ZERO,
)
def swap(ctx: Context, who: Sequence[Character], other: Sequence[Character]) -> None:
    initiative.exchange(ctx, _holder(ctx.state, who), _holder(ctx.state, other))


def _holder(state: State, named: Sequence[Character]) -> Character:
    """A group's card is exchanged through any member who still stands."""
    if len(named) > 1 and any(
        one.ungrouped or one.group != named[0].group or not one.group for one in named
    ):
        raise Refused("Name one fighter, or a group that shares a card.")
    return min(named, key=lambda one: health.is_down(state, one))


@topic.command(
    "end",
    "End the fight, chase or battle",
    word("scene", SCENE, optional=True),
    key="E",
    pages=("initiative", "chase", "ship"),
    unavailable=_no_fight,
)
def end(ctx: Context, scene: Scene | None = None) -> None:
    scene = scene_in_play(ctx, scene)
    ctx.remove(*(one for one in ctx.state.open if advances(one, scene)))  # its questions lapse
    if isinstance(scene, Chase):
        starting.finish(ctx, scene, "ended")
    elif isinstance(scene, Battle):
        battles.end(ctx, scene)
    else:
        game_of(ctx.state).end(ctx, scene)
