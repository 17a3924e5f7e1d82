"""A position as numbers for the learned evaluation, from each seat's side.

These are the seat's own. `territories`, `colours` and `monuments` give the rest in detail.
"""

from __future__ import annotations

from math import sqrt, tanh
from typing import Final

from petteia.engine import NONE, Question, bits
from petteia.engine.strategy import names
from petteia.games.heirs.cards import COLOURS
from petteia.games.heirs.rules.actions import local_ability, ready
from petteia.games.heirs.rules.passives import table_abilities
from petteia.games.heirs.rules.resolution import monument_stalled
from petteia.games.heirs.state import State
from petteia.games.heirs.strategy.holdings import (
    CONTESTS,
    EFFECTS,
    LOCALS,
    MOMENTS,
    RARE_EFFECTS,
    UPPERS,
    Means,
    means_of,
)
from petteia.games.heirs.strategy.outlook import Outlook

POLEIS: Final = 8  # the first so many in the component file are told apart
FREE_EFFECTS: Final = ["draw", "glory", "gain"]  # of abilities that take no action
READY_EFFECTS: Final = ["glory", "stock", "draw"]  # of local abilities
ODDS: Final = 7  # the place of `monument_odds` among the features of a monument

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
    # abilities and prospects
    *names("upper_{}", UPPERS),
    *names("local_{}", LOCALS),
    *names("undercut rival_borders"),
    *names("funded_{}", CONTESTS),
    *names("funded_glory funded_actions_now can_expand_now can_develop_now funded_glory_now"),
    *names("glory_gap monument_threat"),
    *names("tranquil tallest_ready ready_cards hand hand_to_3 last_turn"),
    # the hand in detail
    *names("{}_events", [*RARE_EFFECTS, *MOMENTS]),
    *names("free_events strong_contests buildings_held_to_1 cheapest_building duplicates"),
    *names("bank_to_3 bank_to_6 store_room"),
    # what is left to do this turn
    *names("unused_{}", FREE_EFFECTS),
    *names("ready_{}", READY_EFFECTS),
    *names("ready_stored ready_bare ready_contest_height free_events_now passages hand_room"),
)
NOTHING_TO_DO: Final = [0.0] * (len(NAMES) - NAMES.index("unused_draw"))


def at_rest(s: State) -> bool:
    """Between actions, and before income."""
    step = s.agenda[-1]
    return isinstance(step, Question) and step.kind in ("actions", "income")


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(s.box.seats)]


class FeatureRows(Outlook):
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        super().__init__(s)
        seats = range(s.box.seats)
        self.margins = [self.margin(seat) for seat in seats]
        self.monuments = [self._monument(seat, self.margins[seat]) for seat in seats]

    def row(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        turns = self.turns[seat]
        margin = self.margins[seat]
        active = seat == s.active
        acting = active and s.phase == "actions"
        row = [min(1.0, (self.rounds + 1 - s.active / box.seats) / 11), float(box.seats)]
        row += [float(box.winners), float(s.ending), turns, float(active), float(acting)]
        row += [seat / box.seats, (seat - s.active - 1) % box.seats / box.seats]
        row += [float(player.glory), self.forecast[seat], float(self.due[seat])]
        row.append(tanh(margin / (3 + 2.5 * self.rounds)))
        row += self.monuments[seat]
        districts = ready(s) if acting else []
        heights = [len(s.stacks[district]) for district in districts]
        actions = len(heights)
        realm = self.realms[seat]
        means: Means = means_of(box, tuple(player.bank), player.hand.cards)
        stored = sum([sum(s.stores[district]) for district in bits(player.owned)])
        holdings = [*realm.size, stored, min(stored, 3), *realm.state]
        holdings += [s.truce_partners(seat).bit_count(), realm.frontier, player.truces.bit_count()]
        holdings += means.row
        # Things are worth little to a seat with no action left to use them in.
        use = min(1.0, (turns - active) / 2 + 0.15 * actions)
        row += holdings if use == 1 else [use * n for n in holdings]
        bank, hand = sum(player.bank), len(player.hand.cards)
        row += [float(actions), float(min(actions, 2)), min(actions, 3) * min(bank, 8) / 8]
        row.append(float(min(actions, means.armed)))
        row.append(float(max(0, hand - s.hand_limit)) if acting else 0.0)
        row.append(float(bank) if active and not acting else 0.0)
        row += [player.polis == i for i in range(POLEIS)]
        prospects = [*realm.extras, *means.funded, means.glory]
        row += prospects if use == 1 else [use * n for n in prospects]
        able = min(actions, 1)
        row += [able * sum(means.funded), able * realm.can_expand * min(bank, 3)]
        row += [min(actions, means.affordable), able * means.glory, max(-8.0, min(8.0, margin))]
        threat = max([each[ODDS] for other, each in enumerate(self.monuments) if other != seat])
        row += [threat * max(0.0, margin), s.tranquility != NONE, max(heights or [0]), sum(heights)]
        row += [use * hand, use * min(hand, 3), turns < 1.5]
        row += means.details if use == 1 else [use * n for n in means.details]
        row.append(use * (realm.capacity - stored))
        return row + (self._left_to_do(districts, heights, means) if acting else NOTHING_TO_DO)

    def _left_to_do(self, districts: list[int], heights: list[int], means: Means) -> list[float]:
        """Of the active seat, whose ready districts these are."""
        s = self.s
        box = s.box
        player = s.players[s.active]
        free = [box.abilities[number] for number in table_abilities(s, s.active, "special_turn")]
        unused = [each.effects[0].do for each in free if not player.used >> each.number & 1]
        found = [local_ability(s, district) for district in districts]
        local = [each.effects[0].do for each in found if each is not None]
        row: list[float] = [unused.count(each) for each in FREE_EFFECTS]
        row += [local.count(each) for each in READY_EFFECTS]
        row += [sum([sum(s.stores[district]) for district in districts]), heights.count(0)]
        row += [max(heights or [0]) * min(means.armed, 1), min(len(districts), means.free)]
        return [*row, s.granted.bit_count(), max(0, s.hand_limit - len(player.hand.cards))]

    def _monument(self, seat: int, margin: float) -> list[float]:
        s = self.s
        box = s.box
        player = s.players[seat]
        if player.monument == NONE:
            hope = near = 0.0
            if self.turns[seat] > 3:
                for number in self.available_monuments:
                    monument = box.monuments[number]
                    odds = 0.5 + 0.5 * tanh(self.lead(seat, monument.objective) / 2)
                    hope = max(hope, odds)
                    near = max(near, odds / (1 + self.shortfall(seat, number)))
            return [hope, near, *[0.0] * 8]
        lead = self.lead(seat, box.monuments[player.monument].objective)
        stalled = bool(player.activation) and monument_stalled(s, seat)
        slack = self.turns[seat] - player.activation - stalled
        in_time = 0.5 + 0.5 * tanh(1.5 * slack + 0.7) if player.activation else 1.0
        odds = in_time * (0.5 + 0.5 * tanh((lead - 0.5) / (0.4 + 0.5 * sqrt(self.rounds))))
        row = [0.0, 0.0, 1.0, float(player.activation), float(stalled), in_time]
        return [*row, float(max(-3, min(lead, 4))), odds, odds * max(0.0, -margin), odds * odds]
