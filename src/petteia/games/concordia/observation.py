"""A view of Concordia as numbers."""

from __future__ import annotations

from petteia.engine import NONE, Unseen
from petteia.engine.sheet import Sheet, numbered
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.box import GODS, Box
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

        out.number("movement_points", getattr(step, "points", 0))
        out.one_of("moving_from", board.place_ids, getattr(step, "place", NONE))
        out.tally("traded", goods, getattr(step, "traded", ()))
        out.number("cards_to_buy", getattr(step, "left", 0))
        out.number("surcharged", getattr(step, "surcharged", 0))
        out.number("first_colonist", getattr(step, "first", 0))
        out.row("arriving", goods, getattr(step, "batch", ()))
        out.row("kept", goods, getattr(step, "kept", ()))
