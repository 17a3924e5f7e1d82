"""A review as HTML: part of a server's page, or a whole file that needs no server."""

from __future__ import annotations

from collections.abc import Callable, Sequence

import msgspec
from markupsafe import Markup

from petteia import catalogue
from petteia.school.analysis.review import Review
from petteia.screen import Templates
from petteia.screen.frame import frame_file, symbols_of
from petteia.screen.notebook import notebook_html
from petteia.screen.players import Roster, by_colour, tidy_name
from petteia.screen.scene import Pen

MARKER = 40  # the width of a turning point's marker on a phone, in the chart's units
Opening = Callable[[int, int | None], Markup]  # a link to a move, as a seat saw it


def apart(numbers: Sequence[int], across: float) -> list[float]:
    """The x of each move's marker on the chart, shifted so that no two overlap."""
    places = [across * number for number in numbers]
    for later in range(len(places) - 1, 0, -1):
        places[later - 1] = min(places[later - 1], places[later] - MARKER)
    return [max(place, MARKER * order) for order, place in enumerate(places)]


TEMPLATES = Templates("petteia.school", apart=apart)


def body(review: Review, roster: Roster, link: Callable[[int], str], opening: Opening) -> Markup:
    info = catalogue.find(review.record.game)
    macro = TEMPLATES.macros("review.html").review
    return Markup(macro(Pen(roster), review, symbols_of(info), link, opening))


def whole_file(review: Review) -> str:
    record = review.record
    info, seats = catalogue.find(record.game), len(review.timeline.estimates[0].chances)
    roster = Roster(by_colour(seats, [tidy_name(name) for name in record.names]))

    def opening(number: int, seat: int | None) -> Markup:
        game = catalogue.load(msgspec.structs.replace(record, moves=record.moves[:number]))
        table = Markup(notebook_html(game.view(seat), roster))
        return Markup("<details><summary>See the table</summary>{}</details>").format(table)

    styles = frame_file("base.css") + frame_file("review.css")
    drawn = body(review, roster, lambda number: f"#move-{number}", opening)
    return TEMPLATES.render("file.html", info=info, styles=styles, body=drawn)
