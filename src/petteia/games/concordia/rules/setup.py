"""Setup (SET-1 to SET-11, SALT-4 to SALT-6, MAP-7)."""

from __future__ import annotations

from petteia.engine import NONE, Chance, Pile, bits
from petteia.games.concordia.board import LAND, SEA
from petteia.games.concordia.box import SALT, Box
from petteia.games.concordia.rules.forum import deal_patricians
from petteia.games.concordia.rules.turn import FIRST_ROUND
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
    s.active = s.round = 0
    s.forum = ()
    s.tile_stack = Pile()
    s.discarded_tiles = 0
    s.agenda.append(FIRST_ROUND)
    if box.forum is not None:
        deal_patricians(s)
    return s


def set_city_goods(s: State, goods: tuple[int, ...]) -> None:
    board = s.box.board
    s.city_goods = goods
    s.cities_of = tuple(
        [
            sum([1 << city for city, made in enumerate(goods) if made == good])
            for good in range(len(s.box.goods))
        ]
    )
    # SET-5, SALT-5: goods are numbered cheapest first
    s.markers = tuple(
        [
            NONE
            if board.free_bonus >> province & 1
            else max([0] + [goods[city] for city in bits(cities) if goods[city] != SALT])
            for province, cities in enumerate(board.cities_in)
        ]
    )


def tokens(box: Box, letter: str) -> list[int]:
    """The goods on a letter's city tokens (SET-4, SALT-4, MAP-7)."""
    names: list[str] = [good for good, n in box.data.city_tokens[letter].items() for _ in range(n)]
    extra = box.board.data.extra_tokens.get(letter)
    if extra is not None:
        names.append(extra if box.salt is None else "salt")
    elif box.salt is not None and box.salt.replaces_tokens.get(letter, "") in names:
        names[names.index(box.salt.replaces_tokens[letter])] = "salt"
    return [box.goods.index(name) for name in names]


def _city_tokens(box: Box, chance: Chance) -> tuple[int, ...]:
    """SET-3"""
    bags = {letter: chance.shuffled(tokens(box, letter)) for letter in box.data.city_tokens}
    return tuple([bags[city.letter].pop() for city in box.board.data.cities])


def _player(box: Box, seat: int) -> Player:
    """SET-8, SET-10, SET-12"""
    start = box.data.player_start
    board = box.board
    colonists = (board.in_city(board.start[LAND], LAND),) * start.colonists_in_capital.land
    colonists += (board.in_city(board.start[SEA], SEA),) * start.colonists_in_capital.sea
    return Player(
        (start.coins_by_seat if box.buy_start is None else box.buy_start.coins_by_seat)[seat],
        _starting_goods(box),
        (start.colonists_in_storehouse.land, start.colonists_in_storehouse.sea),
        colonists,
        0,
        box.starting_hand,
        (),
        0,
    )


def _starting_goods(box: Box) -> list[int]:
    goods = list(box.no_goods)
    if box.buy_start is None:
        for name, units in box.data.player_start.goods.items():
            goods[box.goods.index(name)] = units
    if box.salt is not None:  # SALT-6
        for good, units in box.cost(box.salt.replaces_start_goods):
            replaced = min(units, goods[good])
            goods[good] -= replaced
            goods[SALT] += replaced
    return goods
