"""Phase 3, and the candidate action of phase 2 (NOM-1 to NOM-5, INF-6)."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Final

from petteia.engine import Label, Move, Question, Refusal, Step
from petteia.engine.words import Line, detail, heading, strong, who, whose
from petteia.games.perikles import wording
from petteia.games.perikles.box import Box
from petteia.games.perikles.rules import specials
from petteia.games.perikles.state import NOMINATIONS, State
from petteia.games.perikles.terms import CITIES


class BeginNominations(Step[State]):
    def run(self, s: State) -> None:
        s.phase = NOMINATIONS
        s.say(nominations_began, s.turn)
        s.agenda.append(Nomination(s.first, 0))


def nominations(s: State, seat: int) -> list[Move]:
    moves: list[Move] = []
    for city in CITIES:
        standing = s.candidates[city]
        cubes = s.cubes[city]
        if len(standing) < 2 and (cubes[seat] or seat in standing):  # NOM-3, NOM-4
            row = s.box.moves.nominate[city]
            moves += [row[i] for i, number in enumerate(cubes) if number and i not in standing]
    return moves


def stand(s: State, city: int, nominee: int) -> int:
    """Make a loose cube a candidate (NOM-2), and say which space it took."""
    s.cubes[city][nominee] -= 1
    s.candidates[city] += (nominee,)
    return len(s.candidates[city]) - 1


class Nominate(Question[State]):
    kind: ClassVar[str] = "nominate"
    rule: ClassVar[str] = "NOM-2"
    doing: ClassVar[str] = "to nominate a candidate"

    def moves(self, s: State) -> Sequence[Move]:
        return nominations(s, self.seat)

    def prompt(self, s: State) -> str:
        return f"{strong('Nominate:')} make anyone's cube a candidate in a city where you have one."

    def label(self, s: State, move: Move) -> Label:
        city, nominee = move.a, move.b
        votes = f"{wording.cubes(s.cubes[city][nominee] - 1)} in support"
        for rival in s.candidates[city]:
            votes += f", against {whose(rival)} {s.cubes[city][rival]}"
        deed = "Stand" if nominee == self.seat else f"Nominate {who(nominee)}"
        return Label(f"{deed} in {wording.power(s.box, city)}", votes)

    def refuse(self, s: State, move: Move) -> Refusal | None:
        if move.verb == "pass":
            rule = "NOM-1" if s.phase == NOMINATIONS else "INF-5"
            return Refusal("You can nominate, so you must", rule, "required")
        if move.verb == "play":
            return specials.not_now(s, self.seat, move)
        if move.verb != "nominate":
            return None
        city, nominee = move.a, move.b
        name = wording.power(s.box, city)
        standing = s.candidates[city]
        if len(standing) == 2:
            return Refusal(f"{name} already has two candidates", "NOM-2", "occupied")
        if not s.cubes[city][self.seat] and self.seat not in standing:
            return Refusal(
                f"You need a cube of your own in {name} to nominate there", "NOM-3", "not_held"
            )
        if nominee in standing:
            return Refusal(
                f"{whose(nominee)} candidate already stands in {name}", "NOM-3", "occupied"
            )
        return Refusal(f"None of {whose(nominee)} cubes is loose in {name}", "NOM-4", "empty")


class CandidateAction(Nominate):
    def play(self, s: State, move: Move) -> None:
        city, nominee = move.a, move.b
        s.say(nominated_by_tile, self.seat, nominee, city, stand(s, city, nominee))

    def run(self, s: State) -> None:
        s.say(found_no_nominee)  # INF-8


class Nomination(Nominate):
    starts_turn: ClassVar[bool] = True

    def __init__(self, seat: int, skipped: int) -> None:
        self.seat = seat
        self.skipped = skipped  # how many seats in a row could not nominate

    def play(self, s: State, move: Move) -> None:
        city, nominee = move.a, move.b
        s.say(nominated, self.seat, nominee, city, stand(s, city, nominee))
        s.agenda.append(Nomination((self.seat + 1) % s.box.seats, 0))

    def run(self, s: State) -> None:
        if self.skipped + 1 < s.box.seats:  # NOM-5
            s.agenda.append(Nomination((self.seat + 1) % s.box.seats, self.skipped + 1))


BEGIN_NOMINATIONS: Final = BeginNominations()


def nominations_began(box: Box, turn: int) -> Line:
    return heading(f"Turn {turn}: nominations")


def _candidacy(box: Box, seat: int, nominee: int, city: int, space: int) -> str:
    deed = "stood for election" if nominee == seat else f"nominated {who(nominee)}"
    return f"{deed} in {wording.power(box, city)} (space {'ab'[space]})"


def nominated(box: Box, seat: int, nominee: int, city: int, space: int) -> str:
    return f"{who(seat)} {_candidacy(box, seat, nominee, city, space)}"


def nominated_by_tile(box: Box, seat: int, nominee: int, city: int, space: int) -> Line:
    return detail(_candidacy(box, seat, nominee, city, space))


def found_no_nominee(box: Box) -> Line:
    return detail("found nobody to nominate")
