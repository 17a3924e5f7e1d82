"""A view of Heirs of Prometheus as numbers."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Unseen
from petteia.engine.sheet import Sheet
from petteia.engine.step import facts_of
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, DECKS, DEVELOPMENT
from petteia.games.heirs.pieces import (
    ARCHON,
    ATTACK,
    DEFENCE,
    EMISSARY,
    TREASURER,
    TYRANT,
    Contention,
    Offer,
)
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.state import State

PHASES: Final = [
    "setup",
    "adversity",
    "production",
    "actions",
    "discard",
    "consolidation",
    "resolution",
]
OFFICIALS: Final = [ARCHON, TYRANT, TREASURER, EMISSARY]
SIDES: Final = ["attack", "defence"]
DICE: Final = ["black", "red"]
NO_OFFER: Final = Offer(NONE, NONE, NONE)


class Observer:
    def __init__(self, box: Box) -> None:
        self.colours = list(COLOURS)
        self.costs = [*COLOURS, "any"]
        self.decks = list(DECKS)
        self.developments = [card.id for card in box.cards if card.deck == DEVELOPMENT]
        self.abilities = [ability.id for ability in box.abilities]
        self.poleis = [polis.id for polis in box.poleis]
        self.monuments = [monument.id for monument in box.monuments]
        self.peace = Contention(NONE, 0, NONE, NONE, NONE, box.seats)
        self.peace.challenger = self.peace.acting = NONE
        self.peace.sides = [0, 0]
        self.peace.limits = (0,) * box.seats

    def write(self, s: State, step: object, unseen: Unseen, out: Sheet) -> None:
        self._table(s, out)
        self._map(s, out)
        self._seats(s, out)
        self._turn(s, out)
        contention = s.contention or self.peace
        if out.changed(contention):  # each view has its own copy of a running one
            self._contention(s, contention, out)
        facts = facts_of(step, s, QuestionFacts())
        offer = facts.offer or s.offer or NO_OFFER
        if out.changed(offer):
            self._offer(s, offer, out)
        if out.changed(facts):
            self._question(s, facts, out)

    def _table(self, s: State, out: Sheet) -> None:
        cards = s.box.card_ids
        if out.changed(s.round, s.active, s.phase, s.pool, s.ending, s.tranquility):
            out.number("round", s.round)
            out.seat("active", s.active)
            out.word("phase", PHASES, s.phase)
            out.number("pool", s.pool)
            out.number("ending", s.ending)
            out.seat("tranquility_until", s.tranquility)
        decks = [pile.cards for pile in s.decks]
        if out.changed(decks):
            out.row("deck_sizes", self.decks, [len(deck) for deck in decks])
            out.tally("deck_tops", cards, [deck[0] for deck in decks if deck])
        if out.changed(s.discards, s.played):
            out.tally("discards", cards, [card for pile in s.discards for card in pile])
            out.tally("played", cards, s.played)

    def _map(self, s: State, out: Sheet) -> None:
        board, players = s.box.board, s.players
        territories, districts = board.territory_ids, board.district_ids
        if out.changed([(p.controls, p.treasurers, p.emissaries, p.owned) for p in players]):
            out.bits_by_seat("controls", territories, [p.controls for p in players])
            out.bits_by_seat("treasurers", territories, [p.treasurers for p in players])
            out.bits_by_seat("emissaries", territories, [p.emissaries for p in players])
            out.bits_by_seat("owns", districts, [p.owned for p in players])
        if out.changed(s.precepts, s.revolts, s.token_at):
            out.bits("precepts", territories, s.precepts)
            out.bits("revolts", territories, s.revolts)
            out.tally("token_at", districts, s.token_at)
        for district in out.changed_rows("stacks", districts, self.developments, s.stacks):
            stack = s.stacks[district]
            for depth in range(len(stack), 0, -1):  # each card's depth, 1 on top
                out.put(district, stack[depth - 1], depth)
        if out.changed(s.stacks):
            out.row("stack_sizes", districts, [len(stack) for stack in s.stacks])
        for district in out.changed_rows("stores", districts, self.colours, s.stores):
            out.put_all(district, s.stores[district])

    def _seats(self, s: State, out: Sheet) -> None:
        box, players = s.box, s.players
        if out.changed([(p.polis, p.glory) for p in players]):
            out.one_by_seat("polis", self.poleis, [p.polis for p in players])
            out.by_seat("glory", [p.glory for p in players])
        banks = [p.bank for p in players]
        for seat in out.changed_rows("bank", out.seats, self.colours, banks):
            out.put_all(seat, banks[seat])
        if out.changed(
            [(p.truces, p.monument, p.monument_at, p.activation, p.used) for p in players]
        ):
            out.bits_by_seat("truces", out.seats, [p.truces for p in players])
            out.one_by_seat("monument", self.monuments, [p.monument for p in players])
            out.tally("monument_at", box.board.district_ids, [p.monument_at for p in players])
            out.by_seat("activation", [p.activation for p in players])
            out.bits_by_seat("used", self.abilities, [p.used for p in players])
        hands = [p.hand.cards for p in players]
        for seat in out.changed_rows("hand_known", out.seats, box.card_ids, hands):
            out.put_tally(seat, hands[seat])
        for seat in out.changed_rows("hand", out.seats, self.decks, hands):
            out.put_tally(seat, [box.deck_of(card) for card in hands[seat]])

    def _turn(self, s: State, out: Sheet) -> None:
        board = s.box.board
        if out.changed(s.adversity, s.threshold, s.support, s.dice, s.hand_limit):
            out.one_of("adversity", s.box.card_ids, s.adversity)
            out.number("threshold", s.threshold)
            out.number("support_roll", s.support)
            out.row("production_roll", DICE, list(s.dice))
            out.number("hand_limit", s.hand_limit)
        if out.changed(s.may_act, s.acted):
            out.bits("may_act", board.district_ids, s.may_act)
            out.bits("acted", board.district_ids, s.acted)
        if out.changed(s.placed, s.exiled, s.asked, s.granted, s.offered):
            out.bits("placed", board.territory_ids, s.placed)
            out.grid("exiled", OFFICIALS, board.territory_ids)
            for territory, official in s.exiled:
                out.put(OFFICIALS.index(official), territory)
            out.seat_bits("asked_for_passage", s.asked)
            out.seat_bits("granting_passage", s.granted)
            out.seat_bits("offered_a_trade", s.offered)

    def _contention(self, s: State, c: Contention, out: Sheet) -> None:
        districts = s.box.board.district_ids
        out.one_of("contention", self.abilities, c.ability)
        out.one_of("contention_colour", self.colours, c.colour)
        out.one_of("contention_source", districts, c.source)
        out.one_of("contention_target", districts, c.target)
        out.seat("challenger", c.challenger)
        out.seat_bits("defenders", c.defenders)
        out.number("neutral_defends", c.neutral)
        out.seat_bits("attack", c.sides[ATTACK])
        out.seat_bits("defence", c.sides[DEFENCE])
        out.by_seat("committed", c.tiles)
        out.by_seat("limits", c.limits)
        out.row("power", SIDES, c.power)
        out.row("dice", SIDES, c.dice)
        out.number("rerolled", c.rerolled)
        out.one_of("acting", SIDES, c.acting)
        out.one_of("winner", SIDES, c.winner)

    def _offer(self, s: State, offer: Offer, out: Sheet) -> None:
        out.seat("proposer", offer.proposer)
        out.seat("partner", offer.partner)
        out.one_of("offered_card", s.box.card_ids, _index(offer.card))
        deck = NONE if offer.card is None else s.box.deck_of(offer.card)
        out.one_of("offered_deck", self.decks, deck)
        out.one_of("offered_colour", self.colours, _index(offer.colour))
        out.one_of("wanted_deck", self.decks, _index(offer.wanted_deck))
        out.one_of("wanted_colour", self.colours, _index(offer.wanted_colour))

    def _question(self, s: State, facts: QuestionFacts, out: Sheet) -> None:
        districts = s.box.board.district_ids
        out.one_of("source", districts, facts.source)
        out.one_of("target", districts, facts.target)
        out.one_of("district", districts, facts.district)
        out.bits("open_stores", districts, facts.stores or facts.opened or 0)
        out.row("cost", self.costs, facts.cost)
        out.row("paid", self.colours, facts.paid)
        out.one_of("card", s.box.card_ids, facts.card)
        out.one_of("colour", self.colours, facts.colour)
        out.one_of("ability", self.abilities, facts.ability)
        out.word("official", OFFICIALS, facts.official)


def _index(term: int | None) -> int:
    return NONE if term is None else term
