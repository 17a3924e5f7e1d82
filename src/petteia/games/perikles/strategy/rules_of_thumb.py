"""The easy bot: it takes whichever move adds most to its lead, by `valuation`."""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import NONE, Move, View
from petteia.games.perikles.combat import capture_odds
from petteia.games.perikles.pieces import Battle, without
from petteia.games.perikles.rules import battle_window, slave_revolt, war
from petteia.games.perikles.rules.commitment import Permit, Target, front_of
from petteia.games.perikles.rules.nominations import nominations
from petteia.games.perikles.rules.pick_specials import MoveTo, liftable, plague_losses
from petteia.games.perikles.rules.preparation import Recover, order_of_goes, weakest_dead
from petteia.games.perikles.state import BATTLES, COMMITMENT, State
from petteia.games.perikles.strategy.valuation import CityValuation, LocationValuation
from petteia.games.perikles.terms import (
    ALKIBIADES,
    ANY_CITY,
    ATHENS,
    CITIES,
    HOPLITE,
    PERIKLES,
    PERSIA,
    SPARTA,
    SPARTAN_HOPLITE,
)

NOISE: Final = 0.08
THRIFT: Final = 0.04  # for each point of strength, so that weak counters take the easy work
EXTRA_FORCES: Final = 0.7  # a cube, less what the fourth counter should bring
PERMISSION: Final = 0.55  # how often a request is granted


def easy(view: View, rng: Random) -> Move:
    s: State = view.state
    moves = view.legal_moves()
    at_war = s.phase in (COMMITMENT, BATTLES)
    rater = WarRater(s, view) if at_war else PoliticsRater(s, view.viewer)
    values = [rater.value(move) + NOISE * rng.random() for move in moves]
    return moves[values.index(max(values))]


def _patience(s: State, each_turn: float) -> float:
    """What a special tile must gain to be played now rather than kept."""
    return NOISE + each_turn * (s.box.turns - s.turn)


class PoliticsRater:
    """Values the moves of setup, influence and nominations."""

    def __init__(self, s: State, seat: int) -> None:
        self.s = s
        self.seat = seat
        self.valuation = CityValuation(s, seat)
        self.now = [self.valuation.worth(c, s.cubes[c], s.candidates[c]) for c in CITIES]
        self.changes: dict[tuple[int, int, int], float] = {}
        self.actions: dict[str, float] = {"none": 0.0}

    def value(self, move: Move) -> float:
        s = self.s
        verb = move.verb
        if verb == "take":
            return self._tile(move.a)
        if verb == "place":
            return self._change(move.a, self.seat, 1)
        if verb == "nominate":
            return self._nomination(move.a, move.b)
        if verb == "assassinate":
            return self._unseat(move.a, move.b) if move.c else self._change(move.a, move.b, -1)
        if verb == "plague":
            return self._plague(move.a)
        if verb == "lift":
            return self._shift(move.a, move.b)
        step = s.agenda[-1]
        if isinstance(step, MoveTo):
            return self._change(move.a, step.owner, 1)
        if verb == "play" and NONE in s.display:  # after the tile, when more is known
            picks_left = s.box.picks - len(s.held[self.seat])
            return self._special(move.a) - _patience(s, 1.6) - 1.2 * picks_left
        return 0.0 if verb == "pass" else -99.0

    def _versus_now(self, city: int, cubes: list[int], standing: tuple[int, ...]) -> float:
        return self.valuation.worth(city, cubes, standing) - self.now[city]

    def _change(self, city: int, seat: int, number: int) -> float:
        key = (city, seat, number)
        if key not in self.changes:
            cubes = self.s.cubes[city].copy()
            cubes[seat] += number
            self.changes[key] = self._versus_now(city, cubes, self.s.candidates[city])
        return self.changes[key]

    def _nomination(self, city: int, nominee: int) -> float:
        cubes = self.s.cubes[city].copy()
        cubes[nominee] -= 1
        return self._versus_now(city, cubes, (*self.s.candidates[city], nominee))

    def _unseat(self, city: int, victim: int) -> float:
        return self._versus_now(city, self.s.cubes[city], without(self.s.candidates[city], victim))

    def _plague(self, city: int) -> float:
        s = self.s
        losses = plague_losses(s, city)
        left = [number - losses[seat] for seat, number in enumerate(s.cubes[city])]
        return self._versus_now(city, left, s.candidates[city])

    def _shift(self, city: int, owner: int) -> float:
        arrival = max([self._change(other, owner, 1) for other in CITIES if other != city])
        return self._change(city, owner, -1) + arrival

    def _tile(self, number: int) -> float:
        tile = self.s.box.tiles[number]
        cubes = min(tile.shards, self.s.supply[self.seat])
        cities = list(CITIES) if tile.colour == ANY_CITY else [tile.colour]
        if tile.action not in self.actions:
            self.actions[tile.action] = max(self._action(tile.action) or [0.0])
        return max([self._change(c, self.seat, cubes) for c in cities]) + self.actions[tile.action]

    def _action(self, action: str) -> list[float]:
        s = self.s
        if action == "candidate":  # rivals answer a nomination, so it keeps only part of its gain
            return [0.5 * self._nomination(move.a, move.b) for move in nominations(s, self.seat)]
        loose = [self._change(move.a, move.b, -1) for move in liftable(s, (NONE, NONE))]
        return loose + [self._unseat(city, seat) for city in CITIES for seat in s.candidates[city]]

    def _special(self, special: int) -> float:
        s = self.s
        if special == PERIKLES:
            return self._change(ATHENS, self.seat, min(2, s.supply[self.seat]))
        if special == ALKIBIADES:
            return 1.4 * max([self._shift(move.a, move.b) for move in liftable(s, (NONE, NONE))])
        return max([self._plague(city) for city in CITIES])


