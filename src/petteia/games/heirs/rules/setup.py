"""Set-up (SET-1 to SET-8): the poleis are picked, and then the cards are dealt."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import (
    KNOWN,
    NONE,
    Chance,
    Hand,
    Label,
    Move,
    Pile,
    Question,
    Refusal,
    Step,
    bits,
    only,
)
from petteia.engine.words import count, icon, listed, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import (
    ADVERSITY,
    ANY,
    COLOURS,
    DECKS,
    DEVELOPMENT,
    EMPTY,
    cost_of,
)
from petteia.games.heirs.pieces import Player
from petteia.games.heirs.rules.turn import begin_turn, reset_turn
from petteia.games.heirs.state import State


def deal(box: Box, chance: Chance) -> State:
    s = State(box, chance)
    board = box.board
    bank = cost_of(box.data.constants.start_bank)[:ANY]
    s.players = [Player(list(bank), Hand(only(seat))) for seat in range(box.seats)]
    nobody = [NONE] * len(board.tiles)
    s.controller, s.treasurer, s.emissary = nobody.copy(), nobody.copy(), nobody.copy()
    s.treasurer_at, s.token_at = nobody.copy(), nobody.copy()
    s.controlled = s.precepts = s.revolts = 0
    s.stacks = [()] * len(board.district_ids)
    s.stores = [EMPTY] * len(board.district_ids)
    s.decks = [Pile() for _ in DECKS]
    s.discards = [()] * len(DECKS)
    s.played = ()
    s.pool = box.glory_pool
    s.ending = False
    s.tranquility = NONE
    s.round = s.contentions = 0
    s.phase = "setup"
    s.contention = None
    s.offer = None
    reset_turn(s, 0)
    for seat, home in enumerate(board.homes):
        s.set_controller(home, seat)
    s.agenda.append(DealCards())
    s.agenda.extend([PickPolis(seat) for seat in range(box.seats)])  # SET-3: the last seat first
    return s


class PickPolis(Question[State]):
    kind: ClassVar[str] = "pick_polis"
    rule: ClassVar[str] = "SET-3"
    doing: ClassVar[str] = "to pick a polis"

    def moves(self, s: State) -> Sequence[Move]:
        taken = [player.polis for player in s.players]
        return [move for move in s.box.moves.polis if move.a not in taken]

    def play(self, s: State, move: Move) -> None:
        number = move.a
        s.players[self.seat].polis = number
        s.say(picked_polis, self.seat, number)

    def prompt(self, s: State) -> str:
        return f"{strong('Pick your polis.')} Its focus colours draw you events every turn."

    def label(self, s: State, move: Move) -> Label:
        number = move.a
        polis = s.box.poleis[number]
        focus = listed([icon(COLOURS[colour]) for colour in polis.focus]) if polis.focus else "no"
        return Label(polis.name, f"{focus} focus")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "polis":
            number = move.a
            return Refusal(f"{s.box.poleis[number].name} is already taken", "SET-3", "occupied")
        return None


class DealCards(Step[State]):
    def run(self, s: State) -> None:
        box = s.box
        board = box.board
        left = [card.copies for card in box.cards]
        homelands = [
            board.districts_in[territory][0]
            for start in board.homes[::-1] + board.neutral_starts
            for territory in bits(board.adjacent[start])
        ]
        dealt = _from_sets(s, box.map_set, len(homelands), left)
        for district in homelands:
            if s.stacks[district]:  # on a map where two starts share it
                left[dealt.pop()] += 1
            else:
                s.stacks[district] = (dealt.pop(),)

        each = box.data.setup.hand_buildings
        buildings = _from_sets(s, box.building_set, each * box.seats, left)
        tradesmen = _from_sets(s, box.tradesman_set, box.seats, left)
        for player in s.players[::-1]:
            for _ in range(each):
                player.hand.add(buildings.pop())
            player.hand.add(tradesmen.pop())
            player.opening = (each, 1)

        for start in board.neutral_starts:  # SET-7
            s.stacks[board.districts_in[start][0]] = (box.neutral_building,)
            left[box.neutral_building] -= 1
            for territory in bits(board.adjacent[start]):
                s.set_precept(board.districts_in[territory][0], NONE)

        left[box.top_adversity] -= 1
        s.decks[ADVERSITY].put_under([box.top_adversity], KNOWN)
        for deck, pile in enumerate(s.decks):
            cards = [
                card for card, n in enumerate(left) if box.decks[card] == deck for _ in range(n)
            ]
            pile.put_under(s.chance.shuffled(cards), deck)
        s.decks[DEVELOPMENT].turn_top(s.chance)
        s.chance.show()
        s.say(dealt_buildings, tuple([number for number, stack in enumerate(s.stacks) if stack]))
        s.say(dealt_hands, each + 1)
        begin_turn(s, 0)


def _from_sets(s: State, kinds: list[int], number: int, left: list[int]) -> list[int]:
    """Cards from one shuffled set after another, the first last (SET-5)."""
    cards: list[int] = []
    while len(cards) < number:
        cards += s.chance.shuffled(kinds)
    for card in cards[:number]:
        left[card] -= 1
    return cards[:number][::-1]


def picked_polis(box: Box, seat: int, polis: int) -> str:
    return f"{who(seat)} picked {strong(box.poleis[polis].name)}"


def dealt_buildings(box: Box, districts: tuple[int, ...]) -> str:
    return f"Buildings were dealt to {listed([wording.district(box, each) for each in districts])}"


def dealt_hands(box: Box, cards: int) -> str:
    return f"{wording.seats(box.all_seats)} each drew {count(cards, 'development card')}"
