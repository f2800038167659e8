"""The five phases: initiative, surprise, advantages, action and counters."""

from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from gmconsole.engine import scenes
from gmconsole.engine.context import Context, change, current
from gmconsole.engine.secrets import is_known, knows
from gmconsole.errors import Refused
from gmconsole.games.futurepath import (
    blasts,
    conditions,
    economy,
    grid,
    rolls,
    skills,
    stats,
    teams,
)
from gmconsole.games.futurepath.conditions import EFFECT, FLAT_FOOTED
from gmconsole.model.characters import Character, Timer
from gmconsole.model.marks import either
from gmconsole.model.seat import PLAYERS
from gmconsole.model.skirmish import Blast, Combatant, Skirmish
from gmconsole.model.state import State
from gmconsole.rules.core import clock, effects, fight_steps, scene_stories, timers
from gmconsole.rules.core.characters import are_enemies
from gmconsole.text import count, listing


def _require_free(ctx: Context, people: Sequence[Character]) -> None:
    for one in people:
        fight_steps.require_free(ctx, one)
        leave(ctx, one)
        change(ctx, one, offstage=False)


def _enlist(ctx: Context, fight: Skirmish, people: Sequence[Character]) -> None:
    """A new side is a new team. Whoever joins a team leaves its score alone."""
    new = (Combatant(one.id, one.side) for one in people)
    fight = change(ctx, fight, fighters=(*current(ctx, fight).fighters, *new))
    for one in (one for one in people if one.effects.timers):
        conditions.enter_fight(ctx, one)
    sides = {one.side for one in fight.fighters}
    order = [team for team in fight.teams if team.side in sides]
    for side in dict.fromkeys(one.side for one in people):
        if all(team.side != side for team in order):
            order = teams.seat_team(ctx, fight, order, side)
    change(ctx, fight, teams=tuple(order))


def _unnoticed(
    ctx: Context, people: Sequence[Character], alert: Collection[str]
) -> tuple[list[Character], list[Character]]:
    """Sets Stealth against Perception, and returns those who surprise and those surprised."""
    hiders = [one for one in people if one.tactics.stealth is not None]
    unaware, hidden, found = [], set(), list[Character]()
    for one in people:
        lurking = [other for other in hiders if are_enemies(one, other)]
        sees = stats.passive_perception(ctx.state, one)
        if lurking and one.id in alert:
            sees = rolls.roll(ctx, rolls.check(ctx.state, one, "perception")).total
            found += (other for other in lurking if (other.tactics.stealth or 0) < sees)
        if missed := {other.id for other in lurking if (other.tactics.stealth or 0) >= sees}:
            unaware.append(one)
            hidden |= missed
    for one in found:
        skills.break_cover(ctx, one)
    unseen = [one for one in hiders if one.id in hidden]
    aware = (one for one in people if one.id in hidden or any(are_enemies(one, c) for c in unseen))
    return [one for one in aware if one not in unaware], unaware


def start(
    ctx: Context,
    people: Sequence[Character],
    name: str = "",
    aware: Sequence[Character] = (),
    alert: Collection[str] = (),
    apart: int = 0,
) -> None:
    """If nobody is named as aware, those who are hiding may surprise the others."""
    if not people:
        raise Refused(fight_steps.NOBODY_TO_FIGHT)
    _require_free(ctx, people)
    fight_steps.alarm(ctx, people)
    naming = scenes.naming(ctx.state, Skirmish, name)
    fight = Skirmish(*naming, time=ctx.state.clock.time, apart=apart)
    ctx.update(fight)
    _enlist(ctx, fight, people)
    fight = current(ctx, fight)
    seen = teams.as_seen(ctx.state, PLAYERS, fight)[0]
    order = either(
        ", ".join(f"{one.side} on {one.initiative}" for one in fight.teams),
        ", ".join(dict.fromkeys(one.name for one in seen)),
    )
    story = scene_stories.fight_opens(ctx.state, fight.members)
    ctx.tell("round", f"The fight begins: {order}", secret=not seen, beat="opening", story=story)
    if aware:
        aware = [one for one in aware if one.id in fight.members]
        unaware = [one for one in people if all(one.id != other.id for other in aware)]
    else:
        aware, unaware = _unnoticed(ctx, people, alert)
    if aware and unaware:
        _surprise(ctx, change(ctx, fight, round=0), aware, unaware)
    _next_team(ctx, change(ctx, fight, at=-1))


