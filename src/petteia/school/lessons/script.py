"""Plays a lesson's steps through a game, and keeps every frame that the learner will see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Protocol

from petteia.engine import Event, Game, IllegalMove
from petteia.engine.errors import quoted
from petteia.engine.move import normal
from petteia.engine.words import DETAIL
from petteia.school.lessons.format import Lesson, LessonError, LessonStep, Turn, parse_moves
from petteia.screen.markup import as_text
from petteia.screen.players import Occupant, Roster, by_colour

REPEATED = " ..."  # after a pattern: as many times as it can be played, perhaps none
MOST_BETWEEN = 60  # moves of others between two of the learner's
MOST_QUOTED = 4


class MoveSource(Protocol):
    """Where moves come from: the lesson's record, or bots while it is being mended."""

    def usual(self, game: Game, number: int) -> Turn | None:
        """Move `number` of the game, unless a step asks for another; None past the end."""

    def choices(self, game: Game, turn: Turn) -> Sequence[str]:
        """The moves that a step may use in place of that one, best first."""


class RecordedMoves:
    def __init__(self, turns: Sequence[Turn]) -> None:
        self._turns = turns

    def usual(self, game: Game, number: int) -> Turn | None:
        return self._turns[number] if number < len(self._turns) else None

    def choices(self, game: Game, turn: Turn) -> Sequence[str]:
        return turn[1:]


@dataclass(frozen=True)
class Stage:
    """A lesson's step, with the moves and frames that it came to in the game."""

    step: LessonStep
    moves: tuple[str, ...]  # the learner's
    patterns: tuple[str, ...]  # the pattern that each move matched
    stops: tuple[int, ...]  # the frame on show before each move; one frame if it has no move
    quote: tuple[Event, ...]


@dataclass(frozen=True)
class Script:
    """A lesson played through."""

    lesson: Lesson
    roster: Roster
    frames: tuple[Game, ...]  # positions and stills, in order
    stages: tuple[Stage, ...]
    turns: tuple[Turn, ...]  # the moves from the lesson's opening on


def matches(text: str, pattern: str) -> bool:
    """Shell wildcards, with "|" between alternatives, in any case."""
    return any(fnmatchcase(normal(text), normal(each)) for each in pattern.split("|"))


def fits(game: Game, turn: Turn, pattern: str) -> bool:
    """Whether a legal move fits "MOVE", or "MOVE # words in its label"."""
    move, _, words = pattern.partition("#")
    if not matches(turn[1], move):
        return False
    return not words or mentions(game.view(turn[0]).label(turn[1]), words)


def mentions(text: str, pattern: str) -> bool:
    return matches(text, "|".join(f"*{each.strip()}*" for each in pattern.split("|")))


def is_event(event: Event, pattern: str) -> bool:
    """Whether an event fits "KIND FACT ...": its kind, then as many of its `args` as are given."""
    facts = [event.kind, *[str(fact).replace(" ", "") for fact in event.args]]
    return any(
        len(words) <= len(facts) and all(map(matches, facts, words))
        for words in map(str.split, pattern.split("|"))
    )


def roster_of(game: Game, learner: int) -> Roster:
    occupants = tuple(
        Occupant(occupant.name, occupant.colour, "" if seat == learner else "scripted")
        for seat, occupant in enumerate(by_colour(game.seats))
    )
    return Roster(occupants, learner)


def script_of(lesson: Lesson) -> Script:
    """Play a lesson through on the engine. Raises LessonError where it no longer plays."""
    turns = parse_moves(lesson.record.moves)
    start = lesson.record.start
    if start > len(turns):
        raise LessonError(f"The lesson starts after {start} moves, but has only {len(turns)}.")
    game = lesson.deal()
    for number, turn in enumerate(turns[:start]):
        _play(game, turn, number)
    return ScriptBuilder(lesson, game, start, RecordedMoves(turns)).script()


def _play(game: Game, turn: Turn, number: int) -> list[Game]:
    try:
        return game.watch(*turn)
    except IllegalMove as error:
        move = f"{quoted(turn[1])} by seat {turn[0]}"
        raise LessonError(f"Move {number + 1} of the record ({move}): {error}.") from None


