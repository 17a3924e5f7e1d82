"""A game in progress: it runs the agenda and checks every move, once, for all games."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Final, NamedTuple, SupportsIndex

from petteia.engine import history as marks
from petteia.engine.audience import SPECTATOR
from petteia.engine.box import BaseBox, open_box
from petteia.engine.chance import seeded
from petteia.engine.errors import (
    ComponentError,
    IllegalMove,
    RecordError,
    SetupError,
    quoted,
)
from petteia.engine.info import GameInfo, Value, whole_number
from petteia.engine.log import Chain, Event, enchain, unchain
from petteia.engine.move import Move, normal
from petteia.engine.record import Record, record_of
from petteia.engine.result import Result
from petteia.engine.setup import Setup
from petteia.engine.state import AnyState
from petteia.engine.step import Question, Sealed
from petteia.engine.view import View

Offer = tuple[Move, ...]

MAX_STEPS: Final = 20_000  # between two decisions


class Pending(NamedTuple):
    """The decision that a game waits for."""

    kinds: dict[int, str]  # for each seat to move, the kind of its question
    simultaneous: bool  # whether the seats choose at once and in secret
    starts_turn: bool


class Game:
    """One game, with all its secrets. `petteia.new`, `petteia.load` and `view.sample` make it."""

    def __init__(self, state: AnyState, seed: int | None) -> None:
        self._state = state
        self._box: BaseBox = state.box
        self._seed = seed  # None for a sampled or hand-set game
        self._history: Chain = ()
        self.to_move: tuple[int, ...] = ()
        self.rewound = False  # a table took back a move after its player had seen what followed
        self._asked = -1  # the seat of an ordinary question
        self._offer: Offer = ()
        self._sealed_offers: tuple[Offer, ...] = ()  # by seat, in a secret phase

    @property
    def info(self) -> GameInfo:
        return self._box.setup.info

    @property
    def options(self) -> dict[str, Value]:
        return self._box.setup.options

    @property
    def seats(self) -> int:
        return self._box.seats

    @property
    def actions(self) -> tuple[Move, ...]:
        return self._box.actions

    @property
    def result(self) -> Result | None:
        return self._state.result

    @property
    def sealed(self) -> bool:
        """Whether a secret phase is open with at least one pick made in it."""
        return any(self._state.picks)

    @property
    def pending(self) -> Pending | None:
        """What `to_move` are asked, or None after the end. A seat's kind can be its secret."""
        if not self.to_move:
            return None
        state = self._state
        step = state.agenda[-1]
        if isinstance(step, Question):
            return Pending({step.seat: step.kind}, False, step.starts_turn)
        assert isinstance(step, Sealed)
        asked = [step.ask(state, seat, state.picks[seat]) for seat in self.to_move]
        return Pending({each.seat: each.kind for each in asked if each is not None}, True, False)

    @property
    def moments(self) -> dict[str, object]:
        """The current turn, battle and so on, for standing orders that last until one ends."""
        return self._state.moments()

    def legal_moves(self, seat: SupportsIndex) -> tuple[Move, ...]:
        number = self._seat(seat)
        if number == self._asked:
            return self._offer
        return self._sealed_offers[number] if self._sealed_offers else ()

    def play(self, seat: SupportsIndex, move: object) -> None:
        """Make a move, given as a Move or its text, and run on to the next real choice."""
        number = self._asked
        known = self._box.by_text.get(move) if isinstance(move, str) else None
        if type(seat) is not int or seat != number or known is None or known not in self._offer:
            number, known = self._checked(seat, move, known)
            if self._sealed_offers:
                self._pick(number, known)
                return
        state = self._state
        chance = state.chance
        chance.shown = 0
        used = chance.used
        question = state.agenda.pop()
        assert isinstance(question, Question)
        question.play(state, known)
        self._settle()
        if chance.shown or chance.used != used:
            mark = marks.CLOSED
        else:
            mark = marks.OPENING if question.starts_turn else marks.OPEN
        self._history = (self._history, number, known, mark)

    def watch(self, seat: SupportsIndex, move: object) -> list[Game]:
        """Play a move, and return a read-only game for each `beat` that it ran through."""
        film: list[AnyState] = []
        self._state.film = film
        try:
            self.play(seat, move)
        finally:
            self._state.film = None
        return [Game(state, None) for state in film]

    def can_undo(self, seat: SupportsIndex) -> bool:
        return self.undo_depth(seat) > 0

    def undo_depth(self, seat: SupportsIndex) -> int:
        """How many times in a row the seat could undo."""
        number = self._seat(seat)
        if self._seed is None or self._state.result is not None:
            return 0
        return marks.depth(self._history, number)

    def undo(self, seat: SupportsIndex) -> None:
        """Take back the seat's last choice and the forced steps after it."""
        self._take_back(seat, False)

    def restart_turn(self, seat: SupportsIndex) -> None:
        """Undo back to the start of the seat's turn, or as far towards it as undo is open."""
        self._take_back(seat, True)

    def copy(self) -> Game:
        twin = Game(self._state.copy(), self._seed)
        twin._follow(self)
        twin.rewound = self.rewound
        return twin

    def log(self, seat: SupportsIndex | None) -> list[Event]:
        return self.log_since(seat, None)[0]

    def log_since(self, seat: SupportsIndex | None, mark: object) -> tuple[list[Event], bool]:
        """The events since `mark`, and True. If an undo went past it, the whole log and False."""
        bit = 1 << self._viewer(seat)
        events = []
        link = self._state.log
        while link and link is not mark:
            link, audience, wording, args = link
            if audience & bit:
                events.append(Event(self._box, wording, args))
        events.reverse()
        return events, link is mark

    def log_mark(self) -> object:
        """The log's present end, for `log_since`."""
        return self._state.log

    def log_length(self, seat: SupportsIndex | None) -> int:
        bit = 1 << self._viewer(seat)
        length = 0
        link = self._state.log
        while link:
            link, audience, _, _ = link
            if audience & bit:
                length += 1
        return length

    def view(self, seat: SupportsIndex | None) -> View:
        viewer = self._viewer(seat)
        offer = () if viewer == SPECTATOR else self.legal_moves(viewer)
        return View(self._state, viewer, self.to_move, offer)

    def record(self) -> Record:
        if self._seed is None:
            raise RecordError("A sampled or hand-set game has no record.")
        return record_of(self._box.setup, self._seed, marks.choices(self._history), self.rewound)

    def __copy__(self) -> Game:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Game:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        # Chains are flattened: pickle would recurse once for each link.
        state = self._state.copy()
        log = None if state.log is None else unchain(state.log)
        state.log = None
        history = unchain(self._history)
        return _unpickled, (state, self._seed, history, log, bool(self.to_move), self.rewound)

    def __repr__(self) -> str:
        status = "over" if self.result else f"to move: {', '.join(map(str, self.to_move))}"
        return f"<{self.info.title} for {self.seats}, {status}>"

    def _seat(self, seat: object) -> int:
        number = seat if type(seat) is int else whole_number(seat, "A seat")
        if not 0 <= number < self._box.seats:
            raise SetupError(f"There is no seat {quoted(number)}; they are 0 to {self.seats - 1}.")
        return number

    def _viewer(self, seat: object) -> int:
        return SPECTATOR if seat is None else self._seat(seat)

    def _checked(self, seat: object, move: object, known: Move | None) -> tuple[int, Move]:
        try:
            number = self._seat(seat)
        except SetupError as error:
            raise IllegalMove(str(error), self.info.turn_rule, "not_your_turn") from None
        if known is None and isinstance(move, str):
            known = self._box.by_text.get(normal(move))
        if known is not None and known in self.legal_moves(number):
            return number, known
        # Worded from the seat's view, so that a refusal cannot tell a secret.
        refusal = self.view(number).refusal(move)
        assert refusal is not None
        raise refusal.error()

    def _settle(self, playing_forced: bool = True) -> None:
        """Run the agenda until a seat has a choice or the game ends."""
        state = self._state
        agenda = state.agenda
        steps = 0
        while agenda:
            steps += 1
            if steps > MAX_STEPS:  # custom components can leave every seat one move for ever
                raise ComponentError("With these components play runs on with no choice to make.")
            step = agenda[-1]
            if isinstance(step, Question):
                moves = step.moves(state)
                if len(moves) > 1 or (moves and (step.always_ask or not playing_forced)):
                    self._asked = step.seat
                    self._offer = tuple(moves)
                    self.to_move = (step.seat,)
                    return
                agenda.pop()
                if moves:
                    step.play(state, moves[0])
                else:
                    step.run(state)
            elif isinstance(step, Sealed):
                if self._open(step):
                    return
            else:
                agenda.pop()
                step.run(state)
        if state.result is None:
            raise RuntimeError("the agenda ran out before the game ended")
        self._asked = -1
        self._offer = ()
        self.to_move = ()

    def _open(self, phase: Sealed[Any]) -> bool:
        """Ask the seats of a secret phase. If none has a pick to make, reveal and return False."""
        state = self._state
        seats = range(self._box.seats)
        if not state.picks:
            state.picks = ((),) * self._box.seats
        self._asked = -1
        self._offer = ()
        self._sealed_offers = tuple([self._sealed_offer(phase, seat) for seat in seats])
        self.to_move = tuple([seat for seat in seats if self._sealed_offers[seat]])
        if not self.to_move:
            self._reveal(phase)
            return False
        if phase.several:
            state.chance.show(1 << self._box.seats)  # shown to no real seat, to close undo
        return True

    def _sealed_offer(self, phase: Sealed[Any], seat: int) -> Offer:
        question = phase.ask(self._state, seat, self._state.picks[seat])
        return () if question is None else tuple(question.moves(self._state))

    def _pick(self, seat: int, move: Move) -> None:
        state = self._state
        state.chance.shown = 0
        phase = state.agenda[-1]
        assert isinstance(phase, Sealed)
        picks = list(state.picks)
        picks[seat] += (move,)
        state.picks = tuple(picks)
        offers = list(self._sealed_offers)
        offers[seat] = self._sealed_offer(phase, seat)
        self._sealed_offers = tuple(offers)
        if not offers[seat]:
            self.to_move = tuple([other for other in self.to_move if other != seat])
        mark = marks.SEALED
        if not self.to_move:
            mark = marks.CLOSED
            self._reveal(phase)
            self._settle()
        self._history = (self._history, seat, move, mark)

    def _reveal(self, phase: Sealed[Any]) -> None:
        state = self._state
        picks = state.picks
        state.agenda.pop()
        state.picks = ()
        self._sealed_offers = ()
        state.chance.show()
        phase.reveal(state, picks)

    def _take_back(self, seat: SupportsIndex, whole_turn: bool) -> None:
        if self._seed is None or not self.can_undo(seat):
            raise IllegalMove("There is no move that this seat can still take back", code="no_undo")
        standing = marks.taken_back(self._history, self._seat(seat), whole_turn)
        earlier = replayed(self._box.setup, self._seed, standing)
        self._state = earlier._state
        self._follow(earlier)

    def _follow(self, other: Game) -> None:
        """Take over another game's history and pending question."""
        self._history = other._history
        self.to_move = other.to_move
        self._asked = other._asked
        self._offer = other._offer
        self._sealed_offers = other._sealed_offers


