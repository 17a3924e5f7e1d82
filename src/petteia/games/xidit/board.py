"""The map in play. A city is its printed number, so lists by city have gaps."""

from __future__ import annotations

from typing import Final

from petteia.engine import NONE
from petteia.games.xidit.components import Components

COLOURS: Final = ("black", "red", "blue")
FAR: Final = 99


def require(holds: bool, fault: str) -> None:
    """The engine reports this as a fault of the component file."""
    if not holds:
        raise ValueError(fault)


class Board:
    def __init__(self, data: Components, name: str) -> None:
        require(name in data.maps, f"there is no map {name}")
        chosen = data.maps[name]
        self.cities = tuple(sorted(set(chosen.cities)))
        self.size = self.cities[-1] + 1  # of a list by city
        self.points = {c.id: (c.x, c.y) for c in data.cities.rows if c.id in self.cities}
        require(len(self.points) == len(self.cities), f"a city of map {name} has no position")

        self.roads = [r for r in data.roads.rows if r.a in self.cities and r.b in self.cities]
        self.exits = [[NONE] * len(COLOURS) for _ in range(self.size)]  # by city and colour
        for road in self.roads:
            colour = COLOURS.index(road.colour)
            for here, there in ((road.a, road.b), (road.b, road.a)):
                require(
                    self.exits[here][colour] == NONE, f"city {here} has two {road.colour} roads"
                )
                self.exits[here][colour] = there
        self.distance = [self._distances(city) for city in range(self.size)]

        self.regions = [region for region in data.regions.rows if region.id in chosen.regions]
        found = sorted([region.id for region in self.regions])
        require(found == sorted(chosen.regions), f"a region of map {name} is missing or repeated")
        self.touching = [
            tuple([i for i, region in enumerate(self.regions) if city in region.cities])
            for city in range(self.size)
        ]
        for region in self.regions:
            inside = set(region.cities) <= set(self.cities)
            require(inside, f"region {region.id} names a city that map {name} lacks")
        for city in self.cities:
            require(bool(self.touching[city]), f"city {city} touches no region")
        bastions = [i for i, region in enumerate(self.regions) if region.bastion]
        require(len(bastions) == 1, f"map {name} needs exactly one bastion")
        self.bastion = bastions[0]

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
