"""Where tiles, districts and supplies lie on the board."""

from __future__ import annotations

from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Final, NamedTuple

from petteia.games.heirs.board import Board, Tile
from petteia.screen import Point

TILE_WIDTH: Final = 118
TILE_HEIGHT: Final = 98
STRAIT: Final = 50  # the height of a row with no land
# A polis has four districts, so its walls take one more column, and this much more height.
SUBURB: Final = 38
EDGE: Final = 6
SUPPLY_HEIGHT: Final = 280


class Rect(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2


class Layout:
    def __init__(self, board: Board) -> None:
        self.board = board
        self.taken = {*board.tiles, *board.sea}
        peopled = {row for _, row in board.tiles}
        widths = [TILE_WIDTH] * board.columns
        heights = [TILE_HEIGHT if row in peopled else STRAIT for row in range(board.rows)]
        # A polis spreads over cells with no tile. Where it is hemmed in, its own cell grows.
        spreads = {home: self._spread(board.tiles[home]) for home in board.homes}
        for home, (across, down) in spreads.items():
            column, row = board.tiles[home]
            widths[column] = max(widths[column], TILE_WIDTH * (1 if across else 2))
            heights[row] = max(heights[row], TILE_HEIGHT + (0 if down else SUBURB))
        self._xs = list(accumulate(widths, initial=EDGE + TILE_WIDTH))
        self._ys = list(accumulate(heights, initial=EDGE + SUBURB))
        self.width = self._xs[-1] + TILE_WIDTH + EDGE
        self.height = self._ys[-1] + SUBURB + EDGE

        self.territories = [self.cell(tile) for tile in board.tiles]
        self.plaques: list[Point] = []  # by district, the centre of its cards
        for territory, cell in enumerate(self.territories):
            x, y = cell.centre
            if territory not in spreads:
                self.plaques.append((x, y + 14))
                continue
            across, down = spreads[territory]
            x += across * (2 * TILE_WIDTH - cell.width) / 2
            y += down * (TILE_HEIGHT + SUBURB - cell.height) / 2
            height = TILE_HEIGHT + SUBURB
            self.territories[territory] = Rect(
                x - TILE_WIDTH, y - height / 2, 2 * TILE_WIDTH, height
            )
            self.plaques += [(x + dx, y + dy) for dy in (-31.5, 31.5) for dx in (-56, 56)]
        self.decks = self._in_margin(EDGE + TILE_WIDTH / 2 - 2)
        self.prizes = self._in_margin(self.width - EDGE - TILE_WIDTH / 2 + 2)

    def corner(self, column: int, row: int) -> Point:
        """The top left of a cell, which may lie off the map."""
        return _line(self._xs, column, TILE_WIDTH), _line(self._ys, row, TILE_HEIGHT)

    def cell(self, tile: Tile) -> Rect:
        left, top = self.corner(*tile)
        right, bottom = self.corner(tile[0] + 1, tile[1] + 1)
        return Rect(left, top, right - left, bottom - top)

    def _spread(self, tile: Tile) -> Tile:
        """The free way across and the free way down from a polis; 0 where there is none."""
        column, row = tile
        across = next((step for step in (-1, 1) if (column + step, row) not in self.taken), 0)
        if across:
            self.taken.add((column + across, row))
        for down in (-1, 1):
            if not {(column, row + down), (column + across, row + down)} & self.taken:
                return across, down
        return across, 0

    def _in_margin(self, x: float) -> Point:
        """The top centre of a column of supplies, in the widest gap between the poleis there."""
        walls = sorted(
            (city.y, city.y + city.height)
            for city in self.territories
            if city.x < x < city.x + city.width
        )
        spans = pairwise([(0.0, 0.0), *walls, (self.height, self.height)])
        room, top = max((below[0] - above[1], above[1]) for above, below in spans)
        if room < SUPPLY_HEIGHT:
            room, top = SUPPLY_HEIGHT, self.height
            self.height += SUPPLY_HEIGHT
        return x, top + (room - SUPPLY_HEIGHT) / 2


def _line(lines: list[int], index: int, step: int) -> float:
    inside = min(max(index, 0), len(lines) - 1)
    return lines[inside] + (index - inside) * step


@lru_cache(maxsize=32)
def layout_of(board: Board) -> Layout:
    return Layout(board)
