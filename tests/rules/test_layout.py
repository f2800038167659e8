def spots(game, seat="gm"):
    return {zone.name: (zone.column, zone.row) for zone in game.link(seat).view.zones}


def test_neighbours_lie_side_by_side_and_a_long_chain_turns(game):
    game.do("zone A1 \n zone A2 from=A1 \n zone A3 from=A2 \n zone A4 from=A3")
    assert spots(game) == {"A1": (0, 0), "A2": (1, 0), "A3": (2, 0), "A4": (2, 1)}


def test_a_nudge_trades_places_or_moves_on(game):
    game.do("zone Hall \n zone Yard from=Hall \n nudge Hall right")
    assert spots(game) == {"Hall": (1, 0), "Yard": (0, 0)}
    game.do("nudge Hall up")
    assert spots(game) == {"Hall": (1, 0), "Yard": (0, 1)}


def test_a_hidden_zone_leaves_no_gap(game):
    game.do("zone Hall \n zone Vault from=Hall hidden \n zone Yard from=Vault \n nudge Hall left")
    assert spots(game, "players") == {"Hall": (0, 0), "Yard": (1, 0)}
