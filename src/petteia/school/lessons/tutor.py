"""A lesson in progress. The learner's place is three small values, so nothing is stored."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from petteia.engine import Game, GameInfo, View
from petteia.school.lessons.clicks import Screenful
from petteia.school.lessons.format import LessonError, lessons_of
from petteia.school.lessons.script import Course, Stage, fits, rehearse
from petteia.screen.scene import Control

MOST_FRAMES = 45  # a longer stretch of play is jumped over


class Place(NamedTuple):
    step: int = 0
    done: int = 0  # of the step's moves
    draft: str = ""


class Mistake(NamedTuple):
    reason: str  # Markdown, as in a lesson, or marked-up words if `rule` is given
    rule: str = ""


@lru_cache(maxsize=64)
def tutor_of(info: GameInfo, name: str) -> Tutor:
    return Tutor(rehearse(lessons_of(info)[name]))


class Tutor:
    def __init__(self, course: Course) -> None:
        self.course = course
        self.learner = course.lesson.record.seat
        self._screens: dict[int, Screenful] = {}

    def knows(self, place: Place) -> bool:
        """Whether a learner could be here. A draft must have been offered by a click."""
        stages = self.course.stages
        if not (0 <= place.step < len(stages) and 0 <= place.done < len(stages[place.step].rests)):
            return False
        if place.draft and stages[place.step].moves:
            self.next_click(place._replace(draft=""))
            return self._screen(place).offers(place.draft)
        return not place.draft

    def stage(self, place: Place) -> Stage:
        return self.course.stages[place.step]

    def rest(self, place: Place) -> int:
        return self.stage(place).rests[place.done]

    def view(self, place: Place) -> View:
        return self.course.frames[self.rest(place)].view(self.learner)

    def next_click(self, place: Place) -> Control | None:
        """None in a step that only explains."""
        if not self.stage(place).moves:
            return None
        route = self._route(place, place.draft)
        if route is None:
            move = self.stage(place).moves[place.done]
            raise LessonError(f"Step {place.step + 1}: nothing on the screen plays {move!r}.")
        return route[0]

    def answer(self, place: Place, run: tuple[str, ...], draft: str = "") -> Place | Mistake:
        """Judge a click: a run of moves or, with none, a new draft."""
        stage = self.stage(place)
        if not stage.moves:
            return Mistake("There is no move to make in this step. Read on with **Next**.")
        wanted = self._wanted(place)
        if not run:
            return place._replace(draft=draft) if self._nearer(place, draft) else _why(stage)
        if run == wanted[: len(run)]:
            done = place.done + len(run)
            return Place(place.step, done) if len(run) < len(wanted) else self.after(place)
        if refusal := self.view(place).refusal(run[0]):
            return Mistake(refusal.reason, refusal.rule)
        game, pattern = self.course.frames[self.rest(place)], stage.patterns[place.done]
        if (
            run[0] != wanted[0]
            and not stage.step.quiz
            and fits(game, (self.learner, run[0]), pattern)
        ):
            return Mistake("The rules allow that too, but this lesson goes on with the marked one.")
        return _why(stage)

    def after(self, place: Place) -> Place:
        return Place(min(place.step + 1, len(self.course.stages) - 1))

    def passing(self, old: Place, new: Place) -> list[Game]:
        """What is worth showing on the way from one place to the next."""
        first, last = self.rest(old), self.rest(new)
        frames = self.course.frames
        lengths = [len(frame.log(self.learner)) for frame in frames[first:last]]
        eventful = [
            frames[first + n] for n in range(1, len(lengths)) if lengths[n] != lengths[n - 1]
        ]
        jumping = new.step != old.step and self.stage(new).step.skip
        if jumping or len(eventful) > MOST_FRAMES:
            return eventful[: bool(self.stage(old).moves)]  # the learner's own move is still seen
        return eventful

    def _wanted(self, place: Place) -> tuple[str, ...]:
        return self.stage(place).moves[place.done :]

    def _screen(self, place: Place) -> Screenful:
        rest = self.rest(place)
        if rest not in self._screens:
            self._screens[rest] = Screenful(self.view(place), self.course.roster)
        return self._screens[rest]

    def _route(self, place: Place, draft: str) -> list[Control] | None:
        return self._screen(place).route(self._wanted(place), draft)

    def _nearer(self, place: Place, draft: str) -> bool:
        """Whether a draft is on some way to the step's moves, not only on the marked one."""
        if not any(not c.run and c.draft == draft for c in self._screen(place).clicks(place.draft)):
            return False
        if not draft:
            return True
        before, after = self._route(place, place.draft), self._route(place, draft)
        if before is None or after is None:
            return False
        harmless = len(after) == len(before) and (len(after) == 1 or after[0] != before[0])
        return harmless or len(after) < len(before) or len(after[-1].run) > len(before[-1].run)


def _why(stage: Stage) -> Mistake:
    return Mistake(stage.step.why)
