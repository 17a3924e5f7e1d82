"""Trade (TRA-1 to TRA-7). An offer is always four moves: card, influence, deck, influence."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import NONE, Label, Move, Question, Refusal, all_but, only
from petteia.engine.words import Line, detail, listed, strong, who
from petteia.games.heirs import wording
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, DEVELOPMENT, EACH_COLOUR, ONE
from petteia.games.heirs.memory import remember
from petteia.games.heirs.pieces import Offer
from petteia.games.heirs.question_facts import QuestionFacts
from petteia.games.heirs.rules.connection import connected, connected_stores
from petteia.games.heirs.rules.decks import kinds_in_hand, not_in_hand
from petteia.games.heirs.rules.draft import Draft, Menu, spend_action
from petteia.games.heirs.rules.effects import Fire
from petteia.games.heirs.rules.influence import Gain, Pay, connected_means, unit_price
from petteia.games.heirs.rules.officials import swap_truce
from petteia.games.heirs.state import State

NO_PARTNER: Final = Refusal(
    "No connected rival can still get an offer this turn", "TRA-1", "no_target"
)
ALREADY_OFFERED: Final = Refusal(
    "That seat has already had an offer this turn", "TRA-6", "already_used"
)
NOT_CONNECTED: Final = Refusal(
    "That polis is not connected, even with its own passage", "TRA-3", "out_of_range"
)


def why_not_partner(s: State, other: int) -> Refusal | None:
    if s.offered >> other & 1:
        return ALREADY_OFFERED
    homes = s.box.board.homes
    reached = connected(s, s.active, homes[s.active], s.granted | 1 << other)
    return None if reached >> homes[other] & 1 else NOT_CONNECTED


def partners(s: State) -> list[int]:
    return [other for other in s.box.clockwise[s.active][1:] if why_not_partner(s, other) is None]


def why_not_trade(s: State, source: int) -> Refusal | None:
    for other in s.box.clockwise[s.active][1:]:
        if why_not_partner(s, other) is None:
            return None
    return NO_PARTNER


def term_moves(s: State, proposer: int, partner: int, part: int) -> list[Move]:
    """What can be named in one of an offer's four parts, "none" last. No part limits another."""
    box = s.box
    if part == 0:
        moves, named = box.moves.offer_card, kinds_in_hand(s, proposer)
    elif part == 2:
        hand = s.players[partner].hand.cards
        moves, named = box.moves.want_deck, sorted({box.deck_of(card) for card in hand})
    else:
        giver = proposer if part == 1 else partner
        bank = s.players[giver].bank
        held = bank if all(bank) else connected_means(s, giver)
        moves = box.moves.offer_colour if part == 1 else box.moves.want_colour
        named = [colour for colour in EACH_COLOUR if held[colour]]
    named.append(NONE)
    return [moves[each] for each in named]


def terms_text(box: Box, offer: Offer) -> str:
    return _terms(box, offer.card, offer.colour, offer.wanted_deck, offer.wanted_colour)


def _terms(
    box: Box, card: int | None, colour: int | None, deck: int | None, wanted: int | None
) -> str:
    gives = [] if card is None else [wording.card(box, card)]
    gives += [] if colour is None else [wording.units(colour)]
    wants = [] if deck is None else [wording.card_from(deck)]
    wants += [] if wanted is None else [wording.units(wanted)]
    return f"{listed(gives)} for {listed(wants)}" if gives or wants else "only a truce"


class Partner(Draft):
    kind: ClassVar[str] = "target"
    rule: ClassVar[str] = "TRA-1"

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.target[s.box.board.polis_districts[other]] for other in partners(s)]

    def play(self, s: State, move: Move) -> None:
        polis = move.a
        s.agenda.append(OfferCard(self.menu, Offer(self.seat, s.owner(polis), self.source)))

    def prompt(self, s: State) -> str:
        return f"{strong('Trade:')} choose a partner."

    def label(self, s: State, move: Move) -> str:
        polis = move.a
        return f"Trade with {who(s.owner(polis))}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "target":
            return None
        polis = move.a
        if polis not in s.box.board.polis_districts or s.owner(polis) == self.seat:
            return Refusal("The target of a trade is a rival's polis", "TRA-1", "bad_target")
        return why_not_partner(s, s.owner(polis))


