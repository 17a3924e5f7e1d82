"""The hosting guide, for what a device cannot do alone."""

import re
from importlib import resources

from markupsafe import Markup

from petteia.pages.routing import Call, Reply, once
from petteia.site.device.routing import route


@route("GET", "/hosting", prebuilt=once)
def hosting_guide(call: Call) -> Reply:
    from petteia.screen.markdown import MARKDOWN

    text = resources.files("petteia.site").joinpath("hosting.md").read_text("utf-8")
    unlinked = re.sub(r"\[([^]]+)\]\([^)]+\)", r"\1", text)  # the other pages are not here
    return call.page("guide.html", text=Markup(MARKDOWN.render(unlinked)))
