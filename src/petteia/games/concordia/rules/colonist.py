"""The Colonist card (COL-1 to COL-5)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal
from petteia.engine.words import strong
from petteia.games.concordia import wording
from petteia.games.concordia.box import Face
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules import citizens
from petteia.games.concordia.rules.placement import (
    place,
    placement_label,
    placements,
    why_not_place,
)
from petteia.games.concordia.rules.storehouse import take_coins
from petteia.games.concordia.state import Player, State


def colonist(s: State, seat: int, face: Face) -> None:
    s.agenda.append(Settle(seat, True))


def colonist_cash(s: State, player: Player) -> int:
    """COL-4"""
    rates = s.box.data.actions
    return rates.colonist_cash_base + rates.colonist_cash_per_colonist * len(player.colonists)


class Settle(Question[State]):
    kind: ClassVar[str] = "colonist"
    rule: ClassVar[str] = "COL-1"
    doing: ClassVar[str] = "to place colonists"

    def __init__(self, seat: int, first: bool) -> None:
        self.seat = seat
        self.first = first

    def moves(self, s: State) -> Sequence[Move]:
        player = s.players[self.seat]
        moves = placements(s, player, player.houses, s.box.colonist_cost)
        if player.tiles and not self.first:
            moves += citizens.usable(s, self.seat)
        moves.append(s.box.moves.cash if self.first else s.box.moves.done)  # COL-5
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "place":
            place(s, self.seat, move, s.box.colonist_cost)
            s.agenda.append(Settle(self.seat, False))
        elif move.verb == "cash":
            take_coins(s, self.seat, colonist_cash(s, s.players[self.seat]))
        elif move.verb == "use":
            citizens.use_during(s, self, move)
        else:
            citizens.finish_turn(s)

    def pass_move(self, s: State) -> Move | None:
        return None if self.first else s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(first_colonist=self.first)

    def prompt(self, s: State) -> str:
        cost = wording.cost(s.box, s.box.colonist_cost)
        if self.first:
            return f"{strong('Your Colonist:')} place colonists for {cost} each, or take the coins."
        return f"{strong('Your Colonist:')} place another for {cost}, or finish."

    def label(self, s: State, move: Move) -> Label:
        player = s.players[self.seat]
        if move.verb == "place":
            return placement_label(s.box, player, move, s.box.colonist_cost)
        if move.verb == "cash":
            return Label(f"Take {wording.coins(colonist_cash(s, player))}")
        if move.verb == "use":
            return citizens.label(s, self.seat, move)
        return Label("Finish turn")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "place":
            return why_not_place(s.box, s.players[self.seat], move, "COL-2", s.box.colonist_cost)
        if move.verb == "cash":
            return Refusal("A Colonist gives colonists or coins, not both", "COL-1", "limit")
        if move.verb == "use" and not self.first:
            return citizens.why_not_use(s, self.seat, move.a)
        if move.verb == "done":
            return Refusal("Place at least one colonist, or take the coins", "COL-5", "required")
        return None
