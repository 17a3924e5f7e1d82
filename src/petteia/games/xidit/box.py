"""The components of Lords of Xidit as numbers."""

from __future__ import annotations

from petteia.engine import BaseBox, Setup, clockwise
from petteia.games.xidit.board import Board
from petteia.games.xidit.components import Components, Layout, Rewards, check_setup
from petteia.games.xidit.moves import Moves
from petteia.games.xidit.terms import UNITS


class Foe:
    """What a threat or a titan offers its victor."""

    def __init__(self, rewards: Rewards) -> None:
        self.gold = rewards.gold
        self.bards = rewards.bards
        self.stories = rewards.stories


class Tile(Foe):
    """Both faces of a city's tile. Each lists unit types, one entry a unit, weakest first."""

    def __init__(self, rewards: Rewards, recruits: list[str], needs: list[str]) -> None:
        super().__init__(rewards)
        self.recruits = tuple(sorted([UNITS.index(unit) for unit in recruits]))
        self.needs = tuple(sorted([UNITS.index(unit) for unit in needs]))
        self.cost = tuple([(unit, self.needs.count(unit)) for unit in sorted(set(self.needs))])

    def falls_to(self, units: list[int]) -> bool:
        """THR-1, THR-3"""
        for unit, number in self.cost:  # noqa: SIM110 (a generator is three times slower)
            if units[unit] < number:
                return False
        return True


class Titan(Foe):
    def __init__(self, rewards: Rewards, id: str, size: int, pile: int) -> None:
        super().__init__(rewards)
        self.id = id
        self.size = size
        self.pile = pile


class Box(BaseBox):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        data = self.data = setup.components(Components)
        check_setup(data, self.seats, str(setup.options["length"]))
        layouts = {int(seats): layout for seats, layout in data.setup.items()}
        self.layout: Layout = layouts[self.seats]
        self.board = Board(data, self.layout.map)
        self.open_log = bool(setup.options["open_log"])
        calendar = data.calendar.long if setup.options["length"] == "long" else data.calendar.short
        self.years = calendar.years
        self.census_years = tuple(calendar.census_years)
        self.census = data.census.rows  # by unit
        self.guild_height = data.box.guild_height
        self.unit_counts = tuple([unit.count for unit in data.units.rows])

        self.tiles = {  # by city
            tile.city: Tile(tile, list(tile.recruits), list(tile.needs))
            for tile in data.tiles[self.layout.map].rows
        }
        self.titan_sizes = tuple(sorted({titan.size for titan in data.titans.rows}))  # by pile
        self.titans = [
            Titan(titan, titan.id, titan.size, self.titan_sizes.index(titan.size))
            for titan in data.titans.rows
        ]
        dummy = data.dummy
        self.tracks = [dummy.wealth, dummy.influence, dummy.reputation] if self.layout.dummy else []
        self.dummy = self.seats  # its number as a contestant
        self.contestants = self.seats + int(self.layout.dummy)
        self.clockwise = clockwise(self.seats)
        self.moves = Moves(self.table, data, self.board, self.layout.dummy)
