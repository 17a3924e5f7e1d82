"""A game's rules.md, as a page and rule by rule."""

from __future__ import annotations

import re
from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from petteia.engine import GameInfo

RULE_ID = r"[A-Z]+-\d+[a-z]?"


@cache
def rules_by_id(info: GameInfo) -> dict[str, str]:
    """Each rule's Markdown, with whatever is indented under it."""
    pattern = rf"^- \*\*({RULE_ID})\*\*.*(?:\n+ +\S.*)*"
    return {rule[1]: rule[0] for rule in re.finditer(pattern, info.read("rules.md"), re.MULTILINE)}


@cache
def rules_html(info: GameInfo) -> Markup:
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(info.read("rules.md"))
    known = rules_by_id(info)

    def link(found: re.Match[str]) -> str:
        if found[1]:
            return (
                f'<b class="rule-id" id="{found[1]}">{found[1]}</b>'
                if found[1] in known
                else found[0]
            )
        return f'<a href="#{found[0]}">{found[0]}</a>' if found[0] in known else found[0]

    return Markup(re.sub(rf"<strong>({RULE_ID})</strong>|\b{RULE_ID}\b", link, html))
