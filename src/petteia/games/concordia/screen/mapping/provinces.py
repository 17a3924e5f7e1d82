"""Provinces' outlines: each place belongs to the city that is nearest by land."""

from __future__ import annotations

import math
from collections.abc import Sequence
from heapq import heapify, heappop, heappush

from petteia.games.concordia.screen.mapping.routes import moves_on
from petteia.screen import Point
from petteia.screen.grid import Field, Grid, Ring

NOBODY = -1
CROSSING_WATER = 5  # times as far as by land, so that borders follow straits


def outlines(
    grid: Grid,
    land: Field,
    claims: Sequence[tuple[int, Point]],
    roads: Sequence[Sequence[Point]],
    reach: float,
) -> list[list[Ring]]:
    """By province, outlines that run on into the sea. A claim is a province, or NOBODY, and a
    point of it. Land farther than `reach` from every claim and road is nobody's."""
    homes = [[point] for province, point in claims if province != NOBODY]
    realm = [0.0] * grid.size
    for node in grid.near([*homes, *roads], reach):
        realm[node] = 1.0
    realm = grid.blurred(realm, round(770 / grid.step**2))
    owners = _nearest(grid, land, claims)
    count = max(province for province, _ in claims) + 1
    shares = [
        grid.blurred([float(owner == province) for owner in owners], round(250 / grid.step**2) or 1)
        for province in (*range(count), NOBODY)
    ]
    top_two = [sorted(node)[-2:] for node in zip(*shares, strict=True)]
    return [
        grid.contours(
            [
                min(own - (second if own == first else first), 4 * settled - 2)
                for own, (second, first), settled in zip(share, top_two, realm, strict=True)
            ],
            0,
        )
        for share in shares[:count]
    ]


def _nearest(grid: Grid, land: Field, claims: Sequence[tuple[int, Point]]) -> list[int]:
    """By node, the province of the nearest claim, by Dijkstra's algorithm."""
    cost = [CROSSING_WATER + (1 - CROSSING_WATER) * share for share in land]
    best = [math.inf] * grid.size
    for node in grid.edge(2):
        best[node] = -1  # no move leaves the grid
    owners = [NOBODY] * grid.size
    queue = [(0.0, grid.node(point), province) for province, point in claims]
    heapify(queue)
    moves = moves_on(grid)
    while queue:
        spent, node, province = heappop(queue)
        if spent > best[node]:
            continue
        best[node], owners[node] = spent, province
        for change, over, length in moves:
            step = node + change
            total = spent + length * (cost[node + over] + cost[step]) / 2
            if total < best[step]:
                best[step] = total
                heappush(queue, (total, step, province))
    return owners
