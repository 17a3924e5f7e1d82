"""A view as one self-contained piece of HTML."""

from __future__ import annotations

from html import escape

from markupsafe import Markup

from petteia.engine import View
from petteia.screen.company import Company
from petteia.screen.table import FRAME, backdrop_of, draw_table, frame_file, symbols_of


def still_page(view: View, company: Company | None = None) -> str:
    """The whole table as a page that needs no server and runs no script."""
    info = view.info
    return FRAME.render(
        "still.html",
        info=info,
        styles=frame_file("base.css")
        + frame_file("table.css")
        + Markup(info.read("screen/style.css")),
        symbols=symbols_of(info),
        backdrop=backdrop_of(view.state.box),
        regions={
            name: Markup(html) for name, html in draw_table(view, (), company).regions.items()
        },
    )


def notebook_html(view: View, company: Company | None = None) -> str:
    # A frame keeps our styles and ids apart from the notebook's and from other boards.
    page = escape(str(still_page(view, company)))
    return (
        f'<iframe title="{escape(view.info.title)}" sandbox srcdoc="{page}"'
        ' style="width:100%;min-width:900px;height:720px;border:0"></iframe>'
    )
