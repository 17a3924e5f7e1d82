"""Turning tokens face up (BLD-4, EXP-2, FX-43)."""

from __future__ import annotations

from petteia.engine import KNOWN, bits
from petteia.engine.words import Line, detail, listed, who
from petteia.games.heroes import wording
from petteia.games.heroes.box import Box
from petteia.games.heroes.rules.objectives import achieve
from petteia.games.heroes.state import State


def turn_up(s: State, seat: int, slots: int) -> None:
    slots &= s.face_down
    if not slots:
        return
    backs = list(s.tokens.backs)
    for slot in bits(slots):
        backs[slot] = KNOWN
    s.tokens.backs = tuple(backs)
    s.face_down ^= slots
    s.chance.show()
    if not s.face_down & s.board.land_slots:
        achieve(s, seat, "explore")


def reveal(s: State, seat: int, regions: int) -> None:
    """Turn up the tokens in these regions, without resolving them."""
    board = s.board
    slots = board.slots_in(regions) & s.face_down
    if slots:
        found = [(board.region_of_slot[slot], s.tokens.cards[slot]) for slot in bits(slots)]
        s.say(revealed, seat, tuple(found))
        turn_up(s, seat, slots)


def tokens_in(s: State, region: int) -> list[int]:
    """A region's unresolved tokens, in order. In a view, a face-down one is negative."""
    return [s.tokens.cards[slot] for slot in bits(s.board.slots[region] & s.unresolved)]


def revealed(box: Box, seat: int, found: tuple[tuple[int, int], ...]) -> Line:
    sights = [
        f"{wording.power(box, box.tokens[token].number)} in {wording.region(box, region)}"
        for region, token in found
    ]
    return detail(f"{who(seat)} revealed {listed(sights)}")
