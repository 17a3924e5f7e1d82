"""A step's text as HTML, and what it lights."""

from __future__ import annotations

import re

from markupsafe import Markup

from petteia.engine.words import TOKEN
from petteia.school.lessons.format import LessonError
from petteia.school.lessons.script import Script, Stage
from petteia.screen.markdown import prose
from petteia.screen.markup import as_html

NUMBERED = re.compile(r"\{([1-9])\}")


def worded(script: Script, stage: Stage, text: str) -> Markup:
    """`{1}` stands for the name of the step's first move, as the table words it."""

    def name(found: re.Match[str]) -> str:
        number = int(found[1]) - 1
        if number >= len(stage.moves):
            raise LessonError(f"A step with {len(stage.moves)} moves has no {found[0]}.")
        view = script.frames[stage.stops[number]].view(script.lesson.record.seat)
        label = view.label_parts(stage.moves[number]).name
        return f"<strong>{as_html(label, script.roster)!s}</strong>"

    return Markup(NUMBERED.sub(name, str(prose(text))))


def lights(stage: Stage) -> list[str]:
    """CSS selectors. `@ID` is a place, `panel:ID` a panel, and `quote` the quote's places."""
    found = []
    for light in stage.step.light:
        if light == "quote":
            named = (TOKEN.finditer(event.markup) for event in stage.quote)
            places = [token[2] for tokens in named for token in tokens if token[1] == "at"]
            found += [f'[data-place="{place}"]' for place in dict.fromkeys(places)]
        else:
            placed = re.sub(r"@([\w:-]+)", r'[data-place="\1"]', light)
            found.append(re.sub(r"\bpanel:([\w-]+)", r'[data-panel="\1"]', placed))
    return found
