"""Time passing: what falls due, in a fight's turns and in a long wait alike."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from msgspec.structs import replace

from gmconsole.model.entities import PARTY, Character, Timer
from gmconsole.model.pending import Value
from gmconsole.model.state import State
from gmconsole.rules.common import clock, countdowns
from gmconsole.rules.common.context import Context, change, choose, current
from gmconsole.rules.common.scenes import scene_of
from gmconsole.rules.games import game_of
from gmconsole.rules.yearzero import effects
from gmconsole.rules.yearzero.characters import supplies
from gmconsole.rules.yearzero.magic import lasting
from gmconsole.rules.yearzero.riding import wrecks
from gmconsole.rules.yearzero.wounds import harm, hazards, health, injuries, needs, recovery

WAITING = "waiting"  # the command that carries a wait on


def _ends(ctx: Context, who: Character, timer: Timer) -> None:
    effects.end(ctx, who, timer.about)
    if timer.about == "asleep":
        needs.wake(ctx, current(ctx, who))


def _succumbs(ctx: Context, who: Character, timer: Timer) -> None:
    """Whoever the GM spares is safe from that cause until they have got up."""
    if health.is_broken(ctx.state, who):
        change(ctx, who, spent=(*who.spent, harm.SUCCUMBED + timer.about))
        cause = timer.about.replace("suffocation", "suffocating")
        ctx.tell("harm", f"{who} has been broken and {cause} for too long")
        injuries.kill(ctx, who)


# What each kind of timer is called and does. Those that fall due together happen in this order.
_KINDS: Mapping[str, tuple[str, Callable[[Context, Character, Timer], None]]] = {
    "rests": ("stress relief", lambda ctx, who, timer: harm.set_stress(ctx, who, 0)),
    "treatment": ("treatment of {}", recovery.treatment_ends),
    "save": ("death save", recovery.death_save),
    "fire": ("burning", lambda ctx, who, timer: hazards.fire(ctx, who, timer.amount)),
    "poison": ("poison", hazards.poison_works),
    "water": ("{}", hazards.water),
    "succumbs": ("death, {}", _succumbs),
    "infection": ("infection roll", lambda c, who, t: hazards.disease(c, who, t.amount, t.by)),
    "chill": ("cold", hazards.chill),
    "effect": ("{}", lambda ctx, who, timer: game_of(ctx.state).tick(ctx, who, timer)),
    "spell": ("{}", lasting.drip),
    "ends": ("{} ends", _ends),
    "descends": ("loses height", wrecks.descend),
    "cared": ("", lambda *_: None),
    "worked": ("", lambda *_: None),
    "mends": ("{} heals", recovery.mend),
    "heals": ("heals a point", recovery.heal_by_time),
    "meal": ("uses {}", needs.meal),
    "tainted": ("", lambda ctx, who, timer: hazards.disease(ctx, who, timer.amount)),
    "itch": ("lice", lambda ctx, who, timer: needs.irritate(ctx, who, 1, "lice")),
    "burns": ("supply roll", needs.burn_supply),
    "hunger": ("starvation", needs.hunger),
    "night": ("sleep", needs.night),
    "craving": ("needs a drink", needs.craving),
    "dread": ("{}", needs.dread),
    "visions": ("hallucinations", needs.visions),
}
_ORDER = {kind: at for at, kind in enumerate(_KINDS)}


def is_kind(name: str) -> bool:
    return name in _KINDS


def label(timer: Timer) -> str:
    return _KINDS[timer.kind][0].format(timer.about.rstrip("'"))


def timers_of(state: State, who: Character) -> list[Timer]:
    """The soonest first. Those that their state calls for are begun or dropped as need be."""
    if who.dead:
        return []
    wanted = {(kind, about): every for kind, about, every in needs.standing(state, who)}
    kept = [t for t in who.timers if t.kind not in needs.KINDS or (t.kind, t.about) in wanted]
    for (kind, about), every in wanted.items():
        if not clock.find(who, kind, about):
            kept.append(
                Timer(kind, clock.now(state, who) + every, about, on_turn=every == clock.ROUND)
            )
    return sorted(kept, key=lambda timer: (timer.due, _ORDER[timer.kind]))


def _wind(ctx: Context) -> None:
    """Time is about to pass, so every timer that is called for must be running."""
    for who in ctx.state.characters:
        if not who.dead and set(timers := timers_of(ctx.state, who)) != set(who.timers):
            change(ctx, who, timers=tuple(timers))


def _fire(ctx: Context, people: Iterable[Character], is_due: Callable[[Timer], bool]) -> None:
    due = [
        (who.id, timer) for who in people for timer in timers_of(ctx.state, who) if is_due(timer)
    ]
    for who_id, timer in due:
        who = ctx.state.character(who_id)
        if timer in timers_of(ctx.state, who):  # an earlier one may have put an end to it
            who = change(ctx, who, timers=tuple(one for one in who.timers if one != timer))
            _KINDS[timer.kind][1](ctx, who, timer)


def fire(ctx: Context, who: Character, is_due: Callable[[Timer], bool]) -> None:
    _fire(ctx, [current(ctx, who)], is_due)


def start_turn(ctx: Context, who: Character) -> None:
    _fire(ctx, [who], lambda timer: timer.on_turn or timer.due <= clock.now(ctx.state, who))


def start_round(ctx: Context, time: int) -> None:
    """Fighters' timers wait for their turns. Everyone else's go by the clock."""
    _wind(ctx)
    clock.move_to(ctx, time)
    idle = (one for one in ctx.state.characters if one.timers and not scene_of(ctx.state, one))
    _fire(ctx, list(idle), lambda timer: timer.due <= ctx.state.clock.time)
    countdowns.run_out(ctx)


def _provide(ctx: Context, rounds: int) -> None:
    """Their own food and water are not touched until the wait is over."""
    _wind(ctx)
    for who in (one for one in ctx.state.characters if one.side == PARTY):
        later = (replace(t, due=t.due + rounds) if t.kind == "meal" else t for t in who.timers)
        change(ctx, who, timers=tuple(later))
        for lack in supplies.LACK.values():
            effects.end(ctx, who, lack)


def wait(ctx: Context, rounds: int, *, resting: bool, fed: bool = False) -> None:
    if fed:
        _provide(ctx, rounds)
    for one in ctx.state.characters if rounds >= clock.STRETCH else ():
        effects.end_holds(ctx, one)
    for one in ctx.state.characters if resting else ():
        if harm.stress_of(one):
            clock.start(ctx, one, "rests", clock.STRETCH)
    before = {one.id: _figures(ctx.state, one) for one in ctx.state.characters}
    carry_on(ctx, ctx.state.clock.time + rounds, rounds, before)


def _moments(ctx: Context, until: int) -> Iterator[bool]:
    """Plays each moment at which something falls due, and says whether it may have killed."""
    for scene in ctx.state.scenes:
        clock.catch_up(ctx, scene)
    while True:
        _wind(ctx)
        dues = [t.due for one in ctx.state.characters if not one.dead for t in one.timers]
        dues += [one.due for one in ctx.state.countdowns if one.due is not None]
        if (soonest := min(dues, default=until + 1)) > until:
            return
        clock.move_all_to(ctx, soonest)
        timed = [one for one in ctx.state.characters if one.timers]
        fatal = any(
            t.due <= soonest and t.kind in ("succumbs", "chill", "effect")
            for c in timed
            for t in c.timers
        )
        _fire(ctx, timed, lambda timer: timer.due <= ctx.state.clock.time)
        yield fatal


def pass_at_once(ctx: Context, rounds: int) -> None:
    """For a time that is short enough to be one step."""
    until = ctx.state.clock.time + rounds
    for _ in _moments(ctx, until):
        countdowns.run_out(ctx)
    clock.move_all_to(ctx, until)


def carry_on(ctx: Context, until: int, rounds: int, before: dict[str, str]) -> None:
    """A step ends once dice have been rolled or a death looms, so an answer replays little."""
    for fatal in _moments(ctx, until):
        left = until - ctx.state.clock.time
        if (ended := countdowns.run_out(ctx)) and left:
            text = f"{ended[0].name} has run out, with {clock.span(left)} of the wait to go."
            if choose(ctx, "wait", "", text, {"go": "go on", "stop": "stop here"}) == "stop":
                until, rounds = until - left, rounds - left
                break
        if ctx.rolls or fatal:
            args: dict[str, Value] = {
                "until": until,
                "rounds": rounds,
                "before": before,
            }
            ctx.resume(WAITING, args)
            return
    clock.move_all_to(ctx, until)
    _sum_up(ctx, rounds, before)


def _figures(state: State, who: Character) -> str:
    figures = {
        health.title(track): health.left(state, who, track) for track in health.tracks(state, who)
    }
    figures |= {"stress": harm.stress_of(who), **who.supplies}
    return ",".join(f"{name}={value}" for name, value in figures.items())


def _sum_up(ctx: Context, rounds: int, before: Mapping[str, str]) -> None:
    state = ctx.state
    ctx.tell("round", f"After {clock.span(rounds)}: day {clock.day(state)}, {clock.shift(state)}")
    for who in state.characters:
        was, now = (
            dict(pair.split("=") for pair in text.split(",") if pair)
            for text in (before.get(who.id, ""), _figures(state, who))
        )
        changes = [
            f"{name} {was[name]} to {now[name]}"
            for name in now
            if was.get(name, now[name]) != now[name]
        ]
        if changes and not who.dead:
            ctx.tell("harm", f"{who}: {', '.join(changes)}", secret=not who.player)
    party = (one for one in state.characters if one.player and not (one.dead or one.offstage))
    unfed = [f"{one}" for one in party if "food" not in one.supplies]
    if unfed and rounds >= clock.DAY and supplies.is_counted(state, "food"):
        text = f"No rations are counted for {', '.join(unfed)}: set food and water on the sheet"
        ctx.tell("edit", text, secret=True)
