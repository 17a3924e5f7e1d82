"""The map in play. A city is its printed number, so lists by city have gaps."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE
from petteia.games.xidit.components import Components
from petteia.games.xidit.names import name_of

COLOURS: Final = ("black", "red", "blue")
FAR: Final = 99


class Board:
    def __init__(self, data: Components, name: str) -> None:
        chosen = data.maps[name]
        self.cities = tuple(sorted(set(chosen.cities)))
        self.size = self.cities[-1] + 1  # of a list by city
        self.points = {c.id: (c.x, c.y) for c in data.cities.rows if c.id in self.cities}
        self.names = {c.id: name_of(c) for c in data.cities.rows}  # empty for a city without one

        self.roads = [r for r in data.roads.rows if r.a in self.cities and r.b in self.cities]
        self.exits = [[NONE] * len(COLOURS) for _ in range(self.size)]  # by city and colour
        for road in self.roads:
            colour = COLOURS.index(road.colour)
            for here, there in ((road.a, road.b), (road.b, road.a)):
                self.exits[here][colour] = there
        self.distance = [self._distances(city) for city in range(self.size)]

        self.regions = [region for region in data.regions.rows if region.id in chosen.regions]
        self.touching = [
            tuple([i for i, region in enumerate(self.regions) if city in region.cities])
            for city in range(self.size)
        ]
        self.bastion = [region.bastion for region in self.regions].index(True)

    def _distances(self, start: int) -> list[int]:
        steps = [FAR] * self.size
        steps[start] = 0
        edge = [start]
        while edge:
            here = edge.pop(0)
            for there in self.exits[here]:
                if there != NONE and steps[there] == FAR:
                    steps[there] = steps[here] + 1
                    edge.append(there)
        return steps
