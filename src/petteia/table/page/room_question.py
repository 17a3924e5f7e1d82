"""Asks everyone at a shared screen at once who wants a response window.

Who is listed follows from what is public, so the room learns only what people say aloud.
"""

from __future__ import annotations

from collections.abc import Collection
from random import Random
from typing import NamedTuple

from petteia.table.state.snapshot import TableState
from petteia.table.state.standing_orders import routine_of

MOST_WINDOWS = 40  # in one question


class Pass(NamedTuple):
    seat: int
    move: str


class Asking(NamedTuple):
    """A run of response windows, between which nothing happens if every seat passes."""

    key: str  # the prompt of the first
    passes: tuple[Pass, ...]
    seats: tuple[int, ...]  # those of the screen that are asked, in order
    labels: tuple[str, ...]  # of its routines


class Answer(NamedTuple):
    asking: Asking
    wanting: frozenset[int]
    state: TableState  # in which it was given


class RoomQuestion:
    def __init__(self, seats: list[int]) -> None:
        self._seats = seats
        self._asking: Asking | None = None
        self._answer: Answer | None = None

    def open_in(self, state: TableState) -> Asking | None:
        """What the room is asked, unless its last answer still stands."""
        window = state.window
        if window is None or window.prompt is None or window.seat not in self._seats:
            return None
        if not state.asks(window.seat) or self._next(state):
            return None
        if self._asking is None or self._asking.key != window.prompt:
            self._asking = _asking(state, window.prompt, self._seats)
        return self._asking

    def answer(self, state: TableState, key: str, wanting: Collection[int]) -> None:
        asking = self.open_in(state)
        if asking is not None and asking.key == key:
            self._answer = Answer(asking, frozenset(wanting), state)

    def forget(self) -> None:
        self._answer = None

    def pass_due(self, state: TableState) -> Pass | None:
        """The pass that the room has chosen for the seat that is asked now."""
        due = self._next(state)
        if due is None or self._answer is None or due.seat in self._answer.wanting:
            return None
        return due if due.seat in self._answer.asking.seats and state.asks(due.seat) else None

    def _next(self, state: TableState) -> Pass | None:
        """An answer stands while all that has followed it is the passes that it foresaw."""
        if self._answer is None or state.window is None:
            return None
        given, passes = self._answer.state, self._answer.asking.passes
        count = len(state.moves) - len(given.moves)
        if state.rewrites != given.rewrites or not 0 <= count < len(passes):
            return None
        made = tuple(Pass(move.seat, move.text) for move in state.moves[len(given.moves) :])
        if made != passes[:count] or passes[count].seat != state.window.seat:
            return None
        return passes[count] if state.game.log_length(None) == given.game.log_length(None) else None


def _asking(state: TableState, key: str, seats: list[int]) -> Asking | None:
    public = state.game.view(None)
    game, table = public.sample(Random(0)), public.to_data()["table"]
    passes: list[Pass] = []
    labels: list[str] = []
    while len(game.to_move) == 1 and len(passes) < MOST_WINDOWS:
        seat = game.to_move[0]
        routine, question = routine_of(game, seat), game.view(seat).question
        if not (routine and routine.style == "window" and question and question.pass_move):
            break
        passes.append(Pass(seat, str(question.pass_move)))
        labels.append(routine.label)
        game.play(seat, question.pass_move)
        if game.view(None).to_data()["table"] != table:
            break
    people = [seat for seat in seats if not state.seating.seats[seat].is_bot]
    asked = dict.fromkeys(each.seat for each in passes if each.seat in people)
    if not asked:
        return None
    return Asking(key, tuple(passes), tuple(asked), tuple(dict.fromkeys(labels)))
