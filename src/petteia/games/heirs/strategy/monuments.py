"""Each monument as a victory condition for the learned evaluation, from each seat's side."""

from __future__ import annotations

from math import sqrt, tanh
from typing import Final

from petteia.engine import NONE
from petteia.engine.strategy import names, packed
from petteia.games.heirs.rules.actions import ready
from petteia.games.heirs.rules.consecrate import why_not_consecrate
from petteia.games.heirs.scoring import glory_due
from petteia.games.heirs.state import State
from petteia.games.heirs.strategy.holdings import CONTESTS, OBJECTIVES, Means, means_of
from petteia.games.heirs.strategy.outlook import Outlook
from petteia.games.heirs.strategy.valuation import CONTESTS_FOR

TOO_LATE: Final = -1.5  # spare turns: the estimate of the turns left is seldom so far out
STALLING: Final = ("insurrection", "league")  # RES-1

RACE: Final = names("lead ahead sure_lead sure_ahead spare_turns in_time")
# In the order of a row. Give a feature a new name if its meaning changes.
NAMES: Final = (
    *names("open held seats winners"),
    *OBJECTIVES,
    *names("count next_lead turns rival_turns margin supply revolt precept"),
    *names("bank armed rivals_armed actions rival_actions"),
    *[f"held_{name}" for name in RACE],
    *names("activation stalled rivals_can_stall can_clear truce_share glory_due"),
    *[f"hoped_{name}" for name in RACE],
    *names("shortfall affordable_now"),
)
CLOSED: Final = packed([0.0] * len(NAMES))
NOT_HELD: Final = [0.0] * (NAMES.index("hoped_lead") - NAMES.index("held_lead"))
NOT_HOPED: Final = [0.0] * (len(NAMES) - NAMES.index("hoped_lead"))


def features(s: State) -> list[bytes]:
    rows = MonumentRows(s)
    seats = range(s.box.seats)
    return [b"".join([rows.row(n, seat) for seat in seats]) for n in range(len(s.box.monuments))]


class MonumentRows:
    """Works out once what all rows share."""

    def __init__(self, s: State) -> None:
        box = s.box
        self.s = s
        self.outlook = Outlook(s)
        self.means: list[Means] = [means_of(box, tuple(p.bank), p.hand.cards) for p in s.players]
        self.ready = ready(s) if s.phase == "actions" else []
        self.actions = min(len(self.ready), 3)

    def row(self, number: int, seat: int) -> bytes:
        s = self.s
        player = s.players[seat]
        held = player.monument == number
        if not held and (player.monument != NONE or number not in self.outlook.available_monuments):
            return CLOSED
        box = s.box
        monument = box.monuments[number]
        outlook = self.outlook
        turns, active = outlook.turns[seat], seat == s.active
        revolt = bool(s.revolts & player.controls)
        precept = bool(s.precepts >> box.board.homes[seat] & 1)
        shortfall = outlook.shortfall(seat, number)
        affordable_now = active and not shortfall and self._may_consecrate()
        stalled = (revolt or precept) and player.activation > 0
        if held:
            spare = turns - player.activation - stalled if player.activation else 3.0
        else:
            spare = turns - box.data.constants.activation_tokens - (active and not affordable_now)
        if spare < TOO_LATE:
            return CLOSED
        rivals = box.clockwise[seat][1:]
        counts = outlook.counts(monument.objective)
        others = sorted([counts[rival] for rival in rivals], reverse=True)
        lead = max(-4, min(counts[seat] - others[0], 5))
        rival_turns = sum([self._turns_to_act(rival) for rival in rivals]) / len(rivals)
        doubt = 0.3 + sqrt(rival_turns + 0.5 * self._turns_to_act(seat))
        race = [lead, lead > 0, (lead - 0.5) / doubt, (0.5 if lead > 0 else -0.5) / doubt]
        race += [min(spare, 3.0), tanh(1.5 * spare + 0.7)]
        useful = CONTESTS_FOR.get(monument.objective, ())

        row: list[float] = [1.0, held, box.seats, box.winners]
        row += [monument.objective == each for each in OBJECTIVES]
        row += [counts[seat], max(-4, min(counts[seat] - others[min(1, len(others) - 1)], 6))]
        row += [min(turns, 8.0), min(rival_turns, 8.0), tanh(outlook.margin(seat) / 12)]
        row += [min(s.supply(seat), 3), revolt, precept, min(sum(player.bank), 8)]
        row += [self._armed(seat, useful), sum([self._armed(rival, useful) for rival in rivals])]
        row += [self.actions * active, self.actions * (not active)]
        if not held:
            return packed([*row, *NOT_HELD, *race, min(shortfall, 5), affordable_now])
        can_stall = sum([self._armed(rival, STALLING) for rival in rivals])
        row += [*race, player.activation, stalled, can_stall * (player.activation > 0)]
        row += [self._armed(seat, ("league",)) * (stalled and precept)]
        row += [s.truce_partners(seat).bit_count() / len(rivals), min(glory_due(s, seat), 3)]
        return packed(row + NOT_HOPED)

    def _may_consecrate(self) -> bool:
        return any(why_not_consecrate(self.s, district) is None for district in self.ready)

    def _turns_to_act(self, seat: int) -> float:
        """The turn under way counts by the actions that are left."""
        return self.outlook.turns[seat] - (1 - self.actions / 3) * (seat == self.s.active)

    def _armed(self, seat: int, kinds: tuple[str, ...]) -> float:
        """How well it could back contentions of these kinds, if it has a turn left for them."""
        funded = self.means[seat].funded
        backing = sum([sqrt(funded[CONTESTS.index(kind)]) for kind in kinds])
        return backing * min(1.0, 3 * self._turns_to_act(seat))
