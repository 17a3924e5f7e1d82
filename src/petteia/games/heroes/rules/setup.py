"""Set-up (SET-1 to SET-9)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NOBODY, NONE, Chance, Hand, Move, Pile, Question, Refusal, only
from petteia.engine.words import Line, heading, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import CAPITAL, ONE, SERF, WARRIOR
from petteia.games.heroes.box import Box
from petteia.games.heroes.rules import cards, pieces
from petteia.games.heroes.rules.rounds import BEGIN_ROUND
from petteia.games.heroes.state import LAND_BACK, SEA_BACK, SPELL_BACK, Player, State


def deal(box: Box, chance: Chance) -> State:
    s = State(box, chance)
    seats = box.seats
    spare = chance.shuffled(box.random_factions)
    factions = [spare.pop() if chosen == NONE else chosen for chosen in box.chosen_factions]
    s.players = [_player(box, seat, faction) for seat, faction in enumerate(factions)]
    s.first = s.active = chance.below(seats) if box.chosen_first == NONE else box.chosen_first
    s.closed = box.chosen_closed
    if seats == 2 and s.closed == NONE:
        s.closed = chance.below(len(box.map.continents))
    s.phase = "setup"
    s.round = s.turn = s.battles = 0
    s.action = s.exploring = NONE
    s.objective, s.achiever = "", NONE
    s.last_round = box.rules.last_round  # END-5
    s.tax = tuple(chance.shuffled(range(3)))
    s.battle = s.last_battle = None
    s.casting = ()
    s.sites = ()
    s.solo_deck = Pile()
    s.solo_discards = ()
    s.tokens = Pile()
    s.tokens.put_under(chance.shuffled(box.land_tokens), LAND_BACK)
    s.tokens.put_under(chance.shuffled(box.sea_tokens), SEA_BACK)
    s.unresolved = s.face_down = sum(s.board.slots)
    s.discards = Hand(NOBODY)
    s.recycled = ()
    s.deck = Pile()
    s.deck.put_under(chance.shuffled(box.deck), SPELL_BACK)
    s.say(setup_began)
    if s.closed != NONE:
        s.say(closed_continent, s.closed)
    for seat in s.clockwise(s.first):
        s.say(took_faction, seat, factions[seat])
        cards.draw(s, seat, box.rules.start_spells)
    s.then(*[PlaceCapital(seat) for seat in s.clockwise(s.first)[::-1]], BEGIN_ROUND)  # SET-7
    return s


def _player(box: Box, seat: int, faction: int) -> Player:
    player = Player()
    player.faction = faction
    player.capital = NONE
    player.level = 1
    player.resources = [box.rules.start_resources] * 3
    player.armies = {}
    player.vp = player.held = player.towers = player.fielded = player.fallen = player.out = 0
    player.buildings = player.closed = player.staffed = player.drawn = 0
    player.tokens = box.rules.action_tokens
    player.hand = Hand(only(seat))
    player.scribed = ()
    player.used = ()
    return player


class PlaceCapital(Question[State]):
    kind: ClassVar[str] = "capital"
    rule: ClassVar[str] = "SET-7"
    doing: ClassVar[str] = "to place a Capital"
    starts_turn: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        taken = _taken(s)
        neighbours = s.board.neighbours
        return [
            move
            for move in s.box.moves.capital
            if move.a != s.closed
            and move.a not in taken
            and (not taken or any(other in taken for other in neighbours[move.a]))
        ]

    def play(self, s: State, move: Move) -> None:
        continent = move.a
        rules = s.box.rules
        region = s.players[self.seat].capital = s.board.capitals[continent]
        army = ONE[CAPITAL] + rules.start_serfs * ONE[SERF] + rules.start_warriors * ONE[WARRIOR]
        s.say(founded, self.seat, continent)
        pieces.enlist(s, self.seat, region, army)

    def prompt(self, s: State) -> str:
        return f"{strong(f'You lead the {s.faction(self.seat).name}:')} choose your home continent."

    def label(self, s: State, move: Move) -> str:
        continent = move.a
        return f"Settle {wording.continent(s.box, continent)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "capital":
            return Refusal("First place your Capital", "SET-7", "not_now")
        continent = move.a
        name = wording.continent(s.box, continent)
        if continent == s.closed:
            return Refusal(f"{name} is closed in this game", "SET-3", "blocked")
        if continent in _taken(s):
            return Refusal(f"{name} already has a Capital", "SET-7", "occupied")
        return Refusal(f"{name} is not next to a continent with a Capital", "SET-7", "out_of_range")


def _taken(s: State) -> list[int]:
    return [s.board.continent_of[each.capital] for each in s.players if each.capital != NONE]


def setup_began(box: Box) -> Line:
    return heading("Set-up")


def closed_continent(box: Box, continent: int) -> str:
    return f"{wording.continent(box, continent)} is closed"


def took_faction(box: Box, seat: int, faction: int) -> str:
    return f"{who(seat)} took the {strong(box.factions[faction].name)}"


def founded(box: Box, seat: int, continent: int) -> str:
    return f"{who(seat)} founded a Capital on {wording.continent(box, continent)}"
