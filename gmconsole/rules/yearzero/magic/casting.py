"""Casting: its cost, its dice, a Dispel against it, and spells that are kept in items."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct, structs

from gmconsole.dice import odds
from gmconsole.dice.pool import Pool
from gmconsole.errors import Incomplete, Refused
from gmconsole.model.entities import Character, Charm, Range, Spell
from gmconsole.model.pending import NEVER, Answer, Question
from gmconsole.model.state import State
from gmconsole.rules.common import clock
from gmconsole.rules.common.cast import are_enemies
from gmconsole.rules.common.context import Context, Roll, choose, current, numbered
from gmconsole.rules.common.scenes import fight_of, scene_of
from gmconsole.rules.common.secrets import from_sheet, knows
from gmconsole.rules.yearzero import actions, effects, health, items, passing, specialties, zones
from gmconsole.rules.yearzero.actions import Speed
from gmconsole.rules.yearzero.effects import title
from gmconsole.rules.yearzero.magic import helping, mishaps, spells, workings
from gmconsole.rules.yearzero.magic.spells import BIND, DISPEL, OBSCURE
from gmconsole.rules.yearzero.magic.spellwork import Spellwork
from gmconsole.text import fold, listing

BINDINGS = {"day": 1, "once": 2, "daily": 5}  # and the Willpower that each adds
SYMBOLS = {"drawn": clock.STRETCH, "carved": clock.SHIFT}
_SPEEDS: dict[str, Speed] = {"slow": "slow", "power word": "fast"}
_BOOKS = ("grimoire", "scroll", "book")


class Casting(Struct, frozen=True):
    caster: Character
    name: str
    targets: Sequence[Character] = ()
    points: int = 1  # that count towards its power level
    safe: bool = False
    grimoire: bool = False
    obscured: bool = False
    symbol: str = ""
    bind: str = ""
    item: str = ""  # that it is bound to, or that becomes a rune
    rune: str = ""  # that pays for it
    range: Range | None = None
    wish: str = ""


class Terms(NamedTuple):
    cost: int
    dice: int
    reckless: bool  # it is a rank too high, and the mishap is sure

    @property
    def overcharge(self) -> Fraction:
        return 1 - Fraction(5, 6) ** self.dice

    @property
    def mishap(self) -> Fraction:
        return Fraction(1) if self.reckless else self.overcharge


def terms(state: State, plan: Casting) -> Terms:
    """Every point that is spent is a die, whether or not it counts towards the power level."""
    known, who = spells.known(state), plan.caster
    spell = known[plan.name]
    further = any(spells.overreach(state, who, spell, one, plan.range) for one in plan.targets)
    cost = plan.points + plan.obscured + BINDINGS.get(plan.bind, 0) + (further and spell.reaches)
    spare = spells.rank_of(who, spell) - spell.rank + plan.grimoire
    helpers = [known[name] for name, used in ((OBSCURE, plan.obscured), (BIND, plan.bind)) if used]
    reckless = spare < 0 or any(spells.rank_of(who, one) < one.rank for one in helpers)
    return Terms(cost, max(0, cost - max(0, spare) * plan.safe), reckless)


def _aim(ctx: Context, plan: Casting, spell: Spell) -> list[Character]:
    who, targets = plan.caster, list(plan.targets)
    if not spell.targets:
        ctx.require(
            all(one.id == who.id for one in targets), f"{title(plan.name)} takes no target."
        )
        return [one for one in targets if one.id != who.id]
    if not targets and spell.aim != "optional":
        if spell.aim != "self":
            raise Incomplete(f"Say on whom {title(plan.name)} is cast.")
        targets = [who]
    most = plan.points if spell.several else 1
    limit = "a target for each power level" if spell.several else "one target"
    ctx.require(len(targets) <= most, f"{title(plan.name)} takes {limit}.")
    for one in targets:
        ctx.require(not (why := spells.why_no_target(who, plan.name, spell, one)), why)
        short = spells.overreach(ctx.state, who, spell, one, plan.range) > spell.reaches
        ctx.require(
            not short, f"{one} is beyond {title(plan.name)}'s {spell.range.capitalize()} range."
        )
        line = zones.line_between(ctx.state, who, one)
        unseen = (
            line.obstacle
            and line.range != "short"
            and spell.range != "unlimited"
            and not plan.range
        )
        ctx.require(not unseen, f"{who} has no line of sight to {one}: {line.obstacle}.")
    return targets


def _allow(ctx: Context, plan: Casting, spell: Spell) -> None:
    state, who = ctx.state, plan.caster
    health.require_standing(ctx, who)
    for name in (plan.name, *[OBSCURE] * plan.obscured, *[BIND] * bool(plan.bind)):
        ctx.require(
            not (
                why := spells.why_not(
                    state, who, name, grimoire=plan.grimoire and name == plan.name
                )
            ),
            why,
        )
    if plan.grimoire:
        has_book = any(word in fold(one.name) for one in who.items for word in _BOOKS)
        ctx.require(has_book, f"{who} carries no grimoire, scroll or book.")
    if plan.symbol and spell.discipline != "symbolism":
        raise Refused("Only a symbol is drawn or carved.")
    ctx.require(not (plan.symbol and scene_of(state, who)), "There is no time for that in a fight.")
    ctx.require(not (plan.bind and spell.casting == "ritual"), "A ritual cannot be bound.")
    if plan.item:
        items.owned(who, plan.item)


def _pay(ctx: Context, plan: Casting, spell: Spell, cost: int) -> None:
    who = current(ctx, plan.caster)
    if plan.rune:
        charm = items.owned(who, plan.rune).charm
        if not charm or charm.spell:
            raise Refused(f"The {plan.rune} holds no Willpower.")
        ctx.require(
            who.specialties.get("symbolism"), f"{who} knows no symbolism, and cannot use a rune."
        )
        drawn = min(cost, charm.power)
        items.revise(
            ctx, who, plan.rune, charm=Charm(charm.power - drawn) if drawn < charm.power else None
        )
        cost -= drawn
    most = spells.most_power(who, spell)
    if who.player:
        ctx.require(cost <= most, f"That takes {cost} Willpower, and {who} has {most}.")
        specialties.spend_willpower(ctx, who, cost)
    else:
        ctx.require(
            min(cost, plan.points) <= most,
            f"An NPC casts at no more than their rank, which is {most}.",
        )


def _throw(ctx: Context, plan: Casting, found: Terms, text: str) -> tuple[int, bool]:
    """The power level, and whether there is a mishap."""
    who = current(ctx, plan.caster)
    goal = f"to overcharge, {odds.percent(found.mishap)} for a mishap"
    if not found.dice:
        ctx.tell("action", text)
        return plan.points, found.reckless
    throw = ctx.roll(
        Roll("casting", text, Pool.of(found.dice), who, chance=found.overcharge, goal=goal)
    )
    return plan.points + throw.successes, found.reckless or bool(throw.banes)


def _dispellers(ctx: Context, caster: Character) -> list[Casting]:
    """Each enemy who could is asked, and says how much before any dice are rolled."""
    spell, found = spells.known(ctx.state)[DISPEL], []
    for one in (
        one for one in ctx.state.characters if spells.is_caster(one) and are_enemies(one, caster)
    ):
        state, most = ctx.state, spells.most_power(one, spell)
        hindered = (
            health.why_down(state, one)
            or actions.why_hindered(state, one, "block")
            or actions.why_no_action(state, one, "fast")
        )
        near = not spells.overreach(state, one, spell, caster, None) and scene_of(
            state, one
        ) == scene_of(state, caster)
        willing = (
            one.standing.get("dispel") != NEVER and knows(state, one, caster) and not one.offstage
        )
        if hindered or spells.why_not(state, one, DISPEL) or not (most and near and willing):
            continue
        risk = " It is a rank too high, so a mishap is sure." * (
            spells.rank_of(one, spell) < spell.rank
        )
        options = {str(n): f"{n} WP" for n in range(1, min(most, 9) + 1)}
        answers = (Answer("no", "no", "n"), *numbered(options))
        if (
            word := ctx.ask(
                Question("dispel", one.id, f"{caster} is casting. Dispel it?{risk}", answers, "no")
            )
        ) != "no":
            found.append(plan := Casting(one, DISPEL, points=int(word)))
            actions.use(ctx, one, "fast", reaction=True)
            _pay(ctx, plan, spell, plan.points)
    return found


def _confirm_deaths(ctx: Context, plan: Casting, spell: Spell) -> bool:
    near = workings.beside(ctx.state, plan.caster, everyone=True)
    doomed = [
        f"{one}"
        for one in near
        if one.id != plan.caster.id and not one.vehicle and one.creature != "undead"
    ]
    if not doomed or all(one.do != "kill" for one in spell.effects):
        return True
    text = f"{title(plan.name)} will kill {listing(doomed, 'and')}."
    return choose(ctx, "deadly", "", text, {"cast": "cast it", "stop": "call it off"}) == "cast"


def _to_bind(ctx: Context, plan: Casting) -> Casting:
    """Bind Magic by its own name asks what is bound, and for how long."""
    who, known = plan.caster, spells.known(ctx.state)
    able = (
        name
        for name, one in known.items()
        if one.casting != "ritual" and not spells.why_not(ctx.state, who, name)
    )
    name = choose(ctx, "spell", who.id, "Which spell is bound?", {one: one for one in able})
    lengths = {one: f"{one} (+{extra} WP)" for one, extra in BINDINGS.items()}
    return structs.replace(
        plan,
        name=name,
        targets=(),
        bind=plan.bind or choose(ctx, "spell", who.id, "For how long?", lengths),
    )


def cast(ctx: Context, plan: Casting) -> None:
    if plan.name == BIND:
        ctx.require(not (why := spells.why_not(ctx.state, plan.caster, BIND)), why)
        plan = _to_bind(ctx, plan)
    who, spell = plan.caster, spells.known(ctx.state)[plan.name]
    kept = bool(plan.bind or (plan.symbol and spell.targets and not plan.targets))
    _allow(ctx, plan, spell)
    plan = structs.replace(plan, targets=[] if kept else _aim(ctx, plan, spell))
    found, veil = terms(ctx.state, plan), effects.under(who, "obscure")
    if not _confirm_deaths(ctx, plan, spell):
        ctx.reply(f"{who} thinks better of it.")
        return
    if plan.grimoire and fight_of(ctx.state, who):
        actions.spend(ctx, who, "fast")
    actions.spend(ctx, who, _SPEEDS.get(spell.casting, "free"), "cast")
    _pay(ctx, plan, spell, found.cost)
    takes = clock.SHIFT if plan.bind or spell.casting == "ritual" else SYMBOLS.get(plan.symbol, 0)
    unnoticed = plan.obscured or veil or plan.name == OBSCURE
    rivals = [] if takes or unnoticed else _dispellers(ctx, who)
    if veil:
        effects.end(ctx, who, veil.name, quietly=True)
    text = (
        f"{who} casts {title(plan.name)}"
        + f" on {listing(map(format, plan.targets), 'and')}" * bool(plan.targets)
    )
    with ctx.secretly() if unnoticed and not who.player else nullcontext():
        power, slipped = _throw(ctx, plan, found, text)
    thrown = [
        (one, *_throw(ctx, one, terms(ctx.state, one), f"{one.caster} casts {title(DISPEL)}"))
        for one in rivals
    ]
    power += bool(plan.symbol) - sum(level for _, level, _ in thrown)
    work = Spellwork(ctx, who, plan.name, spell, max(1, power), plan.targets, plan.wish, plan.item)
    if takes:
        ctx.tell(
            "round", f"{title(plan.name)} takes {who} {clock.span(takes)}", secret=not who.player
        )
        passing.pass_at_once(ctx, takes)
    before = _release(work, plan, kept=kept) if power > 0 else None
    if power <= 0:
        ctx.tell("action", f"{title(plan.name)} is dispelled")
    if slipped:
        mishaps.suffer(work, before)
    for rival, level, _ in (one for one in thrown if one[2]):
        mishaps.suffer(Spellwork(ctx, rival.caster, DISPEL, spells.known(ctx.state)[DISPEL], level))


def _release(work: Spellwork, plan: Casting, *, kept: bool) -> State | None:
    """Returns the state in which it took effect, unless it is kept for later."""
    ctx, who = work.ctx, current(work.ctx, work.caster)
    left = from_sheet(who, f" (Willpower {who.scores.get('wp', 0)})") * who.player
    if kept:
        until = ctx.state.clock.time + clock.DAY if plan.bind == "day" else None
        charm = Charm(work.power, work.name, plan.bind == "daily", until)
        item = helping.charge(
            ctx, who, plan.item, f"{work.name} {'charm' if plan.bind else 'symbol'}", charm
        )
        ctx.tell(
            "action",
            f"{who}'s {item.name} holds {work.title} at power level {work.power}{left}",
            secret=not who.player,
        )
        return None
    ctx.tell("action", f"{who}'s power level is {work.power}{left}", secret=not who.player)
    before = ctx.state
    workings.perform(replace(work, caster=who))
    return before


def trigger(
    ctx: Context, who: Character, name: str, targets: Sequence[Character], wish: str
) -> None:
    """House: it takes the action that casting it would. Its dice were rolled when it was bound."""
    state, charm = ctx.state, items.charm_of(ctx.state, items.owned(who, name))
    if not (charm and (spell := spells.known(state).get(charm.spell))):
        raise Refused(f"The {name} holds no spell.")
    aimed = _aim(ctx, Casting(who, charm.spell, targets, charm.power), spell)
    actions.spend(ctx, who, _SPEEDS.get(spell.casting, "free"), "cast")
    if charm.daily:
        ctx.require(
            (charm.until or 0) <= state.clock.time, f"The {name} has been used in the last day."
        )
        has = who.scores.get("wp", 0)
        ctx.require(
            not who.player or has >= charm.power,
            f"That takes {charm.power} Willpower, and {who} has {has}.",
        )
        specialties.spend_willpower(ctx, who, charm.power)
    items.revise(
        ctx,
        who,
        name,
        charm=structs.replace(charm, until=state.clock.time + clock.DAY) if charm.daily else None,
    )
    ctx.tell("action", f"{who}'s {name} lets {title(charm.spell)} loose")
    workings.perform(
        Spellwork(ctx, current(ctx, who), charm.spell, spell, charm.power, aimed, wish)
    )
