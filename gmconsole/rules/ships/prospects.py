"""The orders that a station could be given, with their exact odds."""

from collections.abc import Iterator
from fractions import Fraction

from gmconsole import content
from gmconsole.dice import odds, volley
from gmconsole.model.seat import Seat
from gmconsole.model.ships import Battle, Order, Ship
from gmconsole.model.state import State
from gmconsole.rules.ships import fleet, gunnery, helm, officers, orders, response


def _totals(state: State, ship: Ship, station: str, order: Order) -> dict[int, Fraction]:
    officer, duty = officers.at(state, ship, station), orders.duty(state, ship, station, order)
    return officer.totals(duty) if officer and duty else {}


def of_volley(state: State, shot: gunnery.Shot, *, scanned: bool) -> Fraction:
    """That it deals Battle Damage, or with a system named, any damage at all."""
    allies = (
        one
        for ship in state.ships
        if ship.id != shot.ship.id
        and (order := ship.now.orders.get("weapons"))
        and order.action == "fire"
        for one in gunnery.shots(state, ship, order)
    )
    group = gunnery.fellows(shot, [shot, *allies])
    scans = {(one.ship.id, shot.target.id): False for one in group if scanned}
    parts = [(dice, lost) for _, dice, lost in gunnery.volleys(group, scans)]
    return volley.chance(parts, 1 if shot.deed.order.word else fleet.bddc(shot.target)[0])


def of_check(state: State, ship: Ship, station: str, order: Order) -> Fraction | None:
    """A maneuver is opposed by its target's Helm, and a defensive one by the first enemy's."""
    own, dc = _totals(state, ship, station, order), orders.dc_of(state, ship, order)
    if not own or dc is None or order.action in ("jam", "counter-hack"):
        return None
    if order.action not in orders.MANEUVERS:
        return sum((p for total, p in own.items() if total >= dc), Fraction())
    other = next(iter(_faced(state, ship, order)), None)
    able = other and other.state == "ready" and fleet.detects(other, ship)
    if not (theirs := _totals(state, other, "helm", helm.HOLDING) if other and able else {}):
        return Fraction(1)
    return sum(
        (p * q for total, p in own.items() for against, q in theirs.items() if total > against),
        Fraction(),
    )


def _detected(state: State, ship: Ship) -> list[Ship]:
    """Those that can still fight come first."""
    found = (one for one in fleet.enemies(state, ship) if fleet.detects(ship, one))
    return sorted(found, key=lambda one: one.state != "ready")


def _faced(state: State, ship: Ship, order: Order) -> list[Ship]:
    return (
        _detected(state, ship)[:1] if order.action == "defensive" else orders.targets(state, order)
    )


def chance(state: State, seat: Seat, ship: Ship, station: str, order: Order) -> str:
    """Players get none that would give away an unscanned ship's statistics."""
    if not (seat.gm or all(one.open or one.scanned for one in _faced(state, ship, order))):
        return "unscanned"
    if order.action != "fire":
        sweeping = order.action == "scan" and not order.targets
        found = None if sweeping else of_check(state, ship, station, order)
        return "" if found is None else odds.percent(found)
    texts = []
    for shot in gunnery.shots(state, ship, order):
        plain, helped = (of_volley(state, shot, scanned=scanned) for scanned in (False, True))
        texts.append(
            odds.percent(plain)
            + f" ({odds.percent(helped)} scanned)" * (helped != plain and not order.targets[1:])
        )
    return ", ".join(texts)


def _variants(state: State, ship: Ship, action: str) -> Iterator[Order]:
    about, seen = content.ships().actions[action].about, _detected(state, ship)
    if about == "ship":
        yield from (Order(action, (one.id,)) for one in seen)
    if action == "fire":
        allied = any(
            one.id != ship.id and one.side == ship.side and one.state == "ready"
            for one in state.ships
        )
        yield from (Order(action, (one.id,), combined=True) for one in seen if allied)
        yield from [Order(action, tuple(one.id for one in seen))] * (len(seen) > 1)
    elif about == "station":
        yield from (
            Order(action, word=one)
            for one in content.ships().stations
            if officers.at(state, ship, one)
        )
    elif about == "system":
        yield from (Order(action, word=one) for one in orders.BOOSTED)
    elif about == "patient":
        for one in response.patients(state, ship):
            yield from (
                Order(action, (one.id,), word) for word in ("", *(c.name for c in one.conditions))
            )
    elif about == "damage":
        for damage in sorted(ship.damage, key=lambda one: one.dc):
            name = content.ships().chart[damage.row].name
            yield from (
                Order(action, word=name, effect=only)
                for only in (False, True)[: 1 + (damage.effect != "over")]
            )
        yield from (Order(action, word=one) for one in ship.systems)
    if not about or action in ("scan", "repair", "treat"):
        yield Order(action)


def options(state: State, battle: Battle, ship: Ship, station: str) -> list[Order]:
    """Those that the rules allow now."""
    late = station == "science" and battle.phase == "action"
    found = (
        Order(
            one.action, one.targets, one.word, combined=one.combined, effect=one.effect, late=late
        )
        for action, listed in content.ships().actions.items()
        if station in listed.stations or action == "pass"
        for one in _variants(state, ship, action)
    )
    return [
        one for one in dict.fromkeys(found) if not orders.why_not(state, battle, ship, station, one)
    ]


def sensible(state: State, ship: Ship, station: str) -> list[Order]:
    """For an NPC, the best first: all against the enemy that is easiest to damage."""
    seen = [one for one in _detected(state, ship) if one.state == "ready"]
    target = min(
        seen, key=lambda one: (sum(fleet.bddc(one)) - len(one.damage), one.id), default=None
    )
    at, battered = (target.id,) if target else (), len(ship.damage) + 1 >= max(2, ship.capacity)
    hacked = [Order("counter-hack")] * any(ship.id in one.hacks for one in state.ships)
    systems = ("shields", "weapons") if battered else ("weapons", "shields")
    allied = any(
        one.id != ship.id and one.side == ship.side and one.state == "ready" for one in state.ships
    )
    return {
        "captain": [Order("command", word="engineer" if ship.damage else "sensors")]
        * (not fleet.is_small_craft(ship)),
        "science": [*hacked, *(Order("boost", word=one) for one in systems)],
        "helm": [Order("offensive", at) if at and not battered else Order("defensive")],
        "sensors": [Order("scan", at)],
        "weapons": [Order("fire", at, combined=allied)] * bool(at),
        "medical": [Order("treat")] * bool(response.patients(state, ship)),
        "engineer": [Order("repair")],
    }[station]
