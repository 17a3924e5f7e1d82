"""A view of Concordia as numbers."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Unseen
from petteia.engine.sheet import Sheet, numbered
from petteia.engine.step import facts_of
from petteia.games.concordia.board import KINDS
from petteia.games.concordia.box import Box
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.scoring import points_by_god
from petteia.games.concordia.state import State, unsold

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
        box, players = s.box, s.players
        board, goods = box.board, box.goods
        out.number("round", s.round)
        out.seat("active", s.active)
        out.seat("magnus", s.magnus)
        out.seat("concordia", s.concordia)
        out.each_one_of("city_goods", self.cities, goods, s.city_goods)
        out.each_one_of("markers", board.province_ids, goods, s.markers)
        out.bits("spent", board.province_ids, s.spent)
        out.each_one_of("row", self.slots, self.cards, s.row)
        deck = [card for pool in unsold(unseen).values() for card in pool]
        out.tally("deck", self.cards, [] if box.hidden_hands else deck)

        out.by_seat("coins", [p.coins for p in players])
        out.rows_by_seat("goods", goods, [p.goods for p in players])
        out.rows_by_seat("stored_colonists", self.kinds, [list(p.stored) for p in players])
        out.tallies_by_seat("colonists", board.place_ids, [p.colonists for p in players])
        out.bits_by_seat("houses", self.cities, [p.houses for p in players])
        cards = [s.visible_cards(seat, out.viewer) for seat in range(box.seats)]
        out.tallies_by_seat("hand", self.faces, [hand for hand, _ in cards])
        out.tallies_by_seat("pile", self.faces, [pile for _, pile in cards])
        out.one_by_seat("pile_top", self.faces, [p.pile[-1] if p.pile else NONE for p in players])
        out.rows_by_seat(
            "points",
            box.gods,
            [
                [] if s.conceals(seat, out.viewer) else points_by_god(s, player)
                for seat, player in enumerate(players)
            ],
        )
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

        # An option's blocks exist only with it, so the base game's numbers keep their places.
        if box.hidden_hands:
            out.number("deck_size", len(deck))
            out.by_seat("hand_size", [len(p.hand) for p in players])
            out.by_seat("pile_size", [len(p.pile) for p in players])
        if box.moves.half:
            out.one_of("choosing_action_of", self.faces, facts.card)
        if board.free_bonus:
            out.one_of("choosing_bonus_of", board.province_ids, facts.province)
        if box.forum is not None:
            self._write_forum(s, facts, out)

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