class WarRater:
    """Values the moves of commitment and battles."""

    def __init__(self, s: State, view: View) -> None:
        self.s = s
        self.seat = view.viewer
        self.valuation = LocationValuation(s, view.unseen, self.seat)
        self.gains: dict[tuple[int, int, int], float] = {}

    def value(self, move: Move) -> float:
        s = self.s
        box = s.box
        verb = move.verb
        step = s.agenda[-1]
        if verb == "send":
            best = max([self.sending(move.a, f) for f in war.fronts_for(s, self.seat, move.a)])
            return best - self.cost(move.a)
        if isinstance(step, Target):
            return 10 * self.sending(step.counter, front_of(s, move))  # keep to the plan
        if isinstance(step, Permit):
            return self._permitting(step) if verb == "permit" else 0.0
        if isinstance(step, Recover):
            counter = box.counters[weakest_dead(s, step.city, move.a)]
            return counter.strength + 0.5 * int(counter.type == HOPLITE)
        if verb == "opener":  # the first to a side is its main seat
            return -float([seat for seat, _ in order_of_goes(s, move.a)].index(self.seat))
        if verb == "pay":
            return float(s.cubes[move.a][self.seat])
        if verb == "lose":
            return 1.0 if move.a == PERSIA else -float(s.statues[move.a].count(self.seat))
        if verb == "revolt":
            return self._revolt(slave_revolt.front_of(s, move))
        if verb == "play" and s.battle is not None:
            return self._battle_tile(s.battle, move) - _patience(s, 0.5)
        if verb == "play":
            best = max([self._revolt(front) for front in slave_revolt.places(s)])
            return best - _patience(s, 0.5) - 0.4 * self._goes_left()
        return 0.0

    def cost(self, counter: int) -> float:
        s = self.s
        extra = EXTRA_FORCES if s.sent == s.box.free_sends else 0.0
        return extra + THRIFT * s.box.counters[counter].strength

    def _goes_left(self) -> int:
        return len(self.s.held[self.seat])

    def sending(self, number: int, front: int) -> float:
        counter = self.s.box.counters[number]
        key = (front, counter.type, counter.strength)
        if key not in self.gains:
            self.gains[key] = self.valuation.gain(front, self.seat, counter.type, counter.strength)
        if war.must_ask(self.s, self.seat, counter.power, front) != NONE:
            return PERMISSION * self.gains[key] if self._welcome(front) else -1.0
        return self.gains[key]

    def _welcome(self, front: int) -> bool:
        """Whether the leader may want help: under attack, and not keeping the tile for itself."""
        s = self.s
        if (self.seat, front) in s.rebuffed:
            return False
        leader = s.leaders[war.owner_of(s, front)]
        return bool(s.sides[front ^ 1]) and (bool(s.sides[front]) or len(s.held[leader]) < 3)

    def _permitting(self, request: Permit) -> float:
        s = self.s
        front = request.front
        deciding = s.box.locations[s.slots[front >> 1]].rounds[-1]
        gain = self.valuation.gain(front, request.asker, deciding, 2.0)
        own = s.reserves[war.owner_of(s, front)]
        able = deciding in [s.box.counters[counter].type for counter in own]
        return gain - (0.3 * self._goes_left() if able and not s.sides[front] else 0.0)

    def _revolt(self, front: int) -> float:
        s = self.s
        if front == NONE:
            return -1.0 if s.leaders[SPARTA] == self.seat else 0.1
        hoplites = slave_revolt.hoplites_in(s, front)
        lost = self.valuation.average(SPARTAN_HOPLITE)
        if hoplites[0] >= 0:
            lost = sum([s.box.counters[c].strength for c in hoplites]) / len(hoplites)
        return self.valuation.gain(front, self.seat, HOPLITE, -lost)

    def _battle_tile(self, battle: Battle, move: Move) -> float:
        s = self.s
        after = battle.copy()
        battle_window.apply(s, after, move)
        outlook = self.valuation.outlook(battle.slot)
        stakes = outlook.stakes(outlook.mains[0], outlook.mains[1])
        return (stakes[0] - stakes[1]) * (capture_odds(s, after) - capture_odds(s, battle))
