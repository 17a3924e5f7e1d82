"""A map as numbers. Regions count from 0 in data order, and a set of regions is a bit mask."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Final

from petteia.engine import NONE, bits
from petteia.engine.schema import Fault
from petteia.games.heroes.components import Components, Map, Region

RESOURCES: Final = ("food", "ore", "mana")
FOOD: Final = 0
ORE: Final = 1
MANA: Final = 2


def beside(links: list[int], regions: int) -> int:
    """The regions one step from any of `regions`."""
    found = 0
    while regions:
        last = regions.bit_length() - 1
        found |= links[last]
        regions ^= 1 << last
    return found


class Board:
    """A map with one continent closed, or none. Nothing links to a closed region (SET-4)."""

    def __init__(self, components: Components, data: Map, closed: int) -> None:
        self.data = data
        regions = self.regions = data.region
        self.ids = [region.id for region in regions]
        self.number = {id: i for i, id in enumerate(self.ids)}
        continent_ids = [continent.id for continent in data.continent]
        self.continent_of = [
            NONE if region.continent is None else continent_ids.index(region.continent)
            for region in regions
        ]
        self.continents = [
            sum([1 << i for i, of in enumerate(self.continent_of) if of == continent])
            for continent in range(len(continent_ids))
        ]
        self.capitals = [self.number[continent.capital] for continent in data.continent]
        self.neighbours = [
            [continent_ids.index(id) for id in continent.neighbours] for continent in data.continent
        ]
        self.open = (1 << len(regions)) - 1 - (0 if closed == NONE else self.continents[closed])
        self.terrain: dict[str, int] = {
            name: self.mask([region.id for region in regions if region.terrain == name])
            for name in components.terrain
        }
        self.seas = self.terrain["sea"]
        self.land = self.open & ~self.seas
        self.deserts = self.terrain["desert"]
        self.central = self.mask([region.id for region in regions if region.central])

        self.borders = [self.mask(region.borders) for region in regions]
        self.shores = [self.mask(region.shores) for region in regions]
        self.march = [self.mask(region.borders + region.ferries) for region in regions]  # MAP-5
        self.fly = [self.mask(r.borders + r.shores + r.wraps) for r in regions]  # FLY-2
        self.sail = [  # SAI-1
            self.fly[i] if self.seas >> i & 1 else self.shores[i] for i in range(len(regions))
        ]
        self.near = [self.march[i] | self.fly[i] for i in range(len(regions))]  # MAP-7
        self.tower_distance = {capital: self._distances(capital) for capital in self.capitals}

        yields = [components.terrain[region.terrain].yields for region in regions]
        self.yields = [NONE if name is None else RESOURCES.index(name) for name in yields]
        self.workers = [region.workers for region in regions]

        # Every token of the game has a slot: those of the land, then those of the sea. The
        # slots that belong to no open region hold the tokens that are not in use (SET-8).
        self.land_tokens = sum([token.count for token in components.token if token.zone == "land"])
        self.all_tokens = sum([token.count for token in components.token])
        self.slots = [0] * len(regions)
        self.region_of_slot = [NONE] * self.all_tokens
        self._place_slots(components, self.land, 0, self.land_tokens)
        self._place_slots(components, self.seas, self.land_tokens, self.all_tokens)
        self.land_slots = self.slots_in(self.land)

    def mask(self, ids: Iterable[str]) -> int:
        found = 0
        for id in ids:
            found |= 1 << self.number[id]
        return found & self.open

    def within(self, regions: int, steps: int) -> int:
        """All regions in range of any of `regions` (MAP-7)."""
        edge = regions
        for _ in range(steps):
            edge = beside(self.near, edge) & ~regions
            regions |= edge
        return regions

    def slots_in(self, regions: int) -> int:
        return beside(self.slots, regions)

    def abroad(self, capital: int) -> int:
        """MAP-8"""
        return self.land & ~self.continents[self.continent_of[capital]]

    def _distances(self, capital: int) -> list[int]:
        """MAP-6"""
        distances = [NONE] * len(self.regions)
        seen = edge = 1 << capital
        steps = 0
        while edge:
            for region in bits(edge):
                distances[region] = steps
            edge = beside(self.march, edge) & ~seen
            seen |= edge
            steps += 1
        return distances

    def _place_slots(self, components: Components, regions: int, slot: int, end: int) -> None:
        for region in bits(regions):
            for _ in range(_tokens_dealt(components, self.regions[region])):
                if slot == end:
                    raise Fault(("token",), f"there are too few tokens for map {self.data.id}")
                self.slots[region] |= 1 << slot
                self.region_of_slot[slot] = region
                slot += 1


def _tokens_dealt(components: Components, region: Region) -> int:
    terrain = components.terrain[region.terrain]
    return terrain.central_tokens if region.central else terrain.tokens