class Term(Draft):
    rule: ClassVar[str] = "TRA-4"
    part: ClassVar[int] = 0

    def __init__(self, menu: Menu, offer: Offer) -> None:
        super().__init__(menu, offer.source)
        self.offer = offer

    def moves(self, s: State) -> Sequence[Move]:
        return term_moves(s, self.seat, self.offer.partner, self.part)

    def play(self, s: State, move: Move) -> None:
        term = move.a
        old = self.offer
        terms = [old.card, old.colour, old.wanted_deck, old.wanted_colour]
        terms[self.part] = None if term == NONE else term
        card, colour, deck, wanted = terms
        self.go_on(s, Offer(self.seat, old.partner, old.source, card, colour, deck, wanted))

    def go_on(self, s: State, offer: Offer) -> None:
        raise NotImplementedError

    def options(self, s: State) -> dict[int, Move]:
        """This part's moves, by the thing that each names."""
        moves = s.box.moves
        return (moves.offer_card, moves.offer_colour, moves.want_deck, moves.want_colour)[self.part]

    def pass_move(self, s: State) -> Move | None:
        return self.options(s)[NONE]

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(source=self.source, offer=self.offer)

    def prompt(self, s: State) -> str:
        what = ("a card to give", "influence to give", "a card to ask for", "influence to ask for")
        return f"{strong('Your offer')} to {who(self.offer.partner)}: choose {what[self.part]}."

    def label(self, s: State, move: Move) -> str:
        term = move.a
        verb = "Give" if self.part < 2 else "Ask for"
        if term == NONE:
            return f"{verb} no {'influence' if self.part % 2 else 'card'}"
        if self.part == 0:
            return f"Give {wording.card_name(s.box, term)}"
        if self.part == 1:
            return f"Give {unit_price(s, self.seat, term, connected_stores(s, self.seat))}"
        return f"Ask for {wording.card_from(term) if self.part == 2 else wording.units(term)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        term = move.a
        if self.options(s).get(term) is not move:
            return None
        if self.part == 0:
            return not_in_hand(s.box, term, "TRA-4")
        giver = who(self.seat if self.part == 1 else self.offer.partner)
        thing = wording.card_from(term) if self.part == 2 else f"{COLOURS[term]} influence"
        return Refusal(f"{giver} could not give {thing}", "TRA-4", "cannot_afford")


class OfferCard(Term):
    kind: ClassVar[str] = "offer_card"

    def go_on(self, s: State, offer: Offer) -> None:
        s.agenda.append(OfferColour(self.menu, offer))


class OfferColour(Term):
    kind: ClassVar[str] = "offer_colour"
    part: ClassVar[int] = 1

    def go_on(self, s: State, offer: Offer) -> None:
        s.agenda.append(AskDeck(self.menu, offer))


class AskDeck(Term):
    kind: ClassVar[str] = "ask_deck"
    part: ClassVar[int] = 2

    def go_on(self, s: State, offer: Offer) -> None:
        s.agenda.append(AskColour(self.menu, offer))


class AskColour(Term):
    kind: ClassVar[str] = "ask_colour"
    part: ClassVar[int] = 3

    def go_on(self, s: State, offer: Offer) -> None:
        seat, partner, card = self.seat, offer.partner, offer.card
        opening = seat == s.active
        if opening:
            s.offered |= 1 << partner
            s.agenda.append(self.menu.again())
        if card is not None:
            s.chance.show(only(partner))
            remember(s.players[seat].hand, card, partner)
        s.offer = offer
        traders = only(seat) | only(partner)
        back = None if card is None else -1 - s.box.decks[card]
        terms = offer.colour, offer.wanted_deck, offer.wanted_colour
        s.tell(traders, offered, seat, partner, opening, card, terms)
        s.tell(all_but(traders), offered, seat, partner, opening, back, terms)
        s.agenda.append(Answer(partner))


def _open_offer(s: State) -> Offer:
    assert s.offer is not None
    return s.offer


