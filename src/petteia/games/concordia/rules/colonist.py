"""The Colonist card (COL-1 to COL-5), and placing a colonist."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal, bits
from petteia.engine.words import Line, detail, strong
from petteia.games.concordia import wording
from petteia.games.concordia.board import KINDS, LAND, SEA
from petteia.games.concordia.box import Box, Face
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules.mercator import took_coins
from petteia.games.concordia.state import Player, State


def colonist(s: State, seat: int, face: Face) -> None:
    s.agenda.append(Settle(seat, True))


def placements(s: State, player: Player, houses: int) -> list[Move]:
    """Where a colonist can go: the capital or one of `houses`, if it has a line of its kind."""
    box = s.box
    if not player.has(box.colonist_cost):
        return []
    return [
        box.moves.place[city][kind]
        for city in bits(houses | 1 << box.board.capital)
        for kind in (LAND, SEA)
        if player.stored[kind] and box.board.lines_from[city][kind]
    ]


def place(s: State, seat: int, city: int, kind: int) -> None:
    player = s.players[seat]
    land, sea = player.stored
    player.pay(s.box.colonist_cost)
    player.stored = (land - 1, sea) if kind == LAND else (land, sea - 1)
    player.colonists += (s.box.board.in_city(city, kind),)
    s.say(placed, city, kind)


def placement_label(box: Box, move: Move) -> Label:
    city, kind = move.a, move.b
    cost = wording.cost(box, box.colonist_cost)
    return Label(f"Place a {wording.colonist(kind)} in {wording.city(box, city)}", f"pay {cost}")


def why_not_place(s: State, player: Player, move: Move, rule: str) -> Refusal:
    city, kind = move.a, move.b
    box = s.box
    name = wording.city(box, city)
    if not player.stored[kind]:
        return Refusal(f"Your storehouse has no {wording.colonist(kind)} left", rule, "not_held")
    if not box.board.lines_from[city][kind]:
        return Refusal(f"{name} has no {KINDS[kind]} line", "COL-3", "bad_target")
    if city != box.board.capital and not player.houses >> city & 1:
        return Refusal(f"You have no house in {name}", rule, "not_held")
    return Refusal(
        f"A colonist needs {wording.lacking(box, player, box.colonist_cost)}", rule, "cannot_afford"
    )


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
        moves = placements(s, player, player.houses)
        moves.append(s.box.moves.cash if self.first else s.box.moves.done)  # COL-5
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "place":
            city, kind = move.a, move.b
            place(s, self.seat, city, kind)
            s.agenda.append(Settle(self.seat, False))
        elif move.verb == "cash":
            player = s.players[self.seat]
            coins = colonist_cash(s, player)
            player.coins += coins
            s.say(took_coins, coins)

    def pass_move(self, s: State) -> Move | None:
        return None if self.first else s.box.moves.done

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(first_colonist=self.first)

    def prompt(self, s: State) -> str:
        if self.first:
            return f"{strong('Your Colonist:')} place colonists, or take the coins."
        return f"{strong('Your Colonist:')} place another, or finish."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "place":
            return placement_label(s.box, move)
        if move.verb == "cash":
            return Label(f"Take {wording.coins(colonist_cash(s, s.players[self.seat]))}")
        return Label("Finish turn")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "place":
            return why_not_place(s, s.players[self.seat], move, "COL-2")
        if move.verb == "cash":
            return Refusal("A Colonist gives colonists or coins, not both", "COL-1", "limit")
        if move.verb == "done":
            return Refusal("Place at least one colonist, or take the coins", "COL-5", "required")
        return None


def placed(box: Box, city: int, kind: int) -> Line:
    cost = wording.cost(box, box.colonist_cost)
    return detail(f"placed a {wording.colonist(kind)} in {wording.city(box, city)} for {cost}")
