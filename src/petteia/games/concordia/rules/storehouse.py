"""Goods arriving in a storehouse (STO-3 to STO-5), and coins from the bank."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Move, Question, Refusal
from petteia.engine.words import Line, count, detail, icon, strong, who
from petteia.games.concordia import wording
from petteia.games.concordia.box import Box, Cost, Goods
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.state import State


def take_coins(s: State, seat: int, coins: int) -> None:
    s.players[seat].coins += coins
    s.say(took_coins, coins)


def receive_cost(s: State, seat: int, goods: Cost) -> None:
    units = dict(goods)
    receive(s, seat, tuple([units.get(good, 0) for good in range(len(s.box.goods))]))


def must_choose(batch: Goods, room: int) -> bool:
    """Whether a seat is asked which of these goods to keep (STO-4)."""
    return 0 < room < sum(batch) and len(batch) - batch.count(0) > 1


def receive(s: State, seat: int, batch: Goods, kept: Goods = ()) -> None:
    """Store what fits, asking only if there is a choice. `kept` is already stored."""
    player = s.players[seat]
    room = s.room(player)
    kept = kept or s.box.no_goods
    if must_choose(batch, room):
        s.agenda.append(Keep(seat, batch, kept))
        return
    stored = list(kept)
    lost = list(batch)
    for good, units in enumerate(batch):
        if units:
            fitting = min(units, room)
            player.goods[good] += fitting
            stored[good] += fitting
            lost[good] -= fitting
    s.say(received, seat, tuple(stored), tuple(lost))


class Keep(Question[State]):
    kind: ClassVar[str] = "keep"
    rule: ClassVar[str] = "STO-4"
    doing: ClassVar[str] = "to choose which goods to keep"

    def __init__(self, seat: int, batch: Goods, kept: Goods) -> None:
        self.seat = seat
        self.batch = batch
        self.kept = kept

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.keep[good] for good, units in enumerate(self.batch) if units]

    def play(self, s: State, move: Move) -> None:
        good = move.a
        batch = list(self.batch)
        kept = list(self.kept)
        batch[good] -= 1
        kept[good] += 1
        s.players[self.seat].goods[good] += 1
        receive(s, self.seat, tuple(batch), tuple(kept))

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(arriving=self.batch, kept=self.kept)

    def prompt(self, s: State) -> str:
        room = count(s.room(s.players[self.seat]), "free slot")
        arriving = wording.goods(s.box, self.batch)
        return f"{strong('Storehouse:')} {room} for {arriving}. Choose a good to keep."

    def label(self, s: State, move: Move) -> str:
        good = move.a
        return f"Keep {icon(s.box.goods[good])}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "keep":
            good = move.a
            return Refusal(f"No {s.box.goods[good]} is arriving", "STO-4", "empty")
        return Refusal(
            "You must first fill your storehouse from the arriving goods", "STO-5", "not_now"
        )


def took_coins(box: Box, coins: int) -> Line:
    return detail(f"took {wording.coins(coins)}")


def received(box: Box, seat: int, stored: Goods, lost: Goods) -> Line:
    if not any(lost):
        return detail(f"{who(seat)} received {wording.goods(box, stored)}")
    if not any(stored):
        return detail(f"{who(seat)} had no room for {wording.goods(box, lost)}")
    kept = wording.goods(box, stored)
    return detail(f"{who(seat)} received {kept}, with no room for {wording.goods(box, lost)}")
