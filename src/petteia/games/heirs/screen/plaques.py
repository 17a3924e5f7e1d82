"""Parts of the board that seldom change between updates, each drawn once and remembered."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.games.heirs.board import NONE
from petteia.games.heirs.box import Box, Stack
from petteia.games.heirs.cards import DECKS, Influence
from petteia.games.heirs.screen.faces import TEMPLATES, faces_of, units
from petteia.screen import Point


class Figure(NamedTuple):
    type: str
    seat: int
    x: int
    y: int


class District(NamedTuple):
    """All that its drawing depends on, so that an unchanged district is not drawn again."""

    id: str
    name: str
    at: Point
    walled: bool  # part of a polis territory
    plaque: Markup
    figures: tuple[Figure, ...]
    flag: str  # "ready", "acted", "barred" or ""
    classes: str
    control: Markup


@lru_cache(maxsize=1024)
def drawn_district(district: District, seats: tuple[tuple[str, str], ...]) -> Markup:
    drawn: Markup = TEMPLATES.macros("board.svg").district(*district, seats)
    return drawn


@lru_cache(maxsize=256)
def capital(box: Box, district: int, polis: int, colour: str) -> Markup:
    name = box.board.district_names[district]
    macros = TEMPLATES.macros("board.svg")
    drawn: Markup = macros.polis(colour, name, None if polis == NONE else box.poleis[polis])
    return drawn


@lru_cache(maxsize=256)
def on_display(box: Box, monument: int) -> Markup:
    cost = units(box.monuments[monument].cost)
    drawn: Markup = TEMPLATES.macros("board.svg").displayed(faces_of(box).monuments[monument], cost)
    return drawn


@lru_cache(maxsize=256)
def pile(box: Box, deck: int, size: int, discards: Stack) -> Markup:
    faces = faces_of(box).cards
    drawn: Markup = TEMPLATES.macros("board.svg").pile(DECKS[deck], size, discards, faces)
    return drawn


@lru_cache(maxsize=8192)
def opened(box: Box, stack: Stack) -> Markup:
    faces = faces_of(box)
    drawn: Markup = TEMPLATES.macros("cards.html").opened([faces.cards[card] for card in stack])
    return drawn


@lru_cache(maxsize=8192)
def stacked(
    box: Box, district: int, stack: Stack, store: Influence, rolled: tuple[int, ...], bare: bool
) -> Markup:
    board = box.board
    faces = faces_of(box)
    room = box.shape(stack)[0]
    slots = (units(store) + [""] * room)[: max(room, sum(store))]
    drawn: Markup = TEMPLATES.macros("board.svg").stack(
        board.district_names[district],
        len(board.districts_in[board.territory_of[district]]) > 1,
        [faces.cards[card] for card in stack],
        slots,
        rolled,
        bare,
    )
    return drawn
