"""All that a map's drawing depends on."""

from __future__ import annotations

from hashlib import sha256
from typing import NamedTuple

import msgspec

from petteia.games.concordia.board import SEA, Board
from petteia.screen import Point


class Line(NamedTuple):
    a: int
    b: int
    by_sea: bool
    via: tuple[Point, ...]  # longitudes and latitudes to pass through, if the map gives any


class Network(NamedTuple):
    names: tuple[str, ...]  # by city; the capitals come last
    sites: tuple[Point, ...]  # by city, longitude and latitude; empty if the map gives none
    provinces: tuple[int, ...]  # by city, but for the capitals
    lines: tuple[Line, ...]

    def fingerprint(self) -> str:
        return sha256(msgspec.json.encode(self)).hexdigest()[:16]

    def ports(self) -> set[int]:
        return {city for line in self.lines if line.by_sea for city in (line.a, line.b)}


def network_of(board: Board) -> Network:
    data = board.data
    via = {hint.line: tuple(hint.points) for hint in data.drawing.via}
    return Network(
        tuple(board.city_names),
        tuple(data.coordinates[id] for id in board.city_ids if data.coordinates),
        tuple(board.province_of),
        tuple(
            Line(a, b, kind == SEA, via.get(id, ()) if data.coordinates else ())
            for (a, b), kind, id in zip(board.ends, board.kind_at, board.place_ids, strict=False)
        ),
    )
