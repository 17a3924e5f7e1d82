"""A lesson's file: its steps, and the record that they walk through. See docs/learning.md."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Sequence
from functools import cache
from importlib import resources
from itertools import groupby
from typing import Annotated

import msgspec

from petteia import catalogue
from petteia.engine import Game, GameInfo, PetteiaError, Value
from petteia.engine.errors import quoted
from petteia.engine.move import normal
from petteia.engine.reading import read_text, read_toml
from petteia.engine.schema import Fault
from petteia.engine.schema.convert import fitted
from petteia.engine.setup import checked_setup

FORMAT = 1
MAX_BYTES = 500_000
Turn = tuple[int, str]  # a seat and its move
Prose = Annotated[str, msgspec.Meta(max_length=2000)]


class LessonError(PetteiaError):
    """A lesson that cannot be read, or that no longer plays."""


class LessonStep(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    say: Prose
    do: Prose = ""
    play: tuple[str, ...] = ()  # patterns of the learner's moves
    why: Prose = ""  # what a learner who makes another move is told
    quiz: bool = False  # the answer is pointed at only after a wrong move
    rival: tuple[str, ...] = ()  # patterns of moves that a rival makes first
    until: str = ""  # play on to a kind of question, or "ready", "quote", "end" or "win"
    skip: bool = False  # jump there, without showing the moves on the way
    event: str = ""  # a pattern of the kind and facts of the log event that the step quotes
    quote: str = ""  # or else a pattern of its words
    light: tuple[str, ...] = ()
    rule: str = ""
    shows: tuple[str, ...] = ()  # patterns of what the words rely on the screen to say


class LessonRecord(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A record from the deal to the lesson's last move."""

    players: int
    seed: str | int = "1"
    options: dict[str, Value] = {}
    components: str | None = None  # the name of a set. By default it is the newest.
    seat: Annotated[int, msgspec.Meta(ge=0)] = 0  # the learner's
    start: Annotated[int, msgspec.Meta(ge=0)] = 0  # moves made before the lesson opens
    moves: Annotated[str, msgspec.Meta(max_length=MAX_BYTES)] = ""


class Lesson(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    format: int
    game: str
    title: Annotated[str, msgspec.Meta(max_length=200)]
    about: Prose
    steps: Annotated[tuple[LessonStep, ...], msgspec.Meta(min_length=1, max_length=100)] = (
        msgspec.field(name="step")
    )
    record: LessonRecord
    auto: tuple[str, ...] = ()  # kinds of question that are answered for the learner
    extra: bool = False  # about an option, so that the first game comes before it

    @property
    def info(self) -> GameInfo:
        return catalogue.find(self.game)

    def deal(self) -> Game:
        line = self.record
        setup = checked_setup(self.info, line.players, line.options, component_set=line.components)
        game = catalogue.start(setup, line.seed)
        if line.seat >= game.seats:
            raise LessonError(f"The record has no seat {quoted(line.seat)} for the learner.")
        return game


@cache
def lessons_of(info: GameInfo) -> dict[str, Lesson]:
    """In the order of their files, by name: that of `2-trade.toml` is "trade"."""
    folder = resources.files(info.package) / "lessons"
    numbered = [
        (int(found[1]), found[2], file)
        for file in (folder.iterdir() if folder.is_dir() else ())
        if (found := re.fullmatch(r"([0-9]+)-([\w-]+)\.toml", file.name))
    ]
    numbered.sort(key=lambda each: each[:2])
    return {name: parse_lesson(file.read_bytes()) for _, name, file in numbered}


def parse_lesson(data: bytes | str) -> Lesson:
    if len(data) > MAX_BYTES:
        raise LessonError(f"The lesson is over the limit of {MAX_BYTES // 1000} kB.")
    text = read_text(data, LessonError)
    found = read_toml(text, LessonError)
    version = {key.casefold(): value for key, value in found.items()}.get("format")
    if type(version) is int and version != FORMAT:
        raise LessonError(f"Lesson format {quoted(version)} needs another Petteia.")
    try:
        lesson = msgspec.convert(fitted(found, Lesson), Lesson)
    except Fault as fault:
        raise LessonError(fault.sentence(text, found)) from None
    for number, step in enumerate(lesson.steps, 1):
        if not bool(step.play) == bool(step.do) == bool(step.why):
            raise LessonError(f"Step {number} needs all of do, play and why, or none of them.")
        if normal(step.until) == "quote" and not (step.event or step.quote):
            raise LessonError(f"Step {number} plays on until a quote, but has no event or quote.")
    return lesson


def parse_moves(text: str) -> list[Turn]:
    """Moves written as "0: play architect, stop; 1: play prefect"."""
    turns = []
    for run in filter(str.strip, text.split(";")):
        found = re.fullmatch(r"\s*([0-9]{1,2})\s*:(.+)", run, re.DOTALL)
        if found is None:
            raise LessonError(f"Write moves as SEAT: MOVE, MOVE; not {quoted(run.strip())}.")
        turns += [(int(found[1]), normal(move)) for move in found[2].split(",")]
    return turns


def written_moves(turns: Sequence[Turn]) -> str:
    runs = groupby(turns, key=lambda turn: turn[0])
    text = "; ".join(f"{seat}: {', '.join(move for _, move in run)}" for seat, run in runs)
    return textwrap.fill(text, 100, break_on_hyphens=False, break_long_words=False)
