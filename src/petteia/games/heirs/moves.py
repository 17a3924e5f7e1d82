"""Every move that a set-up allows."""

from __future__ import annotations

from petteia.engine import NONE, Move
from petteia.engine.move import MoveTable
from petteia.games.heirs.board import Board
from petteia.games.heirs.cards import ADVERSITY, COLOURS, DECKS, Ability, Card
from petteia.games.heirs.components import Components


class Moves:
    def __init__(
        self,
        table: MoveTable,
        seats: int,
        data: Components,
        board: Board,
        cards: list[Card],
        abilities: list[Ability],
    ) -> None:
        self._table = table
        self._board = board
        self._cards = cards
        self._make_turn_moves(data)
        self._make_action_moves(seats, data, abilities)
        self._make_answers()

    def _make_turn_moves(self, data: Components) -> None:
        add = self._table.add
        districts = self._board.districts
        self.polis = [add(f"polis {polis.id}", i) for i, polis in enumerate(data.polis)]
        self.revolt = self._by_district("revolt", districts)
        self.quell = self._by_district("quell", districts)
        self.withdraw = [add(f"withdraw {id}", i) for i, id in enumerate(self._board.territory_ids)]
        self.colour = self._by_colour("colour {}")
        self.deck = self._by_colour("deck {}")
        self.place_in_bank = add("place bank", NONE)
        self.place = self._by_district("place", districts)
        self.pay_from_bank = [add(f"pay {name} bank", NONE, i) for i, name in enumerate(COLOURS)]
        self.pay = [
            {d: add(f"pay {name} {self._board.district_ids[d]}", d, i) for d in districts}
            for i, name in enumerate(COLOURS)
        ]
        self.discard = self._by_card("discard", "building", "tradesman", "event")
        self.open = self._by_district("open", districts)
        self.take = self._by_colour("take {}")
        self.income = [
            add(f"income {COLOURS[a]} {COLOURS[b]}", a, b)
            for a in range(4)
            for b in range(a + 1, 4)
        ]

    def _make_action_moves(self, seats: int, data: Components, abilities: list[Ability]) -> None:
        add = self._table.add
        board = self._board
        self.act = self._by_district("act", board.districts)
        self.ask = [add(f"ask seat {seat}", seat) for seat in range(seats)]
        self.end = add("end")
        self.develop = add("develop")
        self.expand = add("expand")
        self.consecrate = add("consecrate")
        self.plan = add("plan")
        self.trade = add("trade")
        self.exile = add("exile")
        self.use: dict[int, Move] = {}  # by ability
        for ability in abilities:
            if not ability.trigger.startswith(("passive", "drawn", "on_")):
                card = ability.card
                text = f"use {ability.id}" if card == NONE else f"play {self._cards[card].id}"
                self.use[ability.number] = add(text, ability.number)
        self.source = self._by_district("source", board.districts)
        self.target = self._by_district("target", list(range(len(board.district_ids))))
        self.build = self._by_card("build", "building", "tradesman")
        self.discount = self._by_card("discount", "building")
        self.no_discount = add("discount none", NONE)
        self.remove = [add(f"remove {i + 1}", i) for i in range(data.constants.district_cards)]
        self.position = [add(f"position {i + 1}", i) for i in range(data.constants.district_cards)]
        self.monument = [add(f"monument {each.id}", i) for i, each in enumerate(data.monument)]
        self.expel_treasurer = add("expel treasurer")
        self.expel_precept = add("expel precept")

    def _make_answers(self) -> None:
        add = self._table.add
        self.offer_card = self._by_card("offer card", "building", "tradesman", "event")
        self.offer_card[NONE] = add("offer card none", NONE)
        self.offer_colour = dict(enumerate(self._by_colour("offer influence {}")))
        self.offer_colour[NONE] = add("offer influence none", NONE)
        self.want_deck = {deck: add(f"want card {DECKS[deck]}", deck) for deck in range(ADVERSITY)}
        self.want_deck[NONE] = add("want card none", NONE)
        self.want_colour = dict(enumerate(self._by_colour("want influence {}")))
        self.want_colour[NONE] = add("want influence none", NONE)
        self.give = self._by_card("give", "building", "tradesman", "event")
        self.accept = add("accept")
        self.counter = add("counter")
        self.grant = add("grant")
        self.refuse = add("refuse")
        self.commit_bank = add("commit bank")
        self.commit_store = add("commit store")
        self.join = add("join")
        self.reroll = add("reroll")
        self.keep = add("keep")
        self.only_remove = add("outcome remove")
        self.replace = add("outcome replace")
        self.pass_ = add("pass")
        self.done = add("done")

    def _by_district(self, verb: str, districts: list[int]) -> dict[int, Move]:
        ids = self._board.district_ids
        return {each: self._table.add(f"{verb} {ids[each]}", each) for each in districts}

    def _by_card(self, verb: str, *types: str) -> dict[int, Move]:
        return {
            number: self._table.add(f"{verb} {card.id}", number)
            for number, card in enumerate(self._cards)
            if card.type in types
        }

    def _by_colour(self, text: str) -> list[Move]:
        return [self._table.add(text.format(name), i) for i, name in enumerate(COLOURS)]
