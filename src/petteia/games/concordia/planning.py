"""What a seat can decide ahead of time."""

from __future__ import annotations

from petteia.engine import NONE
from petteia.engine.planning import Occasion, Planning
from petteia.games.concordia.rules.turn import begin_turn
from petteia.games.concordia.state import State


def means(s: State, seat: int) -> list[int]:
    return [s.players[seat].coins, *s.players[seat].goods]


def occasions(s: State, seat: int) -> list[Occasion]:
    seats = s.box.seats
    if s.concordia != NONE and (seat - s.concordia) % seats <= (s.active - s.concordia) % seats:
        return []  # END-3
    later = s.copy()
    later.agenda = []
    later.row = tuple([card for card in s.row if card != NONE])
    later.forum = tuple([tile for tile in s.forum if tile != NONE])
    later.round += not s.round or seat <= s.active
    begin_turn(later, seat)
    return [Occasion("Your next turn", later)]


PLANNING = Planning(means, occasions)
