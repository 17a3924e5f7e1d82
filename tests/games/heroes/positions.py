"""Hand-set positions: Capitals at A0, B0 and so on, and nothing else unless a test adds it."""

import petteia
from petteia.engine import KNOWN
from petteia.games.heroes import scoring
from petteia.games.heroes.army import AIR, HERO, ONE, SERF, kinds, number_of
from petteia.games.heroes.rules import pieces, strength
from petteia.games.heroes.rules.rounds import COLLECTION
from petteia.games.heroes.rules.turn import begin_turn
from petteia.games.heroes.state import READY
from petteia.testing import Driver, position

FOUR = ("humans", "orcs", "elves", "dwarves")


class Position(Driver):
    """Set the position up, `start` a turn, then `play`. Seats start with no resources."""

    def __init__(self, *factions, **options):
        factions = factions or FOUR
        if len(factions) == 1:
            factions = (*factions, *[each for each in FOUR if each != factions[0]][:3])
        options |= {f"faction_{seat}": faction for seat, faction in enumerate(factions)}
        if len(factions) == 2:
            options.setdefault("closed_continent", "dunmere")
        players = options.pop("players", len(factions))
        options.setdefault("components", "standard")
        s = position(petteia.new("heroes", players, 1, first_player="seat 0", **options))
        super().__init__(s)
        s.round, s.phase, s.unresolved = 1, "actions", 0
        for seat, player in enumerate(s.players):
            s.deck.put_under(player.hand.clear())
            player.capital = s.board.capitals[seat]
            player.resources = [0, 0, 0]
            self.put(seat, s.board.ids[player.capital], "capital")

    def at(self, region):
        return self.s.board.number[region]

    def put(self, seat, region, *units):
        ids = self.s.faction(seat).ids
        pieces.enlist(self.s, seat, self.at(region), sum(ONE[ids.index(unit)] for unit in units))
        for unit in units:
            if HERO <= ids.index(unit) <= AIR:
                self.build(seat, self.s.faction(seat).home_of(ids.index(unit)).id)
        return self

    def build(self, seat, *buildings):
        player, ids = self.s.players[seat], [each.id for each in self.s.faction(seat).buildings]
        for building in buildings:
            if not player.buildings >> ids.index(building) & 1:
                player.fielded += ONE[SERF]  # locked on it
            player.buildings |= 1 << ids.index(building)
        return self

    def give(self, seat, food=0, ore=0, mana=0, level=1, hand=(), scribed=()):
        s = self.s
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
        s = self.s
        cards, ids = list(s.tokens.cards), [token.id for token in s.box.tokens]
        slots = [i for i, at in enumerate(s.board.region_of_slot) if at == self.at(region)]
        for slot, token in zip(slots, tokens, strict=False):
            cards[slot] = ids.index(token)
            s.unresolved |= 1 << slot
        s.tokens.cards = tuple(cards)
        return self

    def site(self, region, id):
        self.s.sites += ((self.at(region), self.s.box.ability(id).number),)
        return self

    def start(self, seat=0):
        self.s.agenda = [COLLECTION]
        begin_turn(self.s, seat)
        return self.resume()

    def collect(self):
        self.s.agenda = [COLLECTION]
        return self.resume()

    def play(self, moves):
        """Comma-separated moves, each by whoever is to move: in a secret phase, the lowest seat."""
        if not self.started:
            self.start()
        return super().play(*moves.split(", "))

    def finish_round(self):
        """Pass, decline and discard until the next round begins or the game ends."""
        number = self.s.round
        while self.game.to_move and self.s.round == number:
            view = self.game.view(self.seat)
            self.game.play(self.seat, view.question.pass_move or view.legal_moves()[0])
        return self

    def offered(self, verb, seat=None):
        moves = self.game.legal_moves(self.seat if seat is None else seat)
        return {move.partition(" ")[2] for move in moves if move.verb == verb}

    def army(self, seat, region):
        s = self.s
        army = s.players[seat].armies.get(self.at(region), 0)
        return {s.faction(seat).ids[kind]: number_of(army, kind) for kind in kinds(army)}

    def res(self, seat=0):
        return tuple(self.s.players[seat].resources)

    def vp(self, seat=0):
        return self.s.players[seat].vp

    def hand(self, seat=0):
        return [self.s.box.spells[card].id for card in self.s.players[seat].hand.cards]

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
