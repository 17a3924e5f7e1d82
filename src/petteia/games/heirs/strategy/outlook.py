"""How many turns are left, and how each seat stands for glory and for a monument."""

from __future__ import annotations

from typing import Final

from petteia.games.heirs.cards import EACH_COLOUR
from petteia.games.heirs.rules.consecrate import displayed
from petteia.games.heirs.scoring import counter
from petteia.games.heirs.state import State
from petteia.games.heirs.strategy.holdings import OBJECTIVES, realms_of

OTHER_GLORY: Final = 2.4  # that a seat takes in a round, besides its officials'


class Outlook:
    def __init__(self, s: State) -> None:
        box = s.box
        seats = range(box.seats)
        self.s = s
        self.realms = realms_of(s)
        self.due = [realm.due for realm in self.realms]
        pace = sum(self.due) + OTHER_GLORY * box.seats
        to_come = pace * (box.seats - s.active) / box.seats
        # Rounds after this one: the pool runs out in mid-round, and that round is finished.
        over = (s.pool - to_come) / pace
        self.rounds = 0.0 if s.ending else max(0.0, min(over + 0.5, 2.5 * over + 0.5))
        self.turns = [self.rounds + (seat >= s.active) for seat in seats]
        self.forecast = [s.players[i].glory + self.due[i] * self.turns[i] for i in seats]
        on_display = displayed(s)
        has_room = len(box.monuments) - len(on_display) < box.winners  # MON-1
        self.available_monuments = on_display if has_room else []

    def shortfall(self, seat: int, monument: int) -> int:
        """The influence that a seat's bank lacks for a monument."""
        cost, bank = self.s.box.monuments[monument].cost, self.s.players[seat].bank
        return sum([max(0, cost[i] - bank[i]) for i in EACH_COLOUR])

    def margin(self, seat: int) -> float:
        """Over the forecast that it must beat."""
        rivals = sorted(self.forecast[:seat] + self.forecast[seat + 1 :])
        return self.forecast[seat] - rivals[-min(self.s.box.winners, len(rivals))]

    def counts(self, objective: str) -> list[int]:
        """Each seat's counter."""
        if objective in OBJECTIVES:
            index = OBJECTIVES.index(objective)
            return [realm.counters[index] for realm in self.realms]
        return [counter(self.s, seat, objective) for seat in range(self.s.box.seats)]

    def lead(self, seat: int, objective: str) -> int:
        counts = self.counts(objective)
        return counts[seat] - max(counts[:seat] + counts[seat + 1 :])
