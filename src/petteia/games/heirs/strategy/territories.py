"""Each territory as numbers for the learned evaluation, from each seat's side."""

from __future__ import annotations

from functools import lru_cache
from typing import Final

from petteia.engine import NONE
from petteia.engine.strategy import BoundedCache, names, packed
from petteia.games.heirs.box import Box, Stack
from petteia.games.heirs.rules.connection import open_to
from petteia.games.heirs.scoring import top_official
from petteia.games.heirs.state import State
from petteia.games.heirs.strategy.holdings import map_key

# In the order of a row. Give a feature a new name if its meaning changes.
NAMES: Final = (
    # the territory
    *names("polis neutral cards tallest shortest garrison revolt precept emissary treasurer"),
    *names("neighbours"),
    # the seat in it
    *names("controls own_treasurer own_emissary top acts connected in_range can_expand"),
    *names("top_cards bare_top exposed_top undercut rival_top_in_range"),
)

_maps: Final[BoundedCache[list[bytes]]] = BoundedCache(2000)


def features(s: State) -> list[bytes]:
    key = map_key(s)
    found = _maps.get(key)
    return _maps.keep(key, _territories(s)) if found is None else found


def _territories(s: State) -> list[bytes]:
    """It may read only what `map_key` holds, so it takes no account of passage or tranquility."""
    board = s.box.board
    networks, ranges, frontiers = [], [], []
    for seat, player in enumerate(s.players):
        network = board.flood(board.homes[seat], open_to(s, seat, 0))
        networks.append(network | player.emissaries)
        ranges.append(board.around(network))
        frontiers.append(board.around(network & player.controls) if s.supply(seat) else 0)
    return [
        _territory(
            s.box,
            territory,
            tuple([s.stacks[district] for district in districts]),
            (s.controller[territory], s.treasurer[territory], s.emissary[territory]),
            top_official(s, territory),
            s.revolts >> territory & 1,
            s.precepts >> territory & 1,
            _seats_with(networks, territory),
            _seats_with(ranges, territory),
            _seats_with(frontiers, territory),
        )
        for territory, districts in enumerate(board.districts_in)
    ]


def _seats_with(territories: list[int], territory: int) -> int:
    """A mask of the seats whose mask of territories has this one."""
    seats = 0
    for seat, mask in enumerate(territories):
        seats |= (mask >> territory & 1) << seat
    return seats


@lru_cache(maxsize=8192)
def _territory(
    box: Box,
    territory: int,
    stacks: tuple[Stack, ...],
    officials: tuple[int, int, int],
    top: int,
    revolt: int,
    precept: int,
    connected: int,
    in_range: int,
    beside: int,
) -> bytes:
    """The last three are masks of seats."""
    controller, treasurer, emissary = officials
    polis = box.board.polis_territories >> territory & 1
    heights = [len(stack) for stack in stacks]
    cards = sum(heights)
    shared: list[float] = [polis, controller == NONE, cards, max(heights), min(heights)]
    shared += [max([_garrison(box, stack) for stack in stacks]), revolt, precept]
    shared += [emissary != NONE, treasurer != NONE, box.board.adjacent[territory].bit_count()]
    rows: list[float] = []
    for seat in range(box.seats):
        rules, earns, near = seat == controller, seat == top and not polis, in_range >> seat & 1
        linked = connected >> seat & 1
        rows += shared
        rows += [rules, seat == treasurer, seat == emissary, earns]
        rows += [rules * linked * (len(stacks) - revolt - precept), linked, near]
        rows += [controller == NONE and beside >> seat & 1, earns * cards, earns and not cards]
        rows += [earns and in_range != in_range & 1 << seat, rules and seat != top]
        rows.append(near and not polis and top not in (NONE, seat))
    return packed(rows)


def _garrison(box: Box, stack: Stack) -> int:
    """The power that a district's top building gives in a contention there."""
    upper = box.cards[stack[0]].ability if stack else None
    if upper is None or "here" not in upper.when:
        return 0
    return sum([effect.n for effect in upper.effects if effect.do in ("power", "limit")])
