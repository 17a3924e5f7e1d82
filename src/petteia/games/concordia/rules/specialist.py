"""Mason, Farmer, Smith, Vintner and Weaver (SPEC-1, SPEC-2)."""

from __future__ import annotations

from petteia.games.concordia.box import Face
from petteia.games.concordia.rules.storehouse import receive
from petteia.games.concordia.state import State


def specialist(s: State, seat: int, face: Face) -> None:
    batch = [0] * len(s.box.goods)
    batch[face.good] = (s.players[seat].houses & s.cities_of[face.good]).bit_count()
    receive(s, seat, tuple(batch))
