"""A position as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE, Question
from petteia.engine.strategy import names
from petteia.games.perikles.box import Box
from petteia.games.perikles.combat import capture_odds, strengths
from petteia.games.perikles.rules.war import open_fronts
from petteia.games.perikles.scoring import statue_value
from petteia.games.perikles.state import BATTLES, COMMITMENT, INFLUENCE, NOMINATIONS, SETUP, State
from petteia.games.perikles.strategy import forecasts
from petteia.games.perikles.strategy.forecasts import FIGHTING, LASTING, POLITICAL, City
from petteia.games.perikles.strategy.valuation import army
from petteia.games.perikles.terms import (
    ATHENS,
    BRASIDAS,
    CITIES,
    MEMBERS,
    PERSIA,
    PHORMIO,
    POWERS,
    SIDES,
    SPARTA,
    SPECIALS,
)

RESTS: Final = ("start_cube", "take_tile", "nominate", "commit", "battle_window")
POLITICS: Final = 24  # how many numbers each phase's part of a row has
WAR: Final = 26
FALL: Final = 0.55  # how often a location is captured, for all that is known before the war

# In the order of a row. `x_to_4` is min(x, 4). Give a feature a new name if its meaning changes.
NAMES: Final = (
    *names("left seats later_turns"),
    *names("phase_{}", ("influence", "nominations", "commitment", "battles")),
    *names("total cubes statues coming_statues statues_at_face locations lasting_cubes"),
    *names("future_statues future_army future_cities supply_to_7 opens_next_turn"),
    *names("armed_{}", SPECIALS),
    # politics
    *names("leads_{}", POWERS[:PERSIA]),
    *names("hoplites triremes strength_to_26 counters_to_12 stakes stateless spare_cubes"),
    *names("settled_prize open_prize claims candidacies double_tiles picks_left supply_to_6"),
    *names("pick_wait nomination_wait turn_order unsettled_prize"),
    # war
    *names("{}_points {}_at_risk {}_to_gain {}_can_help {}_exposed", SIDES),
    *names("untested_defences untested_losses untested_points"),
    *names("goes free_sends free_strength force hoplites_left triremes_left force_to_6"),
    *names("vacant_points unguarded_points vacant_wait goes_after commands_persia unsent_force"),
    # what goes together
    *names("statues_at_stake guarded_statues armed_with_sparta armed_with_athens late_lead"),
    *names("open_vacant_points best_vacant_points open_fights idle_goes"),
)


def at_rest(s: State) -> bool:
    step = s.agenda[-1]
    return isinstance(step, Question) and step.starts_turn and step.kind in RESTS


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(s.box.seats)]


@lru_cache(maxsize=1024)
def _reserve(box: Box, counters: tuple[int, ...]) -> list[int]:
    """The total strength of its 0, 1, 2 and so on strongest counters."""
    totals = [0]
    for each in sorted([box.counters[number].strength for number in counters], reverse=True):
        totals.append(totals[-1] + each)
    return totals


def _sums(rows: list[list[float]]) -> list[float]:
    return list(map(sum, zip(*rows, strict=True)))


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        box = s.box
        self.s = s
        step = s.agenda[-1]
        assert isinstance(step, Question)
        self.mover = step.seat
        self.at_war = s.phase in (COMMITMENT, BATTLES)
        self.later = box.turns - s.turn
        self.picks = 1 - sum([len(held) for held in s.held]) / (box.picks * box.seats)  # left
        self.order = [go[0] for go in s.goes[max(s.go, 0) :]]
        self.sends = tuple([self.order.count(seat) for seat in range(box.seats)])  # goes left
        self.unsent = len(self.order) / max(1, len(s.goes))
        self.falls: list[list[float]] = [[] for _ in CITIES]  # by owner, its locations' odds
        self.stakes = [0] * len(CITIES)  # by owner, its locations' points
        fights = [[0.0] * (FIGHTING * box.seats)]
        for slot in range(len(s.fought), len(s.slots)):
            location = box.locations[s.slots[slot]]
            self.stakes[location.owner] += location.points
            self.falls[location.owner].append(self._battle(slot, fights) if self.at_war else FALL)
        self.fighting = _sums(fights) if self.at_war else []
        self.unseen = [0] * len(CITIES)  # by owner, its locations that are yet to come
        for number in s.location_deck.cards:
            self.unseen[box.locations[number].owner] += 1
        self.cities = [self._city(city) for city in CITIES]
        self.lasting = _sums([city.lasting for city in self.cities])
        self.political = _sums([city.political for city in self.cities])
        self.locations = [sum([box.locations[each].points for each in won]) for won in s.won]
        self.totals = [self._total(seat) for seat in range(box.seats)]

    def _battle(self, slot: int, fights: list[list[float]]) -> float:
        """Add a location to the fights, and return the odds that it falls."""
        s = self.s
        sides = strengths(s, 2 * slot), strengths(s, 2 * slot + 1)
        mains = s.main_seats(2 * slot), s.main_seats(2 * slot + 1)
        face_up = s.battle is not None and s.battle.slot == slot
        known = capture_odds(s, s.battle) if s.battle is not None and face_up else None
        found: tuple[float, list[float]] = forecasts.battle(
            s.box, s.slots[slot], sides, mains, self.sends, self.unsent, known
        )
        if mains[0] or mains[1]:
            fights.append(found[1])
        return found[0]

    def _city(self, city: int) -> City:
        s = self.s
        box = s.box
        later = FALL * min(1.0, self.later * box.slots / max(1, len(s.location_deck.cards)))
        falls = tuple(self.falls[city] + [later] * self.unseen[city])
        found: City = forecasts.city(
            tuple(s.cubes[city]),
            s.candidates[city],
            self.picks if s.phase in (SETUP, INFLUENCE) else 0.0,
            s.leaders[city] if self.at_war else None,
            s.statues[city],
            forecasts.statue_worth(box, city, s.defeats[city], falls),
            statue_value(box, city, s.defeats[city]),
            army(box, s.home[city] + s.reserves[city]),
            len(s.home[city]),
            self.stakes[city],
        )
        return found

    def _total(self, seat: int) -> float:
        cubes, raised, coming = self.lasting[LASTING * seat : LASTING * seat + 3]
        return cubes * self.s.box.data.game.points_per_cube + raised + coming + self.locations[seat]

    def row(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        within = 0.45 * self.unsent if self.at_war else 0.55 + 0.45 * self.picks
        left = (self.later + within) / box.turns
        row: list[float] = [left, box.seats, self.later]
        row += [s.phase == phase for phase in (INFLUENCE, NOMINATIONS, COMMITMENT, BATTLES)]
        lasting = self.lasting[LASTING * seat : LASTING * (seat + 1)]
        row += [self.totals[seat], *lasting[:4], self.locations[seat]]
        athens, sparta = self.cities[ATHENS].leading[seat], self.cities[SPARTA].leading[seat]
        if self.later:
            row += [lasting[0], *lasting[4:7], min(s.supply[seat], 7), athens]
        else:
            row += [0.0] * 6
        special = s.specials[seat] if s.armed >> seat & 1 else NONE
        row += [special == i for i in range(len(SPECIALS))]
        if self.at_war:
            row += [0.0] * POLITICS
            row += self.fighting[FIGHTING * seat : FIGHTING * (seat + 1)]
            row += self._campaign(seat)
        else:
            row += self._politics(seat)
            row += [0.0] * WAR
        guarded = 0.0 if self.at_war else self.political[POLITICAL * (seat + 1) - 1]
        row += [lasting[7] * within, guarded, sparta * (special == BRASIDAS)]
        lead = self.totals[seat] - max(self.totals[:seat] + self.totals[seat + 1 :])
        row += [athens * (special == PHORMIO), max(-15.0, min(15.0, lead)) * (1 - left)]
        return row + (self._openings(seat) if self.sends[seat] and self.at_war else [0.0] * 4)

    def _politics(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        sums = self.political[POLITICAL * seat : POLITICAL * (seat + 1)]
        hoplites, triremes, counters, stakes, spare, settled, prize, claims, standing, _ = sums
        row = [city.leading[seat] for city in self.cities]
        stateless = 1.0
        for odds in row:
            stateless *= 1 - odds
        wait = (seat - self.mover) % box.seats / box.seats
        doubles = len([1 for tile in s.held[seat] if box.tiles[tile].shards == 2])
        row += [hoplites, triremes, min(hoplites + triremes, 26.0), min(counters, 12.0), stakes]
        row += [stateless, spare, settled, prize, claims, standing, doubles]
        row += [box.picks - len(s.held[seat]), min(s.supply[seat], 6)]
        row += [wait * self.picks, wait * claims * (s.phase == NOMINATIONS)]
        return [*row, (seat - s.first) % box.seats / box.seats, self.picks * (settled + prize)]

    def _campaign(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        goes, persia = self.sends[seat], s.commands[seat] >> PERSIA
        if not goes:
            return [*[0.0] * 11, persia, 0.0]
        reserve: tuple[int, ...] = ()
        spare = 0
        for power in MEMBERS[s.commands[seat]]:
            reserve += s.reserves[power]
            cubes = 2 if power == PERSIA else s.cubes[power][seat]
            spare += min(cubes, len(s.reserves[power]) // 2)
        vacant = guarded = 0
        for slot in range(len(s.fought), len(s.slots)):
            location = box.locations[s.slots[slot]]
            if s.leaders[location.owner] == seat:
                guarded += 0 if s.sides[2 * slot + 1] else location.points
            elif not s.sides[2 * slot]:
                vacant += location.points
        strongest: list[int] = _reserve(box, reserve)
        by_type: tuple[int, int] = army(box, reserve)
        free = min(goes * box.free_sends, len(reserve))
        force = strongest[min(len(reserve), free + 2 * min(spare, goes))]
        able = min(force, 8) / 8
        row: list[float] = [goes, free, strongest[free], force, min(by_type[0], 5 * goes)]
        row += [min(by_type[1], 5 * goes), min(force, 6), able * vacant, able * guarded]
        row.append(able * vacant * self.order.index(seat) / box.seats)
        return [*row, able * self.order[::-1].index(seat) / box.seats, persia, force * self.unsent]

    def _openings(self, seat: int) -> list[float]:
        """What its alliances and wars still let it fight for."""
        s = self.s
        fronts = counters = 0
        for power in MEMBERS[s.commands[seat]]:
            if s.reserves[power]:
                fronts |= open_fronts(s, seat, power)
                counters += len(s.reserves[power])
        vacant = best = fights = 0
        for slot in range(len(s.fought), len(s.slots)):
            points = s.box.locations[s.slots[slot]].points
            if fronts >> 2 * slot & 1 and not s.sides[2 * slot]:
                vacant, best = vacant + points, max(best, points)
            for front in (2 * slot, 2 * slot + 1):
                if fronts >> front & 1 and s.sides[front] and s.sides[front][0].seat == seat:
                    fights += points
        able = min(counters, 2 * self.sends[seat], 4) / 4
        return [able * vacant, able * best, able * fights, max(0, 2 * self.sends[seat] - counters)]
