"""The map: tiles, territories, districts and what is adjacent (MAP-1 to MAP-5).

Territories and districts are numbered in the order of their ids. Sets of them are bit masks.
"""

from __future__ import annotations

from typing import Final

from petteia.engine import bits
from petteia.games.heirs.components import Layout
from petteia.games.heirs.names import ACROPOLIS, territory_names

SEA: Final = "~~"
NO_TILE: Final = ".."

Tile = tuple[int, int]  # column, row


class Board:
    def __init__(self, layout: Layout, seats: int) -> None:
        cells = {
            (column, row): cell
            for row, line in enumerate(layout.grid)
            for column, cell in enumerate(line.split())
            if cell != NO_TILE
        }
        land = sorted([(cell, tile) for tile, cell in cells.items() if cell != SEA])
        self.sea: list[Tile] = [tile for tile, cell in cells.items() if cell == SEA]
        self.columns = 1 + max([column for column, _ in cells])
        self.rows = 1 + max([row for _, row in cells])
        self.territory_ids = [cell.lower() for cell, _ in land]
        self.territory_names = territory_names(layout, [cell for cell, _ in land])
        self.tiles: list[Tile] = [tile for _, tile in land]
        self.everywhere = (1 << len(land)) - 1
        self.by_land = [self._touching([tile]) for tile in self.tiles]
        self.shores = [self._touching(body) for body in _bodies(self.sea)]
        self.adjacent = self.by_land.copy()  # MAP-2
        for shore in self.shores:
            for territory in bits(shore):
                self.adjacent[territory] |= shore & ~(1 << territory)

        self.near = [each | 1 << i for i, each in enumerate(self.adjacent)]  # itself included

        starts = [self.territory_ids.index(cell.lower()) for cell in layout.starts]
        self.homes = starts[:seats]  # by seat, its polis territory
        self.neutral_starts = starts[seats:]
        self.polis_territories = sum([1 << home for home in self.homes])

        self.district_ids: list[str] = []
        self.district_names: list[str] = []
        self.territory_of: list[int] = []
        self.districts_in: list[tuple[int, ...]] = []  # never the polis district (MAP-5)
        for territory, name in enumerate(self.territory_names):
            first = len(self.territory_of)
            id, walled = self.territory_ids[territory], territory in self.homes
            names = [name] + [f"{name} {letter}" for letter in ACROPOLIS if walled]
            self.district_ids += [id, f"{id}a", f"{id}b", f"{id}c"] if walled else [id]
            self.district_names += names
            self.territory_of += [territory] * len(names)
            self.districts_in.append(tuple(range(first, first + len(names)))[-3:])
        self.polis_districts = [self.districts_in[home][0] - 1 for home in self.homes]
        self.districts = [district for group in self.districts_in for district in group]
        self._floods: dict[int, int] = {}

    def flood(self, origin: int, passable: int) -> int:
        """Flood fill: the origin, and every territory reached through passable ones."""
        key = passable << 8 | origin
        reached = self._floods.get(key, 0)
        if not reached:
            reached = edge = 1 << origin
            while edge:
                edge = self.around(edge) & passable & ~reached
                reached |= edge
            if len(self._floods) > 20_000:
                self._floods.clear()
            self._floods[key] = reached
        return reached

    def around(self, territories: int) -> int:
        """The territories and all that is adjacent to them."""
        near = territories
        for territory in bits(territories):
            near |= self.adjacent[territory]
        return near

    def _touching(self, area: list[Tile]) -> int:
        edge = {tile for inside in area for tile in _beside(inside)}
        return sum([1 << i for i, tile in enumerate(self.tiles) if tile in edge])


def _beside(tile: Tile) -> list[Tile]:
    column, row = tile
    return [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)]


def _bodies(sea: list[Tile]) -> list[list[Tile]]:
    left = sea.copy()
    bodies = []
    while left:
        body = [left.pop()]
        for tile in body:  # breadth-first: tiles are appended during the loop
            for near in _beside(tile):
                if near in left:
                    left.remove(near)
                    body.append(near)
        bodies.append(body)
    return bodies
