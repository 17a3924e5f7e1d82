"""Setup (SET-1 to SET-11)."""

from __future__ import annotations

from petteia.engine import NONE, Chance, Pile, bits
from petteia.games.concordia.board import LAND, SEA
from petteia.games.concordia.box import Box
from petteia.games.concordia.rules.turn import begin_round
from petteia.games.concordia.state import Player, State


def deal(box: Box, chance: Chance) -> State:
    s = State(box, chance)
    set_city_goods(s, _city_tokens(box, chance))
    s.spent = s.occupied = 0
    s.deck = Pile()
    for stack in range(1, box.seats + 1):  # SET-6
        cards = [number for number, card in enumerate(box.cards) if card.stack == stack]
        s.deck.put_under(chance.shuffled(cards), stack)
    s.row = tuple([s.deck.draw(chance) for _ in range(min(box.row_slots, len(s.deck)))])
    s.players = [_player(box, seat) for seat in range(box.seats)]
    s.magnus = box.seats - 1  # SET-10
    s.concordia = NONE
    s.intermediate = (NONE,) * box.seats
    s.round = 0
    begin_round(s)
    return s


def set_city_goods(s: State, goods: tuple[int, ...]) -> None:
    s.city_goods = goods
    s.cities_of = tuple(
        [
            sum([1 << city for city, made in enumerate(goods) if made == good])
            for good in range(len(s.box.goods))
        ]
    )
    # SET-5: goods are numbered cheapest first
    s.markers = tuple([max([goods[city] for city in bits(m)]) for m in s.box.board.cities_in])


def _city_tokens(box: Box, chance: Chance) -> tuple[int, ...]:
    """SET-3"""
    bags = {
        letter: chance.shuffled([box.goods.index(g) for g, n in tokens.items() for _ in range(n)])
        for letter, tokens in box.data.city_tokens.items()
    }
    return tuple([bags[city.letter].pop() for city in box.board.data.cities])


def _player(box: Box, seat: int) -> Player:
    """SET-8, SET-10"""
    start = box.data.player_start
    board = box.board
    colonists = (board.in_city(board.capital, LAND),) * start.colonists_in_capital.land
    colonists += (board.in_city(board.capital, SEA),) * start.colonists_in_capital.sea
    return Player(
        start.coins_by_seat[seat],
        [start.goods.get(good, 0) for good in box.data.goods.order],
        (start.colonists_in_storehouse.land, start.colonists_in_storehouse.sea),
        colonists,
        0,
        box.starting_hand,
        (),
    )
