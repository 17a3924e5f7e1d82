"""Where an army can march, sail or fly (MOV-1, MOV-2, MAR, SAI, FLY-1 to FLY-3)."""

from __future__ import annotations

from petteia.games.heroes.army import AIR_VESSEL, SEA_VESSEL, VESSELS, troops
from petteia.games.heroes.board import beside
from petteia.games.heroes.rules.continuous import crowded, has_trait, speed_of
from petteia.games.heroes.state import Player, State


def tower_links(player: Player, regions: int) -> int:
    """MAP-4"""
    home = 1 << player.capital
    return (player.towers if regions & home else 0) | (home if regions & player.towers else 0)


def march_adjacent(s: State, seat: int, region: int) -> int:
    """MAP-5"""
    board = s.board
    return (board.march[region] | tower_links(s.players[seat], 1 << region)) & board.land


def destinations(s: State, seat: int, origin: int, group: int, steps: int = 0) -> int:
    """Where a group may end its move. With a Vessel in it, it sails or flies.

    `steps` replaces its Speed (FX-45).
    """
    return reach(s, seat, origin, group, steps) & ~crowded(s, seat, troops(group))


def reach(s: State, seat: int, origin: int, group: int, steps: int = 0) -> int:
    """Its destinations, if there were room in all of them."""
    steps = steps or speed_of(s, seat, origin, group & VESSELS or group)
    player, board = s.players[seat], s.board
    rivals = s.rivals_hold(player)
    if group & AIR_VESSEL:
        return _flown(s, player, origin, steps, rivals) & (board.land | rivals)  # FLY-3
    if group & SEA_VESSEL:
        links, towers = board.sail, 0
        free = has_trait(s, seat, "open_sea", origin, group)
        stops = rivals | board.land | (0 if free else board.central)  # SAI-2, SAI-3
    else:
        links, towers = board.march, player.towers
        free = has_trait(s, seat, "desert_pass", origin, player.fielded)
        stops = rivals | (0 if free else board.deserts)  # MAR-2
    seen = edge = 1 << origin
    for _ in range(steps):
        entered = beside(links, edge)
        if towers:
            entered |= tower_links(player, edge)
        edge = entered & ~seen & ~stops
        seen |= entered
    return seen ^ 1 << origin


def _flown(s: State, player: Player, origin: int, steps: int, rivals: int) -> int:
    board = s.board
    slow = board.central if s.box.rules.central_sea_fly_cost == 2 else 0
    seen = edge = 1 << origin
    halfway = 0  # central seas, which take two steps to enter (FLY-2)
    for _ in range(steps):
        ahead = (beside(board.fly, edge) | tower_links(player, edge)) & ~seen & ~halfway
        entered = ahead & ~slow | halfway
        halfway = ahead & slow
        seen |= entered
        edge = entered & ~rivals
    return seen ^ 1 << origin
