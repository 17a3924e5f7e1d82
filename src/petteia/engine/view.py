"""What one seat knows. Screens, bots and the JSON API start here, so they cannot leak."""

from __future__ import annotations

import json
from difflib import get_close_matches
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from petteia.engine.audience import SPECTATOR, only
from petteia.engine.chance import Chance
from petteia.engine.errors import Refusal, quoted
from petteia.engine.fields import Plain, fields, rebuild
from petteia.engine.info import GameInfo, Value
from petteia.engine.move import Label, Move, normal
from petteia.engine.result import Result
from petteia.engine.secrets import Unseen
from petteia.engine.state import AnyState
from petteia.engine.step import Question, Sealed
from petteia.engine.words import listed, plain, who

if TYPE_CHECKING:
    from petteia.engine.game import Game


class Prompt(NamedTuple):
    """The question that a seat faces."""

    kind: str
    text: str
    rule: str
    pass_move: Move | None
    usual_move: Move | None
    markup: str


class View(Plain):
    """A snapshot with the secrets blanked. It shares nothing that can change with its game."""

    def __init__(
        self,
        truth: AnyState,
        viewer: int,
        to_move: tuple[int, ...],
        offer: tuple[Move, ...],
        blanked: bool = True,  # False only for `strategy.policy_view`, of a sample
    ) -> None:
        self._unseen = Unseen()
        self._state = _blanked(truth, viewer, self._unseen) if blanked else truth
        self._viewer = viewer
        self._to_move = to_move
        self._offer = offer

    @property
    def seat(self) -> int | None:
        return None if self._viewer == SPECTATOR else self._viewer

    @property
    def viewer(self) -> int:
        """The seat, or SPECTATOR."""
        return self._viewer

    @property
    def seats(self) -> int:
        return int(self._state.box.seats)

    @property
    def info(self) -> GameInfo:
        info: GameInfo = self._state.box.setup.info
        return info

    @property
    def options(self) -> dict[str, Value]:
        return dict(self._state.box.setup.chosen)

    @property
    def to_move(self) -> tuple[int, ...]:
        return self._to_move

    @property
    def result(self) -> Result | None:
        return self._state.result

    @property
    def state(self) -> Any:
        """The game's own State, blanked, for its screen and strategy to read and never change."""
        return self._state

    @property
    def unseen(self) -> Unseen:
        """The faces of the blanks in `state`, in no order."""
        return self._unseen

    @property
    def picks(self) -> tuple[Move, ...]:
        """This seat's own sealed picks."""
        picks = self._state.picks
        return picks[self._viewer] if self._viewer < len(picks) else ()

    @property
    def step(self) -> Question[Any] | None:
        """The step that asks this seat."""
        if not self._offer:
            return None
        top = self._state.agenda[-1]
        if isinstance(top, Sealed):
            return top.ask(self._state, self._viewer, self.picks)
        assert isinstance(top, Question)
        return top

    @property
    def question(self) -> Prompt | None:
        step = self.step
        if step is None:
            return None
        state = self._state
        markup = step.prompt(state)
        passing = step.pass_move(state)
        usual = step.usual_move(state, self._offer)
        passing = passing if passing in self._offer else None
        return Prompt(step.kind, plain(markup), step.rule, passing, usual, markup)

    @property
    def waiting(self) -> str:
        """Who is being waited for, and for what, marked up. It leaves out a seat that is asked."""
        others = [who(s) for s in self._to_move if s != self._viewer or not self._offer]
        return f"Waiting for {listed(others)} {self.doing}" if others else ""

    @property
    def doing(self) -> str:
        """What the seats to move are being waited for, such as "to choose a city"."""
        top = self._state.agenda[-1]
        assert isinstance(top, (Question, Sealed))
        return top.doing

    def legal_moves(self) -> tuple[Move, ...]:
        return self._offer

    @property
    def forced(self) -> bool:
        """Whether the question has one answer, which a game would play without asking."""
        if len(self._offer) != 1:
            return False
        top = self._state.agenda[-1]
        return isinstance(top, Question) and not top.always_ask

    def unasked(self) -> View:
        """This view without its question, to draw while a standing order answers for the seat."""
        view: View = rebuild(View, fields(self) | {"_offer": ()})
        return view

    def label(self, move: str, markup: bool = False) -> str:
        """A legal move in words, with its cost."""
        text = self.label_parts(move).text
        return text if markup else plain(text)

    def label_parts(self, move: str) -> Label:
        """A legal move's name and detail, marked up."""
        known = self._legal(move)
        step = self.step
        assert step is not None
        return Label.of(step.label(self._state, known))

    def refusal(self, move: object) -> Refusal | None:
        """Why this seat cannot make a move now, or None if it can."""
        step = self.step
        if step is None:
            if self.result is not None:
                return Refusal("The game is over", self.info.turn_rule, "game_over")
            reason = f"It is not your move. {self.waiting}".strip()
            return Refusal(reason, self.info.turn_rule, "not_your_turn")
        text = normal(move[:200]) if isinstance(move, str) else ""
        known = self._state.box.by_text.get(text)
        if known is None:
            near = get_close_matches(text, self._offer, 1)
            hint = f"; the nearest legal one is {quoted(str(near[0]))}" if near else ""
            reason = f"{quoted(move)} is not a move in this game{hint}"
            return Refusal(reason, step.rule, "unknown_move")
        if known in self._offer:
            return None
        general = f"You cannot {quoted(text)} now. {step.prompt(self._state).rstrip('.')}"
        return step.refuse(self._state, known) or Refusal(general, step.rule, "not_now")

    def sample(self, rng: Random) -> Game:
        """A playable game that fits all this seat knows, with secrets and chance redrawn."""
        from petteia.engine.game import resumed  # game.py imports this module

        return resumed(self._redrawn(rng), False)

    def after(self, move: str, play_forced: bool = True) -> View | None:
        """This seat's view at its next question, if it made `move`. Nothing is played.

        None if chance, a secret, another seat's question or the end comes first. It is worked
        out from this view alone. Without `play_forced` it also stops at a forced question.
        """
        from petteia.engine.game import resumed  # game.py imports this module

        known = self._legal(move)
        state = self._redrawn(Random(0))
        chance = state.chance
        used = chance.used
        top = state.agenda[-1]
        if isinstance(top, Question):
            state.agenda.pop()
            top.play(state, known)
            game = resumed(state, play_forced)
        else:
            game = resumed(state, False)
            game.play(self._viewer, known)
        if chance.used != used or chance.shown & only(self._viewer):
            return None
        if self._viewer not in game.to_move or not set(game.to_move) <= set(self._to_move):
            return None
        return game.view(self._viewer)

    def to_data(self) -> dict[str, Any]:
        """The view as plain data, which `to_json` writes."""
        question = self.question
        result = self.result
        asked = None
        if question is not None:
            asked = {
                "kind": question.kind,
                "text": question.text,
                "rule": question.rule,
                "pass_move": None if question.pass_move is None else str(question.pass_move),
            }
        return {
            "game": self.info.name,
            "options": self.options,
            "seats": self.seats,
            "seat": self.seat,
            "to_move": list(self._to_move),
            "question": asked,
            "pending": self._pending_data(),
            "moves": [str(move) for move in self._offer],
            "picks": [str(move) for move in self.picks],
            "result": None if result is None else result._asdict(),
            "table": self._state.describe(self._viewer, self._unseen),
        }

    def to_json(self) -> str:
        return json.dumps(self.to_data(), separators=(",", ":"))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, View) and self.to_json() == other.to_json()

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __repr__(self) -> str:
        holder = "a spectator" if self.seat is None else f"seat {self.seat}"
        return f"<{self.info.title} as seen by {holder}>"

    def _repr_html_(self) -> str:
        """The board, for notebooks. The engine works without the screen, so it loads only here."""
        return str(import_module("petteia.screen.notebook").notebook_html(self))

    def _pending_data(self) -> dict[str, Any] | None:
        top = self._state.agenda[-1] if self._to_move else None
        if not isinstance(top, Question):
            return None
        facts = top.facts(self._state)
        if facts is None:
            return {"kind": top.kind}
        data = self.info.part("description").describe_question(self._state, facts)
        return {"kind": top.kind} | {name: data[name] for name in data if data[name] is not None}

    def _legal(self, move: str) -> Move:
        refusal = self.refusal(move)
        if refusal is not None:
            raise refusal.error()
        known: Move = self._state.box.by_text[normal(move)]
        return known

    def _redrawn(self, rng: Random) -> AnyState:
        """A whole position that fits this view."""
        state = self._state.copy()
        state.chance = Chance(rng.randbytes(32))
        state.refill(self._viewer, self._unseen.shuffled(rng), rng)
        state.agenda = [step.redrawn(state, rng) for step in state.agenda]
        if state.picks:
            state.picks = tuple([self._picks_of(state, seat, rng) for seat in range(self.seats)])
        return state

    def _picks_of(self, state: AnyState, seat: int, rng: Random) -> tuple[Move, ...]:
        if seat == self._viewer or seat in self._to_move:
            return state.picks[seat]
        phase = state.agenda[-1]
        assert isinstance(phase, Sealed)
        picks: tuple[Move, ...] = ()
        while (question := phase.ask(state, seat, picks)) is not None:
            picks += (rng.choice(question.moves(state)),)
        return picks


def _blanked(truth: AnyState, viewer: int, unseen: Unseen) -> AnyState:
    state = truth.copy()
    state.agenda = [step.hidden(truth, viewer) for step in truth.agenda]
    state.hide(viewer, unseen)
    unseen.forget_order()
    state.chance = Chance(b"")
    state.log = None
    if state.picks:
        state.picks = tuple([p if i == viewer else () for i, p in enumerate(state.picks)])
    return state
