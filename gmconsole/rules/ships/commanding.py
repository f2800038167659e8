"""Giving orders: one at a time, as in the last round, or sensibly for NPCs."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gmconsole.engine.context import Context, current
from gmconsole.errors import Incomplete, Refused
from gmconsole.model.seat import Seat
from gmconsole.model.ships import Battle, Order, Ship
from gmconsole.model.state import State
from gmconsole.rules.ships import battles, chances, data, fleet, officers, orders
from gmconsole.text import listing

CANCEL = "none"
Ideas = Callable[[Ship, str], Sequence[Order]]  # the orders to try for a station, the best first


def commands(seat: Seat, ship: Ship, station: str) -> bool:
    return seat.gm or ship.stations.get(station) in seat.characters


def station_for(state: State, seat: Seat, ship: Ship, action: str, named: str) -> str:
    """Picks a station that this seat commands, preferring one that is staffed and has no order."""
    listed = data.ships().actions.get(action)
    able = listed.stations if listed and listed.stations else tuple(data.ships().stations)
    if named and named not in able:
        raise Refused(f"It is for the {listing(able)} to {action}.")
    own = [one for one in ([named] if named else able) if commands(seat, ship, one)]
    if not own:
        raise Refused(f"{ship}'s {named or listing(able)} is not yours to give orders to.")
    if own[1:] and not (listed and listed.stations):
        raise Incomplete("Say which station, as in: station=helm")
    return min(own, key=lambda one: (not officers.at(state, ship, one), one in ship.now.orders))


def _completed(state: State, ship: Ship, order: Order) -> Order:
    """Checks an order's words, and aims it at the only enemy in sight if it names none."""
    about = data.ships().actions[order.action].about
    seen = fleet.detected(state, ship)
    if about == "ship" and not order.targets and len(seen) == 1:
        order = replace(order, targets=(seen[0].id,))
    unaimed = about == "ship" and not order.targets and order.action != "scan"
    if unaimed or (about in ("station", "system") and not order.word):
        raise Incomplete(f"Say which {about}.")
    if ship.id in order.targets and about == "ship":
        raise Refused(f"{ship} cannot {order.action} itself.")
    if order.targets[1:] and order.action != "fire":
        raise Refused("Only fire is split between targets.")
    if order.dice and len(order.dice) != len(order.targets):
        raise Refused("Give a number of dice for each target, as in: dice=4,2")
    return order


def give(ctx: Context, ship: Ship, station: str, order: Order) -> None:
    state, battle = ctx.state, fleet.battle_of(ctx.state, ship)
    if not officers.at(state, ship, station) and not officers.named(state, ship, station):
        raise Refused(f"Nobody is at {ship}'s {station}. Use crew.")
    if not battle:
        if order.action not in ("repair", "treat"):
            raise Refused(f"{ship} is not in a battle. Start one with: battle")
        if not officers.at(state, ship, station):
            raise Refused(f"{officers.named(state, ship, station)} is out of action.")
        ctx.require(ship.state != "destroyed", f"{ship} is destroyed.")
        battles.mend_at_leisure(ctx, ship, station, order)
        return
    order = _completed(state, ship, order)
    order = replace(order, late=station == "science" and (order.late or battle.phase == "action"))
    ctx.require(not (why := orders.why_not(state, battle, ship, station, order)), why)
    fleet.revise(ctx, ship, orders=current(ctx, ship).now.orders | {station: order})
    fleet.note(ctx, ship, f"{ship}'s {station}: {orders.describe(ctx.state, order)}")
    if chance := str(chances.chance(state, ctx.seat, ship, station, order)):
        ctx.reply(f"Odds: {chance}")


def cancel(ctx: Context, ship: Ship, station: str) -> None:
    if station not in ship.now.orders or station in ship.now.acted:
        raise Refused(f"{ship}'s {station} has no order waiting.")
    battle = fleet.battle_of(ctx.state, ship)
    if why := battle and orders.why_closed(ctx.state, battle):
        raise Refused(why)
    others = {key: one for key, one in ship.now.orders.items() if key != station}
    fleet.revise(ctx, ship, orders=others)
    fleet.note(ctx, ship, f"{ship}'s {station} has no order")


def _fill(ctx: Context, battle: Battle, ships: Sequence[Ship], ideas: Ideas) -> None:
    """Gives each station that has no order the first idea that the rules allow."""
    ships = ships or fleet.in_battle(ctx.state, battle)
    # The weapons go first, for the sake of an officer who has several stations.
    stations, filled = sorted(data.ships().stations, key=lambda one: one != "weapons"), False
    for ship in ships:
        given = []
        for station in (one for one in stations if one not in ship.now.orders):
            ship = current(ctx, ship)
            for order in ideas(ship, station):
                if not orders.why_not(ctx.state, battle, ship, station, order):
                    fleet.revise(ctx, ship, orders=ship.now.orders | {station: order})
                    given += [] if order.action == "pass" else [orders.describe(ctx.state, order)]
                    filled = True
                    break
        if given:
            fleet.note(ctx, ship, f"{ship}: {'; '.join(given)}")
    if not filled:
        empty = [one for one in ships if one.crew is None and not (one.stations or one.open)]
        if empty and ctx.seat.gm:
            raise Refused(f"{empty[0]} has no crew. Give it one: set {empty[0].name}.crew 2")
        raise Refused("No station is left that could take such an order.")


def repeat(ctx: Context, battle: Battle, ships: Sequence[Ship]) -> None:
    """Repeats the last round's orders for a player's own stations, or for the GM all of them."""

    def again(ship: Ship, station: str) -> list[Order]:
        order = ship.last.orders.get(station)
        if not order or not commands(ctx.seat, ship, station):
            return []
        there = len(orders.targets(ctx.state, order)) == len(order.targets)
        return [order] if there or order.action == "treat" else []

    _fill(ctx, battle, ships, again)


def autopilot(ctx: Context, battle: Battle, ships: Sequence[Ship], *, everyone: bool) -> None:
    """Gives sensible orders to the stations that no player character holds, or to `everyone`."""

    def ideas(ship: Ship, station: str) -> list[Order]:
        who = officers.named(ctx.state, ship, station)
        if (who and who.player and not everyone) or not fleet.enemies(ctx.state, ship):
            return []
        sensible = chances.sensible(ctx.state, ship, station)
        late = station == "science" and battle.phase == "action"
        return sensible if station == "medical" else [*sensible, Order("pass", late=late)]

    _fill(ctx, battle, ships, ideas)
