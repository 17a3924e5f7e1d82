"""Tiles that turn goods into salt, or that give a good of the seat's choice (FORUM-5)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import Move, Question, Refusal, bits
from petteia.engine.words import Line, count, detail, icon, strong
from petteia.games.concordia import wording
from petteia.games.concordia.box import SALT, Box
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules.storehouse import receive_cost
from petteia.games.concordia.state import State

ANY_GOOD: Final = (1 << SALT) - 1  # a mask of all but salt


class Exchange(Question[State]):
    """For a patrician it is put with every Tribune, and passed unless the seat has the tile."""

    kind: ClassVar[str] = "exchange"
    rule: ClassVar[str] = "FORUM-5"
    doing: ClassVar[str] = "to exchange a good"

    def __init__(self, seat: int, tile: int, left: int) -> None:
        self.seat = seat
        self.tile = tile
        self.left = left

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        moves = []
        if s.box.tiles[self.tile].citizen or player.tiles >> self.tile & 1:
            moves = [move for move in s.box.moves.exchange if player.goods[move.a]]
        moves.append(s.box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "done":
            return
        good = move.a
        goods = s.players[self.seat].goods
        goods[good] -= 1
        s.say(exchanged, good)
        if self.left > 1:
            s.agenda.append(Exchange(self.seat, self.tile, self.left - 1))
        if s.box.salt is None:
            s.agenda.append(ChooseGood(self.seat, self.tile, ANY_GOOD & ~(1 << good)))
        else:
            goods[SALT] += 1

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(tile=self.tile, exchanges_left=self.left)

    def prompt(self, s: State) -> str:
        name = strong(f"{s.box.tiles[self.tile].name}:")
        into = "another" if s.box.salt is None else icon("salt")
        return f"{name} you may turn a good into {into} ({count(self.left, 'exchange')} left)."

    def label(self, s: State, move: Move) -> str:
        return "No exchange" if move.verb == "done" else f"Give {icon(s.box.goods[move.a])}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "exchange":
            return Refusal(f"You have no {s.box.goods[move.a]}", "FORUM-5", "not_held")
        return None


class ChooseGood(Question[State]):
    kind: ClassVar[str] = "choose_good"
    rule: ClassVar[str] = "FORUM-9"
    doing: ClassVar[str] = "to choose a good"

    def __init__(self, seat: int, tile: int, goods: int) -> None:
        self.seat = seat
        self.tile = tile
        self.goods = goods  # a mask

    def moves(self, s: State) -> Sequence[Move]:
        return [s.box.moves.choose[good] for good in bits(self.goods)]

    def play(self, s: State, move: Move) -> None:
        good = move.a
        receive_cost(s, self.seat, ((good, 1),))

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(tile=self.tile)

    def prompt(self, s: State) -> str:
        return f"{strong(f'{s.box.tiles[self.tile].name}:')} choose the good to take."

    def label(self, s: State, move: Move) -> str:
        return f"Take {icon(s.box.goods[move.a])}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "choose":
            return None
        name = s.box.goods[move.a]
        if s.box.tiles[self.tile].effect == "take_bonus":
            return Refusal(f"No fresh marker shows {name}", "FORUM-9", "empty")
        return Refusal(f"You gave {name}, so take another good", "FORUM-5", "bad_target")


def exchanged(box: Box, good: int) -> Line:
    given = wording.units(box, good, 1)
    if box.salt is None:
        return detail(f"gave {given} in exchange")
    return detail(f"turned {given} into {wording.units(box, SALT, 1)}")