class ScriptBuilder:
    def __init__(self, lesson: Lesson, game: Game, number: int, source: MoveSource) -> None:
        self.lesson = lesson
        self.learner = lesson.record.seat
        self.roster = roster_of(game, self.learner)
        self.game = game
        self.source = source
        self.start = number
        self.turns: list[Turn] = []
        self.frames = [game.copy()]
        self.shown = 0  # the frame that the learner has reached
        self.quoted_from = 0  # a quote must come after this frame
        self.stages: list[Stage] = []

    @property
    def number(self) -> int:
        return self.start + len(self.turns)

    def script(self, steps: int | None = None) -> Script:
        """Play on until that many steps are done, or all."""
        for step in self.lesson.steps[len(self.stages) : steps]:
            try:
                self.stages.append(self._stage(step))
            except LessonError as error:
                where = f"Step {len(self.stages) + 1} of {self.lesson.title!r}"
                raise LessonError(f"{where}: {error}") from None
        frames = tuple(self.frames)
        return Script(self.lesson, self.roster, frames, tuple(self.stages), tuple(self.turns))

    def _stage(self, step: LessonStep) -> Stage:
        until = normal(step.until)
        if step.rival:
            line = self._await(step.rival, False, anyone=bool(until))
            for turn, _ in line:
                self._make(turn)
        if until == "quote":
            self._run_to_quote(step)
        elif until and until != "ready":
            self._run_until(until)
        line = self._await(step.play, True, anyone=until == "ready") if step.play else []
        while line and not line[0][1]:
            self._make(line.pop(0)[0])
        if step.play or (until != "quote" and (until or step.rival or self._just_played())):
            self.shown = len(self.frames) - 1
        quote = self._quoted(step)
        stops = [] if line else [self.shown]
        for turn, pattern in line:
            if pattern:
                self.shown = len(self.frames) - 1
                stops.append(self.shown)
            self._make(turn)
        if line:
            self.quoted_from = stops[0]
        made = [(turn[1], pattern) for turn, pattern in line if pattern]
        moves, patterns = tuple(m for m, _ in made), tuple(p for _, p in made)
        return Stage(step, moves, patterns, tuple(stops), quote)

    def _just_played(self) -> bool:
        return bool(self.stages and self.stages[-1].moves)

    def _make(self, turn: Turn) -> None:
        self.frames += _play(self.game, turn, self.number)
        self.frames.append(self.game.copy())
        self.turns.append(turn)

    def _next(self, wanted: str) -> Turn:
        turn = self.source.usual(self.game, self.number) if self.game.to_move else None
        if turn is None:
            raise LessonError(f"The record ends before {wanted}.")
        return turn

    def _kind(self, game: Game, seat: int) -> str:
        step = game.view(seat).step if 0 <= seat < game.seats else None
        return step.kind if step else ""

    def _is_auto(self, game: Game, seat: int) -> bool:
        return self._kind(game, seat) in map(normal, self.lesson.auto)

    def _run_until(self, until: str) -> None:
        game = self.game
        if until in ("end", "win"):
            while game.result is None:
                self._make(self._next("the game does"))
            if until == "win" and self.learner not in game.result.winners:
                raise LessonError("The learner does not win.")
            return
        while self.learner not in game.to_move or self._kind(game, self.learner) != until:
            self._make(self._next(f"the learner is asked {until!r}"))

    def _run_to_quote(self, step: LessonStep) -> None:
        pattern, anyone = step.event or step.quote, step.skip
        read = len(self.frames[self.shown].log(self.learner))
        while True:
            self.shown += 1
            if self.shown == len(self.frames):
                turn = self._next(f"the log says {pattern!r}")
                if turn[0] == self.learner and not anyone and not self._is_auto(self.game, turn[0]):
                    raise LessonError(f"The learner must move before the log says {pattern!r}.")
                self._make(turn)
            events = self.frames[self.shown].log(self.learner)
            if any(self._is_about(step, event) for event in events[read:]):
                return
            read = len(events)

    def _is_about(self, step: LessonStep, event: Event) -> bool:
        if step.event:
            return is_event(event, step.event)
        return mentions(as_text(event.markup, self.roster), step.quote)

    def _quoted(self, step: LessonStep) -> tuple[Event, ...]:
        """The last line that fits since the learner's last step, with the details under it."""
        pattern = step.event or step.quote
        if not pattern:
            return ()
        since = len(self.frames[self.quoted_from].log(self.learner)) if self.quoted_from else 0
        events = self.frames[self.shown].log(self.learner)[since:]
        found = [number for number, event in enumerate(events) if self._is_about(step, event)]
        if not found:
            raise LessonError(f"No new line of the log says {pattern!r}.")
        quote = [events[found[-1]]]
        for event in events[found[-1] + 1 :][: MOST_QUOTED - 1]:
            if event.depth != DETAIL or quote[0].depth == DETAIL:
                break
            quote.append(event)
        return tuple(quote)

    def _await(self, patterns: Sequence[str], own: bool, anyone: bool) -> list[tuple[Turn, str]]:
        """Play on until the patterns can be played, by the learner if `own`, else by a rival."""
        wanted = f"{'the learner' if own else 'a rival'} plays {', '.join(map(repr, patterns))}"
        while True:
            turn = self._next(wanted)
            if (turn[0] == self.learner) == own:
                line = self._line(self.game, self.number, patterns, own, 0)
                if line and line[0][1]:
                    return line
            if turn[0] == self.learner and not anyone and not self._is_auto(self.game, turn[0]):
                raise LessonError(f"The record goes on with {turn[1]!r}, not as {wanted}.")
            self._make(turn)

    def _line(
        self, game: Game, number: int, patterns: Sequence[str], own: bool, between: int
    ) -> list[tuple[Turn, str]] | None:
        """Search depth first for moves that fit the patterns, with others' moves between them.

        Each comes with its pattern, or with "" if it is one of those in between.
        """
        if not patterns:
            return []
        pattern = patterns[0].removesuffix(REPEATED)
        repeated = pattern != patterns[0]
        turn = self.source.usual(game, number) if game.to_move else None
        acting = turn is not None and (turn[0] == self.learner) == own
        tries: list[tuple[Turn, str]] = []
        if turn is not None and acting:
            _play(game.copy(), turn, number)
            moves = [(turn[0], move) for move in self.source.choices(game, turn)]
            tries = [(move, pattern) for move in moves if fits(game, move, pattern)]
        if not tries and repeated:
            return self._line(game, number, patterns[1:], own, between)
        if not tries and turn is not None and between < MOST_BETWEEN:
            free = own and not acting
            tries = [(turn, "")] if free or self._is_auto(game, turn[0]) else []
        for move, fitted in tries:
            after = game.copy()
            _play(after, move, number)
            rest = patterns[1:] if fitted and not repeated else patterns
            line = self._line(after, number + 1, rest, own, 0 if fitted else between + 1)
            if line is not None:
                return [(move, fitted), *line]
        return None
