"""A position, and what a seat may know of it. A jar is its worth."""

from __future__ import annotations

from random import Random
from typing import Any

from amphorae.box import Box
from petteia.engine import BaseState, Pile, Unseen


class State(BaseState[Box]):
    ship: Pile
    jar: int  # 0 between auctions
    auction: int
    coins: list[int]
    cellars: list[tuple[int, ...]]
    bids: tuple[int, ...]  # the last that were shown

    def copy(self) -> State:
        twin = State(self.box, self.fork())
        self.share(twin)
        twin.ship, twin.jar, twin.auction = self.ship.copy(), self.jar, self.auction
        twin.coins, twin.cellars, twin.bids = self.coins.copy(), self.cellars.copy(), self.bids
        return twin

    def hide(self, viewer: int, unseen: Unseen) -> None:
        self.ship.hide(unseen)

    def refill(self, viewer: int, unseen: Unseen, rng: Random) -> None:
        self.ship.refill(unseen)

    def describe(self, viewer: int, unseen: Unseen) -> dict[str, Any]:
        names = ("auction", "jar", "coins", "cellars", "bids")
        return {"ship": unseen.faces(), **{name: getattr(self, name) for name in names}}

    def score(self, seat: int) -> dict[str, int]:
        jars, coins = sum(self.cellars[seat]), self.coins[seat] // self.box.data.coins_a_point
        return {"jars": jars, "coins": coins, "total": jars + coins}
