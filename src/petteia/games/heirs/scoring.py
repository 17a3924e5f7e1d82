"""Glory, counters and who wins (RES-2, RES-4, END-2 to END-4)."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE, Result, bits
from petteia.games.heirs.cards import changed
from petteia.games.heirs.state import State

CATEGORIES: Final = ("officials", "contentions", "abilities")
BY_OFFICIALS: Final = 0
BY_CONTENTION: Final = 1
BY_ABILITY: Final = 2


def take_glory(s: State, seat: int, number: int, category: int) -> None:
    player = s.players[seat]
    player.glory += number
    player.glory_by = changed(player.glory_by, category, number)
    s.pool = max(0, s.pool - number)  # RES-4


def top_official(s: State, territory: int) -> int:
    """The seat of the highest official there, or NONE (OFF-3)."""
    if not s.box.board.polis_territories >> territory & 1:
        if s.emissary[territory] != NONE:
            return s.emissary[territory]
        if s.treasurer[territory] != NONE:
            return s.treasurer[territory]
    return s.controller[territory]


def _tops(s: State, seat: int) -> int:
    """A mask of the territories where a seat has the top official, poleis aside (OFF-3)."""
    emissaries = treasurers = 0
    for each in s.players:
        emissaries |= each.emissaries
        treasurers |= each.treasurers
    player = s.players[seat]
    below_emissary = player.treasurers | player.controls & ~treasurers
    return (player.emissaries | below_emissary & ~emissaries) & ~s.box.board.polis_territories


def top_territories(s: State, seat: int) -> list[int]:
    """Where a seat has the top official, its polis territory aside."""
    return list(bits(_tops(s, seat)))


def glory_due(s: State, seat: int) -> int:
    """The glory that a seat's officials would earn now (RES-2)."""
    for_polis = 1 if s.players[seat].monument == NONE else 0
    return _tops(s, seat).bit_count() + for_polis


def counter(s: State, seat: int, name: str) -> int:
    """ABI-8"""
    player = s.players[seat]
    if name == "officials":
        return player.officials().bit_count()
    if name == "tyrants":
        return player.controls.bit_count() - 1
    if name == "agents":
        return (player.treasurers | player.emissaries).bit_count()
    if name == "cards":
        return sum([len(s.stacks[district]) for district in bits(player.owned)])
    if name == "bank":
        return sum(player.bank)
    if name == "monument":
        return int(player.monument != NONE)
    return int(player.glory > max([other.glory for other in s.players if other is not player]))


def lead(s: State, seat: int, name: str) -> int:
    """By how much a seat's counter exceeds the best of its opponents'."""
    rivals = [counter(s, other, name) for other in s.box.clockwise[seat][1:]]
    return counter(s, seat, name) - max(rivals)


def wins_by_monument(s: State, seat: int) -> bool:
    player = s.players[seat]
    if player.monument == NONE or player.activation:
        return False
    return lead(s, seat, s.box.monuments[player.monument].objective) > 0


def standings(s: State) -> list[int]:
    """The seats, best first, if the game ended now."""
    merits = [(wins_by_monument(s, i), player.glory, i) for i, player in enumerate(s.players)]
    return [seat for _, _, seat in sorted(merits, reverse=True)]


def result(s: State) -> Result:
    order = standings(s)
    winners = tuple(sorted(order[: s.box.winners]))
    places = [1 if seat in winners else order.index(seat) + 1 for seat in range(s.box.seats)]
    scores = [
        {**dict(zip(CATEGORIES, player.glory_by, strict=True)), "total": player.glory}
        for player in s.players
    ]
    return Result(winners, tuple(places), tuple(scores))
