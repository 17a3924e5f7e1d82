"""A position as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from math import exp, sqrt
from typing import Final

from petteia.engine import Question
from petteia.engine.strategy import names
from petteia.games.perikles.box import Box
from petteia.games.perikles.combat import battle_odds, capture_odds, strength
from petteia.games.perikles.scoring import statue_value
from petteia.games.perikles.state import BATTLES, COMMITMENT, INFLUENCE, NOMINATIONS, SETUP, State
from petteia.games.perikles.terms import ATHENS, CITIES, MEMBERS, PERSIA, POWERS, SIDES, SPECIALS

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
)


def at_rest(s: State) -> bool:
    step = s.agenda[-1]
    return isinstance(step, Question) and step.starts_turn and step.kind in RESTS


def features(s: State) -> list[list[float]]:
    rows = FeatureRows(s)
    return [rows.row(seat) for seat in range(s.box.seats)]


def _logistic(x: float) -> float:
    return 1 / (1 + exp(-max(-20.0, min(20.0, x))))


# The positions of a search share most of their parts, so these are cached. Never change a result.


@lru_cache(maxsize=1024)
def _army(box: Box, counters: tuple[int, ...]) -> list[float]:
    """Strength by type."""
    totals = [0.0, 0.0]
    for number in counters:
        counter = box.counters[number]
        totals[counter.type] += counter.strength
    return totals


@lru_cache(maxsize=1024)
def _statue_worth(box: Box, city: int, defeats: int, falls: tuple[float, ...]) -> float:
    """What a statue should be worth at the end, given the odds of each defeat to come."""
    odds = [1.0]  # of so many more defeats
    for fall in falls:
        odds.append(0.0)
        for i in range(len(odds) - 1, 0, -1):
            odds[i] += fall * (odds[i - 1] - odds[i])
        odds[0] *= 1 - fall
    value = 0.0
    for more, chance in enumerate(odds):
        value += chance * statue_value(box, city, defeats + more)
    return value


@lru_cache(maxsize=1024)
def _next_leaders(cubes: tuple[float, ...]) -> list[float]:
    """By seat, the odds of leading a city in the next turn."""
    odds = [exp(0.55 * min(each, 20.0)) for each in cubes]
    total = sum(odds)
    return [each / total for each in odds]


@lru_cache(maxsize=1024)
def _election(
    loose: tuple[int, ...], standing: tuple[int, ...], picks: float
) -> tuple[list[float], list[float]]:
    """By seat, the odds of winning and the cubes left, over each likely pair of candidates."""
    leading, cubes = [0.0] * len(loose), [float(n) for n in loose]
    free = [seat for seat, number in enumerate(loose) if number and seat not in standing]
    if len(free) + len(standing) < 2:
        for seat in [*standing, *free]:
            leading[seat] = 1 - 0.4 * picks
            cubes[seat] -= seat in free
        return leading, cubes
    spread = 0.1 + 1.1 * sqrt(picks)
    pairs = []
    total = 0.0
    for a in list(standing[:1]) or free:
        for b in list(standing[1:]) or free:
            if a != b:
                weight = (loose[a] + 1.0) * (loose[a] + 1.0) * (loose[b] + 1.0)
                pairs.append((a, b, weight))
                total += weight
    for a, b, weight in pairs:
        share = weight / total
        new_a, new_b = int(a in free), int(b in free)
        for_a, for_b = loose[a] - new_a, loose[b] - new_b
        odds = _logistic((for_a - for_b + 0.5) / spread)
        leading[a] += share * odds
        leading[b] += share * (1 - odds)
        cubes[a] -= share * (new_a + odds * min(for_a, for_b))
        cubes[b] -= share * (new_b + (1 - odds) * min(for_a, for_b))
    return leading, cubes


@lru_cache(maxsize=4096)
def _battle_odds(
    box: Box, number: int, attack: tuple[int, int], defence: tuple[int, int]
) -> list[tuple[float, float]]:
    """A location's odds as it stands, and if the attack, or the defence, got a go's help."""
    location = box.locations[number]
    sides = [[float(n) for n in side] for side in (attack, defence)]
    helped = [side.copy() for side in sides]
    for side in helped:
        side[location.rounds[-1]] += 3.5
        side[1 - location.rounds[-1]] += 1.0
    pairs = ((sides[0], sides[1]), (helped[0], sides[1]), (sides[0], helped[1]))
    return [battle_odds(box, location, a, d) for a, d in pairs]


class FeatureRows:
    """Works out once what all seats share, and then each seat's row."""

    def __init__(self, s: State) -> None:
        box = s.box
        seats = box.seats
        self.s = s
        step = s.agenda[-1]
        assert isinstance(step, Question)
        self.mover = step.seat
        self.at_war = s.phase in (COMMITMENT, BATTLES)
        self.later = box.turns - s.turn
        self.picks = 1 - sum([len(held) for held in s.held]) / (box.picks * seats)  # left
        self.sends = [0] * seats  # goes left
        for seat, _ in s.goes[max(s.go, 0) :]:
            self.sends[seat] += 1
        self.unsent = sum(self.sends) / max(1, len(s.goes))
        self.leading = [[0.0] * seats for _ in CITIES]  # by city and seat, the odds
        self.cubes = [[float(n) for n in cubes] for cubes in s.cubes]  # after the elections
        self.war = [[0.0] * WAR for _ in range(seats)]
        self.falls: list[list[float]] = [[] for _ in CITIES]  # by owner, its locations' odds
        self.stakes = [0] * len(CITIES)  # by owner, its locations' points
        for slot in range(len(s.fought), len(s.slots)):
            location = box.locations[s.slots[slot]]
            self.stakes[location.owner] += location.points
            self.falls[location.owner].append(self._battle(slot) if self.at_war else FALL)
        for city in CITIES:
            if not self.at_war:
                picks = self.picks if s.phase in (SETUP, INFLUENCE) else 0.0
                found = _election(tuple(s.cubes[city]), s.candidates[city], picks)
                self.leading[city], self.cubes[city] = found
            elif s.leaders[city] >= 0:
                self.leading[city][s.leaders[city]] = 1.0
        self.unseen = [0] * len(CITIES)  # by owner, its locations that are yet to come
        for number in s.location_deck.cards:
            self.unseen[box.locations[number].owner] += 1
        self.statues = [self._statue(city) for city in CITIES]
        self.armies: list[list[float]] = [
            _army(box, s.home[city] + s.reserves[city]) for city in CITIES
        ]
        self.next_leaders: list[list[float]] = [
            _next_leaders(tuple(self.cubes[city])) for city in CITIES
        ]

    def row(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        within = 0.45 * self.unsent if self.at_war else 0.55 + 0.45 * self.picks
        row = [(self.later + within) / box.turns, float(box.seats), float(self.later)]
        row += [float(s.phase == phase) for phase in (INFLUENCE, NOMINATIONS, COMMITMENT, BATTLES)]
        cubes = raised = coming = face = future = army = chairs = 0.0
        for city in CITIES:
            statues, leading = s.statues[city].count(seat), self.leading[city][seat]
            cubes += self.cubes[city][seat]
            raised += statues * self.statues[city]
            coming += leading * self.statues[city]
            face += (statues + leading) * statue_value(box, city, s.defeats[city])
            future += self.next_leaders[city][seat] * self.statues[city]
            army += self.next_leaders[city][seat] * (self.armies[city][0] + self.armies[city][1])
            chairs += self.next_leaders[city][seat]
        locations = float(sum([box.locations[location].points for location in s.won[seat]]))
        total = cubes * box.data.game.points_per_cube + raised + coming + locations
        more = float(min(self.later, 1))
        row += [total, cubes, raised, coming, face, locations, more * cubes]
        row += [more * future, more * army, more * chairs, more * min(s.supply[seat], 7)]
        row.append(more * self.leading[ATHENS][seat])
        special = s.specials[seat] if s.armed >> seat & 1 else -1
        row += [float(special == i) for i in range(len(SPECIALS))]
        if self.at_war:
            return row + [0.0] * POLITICS + self._campaign(seat)
        return row + self._politics(seat) + self.war[seat]

    def _statue(self, city: int) -> float:
        s = self.s
        later = FALL * min(1.0, self.later * s.box.slots / max(1, len(s.location_deck.cards)))
        falls = tuple(self.falls[city] + [later] * self.unseen[city])
        value: float = _statue_worth(s.box, city, s.defeats[city], falls)
        return value

    def _politics(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        hoplites = triremes = counters = stakes = settled = prize = spare = claims = 0.0
        stateless = 1.0
        standing = 0
        for city in CITIES:
            odds = self.leading[city][seat]
            hoplites += odds * self.armies[city][0]
            triremes += odds * self.armies[city][1]
            counters += odds * len(s.home[city])
            stakes += odds * self.stakes[city]
            spare += odds * min(2.0, max(0.0, self.cubes[city][seat]))
            stateless *= 1 - odds
            standing += seat in s.candidates[city]
            if len(s.candidates[city]) == 2:
                settled += odds * self.statues[city]
            elif s.cubes[city][seat] or seat in s.candidates[city]:
                claims += 1
                prize += odds * self.statues[city]
        wait = (seat - self.mover) % box.seats / box.seats
        doubles = len([1 for tile in s.held[seat] if box.tiles[tile].shards == 2])
        row = [self.leading[city][seat] for city in CITIES]
        row += [hoplites, triremes, min(hoplites + triremes, 26.0), min(counters, 12.0), stakes]
        row += [stateless, spare, settled, prize, claims, float(standing), float(doubles)]
        row += [float(box.picks - len(s.held[seat])), float(min(s.supply[seat], 6))]
        row += [wait * self.picks, wait * claims * (s.phase == NOMINATIONS)]
        return [*row, (seat - s.first) % box.seats / box.seats, self.picks * (settled + prize)]

    def _battle(self, slot: int) -> float:
        """Credit a location to the seats that fight for it, and return the odds that it falls."""
        s = self.s
        box = s.box
        points = box.locations[s.slots[slot]].points
        pending = sqrt(self.unsent)
        mains = [s.main_seats(2 * slot), s.main_seats(2 * slot + 1)]
        sides = [
            (strength(s, front, 0), strength(s, front, 1)) for front in (2 * slot, 2 * slot + 1)
        ]
        odds: list[tuple[float, float]] = _battle_odds(box, s.slots[slot], sides[0], sides[1])
        now, helped = odds[0], odds[1:]
        if s.battle is not None and s.battle.slot == slot:
            falls = capture_odds(s, s.battle)
            now = falls, min(1 - falls, float(bool(mains[1])))
        for i in (0, 1):
            if not mains[i]:
                continue
            foes = 0
            for seat in range(box.seats):
                foes += self.sends[seat] * (2 if seat in mains[1 - i] else seat not in mains[i])
            threat = foes / (foes + 4)
            for seat in mains[i]:
                row = self.war[seat]
                own = self.sends[seat] / (self.sends[seat] + 1.5)
                if i and not mains[0]:  # a defence that nobody has tested
                    row[10] += 1 - threat
                    row[11] += threat * points * helped[0][1]
                    row[12] += threat * points
                    continue
                row[5 * i] += points * now[i]
                row[5 * i + 1] += points * threat * (now[i] - helped[1 - i][i])
                row[5 * i + 2] += points * own * (helped[i][i] - now[i])
                row[5 * i + 3] += points * own
                if not mains[1 - i] or i:
                    row[5 * i + 4] += points * threat * now[i]
        if not mains[0]:
            return pending * 0.8 * helped[0][0]
        return now[0] + 0.5 * pending * (helped[0][0] + helped[1][0] - 2 * now[0])

    def _campaign(self, seat: int) -> list[float]:
        s = self.s
        box = s.box
        row = self.war[seat]
        goes = self.sends[seat]
        reserve = [number for power in MEMBERS[s.commands[seat]] for number in s.reserves[power]]
        strengths = sorted([box.counters[number].strength for number in reserve], reverse=True)
        army: list[float] = _army(box, tuple(reserve))
        free = goes * box.free_sends
        spare = 0
        for power in MEMBERS[s.commands[seat]]:
            cubes = 2 if power == PERSIA else s.cubes[power][seat]
            spare += min(cubes, len(s.reserves[power]) // 2)
        vacant = guarded = 0
        for slot in range(len(s.fought), len(s.slots)):
            location = box.locations[s.slots[slot]]
            own = s.leaders[location.owner] == seat
            vacant += location.points * (not own and not s.sides[2 * slot])
            guarded += location.points * (own and not s.sides[2 * slot + 1])
        force = sum(strengths[: free + 2 * min(spare, goes)])
        able = min(force, 8) / 8
        order = [go[0] for go in s.goes[max(s.go, 0) :]]
        row[13] = float(goes)
        row[14] = float(min(free, len(reserve)))
        row[15] = float(sum(strengths[:free]))
        row[16] = float(force)
        row[17] = min(army[0], 5.0 * goes)
        row[18] = min(army[1], 5.0 * goes)
        row[19] = float(min(force, 6))
        row[20] = able * vacant
        row[21] = able * guarded
        row[22] = able * vacant * order.index(seat) / box.seats if goes else 0.0
        row[23] = able * order[::-1].index(seat) / box.seats if goes else 0.0
        row[24] = float(s.commands[seat] >> PERSIA)
        row[25] = force * self.unsent
        return row