def _surprise(
    ctx: Context, fight: Skirmish, aware: Sequence[Character], unaware: Sequence[Character]
) -> None:
    change(ctx, fight, aware=tuple(one.id for one in aware))
    ctx.tell("round", f"A surprise round, for {listing(map(format, aware), 'and')}")
    for one in unaware:
        effects.add(ctx, one, FLAT_FOOTED)
        change(ctx, one, surprised=True)


def join(ctx: Context, fight: Skirmish, people: Sequence[Character], cards: object = None) -> None:
    """Latecomers arrive in the next counter phase, and any who are hiding then may surprise."""
    if cards:
        raise Refused("Future Path has no initiative cards.")
    fight_steps.require_newcomers(ctx, fight, people)
    _require_free(ctx, people)
    fight_steps.alarm(ctx, people)
    for one in people:
        clock.shift_timers(ctx, one, -clock.lag(ctx.state, fight))
        ctx.tell("action", f"{one} will join the fight at the end of the round")
    change(ctx, fight, arriving=(*current(ctx, fight).arriving, *(one.id for one in people)))


def surprise_with(ctx: Context, who: Character, in_play: Skirmish | None) -> None:
    """An NPC who has not joined does so now, hidden from the players until they attack."""
    if in_play and not scenes.skirmish_of(ctx.state, who):
        if not who.open:
            change(ctx, who, lurking=True, hidden=True, known_to=())
        join(ctx, in_play, [current(ctx, who)])
    fight = scenes.skirmish_of(ctx.state, who)
    if not fight or who.id not in fight.arriving:
        raise Refused(f"{who} is not on their way into a fight.")
    change(ctx, fight, unseen=(*fight.unseen, who.id))
    ctx.tell("action", f"{who} will arrive unseen", secret=not who.player)
    if not who.player and is_known(ctx.state, current(ctx, who)):
        ctx.tell("note", f"The players can see {who}. conceal hides them", secret=True)


def leave(ctx: Context, who: Character) -> None:
    if not (fight := scenes.skirmish_of(ctx.state, who)):
        return
    conditions.leave_fight(ctx, who)
    clock.shift_timers(ctx, who, clock.lag(ctx.state, fight))
    _recover_guard(ctx, who)
    fighters = tuple(one for one in fight.fighters if one.character != who.id)
    others = {
        name: tuple(one for one in getattr(fight, name) if one != who.id)
        for name in ("arriving", "unseen")
    }
    left = [team for team in fight.teams if any(one.side == team.side for one in fighters)]
    had_turn = fight.teams[fight.at] not in left
    at = sum(team in left for team in fight.teams[: fight.at])
    fight = change(ctx, fight, fighters=fighters, teams=tuple(left), at=at - had_turn, **others)
    if not fighters:
        end(ctx, fight)
    elif had_turn:
        _next_team(ctx, fight)


def withdraw(ctx: Context, who: Character) -> None:
    conditions.release(ctx, who)
    leave(ctx, who)


def end(ctx: Context, fight: Skirmish) -> None:
    """Ends a fight, and sets off its grenades. A condition that lingers is left to `wait`."""
    seen = scenes.is_seen(ctx.state, PLAYERS, fight)
    people = list(map(ctx.state.character, fight.members))
    for one in people:
        _recover_guard(ctx, one)
        conditions.leave_fight(ctx, one)
        change(ctx, one, openings=(), stealth=None, lurking=False)
    clock.close(ctx, fight)
    ctx.remove(fight)
    story = scene_stories.fight_ends(ctx.state, fight.members, fight.round)
    ctx.tell(
        "round",
        f"The fight ends in round {fight.round}",
        secret=not seen,
        beat="ending",
        story=story,
    )
    for blast in [one for one in ctx.state.blasts if one.scene == fight.id]:
        blasts.explode(ctx, blast)
    for one in (current(ctx, one) for one in people):
        if not one.health.dead and clock.find(one, EFFECT) and (left := conditions.lingering(one)):
            advice = "Treat it, or wait a round at a time"
            if left == [conditions.DYING]:
                advice = "They lose CON every 20 minutes until they are stabilised"
            ctx.tell("harm", f"{one} is still {listing(left, 'and')}. {advice}")


