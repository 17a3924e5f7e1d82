"""Moving colonists (ARCH-1 to ARCH-6, MAP-3).

A question's `citizen` is the tile that allows the move, or NONE for an Architect.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar

from petteia.engine import NONE, Label, Move, Question, Refusal
from petteia.engine.words import Line, count, detail, strong
from petteia.games.concordia import wording
from petteia.games.concordia.board import KINDS, SEA
from petteia.games.concordia.box import Box
from petteia.games.concordia.question_facts import QuestionFacts
from petteia.games.concordia.rules.houses import why_not_build
from petteia.games.concordia.state import Player, State


def picks(s: State, player: Player, points: int) -> list[Move]:
    """The colonists that have an empty line within reach."""
    box = s.box
    free = ~s.occupied
    return [
        box.moves.pick[place]
        for place in dict.fromkeys(player.colonists)
        if box.reach[place][points] & free
    ]


def _mover(box: Box, citizen: int) -> str:
    return strong("Your Architect:" if citizen == NONE else f"{box.tiles[citizen].name}:")


class PickColonist(Question[State]):
    kind: ClassVar[str] = "pick_colonist"
    rule: ClassVar[str] = "ARCH-1"
    doing: ClassVar[str] = "to move colonists"

    def __init__(self, seat: int, points: int, citizen: int) -> None:
        self.seat = seat
        self.points = points
        self.citizen = citizen

    def moves(self, s: State) -> Sequence[Move]:
        moves = picks(s, s.players[self.seat], self.points)
        moves.append(s.box.moves.stop)
        return moves

    def play(self, s: State, move: Move) -> None:
        if move.verb == "pick":
            place = move.a
            s.agenda.append(Destination(self.seat, self.points, place, self.citizen))

    def pass_move(self, s: State) -> Move | None:
        return s.box.moves.stop

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(steps=self.points, tile=self.citizen)

    def prompt(self, s: State) -> str:
        steps = count(self.points, "step")
        mover = _mover(s.box, self.citizen)
        if self.citizen == NONE:
            return f"{mover} pick a colonist to move ({steps} left). Building ends the moving."
        return f"{mover} pick a colonist to move ({steps} left), or stop."

    def label(self, s: State, move: Move) -> str:
        if move.verb == "stop":
            return "Stop moving"
        place = move.a
        kind = wording.colonist(s.box.board.kind_at[place])
        return f"Move the {kind} at {wording.place(s.box, place)}"

    def refuse(self, s: State, move: Move) -> Refusal | None:
        player = s.players[self.seat]
        if move.verb == "build" and self.citizen != NONE:
            reason = f"{s.box.tiles[self.citizen].name} only moves colonists"
            return Refusal(reason, "FORUM-9", "not_now")
        if move.verb == "build":
            city = move.a
            late = Refusal("Finish moving before you build", "ARCH-7", "not_now")
            return why_not_build(s, player, city) or late
        if move.verb == "use":
            return Refusal("Finish moving before you use a citizen", "FORUM-7", "not_now")
        if move.verb == "move":
            return Refusal("Pick the colonist to move first", "DEC-3", "not_now")
        if move.verb != "pick":
            return None
        place = move.a
        if place not in player.colonists:
            return Refusal("You have no such colonist there", "ARCH-1", "not_held")
        reason = f"No empty line is within {count(self.points, 'step')} of it"
        return Refusal(reason, "ARCH-4", "out_of_range")


class Destination(Question[State]):
    kind: ClassVar[str] = "destination"
    rule: ClassVar[str] = "ARCH-3"
    doing: ClassVar[str] = "to move a colonist"

    def __init__(self, seat: int, points: int, place: int, citizen: int) -> None:
        self.seat = seat
        self.points = points
        self.place = place
        self.citizen = citizen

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
        if points:
            s.agenda.append(PickColonist(self.seat, points, self.citizen))

    def facts(self, s: State) -> QuestionFacts:
        return QuestionFacts(steps=self.points, colonist=self.place, tile=self.citizen)

    def prompt(self, s: State) -> str:
        kind = wording.colonist(s.box.board.kind_at[self.place])
        steps = count(self.points, "step")
        return f"{_mover(s.box, self.citizen)} choose a line for the {kind} ({steps} left)."

    def label(self, s: State, move: Move) -> Label:
        line = move.a
        steps = count(s.box.board.distance[self.place][line], "step")
        return Label(f"Move to {wording.place(s.box, line)}", steps)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb != "move":
            return None
        line = move.a
        board = s.box.board
        kind = board.kind_at[self.place]
        if board.kind_at[line] != kind:
            reason = f"A {wording.colonist(kind)} uses only {KINDS[kind]} lines"
            return Refusal(reason, "ARCH-2", "bad_target")
        name = wording.place(s.box, line)
        if board.no_stop >> line & 1:
            return Refusal(f"A colonist may cross {name}, but not stop there", "MAP-3", "blocked")
        if s.occupied >> line & 1:
            return Refusal(f"{name} already holds a colonist", "ARCH-4", "occupied")
        steps = board.distance[self.place].get(line)
        if steps is None:
            return Refusal(f"No {KINDS[kind]} lines lead to {name}", "ARCH-3", "out_of_range")
        reason = f"{name} is {steps} steps away, and you have {self.points}"
        return Refusal(reason, "ARCH-3", "out_of_range")


def moved(box: Box, line: int) -> Line:
    verb = "sailed" if box.board.kind_at[line] == SEA else "moved"
    return detail(f"{verb} to {wording.place(box, line)}")
