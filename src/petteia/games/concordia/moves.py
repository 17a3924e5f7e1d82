"""Every move that a set-up allows."""

from __future__ import annotations

from petteia.engine.move import MoveTable
from petteia.games.concordia.board import KINDS, Board
from petteia.games.concordia.components import Components


class Moves:
    def __init__(
        self, table: MoveTable, seats: int, data: Components, board: Board, faces: list[str]
    ) -> None:
        add = table.add
        goods = list(enumerate(data.goods.order))
        self.play = [add(f"play {id}", face) for face, id in enumerate(faces)]
        self.copy = [add(f"copy seat {seat}", seat) for seat in range(seats)]
        self.pick = [add(f"pick {id}", place) for place, id in enumerate(board.place_ids)]
        self.move = [add(f"move {board.place_ids[line]}", line) for line in range(board.lines)]
        self.stop = add("stop")
        self.build = [add(f"build {id}", city) for city, id in enumerate(board.city_ids)]
        self.produce = [add(f"produce {id}", i) for i, id in enumerate(board.province_ids)]
        self.cash = add("cash")
        self.keep = [add(f"keep {id}", good) for good, id in goods]
        units = range(1, data.storehouse.slots + 1)
        self.buy = [[add(f"buy {n} {id}", good, n) for n in units] for good, id in goods]
        self.sell = [[add(f"sell {n} {id}", good, n) for n in units] for good, id in goods]
        self.take = [add(f"take slot {slot + 1}", slot) for slot in range(data.market.slots)]
        self.pay = [add(f"pay {id}", good) for good, id in goods]
        self.place = [
            [add(f"place {name} {id}", city, kind) for kind, name in enumerate(KINDS)]
            for city, id in enumerate(board.city_ids)
        ]
        self.done = add("done")
