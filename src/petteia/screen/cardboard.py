"""A game's cardboard.md: a set-up checklist, a teaching script and a note for the score pad.

It is a Jinja template of Markdown, which is given `box` and each option by its name.
"""

from __future__ import annotations

import re
from functools import cache
from hashlib import sha256
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined, Template, meta
from markupsafe import Markup

from petteia.engine import GameInfo, Option, Setup
from petteia.engine.box import open_box
from petteia.engine.words import count, listed
from petteia.screen.markdown import prose
from petteia.screen.rulebook import RULE_ID, rules_by_id

FILE = "cardboard.md"
PARTS = ("Set-up", "Teach", "Score")

# It makes Markdown, in which `prose` escapes any HTML.
_JINJA = Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
_JINJA.filters.update(listed=lambda parts, last="and": listed(map(str, parts), last), of=count)


class Step(NamedTuple):
    key: str  # from its words, so that a tick lasts only while the step is the same
    words: Markup


class Guide(NamedTuple):
    note: Markup  # above the checklist
    checklist: dict[str, list[Step]]  # by heading
    script: Markup
    pad_note: Markup


def offered_options(info: GameInfo) -> list[Option]:
    """Those that the file reads. The others, such as a round limit, mean nothing with a box."""
    used = meta.find_undeclared_variables(_JINJA.parse(info.read(FILE)))
    return [option for name, option in info.options.items() if name in used]


def guide(setup: Setup) -> Guide:
    info = setup.info
    parts = _sections(_template(info).render(setup.options, box=open_box(setup)), "#")
    set_up, script, pad_note = (parts.get(name, "") for name in PARTS)
    lists = _sections(set_up, "##")
    note = lists.pop("")
    checklist = {
        heading: [
            Step(sha256(step.encode()).hexdigest()[:8], _html(info, step))
            for step in map(str.strip, re.split(r"^- ", text, flags=re.MULTILINE))
            if step
        ]
        for heading, text in lists.items()
    }
    return Guide(_html(info, note), checklist, _html(info, script), _html(info, pad_note))


@cache
def _template(info: GameInfo) -> Template:
    return _JINJA.from_string(info.read(FILE))


def _sections(text: str, marks: str) -> dict[str, str]:
    """The text under each heading of one level. What comes before the first is under ""."""
    first, *rest = re.split(rf"^{marks} +(.*?) *$", text, flags=re.MULTILINE)
    return {"": first} | dict(zip(rest[::2], rest[1::2], strict=True))


def _html(info: GameInfo, markdown: str) -> Markup:
    """Rule ids become links."""
    known = rules_by_id(info)

    def link(found: re.Match[str]) -> str:
        rule = found[0]
        return f"[{rule}](/games/{info.name}/rules#{rule})" if rule in known else rule

    return prose(re.sub(rf"\b{RULE_ID}\b", link, markdown))
