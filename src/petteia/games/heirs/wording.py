"""The game's things in words, for prompts, labels, refusals and the log."""

from __future__ import annotations

from collections.abc import Sequence

from petteia.engine import NONE, bits
from petteia.engine.words import (
    a,
    amount,
    at,
    listed,
    strong,
    who,
)
from petteia.games.heirs.box import Box
from petteia.games.heirs.cards import ANY, COLOURS, DECKS, DEVELOPMENT


def units(colour: int, number: int = 1) -> str:
    if colour == ANY:
        return amount(number, "any", "influence of any colour")
    return amount(number, COLOURS[colour])


def influence(counts: Sequence[int]) -> str:
    """A cost, a store or a bank."""
    return listed([units(colour, number) for colour, number in enumerate(counts) if number])


def price(cost: Sequence[int]) -> str:
    return influence(cost) if any(cost) else "free"


def glory(number: int) -> str:
    return amount(number, "glory")


def power(number: int) -> str:
    return amount(number, "power")


def die(colour: str, face: int) -> str:
    return amount(face, f"{colour}-die", f"on the {colour} die")


def district(box: Box, number: int) -> str:
    return at(box.board.district_ids[number], box.board.district_names[number])


def territory(box: Box, number: int) -> str:
    return at(box.board.territory_ids[number], box.board.territory_names[number])


def card_name(box: Box, number: int) -> str:
    face = box.cards[number]
    return f"{face.name} {face.number}" if face.number else face.name


def card(box: Box, number: int) -> str:
    """A card's name, or only its deck if it is hidden."""
    return strong(card_name(box, number)) if number >= 0 else card_from(box.deck_of(number))


def cards(box: Box, numbers: Sequence[int]) -> str:
    return listed([card(box, number) for number in numbers])


def card_from(deck: int) -> str:
    return a(f"{DECKS[deck]} {'card' if deck == DEVELOPMENT else 'event'}")


def seats(members: int, neutral: bool = False) -> str:
    return listed([who(seat) for seat in bits(members)] + (["the neutral"] if neutral else []))


def place(box: Box, number: int) -> str:
    """Where influence lies: a district, or NONE for the bank."""
    return "the bank" if number == NONE else district(box, number)
