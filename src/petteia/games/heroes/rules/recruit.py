"""The Recruit action (REC-1 to REC-4)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal
from petteia.engine.words import Line, detail, strong, who
from petteia.games.heroes import wording
from petteia.games.heroes.army import HERO, ONE, SEA, SERF, SERFS, WARRIOR, kinds
from petteia.games.heroes.box import Box
from petteia.games.heroes.powers import Cost
from petteia.games.heroes.question_facts import QuestionFacts
from petteia.games.heroes.rules import pieces
from petteia.games.heroes.rules.continuous import price
from petteia.games.heroes.state import State


def unit_price(s: State, seat: int, kind: int) -> Cost:
    cost = s.faction(seat).costs[kind]
    if kind == WARRIOR:
        return price(s, seat, "warrior", cost)
    return price(s, seat, "hero", cost) if HERO <= kind < SEA else cost


def can_recruit(s: State, seat: int) -> bool:
    player, box = s.players[seat], s.box
    if player.fielded & SERFS < box.serfs and player.has(box.factions[player.faction].costs[SERF]):
        return True
    return bool(recruits(s, seat))


def recruits(s: State, seat: int) -> list[Move]:
    player, box = s.players[seat], s.box
    by_kind = box.moves.recruit[player.faction]
    moves = []
    serfs = box.serfs - (player.fielded & SERFS)
    if serfs and player.has(box.factions[player.faction].costs[SERF]):
        moves.append(by_kind[SERF])
    if serfs > 1 and player.has(box.pair_cost):
        moves.append(box.moves.two_serfs)
    if player.has(unit_price(s, seat, WARRIOR)) and pieces.supply(s, player, WARRIOR):
        moves.append(by_kind[WARRIOR])
    for kind in kinds(s.kit(player).unlocked & ~player.fielded):
        if player.has(unit_price(s, seat, kind)):
            moves.append(by_kind[kind])
    return moves


def offer_of(s: State, seat: int, move: Move) -> tuple[int, Cost]:
    """The army that a `recruit` move buys, and its price."""
    if move is s.box.moves.two_serfs:
        return 2 * ONE[SERF], s.box.pair_cost
    kind = move.a
    return ONE[kind], unit_price(s, seat, kind)


def recruit(s: State, seat: int, move: Move) -> None:
    player = s.players[seat]
    army, cost = offer_of(s, seat, move)
    player.pay(cost)
    s.say(recruited, seat, player.faction, army, cost)
    pieces.enlist(s, seat, player.capital, army)


def recruit_label(s: State, seat: int, move: Move) -> Label:
    army, cost = offer_of(s, seat, move)
    name = wording.army(s.box, s.players[seat].faction, army)
    return Label(f"Recruit {name}", f"pay {wording.resources(cost)}")


def why_not_recruit(s: State, seat: int, move: Move) -> Refusal:
    kind = move.a
    player, faction = s.players[seat], s.faction(seat)
    foreign = wording.foreign(s.box, player, move)
    if foreign is not None:
        return foreign
    army, cost = offer_of(s, seat, move)
    name = wording.army(s.box, player.faction, army)
    if kind >= HERO and not s.kit(player).unlocked & army:
        return Refusal(
            f"Build the {faction.home_of(kind).name} to unlock {name}", "REC-1", "condition"
        )
    if pieces.supply(s, player, kind) * ONE[kind] < army:
        return Refusal(f"You do not have {name} left in your supply", "GEN-2", "not_held")
    return Refusal(f"You need {wording.lacking(player, cost)} for {name}", "REC-1", "cannot_afford")


class Recruit(Question[State]):
    kind: ClassVar[str] = "recruit"
    rule: ClassVar[str] = "REC-1"
    doing: ClassVar[str] = "to recruit"

    def __init__(self, seat: int, free: bool = False) -> None:
        self.seat = seat
        self.free = free

    def moves(self, s: State) -> Sequence[Move]:
        moves = recruits(s, self.seat)
        return [*moves, s.box.moves.decline] if self.free else moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "recruit":
            recruit(s, self.seat, move)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.decline

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(free=self.free)

    def prompt(self, s: State) -> str:
        return f"{strong('Extra Recruit:' if self.free else 'Recruit:')} buy a unit, or two Serfs."

    def label(self, s: State, move: Move) -> Label:
        return (
            recruit_label(s, self.seat, move) if move.verb == "recruit" else Label("Do not recruit")
        )

    def refuse(self, s: State, move: Move) -> Refusal | None:
        return why_not_recruit(s, self.seat, move) if move.verb == "recruit" else None


def recruited(box: Box, seat: int, faction: int, army: int, cost: Cost) -> Line:
    units = wording.army(box, faction, army)
    return detail(f"{who(seat)} recruited {units} for {wording.resources(cost)}")
