"""A review as part of a page, as a whole file that needs no server, or as JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from markupsafe import Markup

from petteia import catalogue
from petteia.engine import Record
from petteia.school.analysis.findings import Moment, Review
from petteia.screen import Templates
from petteia.screen.frame import frame_file, symbols_of
from petteia.screen.markup import as_text
from petteia.screen.notebook import notebook_html
from petteia.screen.players import Roster, roster_of_record
from petteia.screen.scene import Pen

MOST_TICKS = 10
Opening = Callable[[int, int | None], Markup]  # a way to see a move, as a seat saw it


def round_ticks(moments: Sequence[Moment]) -> list[tuple[int, int]]:
    """Some rounds, evenly apart, each with the move at which it began."""
    starts = {moment.round: moment.move for moment in reversed(moments) if moment.round}
    return sorted(starts.items())[:: 1 + (len(starts) - 1) // MOST_TICKS or 1]


TEMPLATES = Templates("petteia.school", round_ticks=round_ticks)


def chart(review: Review, roster: Roster) -> Markup:
    return TEMPLATES.macros("review.html").chart(Pen(roster), review)


def findings(review: Review, roster: Roster, opening: Opening) -> Markup:
    return TEMPLATES.macros("review.html").findings(Pen(roster), review, opening)


def whole_file(record: Record, review: Review) -> str:
    info, roster = catalogue.find(record.game), _roster(record, review)

    def opening(number: int, seat: int | None) -> Markup:
        game = catalogue.load(msgspec.structs.replace(record, moves=record.moves[:number]))
        table = Markup(notebook_html(game.view(seat), roster))
        return Markup("<details><summary>See the table</summary>{}</details>").format(table)

    styles = frame_file("base.css") + frame_file("review.css")
    drawn = chart(review, roster) + findings(review, roster, opening)
    return TEMPLATES.render(
        "file.html", info=info, styles=styles, symbols=symbols_of(info), body=drawn
    )


def as_json(record: Record, review: Review) -> str:
    roster = _roster(record, review)

    def worded(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: worded(each) for key, each in value.items() if key != "progress"}
        if isinstance(value, list | tuple):
            return list(map(worded, value))
        return as_text(value, roster) if isinstance(value, str) else value

    return json.dumps(worded(msgspec.to_builtins(review)))


def _roster(record: Record, review: Review) -> Roster:
    return roster_of_record(len(review.moments[0].chances), record.names)
