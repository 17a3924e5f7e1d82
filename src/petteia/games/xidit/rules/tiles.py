"""Tiles leave the map and others arrive (TIL-1 to TIL-6)."""

from __future__ import annotations

from petteia.engine import KNOWN
from petteia.engine.words import Line, detail
from petteia.games.xidit import wording
from petteia.games.xidit.box import Box
from petteia.games.xidit.rules.awakening import awaken
from petteia.games.xidit.state import State


def restock(s: State) -> None:
    """TIL-2. It also shows the top of each pile (VIS-2)."""
    if s.threat_discard and not s.recruitment_pile.cards:
        s.recruitment_pile.put_under(s.threat_discard, KNOWN)
        s.say(restocked, "recruitment", s.threat_discard)
        s.threat_discard = ()
    if s.recruitment_discard and not s.threat_pile.cards:
        s.threat_pile.put_under(s.recruitment_discard, KNOWN)
        s.say(restocked, "threat", s.recruitment_discard)
        s.recruitment_discard = ()
    s.recruitment_pile.turn_top(s.chance)
    s.threat_pile.turn_top(s.chance)


def fill(s: State, city: int) -> None:
    """Put a recruitment tile on its city with such of its units as the barracks has (TIL-5)."""
    units = []
    for unit in s.box.tiles[city].recruits:
        if s.barracks[unit]:
            s.barracks[unit] -= 1
            units.append(unit)
    s.recruits[city] = tuple(units)


def remove_recruitment(s: State, city: int) -> None:
    """TIL-3"""
    del s.recruits[city]
    s.recruitment_discard += (city,)
    restock(s)
    arriving = s.next_recruitment
    fill(s, arriving)
    pile = s.recruitment_pile if s.recruitment_pile.cards else s.threat_pile
    s.next_recruitment = pile.draw(s.chance)
    s.say(recruits_arrived, city, arriving, s.recruits[arriving], s.next_recruitment)
    restock(s)


def remove_threat(s: State, city: int) -> None:
    """TIL-4"""
    s.threat_discard += (city,)
    restock(s)
    s.threats = (*[other for other in s.threats if other != city], s.next_threat)
    s.say(threat_arrived, s.next_threat)
    waking = not s.threat_pile.cards
    if waking:
        awaken(s)
    s.next_threat = s.threat_pile.draw(s.chance)
    s.say(threat_announced, s.next_threat)
    restock(s)
    s.mark("awakening" if waking else "renewal")


def restocked(box: Box, side: str, tiles: tuple[int, ...]) -> Line:
    names = ", ".join([wording.city(box, tile) for tile in tiles])
    return detail(f"The {side} pile was rebuilt from the discard: {names}")


def recruits_arrived(box: Box, gone: int, city: int, units: tuple[int, ...], coming: int) -> Line:
    offer = wording.troop(units) if units else "nobody"
    if len(units) < len(box.tiles[city].recruits):
        offer += ", as the barracks ran short"
    return detail(
        f"Recruiting moved from {wording.city(box, gone)} to {wording.city(box, city)}, "
        f"with {offer}; {wording.city(box, coming)} is next"
    )


def threat_arrived(box: Box, city: int) -> Line:
    needs = wording.troop(box.tiles[city].needs)
    return detail(f"A threat appeared in {wording.city(box, city)}, needing {needs}")


def threat_announced(box: Box, city: int) -> Line:
    return detail(f"The next threat will be in {wording.city(box, city)}")
