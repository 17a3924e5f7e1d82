"""The Architect: move, then build (ARCH-1 to ARCH-12)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import Label, Move, Question, Refusal, bits
from petteia.engine.words import Line, count, detail, strong
from petteia.games.concordia import wording
from petteia.games.concordia.board import KINDS, SEA
from petteia.games.concordia.box import Box, Face
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.state import Player, State


def architect(s: State, seat: int, face: Face) -> None:
    s.agenda.append(PickColonist(seat, len(s.players[seat].colonists)))  # ARCH-1


class PickColonist(Question[State]):
    kind: ClassVar[str] = "pick_colonist"
    rule: ClassVar[str] = "ARCH-1"
    doing: ClassVar[str] = "to move colonists"

    def __init__(self, seat: int, points: int) -> None:
        self.seat = seat
        self.points = points

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        free = ~s.occupied
        moves = [
            box.moves.pick[place]
            for place in dict.fromkeys(s.players[self.seat].colonists)
            if box.reach[place][self.points] & free
        ]
        moves.append(box.moves.stop)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "pick":
            place = move.a
            s.agenda.append(Destination(self.seat, self.points, place))
        else:
            s.agenda.append(Build(self.seat))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.stop

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(steps=self.points)

    def prompt(self, s: State) -> str:
        steps = count(self.points, "step")
        return f"{strong('Your Architect:')} pick a colonist to move ({steps} left), or build."

    def label(self, s: State, move: Move) -> str:
        if move.verb == "stop":
            return "Stop moving"
        place = move.a
        kind = wording.colonist(s.box.board.kind_at[place])
        return f"Move the {kind} at {wording.place(s.box, place)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "build":
            city = move.a
            late = Refusal("Finish moving before you build", "ARCH-7", "not_now")
            return why_not_build(s, s.players[self.seat], city) or late
        if move.verb == "move":
            return Refusal("Pick the colonist to move first", "DEC-3", "not_now")
        if move.verb != "pick":
            return None
        place = move.a
        if place not in s.players[self.seat].colonists:
            return Refusal("You have no such colonist there", "ARCH-1", "not_held")
        return Refusal(
            f"No empty line is within {count(self.points, 'step')} of it", "ARCH-4", "out_of_range"
        )


class Destination(Question[State]):
    kind: ClassVar[str] = "destination"
    rule: ClassVar[str] = "ARCH-3"
    doing: ClassVar[str] = "to move a colonist"

    def __init__(self, seat: int, points: int, place: int) -> None:
        self.seat = seat
        self.points = points
        self.place = place

    def moves(self, s: State) -> Sequence[Move]:
        occupied = s.occupied
        within = s.box.destinations[self.place][self.points]
        return [move for line, move in within if not line & occupied]

    def play(self, s: State, move: Move) -> None:
        line = move.a
        player = s.players[self.seat]
        at = player.colonists.index(self.place)
        player.colonists = (*player.colonists[:at], line, *player.colonists[at + 1 :])
        s.occupied = s.occupied & ~(1 << self.place) | 1 << line
        s.say(moved, line)
        points = self.points - s.box.board.distance[self.place][line]  # ARCH-6
        s.agenda.append(PickColonist(self.seat, points) if points else Build(self.seat))

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(steps=self.points, colonist=self.place)

    def prompt(self, s: State) -> str:
        kind = wording.colonist(s.box.board.kind_at[self.place])
        steps = count(self.points, "step")
        return f"{strong('Your Architect:')} choose a line for the {kind} ({steps} left)."

    def label(self, s: State, move: Move) -> Label:
        line = move.a
        steps = count(s.box.board.distance[self.place][line], "step")
        return Label(f"Move to {wording.place(s.box, line)}", steps)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        board = s.box.board
        if move.verb != "move":
            return None
        line = move.a
        kind = board.kind_at[self.place]
        if board.kind_at[line] != kind:
            return Refusal(
                f"A {wording.colonist(kind)} uses only {KINDS[kind]} lines", "ARCH-2", "bad_target"
            )
        name = wording.place(s.box, line)
        if s.occupied >> line & 1:
            return Refusal(f"{name} already holds a colonist", "ARCH-4", "occupied")
        steps = board.distance[self.place].get(line)
        if steps is None:
            return Refusal(f"No {KINDS[kind]} lines lead to {name}", "ARCH-3", "out_of_range")
        return Refusal(
            f"{name} is {steps} steps away, and you have {self.points}", "ARCH-3", "out_of_range"
        )


def accessible(s: State, player: Player) -> int:
    access = s.box.board.access
    cities = 0
    for place in player.colonists:
        cities |= access[place]
    return cities


def house_coins(s: State, city: int) -> int:
    """ARCH-10"""
    return s.box.house_coins[s.city_goods[city]] * (s.houses_in(city) + 1)


def house_cost(s: State, city: int) -> str:
    return wording.cost(s.box, s.box.house_goods[s.city_goods[city]], house_coins(s, city))


def why_not_build(s: State, player: Player, city: int) -> Refusal | None:
    box = s.box
    name = wording.city(box, city)
    if city == box.board.capital:
        return Refusal(f"Nobody builds in {name}", "ARCH-9", "bad_target")
    if player.houses >> city & 1:
        return Refusal(f"You already have a house in {name}", "ARCH-9", "occupied")
    if player.houses.bit_count() >= box.houses:
        return Refusal(f"All {box.houses} of your houses are built", "ARCH-9", "limit")
    if not accessible(s, player) >> city & 1:
        return Refusal(
            f"None of your colonists stands on a line to {name}", "ARCH-7", "out_of_range"
        )
    short = wording.lacking(box, player, box.house_goods[s.city_goods[city]], house_coins(s, city))
    return Refusal(f"{name} needs {short}", "ARCH-10", "cannot_afford") if short else None


class Build(Question[State]):
    kind: ClassVar[str] = "build"
    rule: ClassVar[str] = "ARCH-7"
    doing: ClassVar[str] = "to build"

    def moves(self, s: State) -> Sequence[Move]:
        box = s.box
        player = s.players[self.seat]
        moves = []
        if player.houses.bit_count() < box.houses:
            affordable = 0
            for good, cost in enumerate(box.house_goods):
                if player.has(cost):
                    affordable |= s.cities_of[good]
            for city in bits(affordable and affordable & accessible(s, player) & ~player.houses):
                if house_coins(s, city) <= player.coins:
                    moves.append(box.moves.build[city])
        moves.append(box.moves.done)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "done":
            return
        city = move.a
        player = s.players[self.seat]
        good = s.city_goods[city]
        coins = house_coins(s, city)
        player.pay(s.box.house_goods[good])
        player.coins -= coins
        player.houses |= 1 << city
        s.say(built, city, good, coins)
        s.agenda.append(self)

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.done

    def prompt(self, s: State) -> str:
        return f"{strong('Your Architect:')} build in a city beside a colonist, or finish."

    def label(self, s: State, move: Move) -> Label:
        if move.verb == "done":
            return Label("Finish turn")
        city = move.a
        board = s.box.board
        known = s.players[self.seat].houses & board.cities_in[board.province_of[city]]
        news = "" if known else " · new province"
        return Label(f"Build in {wording.city(s.box, city)}", f"pay {house_cost(s, city)}{news}")

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "build":
            city = move.a
            return why_not_build(s, s.players[self.seat], city)
        if move.verb in ("pick", "move"):
            return Refusal("Moving is over for this turn", "ARCH-7", "not_now")
        return None


def moved(box: Box, line: int) -> Line:
    verb = "sailed" if box.board.kind_at[line] == SEA else "moved"
    return detail(f"{verb} to {wording.place(box, line)}")


def built(box: Box, city: int, good: int, coins: int) -> Line:
    paid = wording.cost(box, box.house_goods[good], coins)
    return detail(f"built in {wording.city(box, city)} for {paid}")
