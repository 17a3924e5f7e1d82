"""A view of Perikles as numbers."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Unseen
from petteia.engine.sheet import Sheet, numbered
from petteia.engine.step import facts_of
from petteia.games.perikles import state
from petteia.games.perikles.box import Box
from petteia.games.perikles.pieces import Battle
from petteia.games.perikles.question_facts import QuestionFacts
from petteia.games.perikles.scoring import score
from petteia.games.perikles.state import State
from petteia.games.perikles.terms import (
    CITIES,
    LOCATION_BACK,
    POWERS,
    SIDES,
    SPECIALS,
    TILE_BACK,
    TYPES,
)

PHASES: Final = [
    state.SETUP,
    state.INFLUENCE,
    state.NOMINATIONS,
    state.ELECTIONS,
    state.COMMITMENT,
    state.BATTLES,
    state.END,
]
SPACES: Final = ["a", "b"]
NO_BATTLE: Final = Battle(NONE, NONE)


class Observer:
    def __init__(self, box: Box) -> None:
        self.powers = list(POWERS)
        self.cities = self.powers[: len(CITIES)]
        self.sides = list(SIDES)
        self.types = list(TYPES)
        self.specials = list(SPECIALS)
        self.tiles = [tile.id for tile in box.tiles]
        self.locations = [location.id for location in box.locations]
        self.counters = [counter.id for counter in box.counters]
        self.backs = [f"{power} {type}" for power in POWERS for type in TYPES]
        self.slots = numbered(box.slots)
        self.fronts = [f"{slot} {side}" for slot in self.slots for side in SIDES]

    def write(self, s: State, step: object, unseen: Unseen, out: Sheet) -> None:
        out.number("turn", s.turn)
        out.word("phase", PHASES, s.phase)
        out.seat("first", s.first)
        out.seat("opener", s.opener)
        out.tally("display", self.tiles, s.display)
        out.tally("influence_deck", self.tiles, unseen.faces(TILE_BACK))
        out.tally("locations_to_come", self.locations, unseen.faces(LOCATION_BACK))
        out.each_one_of("slots", self.slots, self.locations, s.slots)
        self._cities(s, out)
        self._seats(s, out)
        self._forces(s, out)
        self._fronts(s, out)
        self._moment(s, step, out)

    def _cities(self, s: State, out: Sheet) -> None:
        cities = self.cities
        out.grid("cubes", cities, out.seats)
        for city in CITIES:
            out.put_all(city, [s.cubes[city][seat] for seat in out.order])
        out.grid("candidates", SPACES, out.seats, cities)
        for city in CITIES:
            for space, seat in enumerate(s.candidates[city]):
                out.put(2 * city + space, out.place(seat))
        out.each_seat("leaders", cities, s.leaders)
        out.grid("statues", cities, out.seats)
        for city in CITIES:
            out.put_tally(city, [out.place(seat) for seat in s.statues[city]])
        out.row("defeats", cities, s.defeats)

    def _seats(self, s: State, out: Sheet) -> None:
        out.by_seat("supply", s.supply)
        out.tallies_by_seat("tiles", self.tiles, list(s.held))
        out.tallies_by_seat("locations_won", self.locations, list(s.won))
        out.bits_by_seat("commands", self.powers, s.commands)
        out.one_by_seat("special", self.specials, s.specials)
        out.seat_bits("armed", s.armed)
        out.by_seat("score", [score(s, seat)["total"] for seat in range(out.count)])

    def _forces(self, s: State, out: Sheet) -> None:
        box = s.box
        reserves = [counter for reserve in s.reserves for counter in reserve]
        out.tally("home", self.counters, [counter for home in s.home for counter in home])
        out.tally("dead", self.counters, [counter for dead in s.dead for counter in dead])
        out.tally("reserve_known", self.counters, reserves)
        out.tally("reserve", self.backs, [box.back(counter) for counter in reserves])
        for name, columns, masks in (
            ("allies", self.powers, s.allies),
            ("enemies", self.powers, s.enemies),
            ("may_defend", self.fronts, s.permits),
        ):
            out.grid(name, self.powers, columns)
            for power, mask in enumerate(masks):
                out.put_bits(power, mask)

    def _fronts(self, s: State, out: Sheet) -> None:
        box, fronts = s.box, self.fronts
        sent = [[counter for force in side for counter in force.counters] for side in s.sides]
        out.grid("sent", fronts, self.backs)
        for front, counters in enumerate(sent):
            out.put_tally(front, [box.back(counter) for counter in counters])
        out.grid("sent_known", fronts, self.counters)
        for front, counters in enumerate(sent):
            out.put_tally(front, counters)
        out.grid("sent_by", fronts, out.seats)
        for front, side in enumerate(s.sides):
            for force in side:
                out.put(front, out.place(force.seat), len(force.counters))
        out.each_seat("main_seat", fronts, [side[0].seat if side else NONE for side in s.sides])
        out.grid("camps", fronts, self.powers)
        for front, camp in enumerate(s.camps):
            out.put_bits(front, camp)
        out.grid("refused", self.powers, fronts)
        for power, front in s.refused:
            out.put(power, front)

    def _moment(self, s: State, step: object, out: Sheet) -> None:
        goes = s.goes[max(s.go, 0) :] if s.phase == state.COMMITMENT else ()
        out.tally("goes_left", out.seats, [out.place(seat) for seat, _ in goes])
        out.number("sent_this_go", s.sent)
        out.one_of("extra_forces", self.powers, s.extra)
        out.number("battles_fought", len(s.fought))
        battle = s.battle or NO_BATTLE
        out.one_of("battle", self.slots, battle.slot)
        out.number("battle_round", battle.round + 1)
        out.one_of("battle_type", self.types, battle.type)
        out.one_of("doubled", self.powers, battle.doubled)
        out.row("strengths", self.sides, list(battle.strengths))
        out.row("battle_tokens", self.sides, list(battle.tokens))

        facts = facts_of(step, s, QuestionFacts())
        out.number("shards", facts.shards or 0)
        out.one_of("counter", self.counters, facts.counter)
        out.seat("asker", facts.asker)
        out.one_of("power", self.powers, facts.power)
        out.one_of("front", self.fronts, facts.front)
        out.one_of("city", self.cities, facts.city)
        out.seat("cube_owner", facts.owner)
        city, seat = facts.moved
        out.one_of("moved_to", self.cities, city)
        out.seat("moved_owner", seat)
