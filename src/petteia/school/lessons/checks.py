"""Checks that a step still fits its screen, since components and drawings change."""

from __future__ import annotations

from bs4 import BeautifulSoup
from soupsieve import SelectorSyntaxError

from petteia.engine.errors import quoted
from petteia.school.lessons.format import LessonError
from petteia.school.lessons.script import Script, Stage, mentions
from petteia.school.lessons.wording import lights
from petteia.screen.frame import draw_table, symbols_of
from petteia.screen.markdown import BRACES
from petteia.screen.notebook import bare_page
from petteia.screen.rulebook import rules_by_id


def check_fit(script: Script, number: int) -> None:
    """Raise LessonError if step `number` names something that its screen lacks."""
    stage, info = script.stages[number], script.lesson.info
    step = stage.step
    named = BRACES.findall(f"{step.say} {step.do} {step.why}")
    selectors = lights(stage) + [f'[data-place="{name}"]' for place, name, _ in named if place]
    missing = []
    if selectors or step.shows:
        page = _page(script, stage, number)
        missing += [f"anything like {each}" for each in selectors if not _selects(page, each)]
        text = _text(page) if step.shows else ""
        missing += [repr(each) for each in step.shows if not mentions(text, each)]
    icons = [name for place, name, _ in named if not place]
    missing += [f"the icon {name!r}" for name in icons if f'id="i-{name}"' not in symbols_of(info)]
    if step.rule and step.rule not in rules_by_id(info):
        missing.append(f"the rule {step.rule}")
    if missing:
        where = f"Step {number + 1} of {script.lesson.title!r}"
        raise LessonError(f"{where} no longer fits: the screen lacks {missing[0]}.")


def _page(script: Script, stage: Stage, number: int) -> BeautifulSoup:
    """The step's table, with only the log lines that are new since the step before."""
    learner, frame = script.lesson.record.seat, script.frames[stage.stops[0]]
    earlier = script.frames[script.stages[max(number - 1, 0)].stops[0]]
    view, news = frame.view(learner), frame.log(learner)[earlier.log_length(learner) :]
    return BeautifulSoup(bare_page(view, draw_table(view, news, script.roster)), "html.parser")


def _selects(page: BeautifulSoup, selector: str) -> bool:
    try:
        return page.select_one(selector) is not None
    except (SelectorSyntaxError, NotImplementedError):
        raise LessonError(f"The light {quoted(selector)} is not a CSS selector.") from None


def _text(page: BeautifulSoup) -> str:
    """All that can be read, tips and labels included. An amount reads as "2 coins"."""
    tips = " ".join([str(each["data-tip"]) for each in page.select("[data-tip]")])
    texts = []
    for part in page, BeautifulSoup(f"<div>{tips}</div>", "html.parser"):
        for amount in part.select(".amount[aria-label]"):
            amount.replace_with(str(amount["aria-label"]))
        texts += [part.get_text(" "), *[str(e["aria-label"]) for e in part.select("[aria-label]")]]
    return " ".join(texts)
