"""A Mercator's trades. They change only coins and goods, so no position is copied for each."""

from __future__ import annotations

from typing import Final

from petteia.engine import Move
from petteia.games.concordia.rules.mercator import Trade
from petteia.games.concordia.state import State
from petteia.games.concordia.strategy.valuation import stores_worth

MOST_BOUGHT: Final = 4  # units of one good


class Basket:
    """What a seat holds after some trades."""

    def __init__(self, s: State, seat: int, moves: tuple[Move, ...]) -> None:
        player, step = s.players[seat], s.agenda[-1]
        self.coins = player.coins
        self.goods = tuple(player.goods)
        self.moves = moves
        self.next = step if isinstance(step, Trade) else None
        self.worth: float = stores_worth(s.box, self.coins, self.goods)


def baskets(start: State, seat: int, width: int) -> list[Basket]:
    """The distinct ends of a Mercator, by beam search. The seat has no citizen to use."""
    s = start.copy()
    s.log = None
    ends: dict[object, Basket] = {}
    beam = [Basket(s, seat, ())]
    below = s.agenda[:-1]
    while beam:
        going: dict[object, Basket] = {}
        for basket in beam:
            step = basket.next
            assert step is not None
            _restore(s, seat, basket)
            moves = step.moves(s)
            for move in moves:
                if move.verb == "buy" and move.b > MOST_BOUGHT:
                    continue
                _restore(s, seat, basket)
                s.agenda = below.copy()
                step.play(s, move)
                player = s.players[seat]
                found = going if isinstance(s.agenda[-1], Trade) else ends
                key = (player.coins, *player.goods)
                if key not in found:
                    found[key] = Basket(s, seat, basket.moves + ((move,) if moves[1:] else ()))
        beam = sorted(going.values(), key=_loss)
        # A sale looks bad until its coins are spent, so the best sales go on anyway.
        beam[width:] = [each for each in beam[width:] if each.moves[-1].verb == "sell"][:width]
    return sorted(ends.values(), key=_loss)


def _restore(s: State, seat: int, basket: Basket) -> None:
    player = s.players[seat]
    player.coins = basket.coins
    player.goods = list(basket.goods)


def _loss(basket: Basket) -> float:
    return -basket.worth
