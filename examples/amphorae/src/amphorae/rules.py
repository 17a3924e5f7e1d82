"""The rules, as steps on the agenda."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from amphorae.box import Box
from amphorae.state import State
from petteia.engine import Chance, Label, Move, Pile, Question, Refusal, Sealed, Step, ranked
from petteia.engine.words import Line, count, detail, heading, who


def deal(box: Box, chance: Chance) -> State:
    s = State(box, chance)
    s.ship = Pile()
    s.ship.put_under(chance.shuffled(list(box.jars)))
    s.jar, s.auction, s.bids = 0, 0, ()
    s.coins = [box.data.coins] * box.seats
    s.cellars = [()] * box.seats
    s.then(Unload())
    return s


class Unload(Step[State]):
    def run(self, s: State) -> None:
        if s.auction == s.box.data.auctions:  # END-1
            s.jar = 0
            scores = [s.score(seat) for seat in range(s.box.seats)]
            return s.finish(ranked([score["total"] for score in scores], scores))
        s.auction += 1
        s.jar, s.bids = s.ship.draw(s.chance), ()
        s.say(unloaded, s.auction, s.jar)
        return s.then(Auction(), Unload())


class Auction(Sealed[State]):
    doing: ClassVar[str] = "to bid"

    def ask(self, s: State, seat: int, picks: tuple[Move, ...]) -> Bid | None:
        return None if picks else Bid(seat)

    def reveal(self, s: State, picks: tuple[tuple[Move, ...], ...]) -> None:
        s.bids = tuple(move.a for (move,) in picks)  # a bid's `a` is its coins
        for seat, coins in enumerate(s.bids):
            s.say(bid, seat, coins)
        s.beat()  # let people see the bids
        alone = [coins for coins in s.bids if s.bids.count(coins) == 1]  # BID-3
        if alone:
            winner = s.bids.index(max(alone))
            s.coins[winner] -= max(alone)
            s.then(Use(winner))
        else:
            s.say(cancelled)
            if s.box.revision >= 2:  # BID-4
                s.coins = [coins + 1 for coins in s.coins]


class Bid(Question[State]):
    kind: ClassVar[str] = "bid"
    rule: ClassVar[str] = "BID-1"

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.bids[: s.coins[self.seat] + 1]

    def prompt(self, s: State) -> str:
        return f"Bid for a jar worth {s.jar}."

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "bid":
            return None
        return Refusal(
            f"You have only {count(s.coins[self.seat], 'coin')}", "BID-2", "cannot_afford"
        )


class Use(Question[State]):
    kind: ClassVar[str] = "use"
    rule: ClassVar[str] = "USE-1"
    doing: ClassVar[str] = "to cellar or sell the jar"

    def moves(self, s: State) -> Sequence[Move]:
        return s.box.cellar, s.box.sell

    def play(self, s: State, move: Move) -> None:
        if move is s.box.sell:
            s.coins[self.seat] += s.jar + s.box.data.profit
        else:
            s.cellars[self.seat] += (s.jar,)
        s.say(used, self.seat, move is s.box.sell)

    def prompt(self, s: State) -> str:
        return "You won the jar."

    def label(self, s: State, move: Move) -> Label:
        if move is s.box.sell:
            return Label("Sell it", count(s.jar + s.box.data.profit, "coin"))
        return Label("Cellar it", count(s.jar, "point"))


def unloaded(box: Box, auction: int, jar: int) -> Line:
    return heading(f"Auction {auction}: a jar worth {jar}")


def bid(box: Box, seat: int, coins: int) -> Line:
    return detail(f"{who(seat)} bid {coins}")


def cancelled(box: Box) -> str:
    return "The bids cancelled" + (", and everyone took a coin" if box.revision >= 2 else "")


def used(box: Box, seat: int, sold: bool) -> str:
    return f"{who(seat)} won the jar and {'sold' if sold else 'cellared'} it"
