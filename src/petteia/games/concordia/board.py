"""One map as numbers: cities, provinces, lines and how far a colonist gets.

A *place* is where a colonist stands: a line's number, or after the lines one number for each
city and kind of colonist. Sets of cities, provinces and lines are bit masks.
"""

from __future__ import annotations

from typing import Final

from petteia.games.concordia.components import Map

LAND: Final = 0
SEA: Final = 1
KINDS: Final = ("land", "sea")


class Board:
    def __init__(self, data: Map) -> None:
        self.data = data
        # SET-4: the capitals come last, so tables by city can leave them out
        self.capital = len(data.cities)
        self.city_ids = [city.id for city in data.cities] + [city.id for city in data.capitals]
        self.city_names = [city.name for city in data.cities] + [c.name for c in data.capitals]
        self.capitals = (1 << len(self.city_ids)) - (1 << self.capital)
        self.start = (self.capital, len(self.city_ids) - 1)  # MAP-2: by kind of colonist
        self.province_ids = [province.id for province in data.provinces]
        self.province_names = [province.name for province in data.provinces]
        self.province_of = [self.province_ids.index(city.province) for city in data.cities]
        self.cities_in = [
            sum([1 << city for city, home in enumerate(self.province_of) if home == province])
            for province in range(len(self.province_ids))
        ]
        self.free_bonus = sum({1 << self.province_ids.index(id) for id in data.free_bonus})  # MAP-5

        number = self.city_ids.index
        roads, lanes = data.land + data.land_no_stop, data.sea + data.sea_twins
        self.ends = [(number(a), number(b)) for a, b in roads + lanes]
        self.lines = len(self.ends)
        self.no_stop = (1 << len(roads)) - (1 << len(data.land))  # MAP-3
        self.twins = (1 << self.lines) - (1 << self.lines - len(data.sea_twins))  # MAP-4
        cities = range(len(self.city_ids))
        self.kind_at = [LAND] * len(roads) + [SEA] * len(lanes) + [LAND, SEA] * len(cities)
        self.place_ids = [
            f"{KINDS[self.kind_at[line]]}:{self.city_ids[a]}-{self.city_ids[b]}"
            + (":2" if self.twins >> line & 1 else "")
            for line, (a, b) in enumerate(self.ends)
        ] + [f"{kind}:{city}" for city in self.city_ids for kind in KINDS]
        self.lines_from: list[list[list[int]]] = [[[], []] for _ in cities]
        for line, ends in enumerate(self.ends):
            for city in ends:
                self.lines_from[city][self.kind_at[line]].append(line)
        # ARCH-8, ARCH-9: the cities that a colonist there lets its owner build in
        self.access = [(1 << a | 1 << b) & ~self.capitals for a, b in self.ends]
        self.access += [0] * (2 * len(cities))
        self.distance = [self._distances(place) for place in range(len(self.place_ids))]

    def in_city(self, city: int, kind: int) -> int:
        return self.lines + 2 * city + kind

    def city_at(self, place: int) -> int:
        return (place - self.lines) // 2

    def _distances(self, start: int) -> dict[int, int]:
        """Movement points to each other line of the colonist's kind (ARCH-2, ARCH-3)."""
        kind = self.kind_at[start]
        frontier = list(self.ends[start]) if start < self.lines else [self.city_at(start)]
        found: dict[int, int] = {}
        points = 0
        while frontier:
            points += 1
            reached: list[int] = []
            for city in frontier:
                for line in self.lines_from[city][kind]:
                    if line != start and line not in found:
                        found[line] = points
                        reached += self.ends[line]
            frontier = reached
        return found
