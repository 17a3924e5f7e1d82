"""Every move that a set-up allows."""

from __future__ import annotations

from petteia.engine import Move
from petteia.engine.move import MoveTable
from petteia.games.concordia.board import KINDS, Board
from petteia.games.concordia.components import ACTIONS


class Moves:
    """The base game's moves come first, so that their numbers do not depend on the others."""

    def __init__(
        self,
        table: MoveTable,
        seats: int,
        board: Board,
        good_ids: list[str],
        faces: list[str],
        most_stored: int,
        row_slots: int,
    ) -> None:
        self._table = table
        self._ordinary_goods = [(good, id) for good, id in enumerate(good_ids) if id != "salt"]
        add = table.add
        goods = list(enumerate(good_ids))
        self.play = [add(f"play {id}", face) for face, id in enumerate(faces)]
        self.copy = [add(f"copy seat {seat}", seat) for seat in range(seats)]
        self.pick = [add(f"pick {id}", place) for place, id in enumerate(board.place_ids)]
        self.move = [add(f"move {board.place_ids[line]}", line) for line in range(board.lines)]
        self.stop = add("stop")
        self.build = [add(f"build {id}", city) for city, id in enumerate(board.city_ids)]
        self.produce = [add(f"produce {id}", i) for i, id in enumerate(board.province_ids)]
        self.cash = add("cash")
        self.keep = [add(f"keep {id}", good) for good, id in goods]
        units = range(1, most_stored + 1)
        self.buy = [[add(f"buy {n} {id}", good, n) for n in units] for good, id in goods]
        self.sell = [[add(f"sell {n} {id}", good, n) for n in units] for good, id in goods]
        self.take = [add(f"take slot {slot + 1}", slot) for slot in range(row_slots)]
        self.pay = [add(f"pay {id}", good) for good, id in goods]
        self.place = [
            [add(f"place {name} {id}", city, kind) for kind, name in enumerate(KINDS)]
            for city, id in enumerate(board.city_ids)
        ]
        self.done = add("done")

        self.hire: list[Move] = []
        self.use: list[Move] = []
        self.borrow: list[Move] = []
        self.exchange: list[Move] = []
        self.choose: list[Move] = []
        self.half: dict[str, Move] = {}

    def add_forum(self, tile_ids: list[str], row_slots: int) -> None:
        add = self._table.add
        self.hire = [add(f"hire {id}", tile) for tile, id in enumerate(tile_ids)]
        self.use = [add(f"use {id}", tile) for tile, id in enumerate(tile_ids)]
        self.borrow = [add(f"borrow slot {slot + 1}", slot) for slot in range(row_slots)]
        self.exchange = [add(f"exchange {id}", good) for good, id in self._ordinary_goods]

    def add_choice_of_goods(self) -> None:
        self.choose = [self._table.add(f"choose {id}", good) for good, id in self._ordinary_goods]

    def add_halves(self, actions: list[str]) -> None:
        """For a card that may be played as one of several actions."""
        for number, action in enumerate(ACTIONS):
            if action in actions:
                self.half[action] = self._table.add(f"as {action}", number)
