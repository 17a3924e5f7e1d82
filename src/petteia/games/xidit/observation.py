"""A view of Lords of Xidit as numbers. It holds the seat's memory too (VIS-5)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Pile, Unseen
from petteia.engine.sheet import Numbers, Sheet, numbered
from petteia.engine.step import facts_of
from petteia.games.xidit.box import Box
from petteia.games.xidit.question_facts import QuestionFacts
from petteia.games.xidit.state import ASSESS, CENSUS, PROGRAM, RESOLVE, START, State
from petteia.games.xidit.terms import ASSESSMENTS, ORDERS, SLOTS, UNITS

PHASES: Final = [START, PROGRAM, RESOLVE, CENSUS, ASSESS]


class Observer:
    def __init__(self, box: Box) -> None:
        # A city's index is its printed number, so some are never used.
        self.cities = [str(city) for city in range(box.board.size)]
        self.regions = [region.id for region in box.board.regions]
        self.titans = [titan.id for titan in box.titans]
        self.units = list(UNITS)
        self.orders = list(ORDERS)
        self.slots = numbered(SLOTS)
        self.assessments = list(ASSESSMENTS)
        self.stages = numbered(len(ASSESSMENTS))

    def write(self, s: State, step: object, unseen: Unseen, out: Sheet) -> None:
        order = s.current_order()
        if out.changed(s.year, s.phase, s.first, order, s.assessments, s.dummy):
            out.number("year", s.year)
            out.word("phase", PHASES, s.phase)
            out.seat("first", s.first)
            out.one_of("order_slot", self.slots, NONE if order is None else order[1])
            out.each_one_of("assessments", self.stages, self.assessments, s.assessments)
            scores = [s.box.tracks[kind][space] for kind, space in enumerate(s.dummy)]
            out.row("dummy", self.assessments, scores)
        self._map(s, out)
        self._seats(s, out)
        facts = facts_of(step, s, QuestionFacts())
        if out.changed(s.fighting, s.units_due, s.bards_due, facts):
            out.one_of("fighting", self.titans, s.fighting)
            out.number("units_due", s.units_due)
            out.number("bards_due", s.bards_due)
            out.tally("units_paid", self.units, facts.units_paid or ())
            out.tally("bards_placed", self.regions, facts.bards_placed or ())
        picks = s.picks[out.viewer] if s.picks else ()
        if out.changed(picks):
            orders = [move.a for move in picks if move.verb == "order"]
            out.each_one_of("my_orders", self.slots, self.orders, orders)
            out.number("my_showing", sum([move.a + 1 for move in picks if move.verb == "show"]))

    def _map(self, s: State, out: Sheet) -> None:
        cities = self.cities
        if out.changed(s.barracks, s.recruits, s.threats, s.guilds):
            out.row("barracks", self.units, s.barracks)
            out.grid("recruits", cities, self.units)
            for city, units in s.recruits.items():
                out.put_tally(city, units)
            out.tally("threats", cities, s.threats)
            out.grid("guilds", out.seats, cities)
            for city, (owner, height) in s.guilds.items():
                out.put(owner, city, height)
        if out.changed(s.next_recruitment, s.next_threat):
            out.one_of("next_recruitment", cities, s.next_recruitment)
            out.one_of("next_threat", cities, s.next_threat)
        self._pile("recruitment_pile", s.recruitment_pile, out)
        self._pile("threat_pile", s.threat_pile, out)
        if out.changed(s.recruitment_discard, s.threat_discard, s.shuffled_in):
            _ranks("recruitment_discard", cities, s.recruitment_discard, out)
            _ranks("threat_discard", cities, s.threat_discard, out)
            out.tally("shuffled_in", cities, s.shuffled_in)
        tops = [pile.cards[0] for pile in s.titan_piles if pile.cards]
        if out.changed(tops, s.raging, s.slain, s.awakenings, s.threats_defeated):
            out.tally("titans_on_top", self.titans, tops)
            out.tally("raging", self.titans, s.raging)
            out.tally("slain", self.titans, s.slain)
            out.number("awakenings", s.awakenings)
            out.number("threats_defeated", s.threats_defeated)

    def _pile(self, name: str, pile: Pile, out: Sheet) -> None:
        if out.changed(pile.cards):
            _ranks(name, self.cities, pile.cards, out)
            out.number(name + "_size", len(pile))

    def _seats(self, s: State, out: Sheet) -> None:
        players, cities = s.players, self.cities
        if out.changed(
            [(p.city, p.units, p.gold, p.bards, p.stories, p.held, p.sung) for p in players]
        ):
            out.one_by_seat("city", cities, [p.city for p in players])
            out.rows_by_seat("units", self.units, [p.units for p in players])
            out.by_seat("gold", [p.gold for p in players])
            out.by_seat("bard_stock", [p.bards for p in players])
            out.by_seat("story_stock", [p.stories for p in players])
            out.by_seat("held_stories", [p.held for p in players])
            out.rows_by_seat("bards", self.regions, [p.sung for p in players])
        if out.changed([(p.recruited, p.beat_threat, p.beat_titan, p.program) for p in players]):
            out.bits_by_seat("recruited_in", cities, [p.recruited for p in players])
            out.bits_by_seat("beat_threat_in", cities, [p.beat_threat for p in players])
            out.bits_by_seat("beat_titan_in", cities, [p.beat_titan for p in players])
            out.grid("program", self.slots, self.orders, out.seats)
            for seat, player in enumerate(players):
                for slot, order in enumerate(player.program):
                    out.put(seat * SLOTS + slot, order)
        if out.changed(s.census):
            out.grid("census", self.units, out.seats)
            for unit, shown in enumerate(s.census):
                out.put_all(unit, shown)
            out.number("census_units_done", len(s.census))


def _ranks(name: str, cities: list[str], tiles: Numbers, out: Sheet) -> None:
    """Each known tile's position in a pile, from 1."""
    out.row(name, cities, ())
    for position, tile in enumerate(tiles):
        out.put(0, tile, position + 1)
