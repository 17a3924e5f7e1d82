"""Hand-set positions: Capitals at A0, B0 and so on, and nothing else unless a test adds it."""

import pytest

import petteia
from petteia.engine import KNOWN
from petteia.games.heroes import scoring
from petteia.games.heroes.army import ONE, kinds, number_of
from petteia.games.heroes.rules import pieces, strength
from petteia.games.heroes.rules.rounds import COLLECTION
from petteia.games.heroes.rules.turn import begin_turn
from petteia.games.heroes.state import READY
from petteia.testing import position, resume

FOUR = ("humans", "orcs", "elves", "dwarves")


class Position:
    """Set the position up, `start` a turn, then `play`. Seats start with no resources."""

    def __init__(self, *factions, **options):
        factions = factions or FOUR
        if len(factions) == 1:
            factions = (*factions, *[each for each in FOUR if each != factions[0]][:3])
        options |= {f"faction_{seat}": faction for seat, faction in enumerate(factions)}
        if len(factions) == 2:
            options.setdefault("closed_continent", "dunmere")
        players = options.pop("players", len(factions))
        self.game = None
        self._s = s = position(petteia.new("heroes", players, 1, first_player="seat 0", **options))
        s.round, s.phase, s.unresolved = 1, "actions", 0
        for seat, player in enumerate(s.players):
            s.deck.put_under(player.hand.clear())
            player.capital = s.board.capitals[seat]
            player.resources = [0, 0, 0]
            self.put(seat, s.board.ids[player.capital], "capital")

    @property
    def s(self):
        return self._s if self.game is None else position(self.game)

    def at(self, region):
        return self._s.board.number[region]

    def put(self, seat, region, *units):
        ids = self._s.faction(seat).ids
        pieces.enlist(self._s, seat, self.at(region), sum(ONE[ids.index(unit)] for unit in units))
        for unit in units:
            if 2 <= ids.index(unit) <= 6:
                self.build(seat, self._s.faction(seat).home_of(ids.index(unit)).id)
        return self

    def build(self, seat, *buildings):
        player, ids = self._s.players[seat], [each.id for each in self._s.faction(seat).buildings]
        for building in buildings:
            player.fielded += not player.buildings >> ids.index(building) & 1
            player.buildings |= 1 << ids.index(building)
        return self

    def give(self, seat, food=0, ore=0, mana=0, level=1, hand=(), scribed=()):
        s = self._s
        player, ids = s.players[seat], [spell.id for spell in s.box.spells]
        player.resources, player.level = [food, ore, mana], level
        for id in (*hand, *scribed):
            deck = list(s.deck.cards)
            deck.remove(ids.index(id))
            s.deck.cards, s.deck.backs = tuple(deck), s.deck.backs[1:]
        for id in hand:
            player.hand.add(ids.index(id))
        player.scribed += tuple((ids.index(id), READY) for id in scribed)
        return self

    def hide(self, region, *tokens):
        s = self._s
        cards, ids = list(s.tokens.cards), [token.id for token in s.box.tokens]
        slots = [i for i, at in enumerate(s.board.region_of_slot) if at == self.at(region)]
        for slot, token in zip(slots, tokens, strict=False):
            cards[slot] = ids.index(token)
            s.unresolved |= 1 << slot
        s.tokens.cards = tuple(cards)
        return self

    def site(self, region, id):
        self._s.sites += ((self.at(region), self._s.box.ability(id).number),)
        return self

    def start(self, seat=0):
        self._s.agenda = [COLLECTION]
        begin_turn(self._s, seat)
        self.game = resume(self._s)
        return self

    def collect(self):
        self._s.agenda = [COLLECTION]
        self.game = resume(self._s)
        return self

    def play(self, moves):
        """Comma-separated moves, each by whoever is to move: in a secret phase, the lowest seat."""
        if self.game is None:
            self.start()
        for move in moves.split(", "):
            self.game.play(self.seat, move)
        return self

    def finish_round(self):
        """Pass, decline and discard until the next round begins or the game ends."""
        number = self.s.round
        while self.game.to_move and self.s.round == number:
            view = self.game.view(self.seat)
            self.game.play(self.seat, view.question.pass_move or view.legal_moves()[0])
        return self

    @property
    def seat(self):
        return self.game.to_move[0]

    @property
    def asked(self):
        return self.seat, self.game.view(self.seat).question.kind

    def offered(self, verb, seat=None):
        moves = self.game.legal_moves(self.seat if seat is None else seat)
        return {move.partition(" ")[2] for move in moves if move.verb == verb}

    def refusal(self, move):
        with pytest.raises(petteia.IllegalMove) as refused:
            self.game.play(self.seat, move)
        return str(refused.value)

    def army(self, seat, region):
        s = self.s
        army = s.players[seat].armies.get(self.at(region), 0)
        return {s.faction(seat).ids[kind]: number_of(army, kind) for kind in kinds(army)}

    def res(self, seat=0):
        return tuple(self.s.players[seat].resources)

    def vp(self, seat=0):
        return self.s.players[seat].vp

    def hand(self, seat=0):
        return [self._s.box.spells[card].id for card in self.s.players[seat].hand.cards]

    def totals(self):
        """The attacker's and the defender's, in the running battle or else the last one."""
        s = self.s
        if s.battle is None:
            return tuple(side.total for side in s.last_battle.sides[::-1])
        return tuple(strength.total(s, side.seat) for side in s.battle.sides[::-1])

    def face_up(self):
        s = self.s
        slots = [slot for slot, back in enumerate(s.tokens.backs) if back == KNOWN]
        return {s.board.ids[s.board.region_of_slot[slot]] for slot in slots}

    def score(self, seat=0):
        return scoring.score(self.s, seat)
