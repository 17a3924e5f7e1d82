"""Sets Concordia positions by hand, with things called by their ids."""

import petteia
from petteia.engine import Pile
from petteia.games.concordia import scoring
from petteia.games.concordia.rules.setup import set_city_goods
from petteia.testing import position
from petteia.testing.driver import Driver


class Position(Driver):
    """Seat 0 is about to play a card. Change the position, then `play`."""

    def __init__(self, players=3, **options):
        game = petteia.new("concordia", players, seed=1, **options)
        while game.pending.kinds[game.to_move[0]] == "patrician":
            game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
        super().__init__(position(game))
        if options.get("forum"):  # nobody has a tile, or what came with one
            start = position(petteia.new("concordia", players, seed=1, **options))
            self.s.players = start.players
        self.box = self.s.box
        self.board = self.box.board

    def face(self, id):
        return [face.id for face in self.box.faces].index(id)

    def cities(self, **goods):
        made = list(self.s.city_goods)
        for city, good in goods.items():
            made[self.board.city_ids.index(city)] = self.box.goods.index(good)
        set_city_goods(self.s, tuple(made))
        return self

    def give(self, seat, coins=None, goods=None, houses="", colonists="", cards=(), pile=()):
        """Given goods replace the whole storehouse, colonists included, so that there is room."""
        player = self.s.players[seat]
        if coins is not None:
            player.coins = coins
        if goods is not None:
            player.goods = [goods.get(good, 0) for good in self.box.goods]
            player.stored = (goods.get("land", 0), goods.get("sea", 0))
        for city in houses.split():
            player.houses |= 1 << self.board.city_ids.index(city)
        if colonists:
            player.colonists = tuple(map(self.board.place_ids.index, colonists.split()))
            self.s.occupied |= sum(1 << p for p in player.colonists if p < self.board.lines)
        player.hand = tuple(sorted((*player.hand, *map(self.face, cards))))
        player.pile += tuple(map(self.face, pile))
        return self

    def tile_numbers(self, ids):
        return tuple([tile.id for tile in self.box.tiles].index(id) for id in ids.split())

    def tiles(self, ids, seat=0):
        self.s.players[seat].tiles |= sum(1 << tile for tile in self.tile_numbers(ids))
        return self

    def forum(self, ids, stack=None):
        self.s.forum = self.tile_numbers(ids)
        if stack is not None:
            self.s.tile_stack = Pile()
            self.s.tile_stack.put_under(self.tile_numbers(stack))
        return self

    def row(self, ids, deck=True):
        self.s.row = tuple([card.id for card in self.box.cards].index(id) for id in ids.split())
        if not deck:
            self.s.deck.cards = self.s.deck.backs = ()
        return self

    @property
    def seen(self):
        return self.game.view(None).to_data()["table"]

    def goods(self, seat=0):
        return {good: n for good, n in self.seen["players"][seat]["goods"].items() if n}

    def coins(self, seat=0):
        return self.s.players[seat].coins

    def label(self, move):
        return self.game.view(self.seat).label(move)

    def score(self, seat=0):
        return scoring.score(self.s, seat)
