"""Each seat's panel, and the final standings."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from petteia.engine import NONE, bits
from petteia.games.heirs import card_text, scoring
from petteia.games.heirs.cards import DECKS
from petteia.games.heirs.screen.faces import TEMPLATES, faces_of
from petteia.games.heirs.state import State
from petteia.screen import Scene

Backs = tuple[tuple[str, int], ...]  # each deck, and how many of its cards


class Holdings(NamedTuple):
    """What a seat's panel shows."""

    glory: int
    due: int  # glory each turn
    winning: bool
    bank: tuple[int, ...]
    backs: Backs
    polis: int
    officials: int
    monument: int
    activation: int
    objective: str
    granted_to: int  # the seat that has its passage this turn, or NONE
    truces: tuple[int, ...]


def seats(scene: Scene[State]) -> list[Markup]:
    s, draw = scene.state, TEMPLATES.macros("panels.html").seat
    leaders = scoring.standings(s)[: s.box.winners]
    return [
        draw(scene, s.box, faces_of(s.box), seat, _holdings(s, seat, seat in leaders))
        for seat in range(s.box.seats)
    ]


def _holdings(s: State, seat: int, leading: bool) -> Holdings:
    player = s.players[seat]
    return Holdings(
        player.glory,
        scoring.glory_due(s, seat),
        leading and player.glory > 0,
        tuple(player.bank),
        backs(s, seat),
        player.polis,
        s.supply(seat),
        player.monument,
        player.activation,
        _objective(s, seat),
        s.active if s.granted >> seat & 1 else NONE,
        tuple(bits(s.truce_partners(seat))),
    )


def backs(s: State, seat: int) -> Backs:
    """A hand as the table sees it, whatever the viewer remembers of it (VIS-2)."""
    held = Counter(s.box.deck_of(card) for card in s.players[seat].hand.cards)
    return tuple([(DECKS[deck], number) for deck, number in sorted(held.items())])


def _objective(s: State, seat: int) -> str:
    """How a seat stands on its monument's objective (END-4); empty without one."""
    if s.players[seat].monument == NONE:
        return ""
    counted = s.box.monuments[s.players[seat].monument].objective
    own = scoring.counter(s, seat, counted)
    best = own - scoring.lead(s, seat, counted)
    return f"{card_text.COUNTERS[counted].capitalize()}: {own}, against the best rival's {best}"


def ending(scene: Scene[State]) -> Markup:
    s = scene.state
    order = scoring.standings(s)
    rows = [(seat, scoring.wins_by_monument(s, seat), _objective(s, seat)) for seat in order]
    return TEMPLATES.macros("panels.html").ending(scene, rows, faces_of(s.box))
