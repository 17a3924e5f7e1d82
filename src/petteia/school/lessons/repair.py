"""Finds a new record for a lesson's steps, after the rules or the components have changed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

import msgspec

from petteia.bots import EasyBot
from petteia.engine import Game, IllegalMove
from petteia.engine.reading import read_text
from petteia.school.lessons import transcript
from petteia.school.lessons.checks import check_fit
from petteia.school.lessons.format import (
    Lesson,
    LessonError,
    LessonRecord,
    Turn,
    parse_lesson,
    parse_moves,
    written_moves,
)
from petteia.school.lessons.script import Script, ScriptBuilder, script_of

MOST_MOVES = 400  # that one lesson may run through
SAME_DEAL = 10  # tries on the lesson's own seed, before other seeds


class BotMoves:
    """`easy` bots, rivals before the learner. A step may ask for any legal move."""

    def __init__(self, learner: int, bot_seed: int, last: int) -> None:
        self._learner = learner
        self._seed = bot_seed
        self._last = last

    def usual(self, game: Game, number: int) -> Turn | None:
        if number > self._last:
            return None
        seat = min(game.to_move, key=lambda seat: seat == self._learner)
        return seat, str(EasyBot(self._seed * 100_000 + number).choose(game.view(seat)))

    def choices(self, game: Game, turn: Turn) -> Sequence[str]:
        others = [str(move) for move in game.legal_moves(turn[0]) if move != turn[1]]
        Random(self._seed).shuffle(others)
        return [turn[1], *others]


def mended(lesson: Lesson, tries: int, bot_seed: int = 0) -> LessonRecord:
    """A record that the steps fit. It keeps the deal and the opening moves if it can."""
    old = lesson.record
    failures: Counter[str] = Counter()
    for attempt in range(tries):
        seed = old.seed if attempt < SAME_DEAL else bot_seed + attempt
        dealt = msgspec.structs.replace(lesson, record=msgspec.structs.replace(old, seed=str(seed)))
        opening = parse_moves(old.moves)[: old.start] if attempt < SAME_DEAL else []
        for game, turns in _starts(dealt, opening, bot_seed + attempt):
            source = BotMoves(old.seat, bot_seed + attempt, len(turns) + MOST_MOVES)
            try:
                script = _fitted(ScriptBuilder(dealt, game.copy(), len(turns), source))
                moves = written_moves([*turns, *script.turns])
                line = msgspec.structs.replace(dealt.record, start=len(turns), moves=moves)
                list(transcript.lines(script_of(msgspec.structs.replace(lesson, record=line))))
                return line
            except LessonError as error:
                failures[str(error)] += 1
    furthest = max(failures, key=_step_of, default="The game is over before the lesson starts.")
    raise LessonError(f"No game in {tries} fits. The best got this far: {furthest}")


def _fitted(builder: ScriptBuilder) -> Script:
    """Build the script, checking the earlier steps first: the last may play to the game's end."""
    script = builder.script(len(builder.lesson.steps) - 1)
    opening = next((stage for stage in script.stages if stage.moves or stage.step.until), None)
    if builder.start and opening and not opening.step.until and opening.stops[0]:
        raise LessonError("Step 1: The lesson should open at the learner's first move.")
    for number in range(len(script.stages)):
        check_fit(script, number)
    return builder.script()


def _step_of(failure: str) -> int:
    found = re.match(r"Step (\d+)", failure)
    return int(found[1]) if found else 0


def _starts(
    lesson: Lesson, opening: list[Turn], bot_seed: int
) -> Iterator[tuple[Game, list[Turn]]]:
    """Where the lesson could open: at the deal, or at each of the learner's later decisions."""
    line = lesson.record
    game = lesson.deal()
    turns: list[Turn] = []
    with suppress(IllegalMove):
        for turn in opening:
            game.play(*turn)
            turns.append(turn)
    bots = BotMoves(line.seat, bot_seed, 10 * MOST_MOVES)
    while game.to_move and (following := bots.usual(game, len(turns))):
        if not line.start or (len(turns) >= line.start and following[0] == line.seat):
            yield game, turns
        if not line.start:
            return
        game.play(*following)
        turns.append(following)


def rewritten(data: bytes | str, line: LessonRecord) -> str:
    """A lesson's file with another record, which is its last table. The rest stays as typed."""
    text = read_text(data, LessonError)
    head = re.split(r"(?im)^[ \t]*\[[ \t]*record[ \t]*\]", text)[0]
    chosen = ", ".join(f"{k} = {msgspec.json.encode(v).decode()}" for k, v in line.options.items())
    new = (
        f'{head}[record]\nplayers = {line.players}\nseed = "{line.seed}"\n'
        + (f"options = {{ {chosen} }}\n" if chosen else "")
        + (f'components = "{line.components}"\n' if line.components else "")
        + f'seat = {line.seat}\nstart = {line.start}\nmoves = """\n{line.moves}\n"""\n'
    )
    with suppress(LessonError):
        if parse_lesson(new).steps == parse_lesson(text).steps:
            return new
    raise LessonError("To be rewritten, [record] must be the last table of the file.")
