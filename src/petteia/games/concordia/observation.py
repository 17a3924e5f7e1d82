"""A view of Concordia as numbers."""

from __future__ import annotations

from typing import Final

from petteia.engine import Unseen
from petteia.engine.sheet import Sheet, numbered
from petteia.engine.step import facts_of
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.box import Box
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.scoring import points_by_god
from petteia.games.concordia.state import Player, State, unsold

FORUM_QUESTIONS: Final = (
    *("patrician", "forum", "citizen", "exchange", "choose_good", "sell_bonus", "place_for_coins"),
)


class Observer:
    def __init__(self, box: Box) -> None:
        self.cities = box.board.city_ids[: box.board.capital]
        self.faces = [face.id for face in box.faces]
        self.cards = [card.id for card in box.cards]
        self.slots = numbered(box.row_slots)
        self.kinds = list(KINDS)
        self.tiles = [tile.id for tile in box.tiles]
        self.places = numbered(len(box.cards_needed))
        self.unasked_kinds = [] if box.forum is not None else list(FORUM_QUESTIONS)
        if box.buy_start is None:
            self.unasked_kinds.append("buy_start")
        if not box.moves.half:
            self.unasked_kinds.append("choose_action")
        if not box.board.free_bonus:
            self.unasked_kinds.append("choose_bonus")

    def write(self, s: State, step: object, unseen: Unseen, out: Sheet) -> None:
        box, facts = s.box, facts_of(step, s, QuestionFacts())
        self._table(s, unseen, out)
        self._seats(s, out)
        if out.changed(facts):
            self._question(s, facts, out)
        # An option's blocks exist only with it, so the base game's numbers keep their places.
        out.changed()
        if box.hidden_hands:
            out.number("deck_size", len(s.deck))
            out.by_seat("hand_size", [len(p.hand) for p in s.players])
            out.by_seat("pile_size", [len(p.pile) for p in s.players])
        if box.moves.half:
            out.one_of("choosing_action_of", self.faces, facts.card)
        if box.board.free_bonus:
            out.one_of("choosing_bonus_of", box.board.province_ids, facts.province)
        if box.forum is not None:
            self._write_forum(s, facts, out)

    def _table(self, s: State, unseen: Unseen, out: Sheet) -> None:
        box = s.box
        if out.changed(s.round, s.active, s.magnus, s.concordia):
            out.number("round", s.round)
            out.seat("active", s.active)
            out.seat("magnus", s.magnus)
            out.seat("concordia", s.concordia)
        if out.changed(s.city_goods, s.markers):
            out.each_one_of("city_goods", self.cities, box.goods, s.city_goods)
            out.each_one_of("markers", box.board.province_ids, box.goods, s.markers)
        if out.changed(s.spent):
            out.bits("spent", box.board.province_ids, s.spent)
        if out.changed(s.row, unseen.pools):
            out.each_one_of("row", self.slots, self.cards, s.row)
            deck = [card for pool in unsold(unseen).values() for card in pool]
            out.tally("deck", self.cards, [] if box.hidden_hands else deck)

    def _seats(self, s: State, out: Sheet) -> None:
        box, players = s.box, s.players
        coins, goods = [p.coins for p in players], [p.goods for p in players]
        if out.changed(coins, goods):
            out.by_seat("coins", coins)
            out.rows_by_seat("goods", box.goods, goods)
        stored, colonists = [p.stored for p in players], [p.colonists for p in players]
        if out.changed(stored, colonists):
            out.rows_by_seat("stored_colonists", self.kinds, stored)
            out.tallies_by_seat("colonists", box.board.place_ids, colonists)
        houses = [p.houses for p in players]
        if out.changed(houses):
            out.bits_by_seat("houses", self.cities, houses)
        cards = [s.visible_cards(seat, out.viewer) for seat in range(box.seats)]
        for seat in out.changed_rows("hand", out.seats, self.faces, cards):
            out.put_tally(seat, cards[seat][0])
        for seat in out.changed_rows("pile", out.seats, self.faces, cards):
            out.put_tally(seat, cards[seat][1])
        for seat in out.changed_rows("pile_top", out.seats, self.faces, cards):
            out.put_tally(seat, cards[seat][1][-1:])
        scored = [
            None if s.conceals(seat, out.viewer) else _scored(s, player)
            for seat, player in enumerate(players)
        ]
        for seat in out.changed_rows("points", out.seats, box.gods, scored):
            out.put_all(seat, points_by_god(s, players[seat]) if scored[seat] else ())
        if out.changed(s.intermediate):
            out.by_seat("intermediate_score", [score + 1 for score in s.intermediate])

    def _question(self, s: State, facts: QuestionFacts, out: Sheet) -> None:
        goods = s.box.goods
        out.number("movement_points", facts.steps or 0)
        out.one_of("moving_from", s.box.board.place_ids, facts.colonist)
        out.tally("traded", goods, facts.traded or ())
        out.number("cards_to_buy", facts.cards_left or 0)
        out.number("surcharged", bool(facts.surcharge))
        out.number("first_colonist", bool(facts.first_colonist))
        out.row("arriving", goods, facts.arriving)
        out.row("kept", goods, facts.kept)

    def _write_forum(self, s: State, facts: QuestionFacts, out: Sheet) -> None:
        out.each_one_of("forum", self.places, self.tiles, s.forum)
        out.bits("discarded_tiles", self.tiles, s.discarded_tiles)
        out.bits_by_seat("tiles", self.tiles, [player.tiles for player in s.players])
        out.one_of("tile_in_use", self.tiles, facts.tile)
        out.tally("patricians_dealt", self.tiles, facts.dealt)
        out.tally("building_helpers", self.tiles, facts.helpers)
        out.number("borrowed_colonists", facts.borrowed)
        out.number("cards_taken_back", facts.cards_taken_back or 0)
        out.number("exchanges_left", facts.exchanges_left or 0)


def _scored(s: State, p: Player) -> tuple[object, ...]:
    """All that the gods pay for."""
    return p.coins, p.goods, p.houses, len(p.colonists), sorted(p.hand + p.pile), s.cities_of
