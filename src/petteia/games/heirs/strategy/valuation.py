"""How one seat judges the position: what is left to play for, and what things are worth."""

from __future__ import annotations

from collections.abc import Sequence
from math import fsum
from typing import Final

from petteia.engine import NONE
from petteia.games.heirs.cards import ANY, DEVELOPMENT, EACH_COLOUR
from petteia.games.heirs.rules.consecrate import displayed
from petteia.games.heirs.scoring import counter, glory_due, lead
from petteia.games.heirs.state import State

CONTESTS_FOR: Final[dict[str, tuple[str, ...]]] = {
    "tyrants": ("campaign",),
    "agents": ("league", "tribute"),
    "cards": ("tribute", "campaign"),
}


class Valuation:
    def __init__(self, s: State, seat: int, searching: bool = False) -> None:
        box = s.box
        self.searching = searching  # the ratings are for a search, not for `easy`
        self.s = s
        self.seat = seat
        self.me = s.players[seat]
        income = [glory_due(s, other) for other in range(box.seats)]
        self.rounds = 1 + s.pool / (sum(income) + 2.4 * box.seats)  # about how many are left
        self.forecast = [p.glory + income[i] * self.rounds for i, p in enumerate(s.players)]
        rivals = sorted([self.forecast[other] for other in box.clockwise[seat][1:]], reverse=True)
        self.bar = rivals[min(box.winners, len(rivals)) - 1]  # the forecast that it must beat
        self.aim = self._monument_to_aim_for()
        monument = self.me.monument if self.me.monument != NONE else self.aim
        self.objective = "" if monument == NONE else box.monuments[monument].objective
        self.unit = [self._unit_worth(colour) for colour in EACH_COLOUR]

    def _monument_to_aim_for(self) -> int:
        s = self.s
        box = s.box
        on_display = displayed(s)
        full = len(box.monuments) - len(on_display) >= box.winners
        if full or self.me.monument != NONE or not on_display or not 2.8 < self.rounds < 7.5:
            return NONE
        margin, best = max(
            [(lead(s, self.seat, box.monuments[i].objective), i) for i in on_display]
        )
        behind = self.forecast[self.seat] < self.bar + 10
        return best if behind and margin >= 0 else NONE

    def _unit_worth(self, colour: int) -> float:
        held = self.me.bank[colour]
        if self.aim != NONE and held <= self.s.box.monuments[self.aim].cost[colour]:
            return 1.6
        return (0.6 - 0.09 * held) * min(1.0, self.rounds / 2.5)

    def price(self, cost: Sequence[int]) -> float:
        named = fsum([cost[colour] * self.unit[colour] for colour in EACH_COLOUR])
        return named + cost[ANY] * min(self.unit)

    def appeal(self, colour: int, spent: int = 0) -> float:
        """What one more influence of a colour is worth, given the cards that wait for it."""
        box = self.s.box
        held = self.me.bank[colour] - spent
        if held >= box.bank_cap:
            return 0.05
        short = self.aim != NONE and held < box.monuments[self.aim].cost[colour]
        hand = self.me.hand.cards
        waiting = [card for card in hand if box.cards[card].cost[colour] >= max(1, held)]
        return 0.6 - 0.1 * held + 0.12 * len(waiting) + 1.5 * short + 0.5 * self.serves(colour)

    def wants(self, objective: str) -> float:
        """What one more on a monument's counter is worth."""
        if objective != self.objective:
            return 0.0
        return 6.0 if lead(self.s, self.seat, objective) < 3 else 1.0

    def setback(self, other: int, objective: str) -> float:
        """What it is worth to lower a rival's counter, if that rival is close to this seat's."""
        if objective != self.objective or other in (NONE, self.seat):
            return 0.0
        close = counter(self.s, other, objective) >= counter(self.s, self.seat, objective) - 1
        return 4.0 if close else 0.0

    def stalled_by_precept(self) -> bool:
        home = self.s.box.board.homes[self.seat]
        return self.me.activation > 0 and self.s.precepts >> home & 1 == 1

    def serves(self, deck: int) -> bool:
        """Whether a deck has a contention that this seat's monument needs."""
        kinds = ("league",) if self.stalled_by_precept() else CONTESTS_FOR.get(self.objective, ())
        box = self.s.box
        events = box.events.get("action", {}).values() if kinds else ()
        return any(each.contest in kinds and box.decks[each.card] == deck for each in events)

    def threat(self, other: int) -> float:
        """How much of a rival's loss is this seat's gain."""
        if other == NONE:
            return 0.0
        if other == self.seat:
            return -1.0
        close = self.forecast[other] > min(self.bar, self.forecast[self.seat]) - 4
        return (0.5 if close else 0.15) + (0.5 if self.monument_threatens(other) else 0.0)

    def monument_threatens(self, other: int) -> bool:
        if other in (NONE, self.seat):
            return False
        player = self.s.players[other]
        if player.monument == NONE or player.activation > self.rounds + 0.5:
            return False
        return lead(self.s, other, self.s.box.monuments[player.monument].objective) >= 0

    def card(self, number: int) -> float:
        """What a card is worth in hand."""
        face = self.s.box.cards[number]
        if face.deck == DEVELOPMENT:
            early = min(1.0, (self.rounds - 1) / 5)
            return early * (1.2 - 0.1 * sum(face.cost) if face.building else 0.7)
        ability = face.ability
        assert ability is not None
        first = ability.effects[0]
        copies = self.me.hand.cards.count(number)
        if ability.contest:
            worth = (
                1.3 if ability.contest == "insurrection" or not self.s.supply(self.seat) else 1.8
            )
            worth += ability.contest in CONTESTS_FOR.get(self.objective, ())
            worth += ability.contest == "league" and self.me.activation > 0  # to clear a precept
            return worth + 0.3 * first.n - 0.3 * max(0, copies - 1)
        return {"power": 1.2, "glory": 1.6, "gain": 1.0, "draw": 1.1}.get(first.do, 0.6)
