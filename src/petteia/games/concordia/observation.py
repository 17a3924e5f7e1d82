"""A view of Concordia as numbers."""

from __future__ import annotations

from petteia.engine import NONE, Unseen
from petteia.engine.sheet import Sheet, numbered
from petteia.engine.step import facts_of
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.box import GODS, Box
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.scoring import points_by_god
from petteia.games.concordia.state import State


class Observer:
    def __init__(self, box: Box) -> None:
        self.cities = box.board.city_ids[:-1]
        self.faces = [face.id for face in box.faces]
        self.cards = [card.id for card in box.cards]
        self.slots = numbered(box.row_slots)
        self.kinds = list(KINDS)
        self.gods = list(GODS)

    def write(self, s: State, step: object, unseen: Unseen, out: Sheet) -> None:
        board, goods, players = s.box.board, s.box.goods, s.players
        out.number("round", s.round)
        out.seat("active", s.active)
        out.seat("magnus", s.magnus)
        out.seat("concordia", s.concordia)
        out.each_one_of("city_goods", self.cities, goods, s.city_goods)
        out.each_one_of("markers", board.province_ids, goods, s.markers)
        out.bits("spent", board.province_ids, s.spent)
        out.each_one_of("row", self.slots, self.cards, s.row)
        out.tally("deck", self.cards, [card for pool in unseen.pools.values() for card in pool])

        out.by_seat("coins", [p.coins for p in players])
        out.rows_by_seat("goods", goods, [p.goods for p in players])
        out.rows_by_seat("stored_colonists", self.kinds, [list(p.stored) for p in players])
        out.tallies_by_seat("colonists", board.place_ids, [p.colonists for p in players])
        out.bits_by_seat("houses", self.cities, [p.houses for p in players])
        out.tallies_by_seat("hand", self.faces, [p.hand for p in players])
        out.tallies_by_seat("pile", self.faces, [p.pile for p in players])
        out.one_by_seat("pile_top", self.faces, [p.pile[-1] if p.pile else NONE for p in players])
        out.rows_by_seat("points", self.gods, [points_by_god(s, p) for p in players])
        out.by_seat("intermediate_score", [score + 1 for score in s.intermediate])

        facts = facts_of(step, s, QuestionFacts())
        out.number("movement_points", facts.steps or 0)
        out.one_of("moving_from", board.place_ids, facts.colonist)
        out.tally("traded", goods, facts.traded or ())
        out.number("cards_to_buy", facts.cards_left or 0)
        out.number("surcharged", bool(facts.surcharge))
        out.number("first_colonist", bool(facts.first_colonist))
        out.row("arriving", goods, facts.arriving)
        out.row("kept", goods, facts.kept)