class Answer(Menu):
    kind: ClassVar[str] = "answer"
    rule: ClassVar[str] = "TRA-5"
    doing: ClassVar[str] = "to answer a trade offer"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        if self.seat == s.active:
            return box.moves.accept, box.moves.refuse
        return box.moves.accept, box.moves.counter, box.moves.refuse

    def play(self, s: State, move: Move) -> None:
        offer = _open_offer(s)
        if move is s.box.moves.counter:
            s.agenda.append(OfferCard(self, Offer(self.seat, offer.proposer, offer.source)))
            return
        s.say(answered, self.seat, move is s.box.moves.accept)
        if move is s.box.moves.refuse:
            s.offer = None  # TRA-6
        elif offer.wanted_deck is None:
            _exchange(s, None)
        else:
            s.agenda.append(GiveCard(self.seat))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.refuse

    def prompt(self, s: State) -> str:
        offer = _open_offer(s)
        verb = "countered with" if self.seat == s.active else "offered you"
        return f"{who(offer.proposer)} {verb} {terms_text(s.box, offer)}. A trade makes a truce."

    def label(self, s: State, move: Move) -> Label:
        if move is s.box.moves.counter:
            return Label("Make a counter-offer")
        owed = _open_offer(s).wanted_colour
        if move is s.box.moves.refuse or owed is None:
            return Label(move.capitalize())
        price = unit_price(s, self.seat, owed, connected_stores(s, self.seat))
        return Label("Accept", f"give {price}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move is s.box.moves.counter:
            return Refusal("A counter-offer can only be accepted or refused", "TRA-7", "bad_target")
        return None


class GiveCard(Question[State]):
    kind: ClassVar[str] = "give_card"
    rule: ClassVar[str] = "TRA-5"
    doing: ClassVar[str] = "to hand over a card"
    always_ask: ClassVar[bool] = True

    def moves(self, s: State) -> Sequence[Move]:
        deck = _open_offer(s).wanted_deck
        return [
            s.box.moves.give[card]
            for card in kinds_in_hand(s, self.seat)
            if s.box.decks[card] == deck
        ]

    def play(self, s: State, move: Move) -> None:
        card = move.a
        _exchange(s, card)

    def prompt(self, s: State) -> str:
        offer = _open_offer(s)
        card = wording.card_from(offer.wanted_deck or 0)
        return f"{strong('Trade:')} choose {card} to give {who(offer.proposer)}."

    def label(self, s: State, move: Move) -> str:
        card = move.a
        return f"Give {wording.card_name(s.box, card)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "give":
            return None
        owed = wording.card_from(_open_offer(s).wanted_deck or 0)
        return Refusal(f"You agreed to give {owed} from your hand", "TRA-5", "required")


def _exchange(s: State, returned: int | None) -> None:
    offer = _open_offer(s)
    s.offer = None
    spend_action(s, offer.source)
    one, other = offer.proposer, offer.partner
    traders = only(one) | only(other)
    gifts = [(one, other, offer.card), (other, one, returned)]
    for giver, _, card in gifts:
        if card is not None:
            player = s.players[giver]
            player.hand.remove(card, s.chance, traders, s.box.decks)
            if s.box.decks[card] == DEVELOPMENT:  # onlookers cannot tell which sort left
                buildings, tradesmen = player.opening
                player.opening = max(0, buildings - 1), max(0, tradesmen - 1)
    for giver, taker, card in gifts:
        if card is not None:
            s.players[taker].hand.add(card, traders)
            s.tell(traders, handed_over, giver, taker, card)
            s.tell(all_but(traders), handed_over, giver, taker, -1 - s.box.decks[card])
    swap_truce(s, one, other)

    first = s.active
    second = one + other - first
    owed = {one: offer.colour, other: offer.wanted_colour}
    s.then(Fire(first, "on_trade"), Fire(second, "on_trade"))
    for taker, giver in ((second, first), (first, second)):
        colour = owed[giver]
        if colour is not None:
            s.agenda.append(Gain(taker, colour))
    for giver in (second, first):
        colour = owed[giver]
        if colour is not None:
            s.agenda.append(Pay(giver, ONE[colour], connected_stores(s, giver)))


def offered(
    box: Box,
    seat: int,
    partner: int,
    opening: bool,
    card: int | None,
    terms: tuple[int | None, int | None, int | None],
) -> Line:
    colour, deck, wanted = terms
    text = _terms(box, card, colour, deck, wanted)
    if opening:
        return Line(f"{who(seat)} offered {who(partner)} {text}")
    return detail(f"{who(seat)} countered with {text}")


def answered(box: Box, seat: int, accepted: bool) -> Line:
    return detail(f"{who(seat)} {'accepted' if accepted else 'refused'}")


def handed_over(box: Box, giver: int, taker: int, card: int) -> Line:
    return detail(f"{who(giver)} gave {who(taker)} {wording.card(box, card)}")
