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
        if out.changed(s.turn, s.phase, s.first, s.opener, s.display):
            out.number("turn", s.turn)
            out.word("phase", PHASES, s.phase)
            out.seat("first", s.first)
            out.seat("opener", s.opener)
            out.tally("display", self.tiles, s.display)
        tiles, locations = unseen.faces(TILE_BACK), unseen.faces(LOCATION_BACK)
        if out.changed(tiles):
            out.tally("influence_deck", self.tiles, tiles)
        if out.changed(locations, s.slots):
            out.tally("locations_to_come", self.locations, locations)
            out.each_one_of("slots", self.slots, self.locations, s.slots)
        self._cities(s, out)
        self._seats(s, out)
        self._forces(s, out)
        self._fronts(s, out)
        self._moment(s, out)
        facts = facts_of(step, s, QuestionFacts())
        if out.changed(facts):
            self._question(facts, out)

    def _cities(self, s: State, out: Sheet) -> None:
        cities = self.cities
        for city in out.changed_rows("cubes", cities, out.seats, s.cubes):
            out.put_all(city, s.cubes[city])
        if out.changed(s.candidates):
            out.grid("candidates", SPACES, out.seats, cities)
            for city in CITIES:
                for space, seat in enumerate(s.candidates[city]):
                    out.put(2 * city + space, seat)
        if out.changed(s.leaders, s.statues, s.defeats):
            out.each_seat("leaders", cities, s.leaders)
            out.grid("statues", cities, out.seats)
            for city in CITIES:
                out.put_tally(city, s.statues[city])
            out.row("defeats", cities, s.defeats)

    def _seats(self, s: State, out: Sheet) -> None:
        if out.changed(s.supply, s.held):
            out.by_seat("supply", s.supply)
            out.tallies_by_seat("tiles", self.tiles, s.held)
        if out.changed(s.won, s.commands):
            out.tallies_by_seat("locations_won", self.locations, s.won)
            out.bits_by_seat("commands", self.powers, s.commands)
        if out.changed(s.specials, s.armed):
            out.one_by_seat("special", self.specials, s.specials)
            out.seat_bits("armed", s.armed)
        if out.changed(s.cubes, s.candidates, s.statues, s.defeats, s.won):
            out.by_seat("score", [score(s, seat)["total"] for seat in range(s.box.seats)])

    def _forces(self, s: State, out: Sheet) -> None:
        if out.changed(s.home, s.dead):
            out.tally("home", self.counters, [counter for home in s.home for counter in home])
            out.tally("dead", self.counters, [counter for dead in s.dead for counter in dead])
        if out.changed(s.reserves):
            reserves = [counter for reserve in s.reserves for counter in reserve]
            out.tally("reserve_known", self.counters, reserves)
            out.tally("reserve", self.backs, [s.box.back(counter) for counter in reserves])
        for name, columns, masks in (
            ("allies", self.powers, s.allies),
            ("enemies", self.powers, s.enemies),
            ("may_defend", self.fronts, s.permits),
        ):
            for power in out.changed_rows(name, self.powers, columns, masks):
                out.put_bits(power, masks[power])

    def _fronts(self, s: State, out: Sheet) -> None:
        fronts = self.fronts
        sides = [[(f.seat, f.counters) for f in side] if side else [] for side in s.sides]
        sides += [[]] * (len(fronts) - len(sides))
        for front in out.changed_rows("sent", fronts, self.backs, sides):
            for _, counters in sides[front]:
                out.put_tally(front, [s.box.back(counter) for counter in counters])
        for front in out.changed_rows("sent_known", fronts, self.counters, sides):
            for _, counters in sides[front]:
                out.put_tally(front, counters)
        for front in out.changed_rows("sent_by", fronts, out.seats, sides):
            for seat, counters in sides[front]:
                out.put(front, seat, len(counters))
        mains = [side[0][0] if side else NONE for side in sides]
        if out.changed(mains):
            out.each_seat("main_seat", fronts, mains)
        if out.changed(s.camps):
            out.grid("camps", fronts, self.powers)
            for front, camp in enumerate(s.camps):
                out.put_bits(front, camp)
        if out.changed(s.refused):
            out.grid("refused", self.powers, fronts)
            for power, front in s.refused:
                out.put(power, front)

    def _moment(self, s: State, out: Sheet) -> None:
        goes = s.goes[max(s.go, 0) :] if s.phase == state.COMMITMENT else ()
        if out.changed(goes, s.sent, s.extra, len(s.fought)):
            out.tally("goes_left", out.seats, [seat for seat, _ in goes])
            out.number("sent_this_go", s.sent)
            out.one_of("extra_forces", self.powers, s.extra)
            out.number("battles_fought", len(s.fought))
        battle = s.battle or NO_BATTLE
        if out.changed(battle):
            out.one_of("battle", self.slots, battle.slot)
            out.number("battle_round", battle.round + 1)
            out.one_of("battle_type", self.types, battle.type)
            out.one_of("doubled", self.powers, battle.doubled)
            out.row("strengths", self.sides, list(battle.strengths))
            out.row("battle_tokens", self.sides, list(battle.tokens))

    def _question(self, facts: QuestionFacts, out: Sheet) -> None:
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
