"""A lesson as plain text, made by clicking through it."""

from __future__ import annotations

from collections.abc import Iterator

from petteia.school.lessons.checks import check_fit
from petteia.school.lessons.script import Script
from petteia.school.lessons.tutor import Progress, Tutor
from petteia.school.lessons.wording import worded
from petteia.screen.markup import as_text


def lines(script: Script) -> Iterator[str]:
    """Raises LessonError if a move cannot be made by clicking, or a step no longer fits."""
    tutor = Tutor(script)
    yield script.lesson.title
    read = len(script.frames[0].log(tutor.learner))
    for number, stage in enumerate(script.stages):
        place = Progress(number)
        events = script.frames[tutor.stop(place)].log(tutor.learner)
        for event in events[read:]:
            yield f"    | {as_text(event.markup, script.roster)}"
        read = len(events)
        text = worded(script, stage, f"{stage.step.say}\n\n{stage.step.do}")
        yield f"{number + 1}. {text.striptags()}"
        for event in stage.quote:
            yield f'    " {as_text(event.markup, script.roster)}'
        check_fit(script, number)
        while click := tutor.next_click(place):
            yield f"    > {click.label}"
            following = tutor.answer(place, click.run, click.draft)
            assert isinstance(following, Progress)
            if click.run and not following.done:
                break
            place = following
