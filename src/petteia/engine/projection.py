"""A seat's own coming moves, tried on a sample of its view as far as it can foresee them."""

from __future__ import annotations

from random import Random
from typing import Any, Final, NamedTuple

from petteia.engine.audience import only
from petteia.engine.game import MAX_STEPS
from petteia.engine.move import Label, Move
from petteia.engine.planning import key_of, planning_of
from petteia.engine.state import AnyState
from petteia.engine.step import AnyStep, Question, Sealed
from petteia.engine.view import View

# Why a projection goes no further.
RIVAL: Final = "rival"  # another seat decides next
UNKNOWN: Final = "unknown"  # chance or a secret comes next
BLIND: Final = "blind"  # the last move itself meets one, so the position is the one before it
DONE: Final = "done"  # the occasion is over


class Tried(NamedTuple):
    kind: str  # of the question
    move: str
    label: Label
    cost: tuple[int, ...]  # by each of `Planning.means`
    forced: bool  # it was the only move, which a game plays unasked


class Projection:
    """It never changes. Rivals do nothing in it but pass in response windows.

    A step that uses chance, shows the seat a secret or ends the game is taken back, and the
    projection stops before it. So what the sample made up never reaches `view`.
    """

    def __init__(self, state: AnyState, seat: int) -> None:
        self._state = state
        self._seat = seat
        self._offer: tuple[Move, ...] = ()
        self._question: Question[Any] | None = None
        self.stop = ""
        self.tried: list[Tried] = []  # the move that led here, and those that it forced

    @property
    def kind(self) -> str:
        """Of the seat's question; empty once stopped."""
        return "" if self._question is None else self._question.kind

    @property
    def key(self) -> str:
        return "" if self._question is None else key_of(self._state, self._question)

    @property
    def period(self) -> int:
        return planning_of(self._state.box.setup.info).period(self._state)

    def offers(self, move: str) -> bool:
        return move in self._offer

    def view(self) -> View:
        return View(self._state, self._seat, (self._seat,) if self._offer else (), self._offer)

    def after(self, move: str) -> Projection:
        """`move` is one that it offers."""
        later = Projection(self._state, self._seat)
        assert self._question is not None
        later._answer(self._question, self._offer[self._offer.index(move)], False)
        return later

    def occasions(self) -> list[tuple[str, Projection]]:
        """The seat's later questions, each with its name."""
        if self.stop == BLIND or self._state.result is not None:
            return []
        found, keys = [], {"", self.key}
        for name, state in planning_of(self._state.box.setup.info).occasions(
            self._state, self._seat
        ):
            state.picks = ()
            later = Projection(state, self._seat)
            later._advance(None, 0)
            if later.key not in keys:
                keys.add(later.key)
                later.tried = []
                found.append((name, later))
        return found

    def _answer(self, question: Question[Any], move: Move, forced: bool) -> None:
        seen = View(self._state, self._seat, (self._seat,), (move,))
        label = Label.of((seen.step or question).label(seen.state, move))
        tried = Tried(question.kind, str(move), label, (), forced)
        depth = len(self._state.agenda)
        means = self._means()
        if isinstance(self._state.agenda[-1], Sealed):
            state = self._state = self._state.copy()
            picks = list(state.picks)
            picks[self._seat] += (move,)
            state.picks = tuple(picks)
        elif not self._step(move):
            self.stop = BLIND
        self.tried.append(tried)
        self._advance(means, depth)

    def _advance(self, means: list[int] | None, depth: int) -> None:
        """Run on to the seat's next choice. What the last move set off counts as its cost."""
        for _ in range(MAX_STEPS):
            agenda = self._state.agenda
            step = agenda[-1] if agenda else None
            question, moves = self._asked(step)
            own = question is not None and question.seat == self._seat and bool(moves)
            if means is not None and (self.stop or own or len(agenda) < depth):
                pairs = zip(means, self._means(), strict=True)
                cost = tuple([max(0, before - now) for before, now in pairs])
                self.tried[-1], means = self.tried[-1]._replace(cost=cost), None
            if self.stop:
                return
            if step is None:
                self.stop = DONE
            elif question is not None and own:
                if len(moves) == 1 and not question.always_ask and question is step:
                    self._answer(question, moves[0], True)
                else:
                    self._question, self._offer = question, moves
                return
            else:
                passing = None if question is None else self._pass_of(question)
                if isinstance(step, Sealed) or (moves and passing is None):
                    self.stop = RIVAL
                elif not self._step(passing if moves else None):
                    self.stop = UNKNOWN
        self.stop = DONE

    def _asked(self, step: AnyStep | None) -> tuple[Question[Any] | None, tuple[Move, ...]]:
        state = self._state
        question = step if isinstance(step, Question) else None
        if isinstance(step, Sealed):
            state.picks = state.picks or ((),) * state.box.seats
            question = step.ask(state, self._seat, state.picks[self._seat])
        return question, () if question is None else tuple(question.moves(state))

    def _pass_of(self, question: Question[Any]) -> Move | None:
        for routine in self._state.box.setup.info.routines:
            if routine.style == "window" and question.kind in routine.kinds:
                return question.pass_move(self._state)
        return None

    def _step(self, move: Move | None) -> bool:
        """Do the next step, unless the seat cannot foresee it."""
        state = self._state.copy()
        used = state.chance.used
        step = state.agenda.pop()
        if move is not None and isinstance(step, Question):
            step.play(state, move)
        else:
            step.run(state)
        if state.chance.used != used or state.chance.shown & only(self._seat) or state.result:
            return False
        self._state = state
        return True

    def _means(self) -> list[int]:
        return list(planning_of(self._state.box.setup.info).means(self._state, self._seat))


def project(view: View, rng: Random | None = None) -> Projection:
    """The present moment. It has a question only if the view has. No `rng` shows in it."""
    state = view._redrawn(rng or Random(0))
    present = Projection(state, view.viewer)
    if view.legal_moves():
        present._question, present._offer = present._asked(state.agenda[-1])
    else:
        present.stop = RIVAL
    return present
