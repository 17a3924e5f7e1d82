"""A view as one self-contained piece of HTML."""

from __future__ import annotations

from html import escape

from markupsafe import Markup

from petteia.engine import View
from petteia.screen.frame import FRAME, Picture, backdrop_of, draw_table, frame_styles, symbols_of
from petteia.screen.players import Roster


def still_page(view: View, roster: Roster | None = None) -> str:
    """The whole table as a page that needs no server and runs no script."""
    own = Markup(view.info.read("screen/style.css"))
    styles = frame_styles() + own
    return bare_page(view, draw_table(view, (), roster), styles, symbols_of(view.info))


def bare_page(view: View, picture: Picture, styles: str = "", symbols: str = "") -> str:
    """A picture in the frame's HTML."""
    return FRAME.render(
        "still.html",
        info=view.info,
        styles=styles,
        symbols=symbols,
        backdrop=backdrop_of(view.state.box),
        regions={name: Markup(html) for name, html in picture.regions.items()},
        log_lines=Markup("".join(picture.log)),
    )


def notebook_html(view: View, roster: Roster | None = None) -> str:
    # An iframe keeps our styles and ids apart from the notebook's and from other boards.
    page = escape(str(still_page(view, roster)))
    return (
        f'<iframe title="{escape(view.info.title)}" sandbox srcdoc="{page}"'
        ' style="width:100%;min-width:900px;height:720px;border:0"></iframe>'
    )
