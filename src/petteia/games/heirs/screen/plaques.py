"""Parts of the board that seldom change between updates, each drawn once and remembered."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE
from petteia.games.heirs.box import Box, Stack
from petteia.games.heirs.cards import DECKS, Influence
from petteia.games.heirs.screen.faces import TEMPLATES, faces_of, units
from petteia.games.heirs.screen.layout import layout_of
from petteia.games.heirs.screen.scenery import landscape_of
from petteia.screen.markup import as_html
from petteia.screen.players import Roster


class Figure(NamedTuple):
    type: str
    seat: int
    x: int
    y: int


Seats = tuple[tuple[str, str], ...]  # each one's colour and mark


@lru_cache(maxsize=512)
def ground(box: Box, seats: Seats, rulers: tuple[int, ...], lit: int) -> Markup:
    layout = layout_of(box.board)
    macro = TEMPLATES.macros("board.svg").ground
    return macro(seats, rulers, layout, landscape_of(layout), lit)


@lru_cache(maxsize=4096)
def about(facts: str, roster: Roster, cards: Markup) -> Markup:
    return Markup(f'<p class="state">{as_html(facts, roster)!s}</p>{cards!s}')


@lru_cache(maxsize=4096)
def district(box: Box, number: int, *looks: Hashable) -> Markup:
    board = box.board
    place = board.district_ids[number], board.district_names[number]
    at = layout_of(board).plaques[number]
    return TEMPLATES.macros("board.svg").district(*place, at, *looks)


@lru_cache(maxsize=256)
def capital(box: Box, district: int, polis: int, colour: str) -> Markup:
    name = box.board.district_names[district]
    macros = TEMPLATES.macros("board.svg")
    return macros.polis(colour, name, None if polis == NONE else box.poleis[polis])


@lru_cache(maxsize=256)
def on_display(box: Box, monument: int) -> Markup:
    cost = units(box.monuments[monument].cost)
    return TEMPLATES.macros("board.svg").displayed(faces_of(box).monuments[monument], cost)


@lru_cache(maxsize=256)
def pile(box: Box, deck: int, size: int, discards: Stack) -> Markup:
    faces = faces_of(box).cards
    return TEMPLATES.macros("board.svg").pile(DECKS[deck], size, discards, faces)


@lru_cache(maxsize=8192)
def opened(box: Box, stack: Stack) -> Markup:
    faces = faces_of(box)
    return TEMPLATES.macros("cards.html").opened([faces.cards[card] for card in stack])


@lru_cache(maxsize=8192)
def stacked(
    box: Box, district: int, stack: Stack, store: Influence, rolled: tuple[int, ...], bare: bool
) -> Markup:
    board = box.board
    faces = faces_of(box)
    room = box.shape(stack)[0]
    slots = (units(store) + [""] * room)[: max(room, sum(store))]
    return TEMPLATES.macros("board.svg").stack(
        board.district_ids[district],
        board.district_names[district],
        len(board.districts_in[board.territory_of[district]]) > 1,
        [faces.cards[card] for card in stack],
        slots,
        rolled,
        bare,
    )
