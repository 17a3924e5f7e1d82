"""A lesson in progress. The learner's progress is three small values, so nothing is stored."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from petteia.engine import Game, GameInfo, View
from petteia.school.lessons.clicks import ClickFinder
from petteia.school.lessons.format import LessonError, lessons_of
from petteia.school.lessons.script import Script, Stage, fits, script_of
from petteia.screen.scene import Control

MOST_FRAMES = 45  # a longer stretch of play is jumped over


class Progress(NamedTuple):
    step: int = 0
    done: int = 0  # of the step's moves
    draft: str = ""


class Mistake(NamedTuple):
    reason: str  # Markdown, as in a lesson, or marked-up words if `rule` is given
    rule: str = ""


@lru_cache(maxsize=64)
def tutor_of(info: GameInfo, name: str) -> Tutor:
    return Tutor(script_of(lessons_of(info)[name]))


class Tutor:
    """Judges a learner's clicks against a script."""

    def __init__(self, script: Script) -> None:
        self.script = script
        self.learner = script.lesson.record.seat
        self._finders: dict[int, ClickFinder] = {}

    def knows(self, progress: Progress) -> bool:
        """Whether the browser's progress is possible. A draft must have been offered by a click."""
        stages = self.script.stages
        if not (
            0 <= progress.step < len(stages)
            and 0 <= progress.done < len(stages[progress.step].stops)
        ):
            return False
        if progress.draft and stages[progress.step].moves:
            self.next_click(progress._replace(draft=""))
            return self._finder(progress).offers(progress.draft)
        return not progress.draft

    def stage(self, progress: Progress) -> Stage:
        return self.script.stages[progress.step]

    def stop(self, progress: Progress) -> int:
        return self.stage(progress).stops[progress.done]

    def view(self, progress: Progress) -> View:
        return self.script.frames[self.stop(progress)].view(self.learner)

    def next_click(self, progress: Progress) -> Control | None:
        """The click to point at, or None in a step that only explains."""
        if not self.stage(progress).moves:
            return None
        route = self._route(progress, progress.draft)
        if route is None:
            move = self.stage(progress).moves[progress.done]
            raise LessonError(f"Step {progress.step + 1}: nothing on the screen plays {move!r}.")
        return route[0]

    def answer(
        self, progress: Progress, run: tuple[str, ...], draft: str = ""
    ) -> Progress | Mistake:
        """Judge a click: a run of moves or, with none, a new draft."""
        stage = self.stage(progress)
        if not stage.moves:
            return Mistake("There is no move to make in this step. Read on with **Next**.")
        wanted = self._wanted(progress)
        if not run:
            return progress._replace(draft=draft) if self._nearer(progress, draft) else _why(stage)
        if run == wanted[: len(run)]:
            done = progress.done + len(run)
            return Progress(progress.step, done) if len(run) < len(wanted) else self.after(progress)
        if refusal := self.view(progress).refusal(run[0]):
            return Mistake(refusal.reason, refusal.rule)
        game, pattern = self.script.frames[self.stop(progress)], stage.patterns[progress.done]
        if (
            run[0] != wanted[0]
            and not stage.step.quiz
            and fits(game, (self.learner, run[0]), pattern)
        ):
            return Mistake("The rules allow that too, but this lesson goes on with the marked one.")
        return _why(stage)

    def after(self, progress: Progress) -> Progress:
        return Progress(min(progress.step + 1, len(self.script.stages) - 1))

    def passing(self, old: Progress, new: Progress) -> list[Game]:
        """The frames to show between two stops: those in which the log grew."""
        first, last = self.stop(old), self.stop(new)
        frames = self.script.frames
        lengths = [len(frame.log(self.learner)) for frame in frames[first:last]]
        eventful = [
            frames[first + n] for n in range(1, len(lengths)) if lengths[n] != lengths[n - 1]
        ]
        jumping = new.step != old.step and self.stage(new).step.skip
        if jumping or len(eventful) > MOST_FRAMES:
            return eventful[: bool(self.stage(old).moves)]  # the learner's own move is still seen
        return eventful

    def _wanted(self, progress: Progress) -> tuple[str, ...]:
        return self.stage(progress).moves[progress.done :]

    def _finder(self, progress: Progress) -> ClickFinder:
        stop = self.stop(progress)
        if stop not in self._finders:
            self._finders[stop] = ClickFinder(self.view(progress), self.script.roster)
        return self._finders[stop]

    def _route(self, progress: Progress, draft: str) -> list[Control] | None:
        return self._finder(progress).route(self._wanted(progress), draft)

    def _nearer(self, progress: Progress, draft: str) -> bool:
        """Whether a draft is on some way to the step's moves, not only on the marked one."""
        if not any(
            not c.run and c.draft == draft for c in self._finder(progress).clicks(progress.draft)
        ):
            return False
        if not draft:
            return True
        before, after = self._route(progress, progress.draft), self._route(progress, draft)
        if before is None or after is None:
            return False
        harmless = len(after) == len(before) and (len(after) == 1 or after[0] != before[0])
        return harmless or len(after) < len(before) or len(after[-1].run) > len(before[-1].run)


def _why(stage: Stage) -> Mistake:
    return Mistake(stage.step.why)
