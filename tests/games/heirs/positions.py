"""Hand-set positions. Seats count from 0, so the seat on P1 is seat 0."""

from functools import cache

import petteia
from petteia.engine import NONE, Hand, bits, only
from petteia.games.heirs.cards import ADVERSITY, COLOURS, EMPTY
from petteia.games.heirs.rules.actions import ready
from petteia.games.heirs.rules.adversity import adversity
from petteia.games.heirs.rules.connection import network
from petteia.games.heirs.rules.turn import LATER_PHASES, reset_turn
from petteia.testing import Driver, position

MIL, DIP, CUL, ECO = range(4)
PHASES = ("production", "actions", "discard", "consolidation", "resolution")


@cache
def _dealt(players):
    game = petteia.new("heirs", players=players, seed=1, components="standard")
    while game.view(game.to_move[0]).question.kind == "pick_polis":
        game.play(game.to_move[0], game.legal_moves(game.to_move[0])[0])
    return game


class Position(Driver):
    """A bare map in round 2: only archons, no poleis or hands, and 3 of each colour in a bank."""

    def __init__(self, players=3):
        s = position(_dealt(players))
        super().__init__(s)
        self.box = s.box
        s.round, s.tranquility, s.log = 2, NONE, ()
        s.stacks = [()] * len(s.stacks)
        s.stores = [EMPTY] * len(s.stores)
        for seat, player in enumerate(s.players):
            player.polis, player.opening = NONE, (0, 0)
            player.hand, player.bank = Hand(only(seat)), [3, 3, 3, 3]

    def d(self, id):
        return self.box.board.district_ids.index(id)

    def t(self, id):
        return self.box.board.territory_ids.index(id)

    def put(self, id, *cards, tyrant=None, treasurer=None, emissary=None, revolt=False, **store):
        s, district = self.s, self.d(id)
        s.stacks[district] = tuple(map(self.box.card_ids.index, cards))
        s.stores[district] = tuple(store.pop(colour[:3], 0) for colour in COLOURS)
        assert not store
        if tyrant is not None:
            s.set_controller(self.t(id), tyrant)
        if treasurer is not None:
            s.set_treasurer(district, treasurer)
        if emissary is not None:
            s.set_precept(district, emissary)
        if revolt:
            s.set_revolt(district)
        return self

    def give(self, seat, *cards):
        for card in cards:
            self.s.players[seat].hand.add(self.box.card_ids.index(card))
        return self

    def fund(self, seat, *bank):
        self.s.players[seat].bank = list(bank)
        return self

    def polis(self, seat, id):
        self.s.players[seat].polis = [polis.id for polis in self.box.poleis].index(id)
        return self

    def monument(self, seat, id, district, tokens=3):
        player = self.s.players[seat]
        player.monument = [monument.id for monument in self.box.monuments].index(id)
        player.monument_at, player.activation = self.d(district), tokens
        return self

    def roll(self, *faces):
        return self.load_dice(lambda chance: all(chance.die(8) == face for face in faces))

    def start(self, phase="actions", seat=0):
        reset_turn(self.s, seat)
        self.s.agenda = list(LATER_PHASES[PHASES.index(phase) :][::-1])
        return self.resume()

    def face(self, card):
        """Begin seat 0's turn with this adversity."""
        pile = self.s.decks[ADVERSITY]
        pile.cards = (self.box.card_ids.index(card), *pile.cards[1:])
        reset_turn(self.s, 0)
        self.s.agenda = list(LATER_PHASES[1:][::-1])
        adversity(self.s)
        return self.resume()

    def skip(self, *until):
        """Give passing or usual answers up to a question of these kinds, by default "actions"."""
        while self.kind not in (until or ("actions",)):
            question = self.game.view(self.seat).question
            self.play(question.usual_move or question.pass_move or self.moves[0])
        return self

    def attack(self, source, card, target):
        return self.play(f"act {source}", f"play {card}", f"target {target}")

    def rule(self, move):
        return self.refused(move).rule

    @property
    def glory(self):
        return [player.glory for player in self.s.players]

    @property
    def ready(self):
        return [self.box.board.district_ids[district] for district in ready(self.s)]

    def bank(self, seat=0):
        return self.s.players[seat].bank

    def hand(self, seat=0):
        return sorted(self.box.card_ids[card] for card in self.s.players[seat].hand.cards)

    def stack(self, id):
        return [self.box.card_ids[card] for card in self.s.stacks[self.d(id)]]

    def store(self, id):
        return self.s.stores[self.d(id)]

    def officials(self, id):
        """Controller, treasurer and emissary."""
        s, territory = self.s, self.t(id)
        found = s.controller[territory], s.treasurer[territory], s.emissary[territory]
        return tuple(None if seat == NONE else seat for seat in found)

    def revolt(self, id):
        return self.s.has_revolt(self.d(id))

    def network(self, seat=0):
        return {self.box.board.territory_ids[each] for each in bits(network(self.s, seat))}
