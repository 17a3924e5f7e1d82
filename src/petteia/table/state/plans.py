"""The plan on a seat's private board, and the edits that a person makes to what is prepared."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from petteia.engine import View
from petteia.engine.projection import Projection, project
from petteia.table.errors import Refused
from petteia.table.state import premoves, standing_answers
from petteia.table.state.prepared import PlannedMove, Premove, Prepared, StandingAnswer
from petteia.table.state.snapshot import TableState

NOW = "Now"
MOST_MOVES = 60  # in one plan
MOST_STORED_MOVES = 240  # in all of a seat's pre-moves
MOST_ANSWERS = 40

Text = Annotated[str, Meta(max_length=200)]


class Click(Struct, frozen=True, omit_defaults=True):
    """A choice of the occasion with this key, or else a run of moves."""

    key: Text = ""
    moves: Annotated[tuple[Text, ...], Meta(max_length=MOST_MOVES)] = ()


@dataclass
class Part:
    """The moves for one occasion, which become one pre-move."""

    occasion: str
    key: str
    period: int
    moves: list[PlannedMove] = field(default_factory=list)


class Plan:
    """Clicks played out from a view. It ends before the first that is no longer possible."""

    def __init__(self, view: View, clicks: Sequence[Click]) -> None:
        self.at = project(view)
        self.openings = [(NOW, self.at)] * bool(self.at.kind) + self.at.occasions()
        self.parts: list[Part] = []
        self.clicks: list[Click] = []
        self.cut = not all(map(self.follow, clicks))
        if not self.parts and self.openings:
            self.follow(Click(self.openings[0][1].key))

    @property
    def length(self) -> int:
        return sum(len(part.moves) for part in self.parts)

    def next_occasions(self) -> list[tuple[str, Projection]]:
        """Where it can go on. With no move yet, these are the places where it can start."""
        if not self.length:
            return self.openings
        return [] if self.at.kind or self.length >= MOST_MOVES else self.at.occasions()

    def follow(self, click: Click) -> bool:
        """False, with nothing changed, if the click is not possible."""
        if click.key:
            found = [pair for pair in self.next_occasions() if pair[1].key == click.key]
            if not found or (self.parts and not self.length):
                return False
            name, self.at = found[0]
            self.parts.append(Part(name, click.key, self.at.period))
        else:
            at, made = self.at, []
            for move in click.moves:
                if not at.offers(move):
                    return False
                at = at.after(move)
                made += [PlannedMove(t.kind, t.move, *t.label, t.cost, t.forced) for t in at.tried]
            if not (self.parts and made) or self.length + len(made) > MOST_MOVES:
                return False
            self.at = at
            self.parts[-1].moves += made
        self.clicks.append(click)
        return True


def keep(state: TableState, number: int, parts: Sequence[Part], exact: bool) -> None:
    """Store a plan as pre-moves. One for a question that has some already is a fallback."""
    prepared, after = _prepared(state, number), None
    for part in parts:
        if not part.moves:
            break
        id = prepared.last_id + 1
        new = Premove(id, part.key, part.period, part.occasion, tuple(part.moves), after, exact)
        same = [each for each in prepared.premoves if replace(each, id=id) == new]
        if not same:
            prepared = replace(prepared, premoves=(*prepared.premoves, new), last_id=id)
        after = same[0].id if same else id
    if sum(len(each.moves) for each in prepared.premoves) > MOST_STORED_MOVES:
        raise Refused(422, f"Your pre-moves can hold {MOST_STORED_MOVES} moves; remove some first.")
    _store(state, number, prepared)


def add_answer(state: TableState, number: int, answer: StandingAnswer) -> None:
    prepared = _prepared(state, number)
    answers = standing_answers.current(state.game, prepared.answers)
    if len(answers) >= MOST_ANSWERS:
        raise Refused(422, f"You can have {MOST_ANSWERS} standing answers; remove one first.")
    answer = replace(standing_answers.checked(state.game, answer), id=prepared.last_id + 1)
    # One with a condition goes before those without, which would otherwise always hide it.
    ordered = sorted((*answers, answer), key=lambda a: (a.threshold, a.turn) == (None, None))
    _store(state, number, replace(prepared, answers=tuple(ordered), last_id=answer.id))


def remove(state: TableState, number: int, id: int) -> None:
    _store(state, number, premoves.without(state.seat(number).prepared, [id]))


def _prepared(state: TableState, number: int) -> Prepared:
    seat = state.seat_in_play(number)
    if seat.is_bot:
        raise Refused(409, "A bot is playing your seat. Take it back first.")
    return seat.prepared


def _store(state: TableState, number: int, prepared: Prepared) -> None:
    state.seat(number).prepared = replace(prepared, considered=None, ready=None)
