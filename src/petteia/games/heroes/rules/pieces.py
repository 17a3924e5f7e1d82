"""Putting pieces on the board, moving them and taking them off; resources and VP (GEN)."""

from __future__ import annotations

from petteia.games.heroes.army import (
    HEROES,
    SERF,
    SERFS,
    TOWERS,
    VESSELS,
    WARRIOR,
    WARRIORS,
    number_of,
)
from petteia.games.heroes.rules.objectives import achieve
from petteia.games.heroes.state import Player, State


def supply(s: State, player: Player, kind: int) -> int:
    """How many units of a kind are not in play."""
    owned = s.box.serfs if kind == SERF else s.box.warriors if kind == WARRIOR else 1
    return owned - number_of(player.fielded, kind)


def put(player: Player, region: int, army: int) -> None:
    player.armies[region] = player.armies.get(region, 0) + army
    player.held |= 1 << region


def lift(player: Player, region: int, army: int) -> None:
    rest = player.armies[region] - army
    if rest:
        player.armies[region] = rest
    else:
        del player.armies[region]
        player.held ^= 1 << region


def shift(player: Player, origin: int, destination: int, army: int) -> None:
    lift(player, origin, army)
    put(player, destination, army)


def enlist(s: State, seat: int, region: int, army: int) -> None:
    """Bring pieces from the supply."""
    player = s.players[seat]
    put(player, region, army)
    player.fielded += army
    if army & TOWERS:
        player.towers |= 1 << region
        if player.towers.bit_count() == s.box.data.piece.tower.count:
            achieve(s, seat, "exploit")
    if player.fielded & (SERFS | WARRIORS) == s.box.all_levies:
        achieve(s, seat, "expand")


def dismiss(player: Player, region: int, army: int) -> None:
    """Return pieces to the supply."""
    lift(player, region, army)
    player.fielded -= army
    if army & TOWERS:
        player.towers ^= 1 << region


def destroy(s: State, seat: int, region: int, army: int) -> int:
    """Destroy pieces, and return all that were lost: at sea, passengers too (VES-3)."""
    player = s.players[seat]
    if army & VESSELS and s.board.seas >> region & 1:
        army = player.armies[region]
    dismiss(player, region, army)
    player.fallen |= army & (HEROES | VESSELS)
    battle = s.battle
    if battle is not None and battle.region == region:
        side = battle.side(seat)
        side.lost += army
        if battle.stage == "payment" and region not in player.armies:
            side.sacrificed = 0  # they sank before the totals were taken
    return army


def available(s: State, seat: int, region: int) -> int:
    """A seat's army in a region, without the troops that it has locked or sacrificed."""
    army = s.players[seat].armies.get(region, 0)
    battle = s.battle
    if army and battle is not None and battle.region == region and battle.stage == "payment":
        return army - battle.side(seat).sacrificed
    return army


def gain(s: State, player: Player, res: int, number: int) -> int:
    """Gain up to the limit (GEN-6), and return how many were kept."""
    kept = min(number, s.box.rules.resource_cap - player.resources[res])
    player.resources[res] += kept
    return kept


def score(player: Player, points: int) -> None:
    player.vp = max(0, player.vp + points)  # GEN-6
