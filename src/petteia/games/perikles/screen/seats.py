"""What a seat's panel shows."""

from __future__ import annotations

from typing import NamedTuple

from petteia.games.perikles.state import INFLUENCE, NOMINATIONS, SETUP, State
from petteia.games.perikles.terms import MEMBERS, PERSIA


class Holdings(NamedTuple):
    supply: int
    statues: int
    won: tuple[int, ...]
    first: bool  # while that still matters
    special: int  # negative while it is a secret
    armed: bool
    held: tuple[int, ...]
    picks_left: int
    powers: tuple[int, ...]


def holdings(s: State, seat: int) -> Holdings:
    led = tuple(city for city, leader in enumerate(s.leaders) if leader == seat)
    return Holdings(
        s.supply[seat],
        sum(city.count(seat) for city in s.statues),
        s.won[seat],
        seat == s.first and s.phase in (SETUP, INFLUENCE, NOMINATIONS),
        s.specials[seat],
        seat in MEMBERS[s.armed],
        s.held[seat],
        s.box.picks - len(s.held[seat]) if s.phase in (SETUP, INFLUENCE) else 0,
        (PERSIA,) if s.commands[seat] >> PERSIA else led,
    )
