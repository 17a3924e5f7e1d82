"""A position as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from math import sqrt, tanh
from typing import Final

from petteia.engine import NONE, Question, bits
from petteia.engine.strategy import names
from petteia.games.heirs.cards import COLOURS, DEVELOPMENT, EACH_COLOUR
from petteia.games.heirs.pieces import Player
from petteia.games.heirs.rules.actions import ready
from petteia.games.heirs.rules.consecrate import displayed
from petteia.games.heirs.rules.resolution import monument_stalled
from petteia.games.heirs.scoring import counter, glory_due, top_territories
from petteia.games.heirs.state import State

CONTESTS: Final = ["tribute", "league", "insurrection", "campaign"]
EFFECTS: Final = ["power", "glory", "gain", "draw"]
POLEIS: Final = 8  # the first so many in the component file are told apart
OTHER_GLORY: Final = 2.4  # that a seat takes in a round, besides its officials'

# In the order of a row. `x_to_4` is min(x, 4). Give a feature a new name if its meaning changes.
NAMES: Final = (
    *names("left seats winners ending turns active acting seat wait glory forecast due margin"),
    # monument
    *names("monument_hope monument_near consecrated activation stalled in_time objective_lead"),
    *names("monument_odds monument_rescue monument_odds_squared"),
    # realm
    *names("territories treasurers emissaries supply_to_1 supply_to_3 districts districts_to_4"),
    *names("buildings tradesmen producing tallest_stack kinds_on_top glorious_to_1 glorious"),
    *names("stored stored_to_3 bare_territories cover revolts precept_at_home precepts"),
    *names("truce_partners frontier_to_2 truces"),
    # means
    *names("bank_{}", COLOURS),
    *names("bank_{}_to_1", COLOURS),
    *names("{}_cards", CONTESTS),
    *names("{}_events", [*EFFECTS, "other"]),
    *names("bank_spread buildings_held tradesmen_held affordable_to_2 power backing"),
    *names("contests_to_1 contests_to_3"),
    # this turn
    *names("actions actions_to_2 funded_actions armed_actions excess_cards bank_at_income"),
    *names("polis_{}", range(POLEIS)),
)


def at_rest(s: State) -> bool:
    """Between actions, and before income."""
    step = s.agenda[-1]
    return isinstance(step, Question) and step.kind in ("actions", "income")


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(s.box.seats)]


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        box = s.box
        seats = range(box.seats)
        self.s = s
        self.due = [max(1, glory_due(s, seat)) for seat in seats]
        pace = sum(self.due) + OTHER_GLORY * box.seats
        to_come = pace * (box.seats - s.active) / box.seats
        # Rounds after this one: the pool runs out in mid-round, and that round is finished.
        over = (s.pool - to_come) / pace
        self.rounds = 0.0 if s.ending else max(0.0, min(over + 0.5, 2.5 * over + 0.5))
        self.turns = [self.rounds + (seat >= s.active) for seat in seats]
        self.forecast = [s.players[i].glory + self.due[i] * self.turns[i] for i in seats]
        self.on_display = displayed(s)
        objectives = {monument.objective for monument in box.monuments}
        self.counters = {name: [counter(s, seat, name) for seat in seats] for name in objectives}

    def row(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        turns = self.turns[seat]
        rivals = sorted([each for i, each in enumerate(self.forecast) if i != seat], reverse=True)
        margin = self.forecast[seat] - rivals[min(box.winners, len(rivals)) - 1]
        active = seat == s.active
        acting = active and s.phase == "actions"
        row = [min(1.0, (self.rounds + 1 - s.active / box.seats) / 11), float(box.seats)]
        row += [float(box.winners), float(s.ending), turns, float(active), float(acting)]
        row += [seat / box.seats, (seat - s.active - 1) % box.seats / box.seats]
        row += [float(player.glory), self.forecast[seat], float(self.due[seat])]
        row.append(tanh(margin / (3 + 2.5 * self.rounds)))
        row += self._monument(seat, margin)
        actions = len(ready(s)) if acting else 0
        holdings = self._realm(seat) + self._means(player)
        # Things are worth little to a seat with no action left to use them in.
        use = min(1.0, (turns - active) / 2 + 0.15 * actions)
        row += [use * n for n in holdings]
        bank, hand = sum(player.bank), len(player.hand.cards)
        row += [float(actions), float(min(actions, 2)), min(actions, 3) * min(bank, 8) / 8]
        row.append(float(min(actions, self._armed(player))))
        row.append(float(max(0, hand - s.hand_limit)) if acting else 0.0)
        row.append(float(bank) if active and not acting else 0.0)
        return row + [float(player.polis == i) for i in range(POLEIS)]

    def _lead(self, seat: int, objective: str) -> int:
        counts = self.counters[objective]
        return counts[seat] - max([n for i, n in enumerate(counts) if i != seat])

    def _monument(self, seat: int, margin: float) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        if player.monument == NONE:
            hope = near = 0.0
            if len(box.monuments) - len(self.on_display) < box.winners and self.turns[seat] > 3:
                for number in self.on_display:
                    monument = box.monuments[number]
                    odds = 0.5 + 0.5 * tanh(self._lead(seat, monument.objective) / 2)
                    short = sum([max(0, monument.cost[i] - player.bank[i]) for i in EACH_COLOUR])
                    hope = max(hope, odds)
                    near = max(near, odds / (1 + short))
            return [hope, near, *[0.0] * 8]
        lead = self._lead(seat, box.monuments[player.monument].objective)
        stalled = bool(player.activation) and monument_stalled(s, seat)
        slack = self.turns[seat] - player.activation - stalled
        in_time = 0.5 + 0.5 * tanh(1.5 * slack + 0.7) if player.activation else 1.0
        odds = in_time * (0.5 + 0.5 * tanh((lead - 0.5) / (0.4 + 0.5 * sqrt(self.rounds))))
        row = [0.0, 0.0, 1.0, float(player.activation), float(stalled), in_time]
        return [*row, float(max(-3, min(lead, 4))), odds, odds * max(0.0, -margin), odds * odds]

    def _realm(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        buildings = tradesmen = glorious = tallest = districts = stored = producing = 0
        uppers: set[int] = set()
        for district in bits(player.owned):
            stack = s.stacks[district]
            stored += sum(s.stores[district])
            if s.has_token(district) or s.has_treasurer(district):
                producing += len(stack)
                continue
            districts += district != box.board.polis_districts[seat]
            tallest = max(tallest, len(stack))
            for card in stack:
                buildings += box.cards[card].building
                tradesmen += not box.cards[card].building
            if stack:
                uppers.add(stack[0])
                local = box.cards[stack[0]].local
                glorious += local is not None and local.effects[0].do == "glory"
        bare = cover = 0
        for territory in top_territories(s, seat):
            height = max([len(s.stacks[each]) for each in box.board.districts_in[territory]])
            bare += not height
            cover += height
        frontier = 0
        for territory in bits(player.controls):
            frontier |= box.board.adjacent[territory]
        row = [player.controls.bit_count(), player.treasurers.bit_count()]
        row += [player.emissaries.bit_count(), min(s.supply(seat), 1), min(s.supply(seat), 3)]
        row += [districts, min(districts, 4), buildings, tradesmen, producing, tallest]
        row += [len(uppers), min(glorious, 1), glorious, stored, min(stored, 3), bare, cover]
        row += [(s.revolts & player.controls).bit_count(), s.precepts >> box.board.homes[seat] & 1]
        row += [(s.precepts & player.controls).bit_count(), s.truce_partners(seat).bit_count()]
        row += [min(2, (frontier & ~s.controlled).bit_count()), player.truces.bit_count()]
        return [float(n) for n in row]

    def _means(self, player: Player) -> list[float]:
        box = self.s.box
        contests, events = [0] * len(CONTESTS), [0] * (len(EFFECTS) + 1)
        buildings = tradesmen = affordable = power = backing = 0
        for number in player.hand.cards:
            card = box.cards[number]
            ability = card.ability
            if card.deck == DEVELOPMENT or ability is None:
                buildings += card.building
                tradesmen += not card.building
                affordable += not [1 for i in EACH_COLOUR if card.cost[i] > player.bank[i]]
            elif ability.contest:
                contests[CONTESTS.index(ability.contest)] += 1
                power += ability.effects[0].n
                backing += min(3, player.bank[card.deck])
            else:
                do = ability.effects[0].do
                events[EFFECTS.index(do) if do in EFFECTS else -1] += 1
        row = [*player.bank, *[min(n, 1) for n in player.bank], *contests, *events]
        row += [sum([min(n, 3) for n in player.bank]), buildings, tradesmen, min(affordable, 2)]
        row += [power, backing, min(sum(contests), 1), min(sum(contests), 3)]
        return [float(n) for n in row]

    def _armed(self, player: Player) -> int:
        """How many contentions the seat could pay to start."""
        armed = 0
        for number in player.hand.cards:
            card = self.s.box.cards[number]
            ability = card.ability
            if card.deck != DEVELOPMENT and ability is not None and ability.contest:
                armed += player.bank[card.deck] >= ability.cost[card.deck]
        return armed
