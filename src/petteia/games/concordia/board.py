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
        self.capital = len(data.cities)  # SET-4: last, so tables by city can leave it out
        self.city_ids = [city.id for city in data.cities] + [data.capital.id]
        self.city_names = [city.name for city in data.cities] + [data.capital.name]
        self.province_ids = [province.id for province in data.provinces]
        self.province_names = [province.name for province in data.provinces]
        self.province_of = [self.province_ids.index(city.province) for city in data.cities]
        self.cities_in = [
            sum([1 << city for city, home in enumerate(self.province_of) if home == province])
            for province in range(len(self.province_ids))
        ]

        number = self.city_ids.index
        self.ends = [(number(a), number(b)) for a, b in data.land + data.sea]
        self.lines = len(self.ends)
        cities = range(self.capital + 1)
        self.kind_at = [LAND] * len(data.land) + [SEA] * len(data.sea) + [LAND, SEA] * len(cities)
        self.place_ids = [
            f"{KINDS[self.kind_at[line]]}:{self.city_ids[a]}-{self.city_ids[b]}"
            for line, (a, b) in enumerate(self.ends)
        ] + [f"{kind}:{city}" for city in self.city_ids for kind in KINDS]
        self.lines_from: list[list[list[int]]] = [[[], []] for _ in cities]
        for line, ends in enumerate(self.ends):
            for city in ends:
                self.lines_from[city][self.kind_at[line]].append(line)
        # ARCH-8, ARCH-9: the cities that a colonist there lets its owner build in
        self.access = [(1 << a | 1 << b) & ~(1 << self.capital) for a, b in self.ends]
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
