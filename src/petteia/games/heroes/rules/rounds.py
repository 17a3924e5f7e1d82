"""A round: the solo card, the turns, Collection and Round End (RND, COL, SOL-2, SOL-3)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Pile, Step
from petteia.engine.words import Line, detail, heading, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import ONE, SERF, SERFS, TOWERS
from petteia.games.heroes.box import ENEMY, Box
from petteia.games.heroes.powers import Cost
from petteia.games.heroes.rules import cards, pieces
from petteia.games.heroes.rules.abilities import fire
from petteia.games.heroes.rules.effects import Apply
from petteia.games.heroes.rules.elimination import end_game
from petteia.games.heroes.rules.turn import begin_turn
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import READY, SOLO_BACK, State


class BeginRound(Step[State]):
    def run(self, s: State) -> None:
        s.round += 1
        s.phase = "actions"
        s.say(round_began, s.round, s.round == s.last_round)
        for seat in s.clockwise(0):
            s.players[seat].tokens = s.box.rules.action_tokens
        s.agenda.append(COLLECTION)
        begin_turn(s, s.first)
        if s.box.uses_solo_cards:
            _solo_card(s)


def _solo_card(s: State) -> None:
    if len(s.solo_deck) <= 1:  # SOL-3; the first deck is made here too
        s.solo_deck = Pile()
        s.solo_deck.put_under(s.chance.shuffled(range(len(s.box.solo_cards))), SOLO_BACK)
        s.solo_discards = ()
    card = s.solo_deck.draw(s.chance)
    s.solo_discards += (card,)
    number = s.box.solo_cards[card].number
    s.say(drew_solo_card, number)
    s.beat()
    s.agenda.append(Apply(Use(number, ENEMY, 1 - ENEMY, NONE)))


def yields(s: State, seat: int) -> list[int]:
    """The Food, Ore and Mana that a seat's regions give (COL-1)."""
    board, rules = s.board, s.box.rules
    amounts = [0, 0, 0]
    for region, army in s.players[seat].armies.items():
        res = board.yields[region]
        if res != NONE:
            workers = min(army & SERFS, board.workers[region])
            amounts[res] += rules.region_yield + rules.worker_yield * workers
            if army & TOWERS:
                amounts[res] += rules.tower_yield
    return amounts


class Collection(Step[State]):
    def run(self, s: State) -> None:
        s.phase = "collection"
        s.action = NONE
        s.say(collection_began)
        s.then(*[Collect(seat) for seat in s.clockwise(s.first)], DRAWING, ROUND_END)


class Collect(Step[State]):
    def __init__(self, seat: int) -> None:
        self.seat = seat

    def run(self, s: State) -> None:
        player = s.players[self.seat]
        kept = [pieces.gain(s, player, res, n) for res, n in enumerate(yields(s, self.seat))]
        s.say(collected, self.seat, tuple(kept))
        fire(s, self.seat, "collect")


class Drawing(Step[State]):
    """COL-3, COL-4"""

    def run(self, s: State) -> None:
        s.beat()
        seats = s.clockwise(s.first)
        for seat in seats:
            cards.draw(s, seat, 1)
        for seat in seats[::-1]:
            cards.discard_to_limit(s, seat)


class RoundEnd(Step[State]):
    """RND-3, RND-4"""

    def run(self, s: State) -> None:
        for player in s.players:
            if player.staffed:
                pieces.put(player, player.capital, player.staffed.bit_count() * ONE[SERF])
            player.closed = player.staffed = 0
            player.used = ()
            if player.scribed:
                player.scribed = tuple([(card, max(READY, at - 1)) for card, at in player.scribed])
        if s.round == s.last_round:
            end_game(s)
        else:
            s.first = s.clockwise(s.first + 1)[0]
            s.agenda.append(BEGIN_ROUND)


BEGIN_ROUND: Final = BeginRound()
COLLECTION: Final = Collection()
DRAWING: Final = Drawing()
ROUND_END: Final = RoundEnd()


def round_began(box: Box, number: int, last: bool) -> Line:
    return heading(f"Round {number}, the last" if last else f"Round {number}")


def drew_solo_card(box: Box, power: int) -> str:
    return f"{who(ENEMY)} drew the solo card {wording.power(box, power)}"


def collection_began(box: Box) -> str:
    return "Collection"


def collected(box: Box, seat: int, amounts: Cost) -> Line:
    return detail(f"{who(seat)} collected {wording.resources(amounts)}")
