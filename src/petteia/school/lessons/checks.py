"""Checks that a step's words still fit its screen, since components and drawings change."""

from __future__ import annotations

import html
import re

from petteia.school.lessons.format import LessonError
from petteia.school.lessons.script import Course, mentions
from petteia.school.lessons.wording import lights
from petteia.screen.frame import backdrop_of, draw_table, symbols_of
from petteia.screen.markdown import BRACES
from petteia.screen.rulebook import rules_by_id

FRAME_IDS = ("bar", "board", "log", "map")
ATOM = re.compile(r"""\[([\w-]+)(?:([\^*]?)=["']([^"']*)["'])?\]|([.#])([\w-]+)""")


def check_fit(course: Course, number: int) -> None:
    stage = course.stages[number]
    step, info, learner = stage.step, course.lesson.info, course.lesson.record.seat
    frame = course.frames[stage.rests[0]]
    view = frame.view(learner)
    read = course.frames[course.stages[number - 1].rests[0]].log(learner) if number else None
    news = [] if read is None else frame.log(learner)[len(read) :]
    picture = draw_table(view, news, course.roster)
    filled = (f'<div id="{id}">{part}</div>' for id, part in picture.regions.items() if part)
    page = "".join([*filled, *picture.log, str(backdrop_of(view.state.box).svg)])
    page += "".join(f'<div id="{id}"></div>' for id in FRAME_IDS) + '<div data-panel="seats">'

    missing = [f"anything like {light}" for light in lights(stage) if not _found(light, page)]
    text = _text(page) if step.shows else ""
    missing += [repr(each) for each in step.shows if not mentions(text, each)]
    for place, name, _ in BRACES.findall(f"{step.say} {step.do} {step.why}"):
        if place and f'data-place="{name}"' not in page:
            missing.append(f"the place {name!r}")
        elif not place and f'id="i-{name}"' not in symbols_of(info):
            missing.append(f"the icon {name!r}")
    if step.rule and step.rule not in rules_by_id(info):
        missing.append(f"the rule {step.rule}")
    if missing:
        where = f"Step {number + 1} of {course.lesson.title!r}"
        raise LessonError(f"{where} no longer fits: the screen lacks {missing[0]}.")


def _found(selector: str, page: str) -> bool:
    """Whether each class, id and attribute that the selector names is somewhere on the page."""
    for name, how, value, mark, word in ATOM.findall(re.sub(r":not\([^)]*\)", "", selector)):
        if mark == ".":
            pattern = rf'class="(?:[^"]* )?{word}[ "]'
        elif mark:
            pattern = f'id="{word}"'
        else:
            before, after = '[^"]*' * (how == "*"), '"' * (not how)
            pattern = f' {name}="{before}{re.escape(value)}{after}' if value else f" {name}"
        if not re.search(pattern, page):
            return False
    return True


def _text(page: str) -> str:
    """All that can be read, tips and labels included. An amount reads as "2 coins"."""
    page += html.unescape(" ".join(re.findall(r'data-tip="([^"]*)"', page)))
    page = re.sub(r'<span class="amount[^>]*aria-label="([^"]*)".*?</span>', r"\1", page)
    labels = " ".join(re.findall(r'aria-label="([^"]*)"', page))
    return html.unescape(f"{re.sub(r'<[^>]*>', ' ', page)} {labels}")
