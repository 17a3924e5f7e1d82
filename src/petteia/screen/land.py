"""Land for a map that has no real coast, made from its roads and sea lanes."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random

from petteia.screen.geometry import Point
from petteia.screen.grid import Grid, Ring

ISLAND = 38  # about the least radius of land round a lone town
WAVES = ((300, 0.11), (150, 0.07), (70, 0.04), (34, 0.018))  # wavelength, and share of the reach


def made_land(
    roads: Sequence[Sequence[Point]],
    reach: float,
    lanes: Sequence[Sequence[Point]] = (),
    step: float = 8,
) -> list[Ring]:
    """The coasts of a land that lies about `reach` round the roads, the longest coast first.

    A road of one point is a lone town. Whatever roads enclose is land, but the coast keeps
    between a road and a sea lane. `step` is the size of the smallest detail.
    """
    far = 1.4 * reach
    grid = Grid.around([point for road in roads for point in road], far + step, step)
    from_road, from_lane = grid.near(roads, far), grid.near(lanes, far)
    waves = _waves(reach)
    height = [-reach] * grid.size
    for node, distance in from_road.items():
        x, y = grid.point(node)
        swell = sum([size * math.sin(x * east + y * south + at) for east, south, at, size in waves])
        height[node] = reach - distance + swell
        if node in from_lane:
            between = 1.3 * from_lane[node] - 0.7 * distance - 2
            damping = min(distance, from_lane[node], reach) / reach
            height[node] = min(height[node], between + swell * damping)
    for node, distance in grid.near([road for road in roads if not road[1:]], ISLAND).items():
        height[node] = max(height[node], (ISLAND - step - distance) / 2)
    lane_nodes = [node for node, distance in from_lane.items() if distance < step]
    sea = _flood(grid, [*grid.edge(), *lane_nodes], [level <= 0 for level in height])
    road_nodes = [node for node, distance in from_road.items() if distance < step]
    land = _flood(grid, road_nodes, [node not in sea for node in range(grid.size)])
    field = [abs(level) if node in land else -abs(level) for node, level in enumerate(height)]
    coasts = [ring for ring in grid.contours(field, 0) if len(ring) > 8]
    return sorted(coasts, key=len, reverse=True)


def _waves(reach: float) -> list[tuple[float, float, float, float]]:
    """Plane waves whose sum roughens a coast: wave vector, phase and amplitude."""
    rng = Random(7)
    waves = []
    for length, share in WAVES:
        for third in range(3):
            bearing = (third + rng.random()) * math.pi / 3
            number = math.tau / length / rng.uniform(0.8, 1.25)
            east, south = number * math.cos(bearing), number * math.sin(bearing)
            waves.append((east, south, rng.uniform(0, math.tau), share * reach))
    return waves


def _flood(grid: Grid, sources: list[int], passable: list[bool]) -> set[int]:
    """The passable nodes that can be reached from the sources."""
    frontier = [node for node in sources if passable[node]]
    reached = set(frontier)
    while frontier:
        node = frontier.pop()
        for beside in (node - 1, node + 1, node - grid.columns, node + grid.columns):
            if 0 <= beside < grid.size and beside not in reached and passable[beside]:
                reached.add(beside)
                frontier.append(beside)
    return reached
