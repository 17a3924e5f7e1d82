"""Checks that the log tells every visible change to what the seats hold."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from petteia.engine import Event, Game
from petteia.engine.game import dealt
from petteia.engine.words import DETAIL, TOKEN
from petteia.testing.subject import Holding, require

NEAR = 12  # moves: a choice of several clicks is logged at its first or after its last


class _Line(NamedTuple):
    move: int
    text: str
    holders: set[int | str]


def check_holdings(game: Game, holdings: Callable[[Any], Mapping[Holding, object]]) -> None:
    """Replay a game. Each change needs a public line that names both the holder and the thing.

    The line must be near, with no other seat's move between. A detail that names no seat is about
    the seats of the line that it stands under.
    """
    record = game.record()
    replay = dealt(game._box.setup, int(record.seed))
    held = dict(holdings(replay._state))
    changes: list[tuple[int, Holding]] = []
    lines: list[_Line] = []
    implied: set[int] = set()
    for number, (seat, move) in enumerate(record.moves):
        mark, before = replay.log_mark(), held
        replay.play(seat, move)
        held = dict(holdings(replay._state))
        changes += [(number, key) for key in before | held if before.get(key) != held.get(key)]
        for event in replay.log_since(None, mark)[0]:
            seats = set(map(int, _ids(event, "seat", "whose")))
            implied = implied if event.depth == DETAIL else seats
            lines.append(_Line(number, str(event), {*(seats or implied), *_ids(event, "at")}))
        if replay.to_move != (seat,):
            for at, (holder, thing) in changes:
                near = [line for line in lines if abs(line.move - at) <= NEAR]
                told = any(holder in line.holders and re.search(thing, line.text) for line in near)
                require(told, f"no line tells that move {at + 1} changed {thing!r} of {holder!r}")
            changes, lines = [], []


def _ids(event: Event, *kinds: str) -> list[str]:
    return [token[2] for token in TOKEN.finditer(event.markup) if token[1] in kinds]
