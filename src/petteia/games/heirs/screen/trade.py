"""The dialog in which an offer or a counter-offer is put together (TRA-4, TRA-7)."""

from __future__ import annotations

from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, Label, Move
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import COLOURS, DECKS, EACH_COLOUR
from petteia.games.heirs.pieces import Offer
from petteia.games.heirs.rules.influence import connected_means
from petteia.games.heirs.rules.trade import Term, term_moves, terms_text
from petteia.games.heirs.screen import draft
from petteia.games.heirs.screen.faces import TEMPLATES, faces_of
from petteia.games.heirs.state import State
from petteia.screen import Scene


class Chip(NamedTuple):
    icon: str
    tone: str
    name: str
    chosen: bool
    control: Markup


def _parts(box: Box) -> tuple[dict[int, Move], ...]:
    return box.moves.offer_card, box.moves.offer_colour, box.moves.want_deck, box.moves.want_colour


def _moves(box: Box, terms: tuple[int | None, ...]) -> list[Move]:
    named = zip(_parts(box), terms, strict=True)
    return [part[NONE if term is None else term] for part, term in named]


def mirrored(box: Box, offer: Offer) -> str:
    """An offer's terms from the partner's side, for a counter-offer to start from."""
    deck = None if offer.card is None else box.deck_of(offer.card)
    return ",".join(_moves(box, (None, offer.wanted_colour, deck, offer.colour)))


class Dialog:
    def __init__(self, scene: Scene[State], step: Term) -> None:
        self.scene = scene
        self.step = step
        s = scene.state
        old = step.offer
        self.open = [term_moves(s, old.proposer, old.partner, part) for part in range(4)]
        self.terms = _moves(s.box, (old.card, old.colour, old.wanted_deck, old.wanted_colour))
        drafted = scene.draft.partition("|")[2].split(",")
        for part in range(step.part, 4):  # earlier parts have been played
            named = (move for move in self.open[part] if move in drafted)
            self.terms[part] = next(named, self.terms[part])

    def html(self) -> Markup:
        scene = self.scene
        s = scene.state
        old = self.step.offer
        card, colour, deck, wanted = (None if move.a == NONE else move.a for move in self.terms)
        offer = Offer(old.proposer, old.partner, old.source, card, colour, deck, wanted)
        summary = terms_text(s.box, offer)
        send = scene.act(*self.terms[self.step.part :], label=Label("Send the offer", summary))
        back = scene.run and draft.back(scene)
        parts = [self._cards(), self._colours(1), self._decks(), self._colours(3)]
        drawn: Markup = TEMPLATES.macros("trade.html").dialog(
            scene, back, old.partner, parts, summary, send
        )
        return drawn

    def _cards(self) -> list[Chip]:
        faces = faces_of(self.scene.state.box).cards
        chips = []
        for move in self.open[0][:-1]:
            face = faces[move.a]
            name = f"{face.name} {face.number or ''}".strip()
            chips.append(self._chip(0, move, face.picture, face.tone, name, face.full))
        return chips

    def _decks(self) -> list[Chip]:
        s = self.scene.state
        held = [s.box.deck_of(card) for card in s.players[self.step.offer.partner].hand.cards]
        chips = []
        for move in self.open[2][:-1]:
            deck = DECKS[move.a]
            name = f"{deck.capitalize()} (has {held.count(move.a)})"
            chips.append(self._chip(2, move, f"back-{deck}", deck, name))
        return chips

    def _colours(self, part: int) -> list[Chip]:
        s = self.scene.state
        offer = self.step.offer
        held = connected_means(s, offer.proposer if part == 1 else offer.partner)
        moves = _parts(s.box)[part]
        return [
            self._chip(part, moves[each], COLOURS[each], "", f"of {held[each]}")
            for each in EACH_COLOUR
        ]

    def _chip(
        self, part: int, move: Move, icon: str, tone: str, name: str, about: Markup | str = ""
    ) -> Chip:
        scene = self.scene
        chosen = self.terms[part] == move
        if part < self.step.part:
            control = scene.refused("This term is set; undo to change it", "TRA-4", about)
        elif move not in self.open[part]:
            control = scene.refused("There is none in the bank or a connected store", "TRA-4")
        else:
            terms = self.terms.copy()
            terms[part] = self.open[part][-1] if chosen else move
            verb = "Leave out" if chosen else "Give" if part < 2 else "Ask for"
            thing = f"1 {icon} influence" if part % 2 else name
            control = scene.edit(
                draft.text_of(scene.run, ",".join(terms)), f"{verb} {thing}", about
            )
        return Chip(icon, tone, name, chosen, control)