def _recover_guard(ctx: Context, who: Character) -> None:
    """Ends surprise and a charge's penalty, which last until the character's next turn begins."""
    if current(ctx, who).tactics.surprised:
        effects.end(ctx, who, FLAT_FOOTED, quietly=True)
    change(ctx, who, surprised=False, charged=False)


def _acting(state: State, fight: Skirmish) -> list[Character]:
    return [state.character(one.character) for one in fight.fighters if economy.is_up(fight, one)]


def _grenades(ctx: Context, fight: Skirmish) -> list[Blast]:
    theirs = (fight.id, fight.teams[fight.at].side)
    return [one for one in ctx.state.blasts if (one.scene, one.team) == theirs]


def advance(ctx: Context, fight: Skirmish) -> None:
    busy = {actor for command in ctx.state.open for actor in command.actors}
    waiting = (one for one in _acting(ctx.state, fight) if one.id in busy)
    fight_steps.require_settled(ctx, fight, waiting)
    _end_turn(ctx, fight)
    _next_team(ctx, current(ctx, fight))


def _end_turn(ctx: Context, fight: Skirmish) -> None:
    for who in _acting(ctx.state, current(ctx, fight)):
        felt = (replace(t, felt=t.felt or conditions.is_felt(who, t)) for t in who.effects.timers)
        change(ctx, who, openings=(), timers=tuple(felt))
    for blast in _grenades(ctx, fight):
        if blast.primed:
            blasts.explode(ctx, blast)


def _next_team(ctx: Context, fight: Skirmish) -> None:
    """A team with nobody left standing has its turn, for what falls due, and is passed over."""
    rounds = 0
    while True:
        fight = change(ctx, fight, at=current(ctx, fight).at + 1)
        if fight.at == len(fight.teams):
            _counters(ctx, fight)
            rounds += 1
        elif acting := _acting(ctx.state, fight):
            _begin_turn(ctx, fight, acting)
            members = map(ctx.state.character, fight.members)
            standing = [one for one in members if stats.hp(one) > 0 and not one.health.dead]
            able = {one.id for one in standing} & {one.id for one in acting}
            if able or (rounds and not standing) or rounds > 2:
                break
            _end_turn(ctx, fight)
    ctx.reply(f"The turn of {fight.teams[fight.at].side}")
    if standing and not any(are_enemies(one, other) for one in standing for other in standing):
        ctx.tell("note", "Only one side is left standing. end closes the fight", secret=True)
    for who in _acting(ctx.state, current(ctx, fight)):
        if stats.hp(who) > 0 and (found := list(advantages(ctx.state, who))):
            ctx.tell("action", f"{who}: {'; '.join(found)}", secret=not who.open)


def _begin_turn(ctx: Context, fight: Skirmish, acting: Sequence[Character]) -> None:
    ids = {one.id for one in acting}
    fresh = (
        Combatant(one.character, one.side) if one.character in ids else one
        for one in fight.fighters
    )
    change(ctx, fight, fighters=tuple(fresh))
    for who in acting:
        _recover_guard(ctx, who)
    for blast in _grenades(ctx, fight):
        if blast.cooked:
            blasts.explode(ctx, blast)
        else:
            change(ctx, blast, primed=True)
    for who in () if fight.aware else acting:
        timers.fire(ctx, who, lambda timer: timer.kind == EFFECT and timer.on_turn)


