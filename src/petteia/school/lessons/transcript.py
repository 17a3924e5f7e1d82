"""A lesson as plain text, made by clicking through it."""

from __future__ import annotations

from collections.abc import Iterator

from petteia.school.lessons.checks import check_fit
from petteia.school.lessons.script import Course
from petteia.school.lessons.tutor import Place, Tutor
from petteia.school.lessons.wording import worded
from petteia.screen.markup import as_text


def lines(course: Course) -> Iterator[str]:
    """Raises LessonError if a move cannot be made by clicking, or a step no longer fits."""
    tutor = Tutor(course)
    yield course.lesson.title
    read = len(course.frames[0].log(tutor.learner))
    for number, stage in enumerate(course.stages):
        place = Place(number)
        events = course.frames[tutor.rest(place)].log(tutor.learner)
        for event in events[read:]:
            yield f"    | {as_text(event.markup, course.roster)}"
        read = len(events)
        text = worded(course, stage, f"{stage.step.say}\n\n{stage.step.do}")
        yield f"{number + 1}. {text.striptags()}"
        for event in stage.quote:
            yield f'    " {as_text(event.markup, course.roster)}'
        check_fit(course, number)
        while click := tutor.next_click(place):
            yield f"    > {click.label}"
            following = tutor.answer(place, click.run, click.draft)
            assert isinstance(following, Place)
            if click.run and not following.done:
                break
            place = following
