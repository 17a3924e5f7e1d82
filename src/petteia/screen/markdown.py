"""Markdown with a game's icons in it: `{brick}`, `{coin|3 coins}`, and places as `{@roma|Roma}`."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt
from markupsafe import Markup

from petteia.screen.markup import icon

MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
BRACES = re.compile(r"\{(@?)([a-z][\w:-]*)(?:\|([^{}<]*))?\}")


def prose(text: str) -> Markup:
    return Markup(BRACES.sub(_drawn, MARKDOWN.render(text)))


def _drawn(found: re.Match[str]) -> str:
    words = found[2].replace("_", " ") if found[3] is None else found[3]
    if found[1]:
        return f'<span class="at" data-at="{found[2]}">{words}</span>'
    return f'<span class="named">{icon(found[2])!s} {words}</span>'
