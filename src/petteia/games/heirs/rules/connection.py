"""Connection, range and passage (CONN, PASS). Every answer is a set of territories."""

from __future__ import annotations

from petteia.engine import NONE, Refusal, bits
from petteia.engine.words import listed, whose
from petteia.games.heirs import wording
from petteia.games.heirs.state import State


def granting(s: State, seat: int) -> int:
    """The seats that count as granting `seat` passage this turn."""
    return s.granted if seat == s.active else 0


def open_to(s: State, seat: int, grantors: int) -> int:
    """CONN-1, PASS-2"""
    board = s.box.board
    player = s.players[seat]
    past_precept = ~s.precepts | player.emissaries
    past_ruler = ~s.controlled | player.controls | player.treasurers | player.emissaries
    past_ruler |= s.revolts & ~board.polis_territories  # CONN-4
    if grantors:
        for other in bits(grantors):
            past_precept |= s.players[other].emissaries
            past_ruler |= s.players[other].controls
    return past_precept & past_ruler & board.everywhere


def connected(s: State, seat: int, origin: int, grantors: int) -> int:
    """CONN-2 to CONN-5"""
    board = s.box.board
    if s.tranquility != NONE:
        return board.everywhere
    reached = board.flood(origin, open_to(s, seat, grantors))
    return reached | s.players[seat].emissaries if origin == board.homes[seat] else reached


def network(s: State, seat: int) -> int:
    return connected(s, seat, s.box.board.homes[seat], s.granted if seat == s.active else 0)


def in_range(s: State, seat: int, origin: int, territory: int, grantors: int) -> bool:
    """CONN-6"""
    return connected(s, seat, origin, grantors) & s.box.board.near[territory] != 0


def connected_stores(s: State, seat: int) -> int:
    """The connected districts that a seat owns."""
    reached = network(s, seat)
    territory_of = s.box.board.territory_of
    found = 0
    for district in bits(s.players[seat].owned):
        if reached >> territory_of[district] & 1:
            found |= 1 << district
    return found


def why_cut_off(s: State, seat: int, territory: int) -> Refusal | None:
    """Why a territory is outside a seat's network, or None if it is inside."""
    if network(s, seat) >> territory & 1:
        return None
    name = wording.territory(s.box, territory)
    passable = open_to(s, seat, granting(s, seat))
    if not passable >> territory & 1:
        return Refusal(
            f"{name} is closed by {_obstacle(s, seat, territory)}", "CONN-1", "out_of_range"
        )
    walls = [
        f"{_obstacle(s, seat, wall)} on {wording.territory(s.box, wall)}"
        for wall in bits(blockers(s, seat, territory))
    ]
    way = f"the way is barred by {listed(walls)}" if walls else "no way leads there"
    return Refusal(f"{name} is cut off: {way}", "CONN-2", "out_of_range")


def blockers(s: State, seat: int, territory: int) -> int:
    """The closed territories around the polis, or around `territory` if those are fewer."""
    board = s.box.board
    passable = open_to(s, seat, granting(s, seat))
    near = board.around(board.flood(board.homes[seat], passable)) & ~passable
    far = board.around(board.flood(territory, passable)) & ~passable
    # A polis is a dead end, so it bars the way to nothing.
    near = near & ~board.polis_territories or near
    far = far & ~board.polis_territories or far
    return near if near.bit_count() <= far.bit_count() else far


def _obstacle(s: State, seat: int, territory: int) -> str:
    emissary = s.emissary[territory]
    if s.precepts >> territory & 1:
        if emissary == NONE:
            return "a neutral precept"
        if emissary != seat and not granting(s, seat) >> emissary & 1:
            return f"{whose(emissary)} precept"
    ruler = "archon" if s.box.board.polis_territories >> territory & 1 else "tyrant"
    return f"{whose(s.controller[territory])} {ruler}"