def _counters(ctx: Context, fight: Skirmish) -> None:
    """No counter moves after a surprise round, nor one whose bearer has had no turn under it."""
    surprised, time = bool(fight.aware), fight.time + (not fight.aware)
    number = fight.round + (not surprised or not fight.round)
    fight = change(ctx, fight, aware=(), at=-1, time=time, round=number)
    ctx.tell("round", f"Round {fight.round}", secret=not scenes.is_seen(ctx.state, PLAYERS, fight))
    if surprised:
        return

    def is_due(timer: Timer) -> bool:
        return timer.due <= time and not (timer.kind == EFFECT and timer.on_turn)

    for who in map(ctx.state.character, fight.members):
        kept = [one if one.felt else replace(one, due=one.due + 1) for one in who.effects.timers]
        who = change(ctx, who, timers=tuple(kept))
        for timer in (one for one in kept if one.kind == "ends" and one.felt and one.due > time):
            ctx.tell("harm", f"{who} is {timer.about} for {count(timer.due - time, 'more round')}")
        timers.fire(ctx, who, is_due)
        change(ctx, who, prone=effects.has(current(ctx, who), conditions.PRONE))
    timers.start_round(ctx, time)
    _change_teams(ctx, current(ctx, fight))
    _arrivals(ctx, current(ctx, fight))


def _change_teams(ctx: Context, fight: Skirmish) -> None:
    """Moves those who have changed sides. A grenade does not wait for a team that has gone."""
    sides_were = ((ctx.state.character(one.character), one.side) for one in fight.fighters)
    turned = [who for who, side in sides_were if who.side != side]
    staying = tuple(one for one in fight.fighters if all(one.character != who.id for who in turned))
    _enlist(ctx, change(ctx, fight, fighters=staying), turned)
    sides = {team.side for team in current(ctx, fight).teams}
    for blast in ctx.state.blasts:
        if blast.scene == fight.id and blast.team not in sides:
            blasts.explode(ctx, blast)


def _arrivals(ctx: Context, fight: Skirmish) -> None:
    if not (new := list(map(ctx.state.character, fight.arriving))):
        return
    old = [ctx.state.character(one.character) for one in fight.fighters]
    change(ctx, fight, arriving=(), unseen=())
    _enlist(ctx, fight, new)
    for one in new:
        ctx.tell("action", f"{one} joins the fight")
    lost = [one for one in new if not one.position.square]
    if lost and any(one.position.square for one in old):
        text = f"Not on the map, and so in reach of anyone: {listing(map(format, lost), 'and')}"
        ctx.tell("note", f"{text}. P places them", secret=True)

    def misses(watcher: Character, one: Character) -> bool:
        unseen = are_enemies(watcher, one) and one.id in fight.unseen
        return unseen or skills.eludes(ctx.state, one, watcher)

    if unseen := [one for one in new if any(misses(other, one) for other in old)]:
        unaware = [other for other in old if any(misses(other, one) for one in unseen)]
        _surprise(ctx, fight, unseen, unaware)


def advantages(state: State, who: Character) -> Iterator[str]:
    """Yields, as marked text, what helps or hinders a character as things stand, and why."""
    for condition in who.effects.conditions:
        amounts = ((condition.modifier, ""), (condition.dice, "D"))
        own = ", ".join(f"{amount:+}{unit}" for amount, unit in amounts if amount)
        effect = own or effects.of_condition(state, condition).text
        yield f"{condition.name} ({effect})" if effect else condition.name
    placed = who.position.square or who.tactics.openings
    enemies, reach = (one for one in state.characters if are_enemies(who, one)), grid.reach(who)
    for other in enemies if placed else ():
        is_near = (grid.feet_between(who, other) or 0) <= reach
        flanks = is_near and grid.is_flanking(state, who, other)
        is_open = other.id in who.tactics.openings
        if (flanks or is_open) and knows(state, who, other) and not stats.is_helpless(state, other):
            if flanks:
                yield f"flanks {other} (+1D)"
            if is_open:
                yield f"{other} left an opening (+1D)"
    if grid.is_high(state, who):
        yield "high ground (+1D)"
