"""Every move that a set-up allows."""

from __future__ import annotations

from petteia.engine.move import MoveTable
from petteia.games.xidit.board import Board
from petteia.games.xidit.components import Components
from petteia.games.xidit.terms import ASSESSMENTS, ORDERS, UNITS


class Moves:
    def __init__(self, table: MoveTable, data: Components, board: Board, dummy: bool) -> None:
        add = table.add
        self.start = {city: add(f"start {city}", city) for city in board.cities}
        self.orders = tuple([add(f"order {name}", i) for i, name in enumerate(ORDERS)])
        self.fight = [add(f"fight {titan.id}", i) for i, titan in enumerate(data.titans.rows)]
        self.decline = add("decline")
        self.pay = [add(f"pay {name}", unit) for unit, name in enumerate(UNITS)]
        # a, b and c say whether gold, bards and stories are taken
        self.gold_bards = add("take gold bards", 1, 1, 0)
        self.gold_stories = add("take gold stories", 1, 0, 1)
        self.bards_stories = add("take bards stories", 0, 1, 1)
        self.bard = [add(f"bard {region.id}", i) for i, region in enumerate(board.regions)]
        self.advance = [add(f"dummy {name}", i) for i, name in enumerate(ASSESSMENTS) if dummy]
        most = max([unit.count for unit in data.units.rows])
        self.show = tuple([add(f"show {n}", n) for n in range(most + 1)])
        self.story = {city: add(f"story {city}", city) for city in board.cities}