def dealt(setup: Setup, seed: int) -> Game:
    try:
        game = Game(setup.info.part("rules").deal(open_box(setup), seeded(seed)), seed)
        game._settle()
    except Exception as error:
        setup.blame(error)
        raise
    return game


def replayed(setup: Setup, seed: int, moves: Iterable[tuple[int, str]]) -> Game:
    game = dealt(setup, seed)
    for number, (seat, move) in enumerate(moves):
        try:
            game.play(seat, move)
        except IllegalMove as error:
            place = f"Move {number + 1} of the record ({quoted(str(move))} by seat {quoted(seat)})"
            raise RecordError(f"{place} is illegal: {error}.") from None
        except Exception as error:
            setup.blame(error)
            raise
    return game


def resumed(state: AnyState, playing_forced: bool = True) -> Game:
    """A game with no record that goes on from `state`."""
    game = Game(state, None)
    game._settle(playing_forced)
    return game


def _unpickled(
    state: AnyState,
    seed: int | None,
    history: list[tuple[Any, ...]],
    log: list[tuple[Any, ...]] | None,
    waiting: bool,
    rewound: bool,
) -> Game:
    state.log = None if log is None else enchain(log)
    game = Game(state, seed)
    game._history = enchain(history)
    game.rewound = rewound
    if waiting:
        game._settle(False)
    return game
