"""Resolving a region's tokens (EXP-1 to EXP-5)."""

from __future__ import annotations

from petteia.engine import NONE, Step, lowest
from petteia.engine.words import Line, detail, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import UNITS
from petteia.games.heroes.box import Box
from petteia.games.heroes.card_text import card_text
from petteia.games.heroes.rules.abilities import MOURN, fire
from petteia.games.heroes.rules.continuous import has_trait_in
from petteia.games.heroes.rules.effects import Apply
from petteia.games.heroes.rules.tokens import turn_up
from petteia.games.heroes.rules.use import Use
from petteia.games.heroes.state import State


class Explore(Step[State]):
    def __init__(self, seat: int, region: int) -> None:
        self.seat = seat
        self.region = region

    def run(self, s: State) -> None:
        seat, region = self.seat, self.region
        slots = s.unresolved & s.board.slots[region]
        if not slots or not s.players[seat].armies.get(region, 0) & UNITS:
            return
        slot = s.exploring = lowest(slots)
        token = s.box.tokens[s.tokens.cards[slot]]
        avoided = token.hazard and has_trait_in(s, seat, "sure_footed", region)  # FX-25
        s.say(explored, seat, s.tokens.cards[slot], avoided)
        turn_up(s, seat, 1 << slot)
        s.beat()
        s.then(Resolved(seat, slot, avoided), MOURN, self)
        if not avoided:
            s.agenda.append(Apply(Use(token.number, seat, NONE, region)))


class Resolved(Step[State]):
    def __init__(self, seat: int, slot: int, avoided: bool) -> None:
        self.seat = seat
        self.slot = slot
        self.avoided = avoided

    def run(self, s: State) -> None:
        region = s.board.region_of_slot[self.slot]
        s.unresolved ^= 1 << self.slot
        s.exploring = NONE
        site = s.box.tokens[s.tokens.cards[self.slot]].site
        if site is not None and not self.avoided:
            s.sites = tuple(sorted([*s.sites, (region, site.number)]))
        fire(s, self.seat, "token_resolved", region)


def explored(box: Box, seat: int, token: int, avoided: bool) -> Line:
    found = box.tokens[token]
    name = wording.power(box, found.number)
    if avoided:
        return detail(f"{who(seat)} found {name} and passed it unharmed")
    # The effects of other tokens write their own lines.
    meaning = "" if found.effects else f". {card_text(box, found).rstrip('.')}"
    return detail(f"{who(seat)} found {name}{meaning}")
