"""Hints during a game, and its review afterwards. The thinking is done by the bots' workers."""

from __future__ import annotations

import logging
from collections import OrderedDict
from typing import Any
from weakref import WeakKeyDictionary

from markupsafe import Markup

from petteia.bots.weights import is_learned
from petteia.client import TEMPLATES
from petteia.engine import Record
from petteia.pages.host import HINTS, NEW_TABLES, Host
from petteia.pages.routing import Call, Json, Reply, route
from petteia.pages.tables import table_page
from petteia.screen.scene import Pen
from petteia.table.errors import Busy, Refused
from petteia.table.live.registry import TableRegistry
from petteia.table.live.table import Table
from petteia.table.live.tasks import spawn
from petteia.table.page.frames import Frame, frames_of
from petteia.table.state.snapshot import TableState

KEPT_REVIEWS = 50
REVIEWS = 4  # under way

log = logging.getLogger(__name__)
_reviews: WeakKeyDictionary[TableRegistry, OrderedDict[str, ReviewJob]] = WeakKeyDictionary()


@route("GET", "/tables/{id}/replay")
async def replay_page(call: Call) -> Reply:
    (await call.table()).state.finished_record()
    return await table_page(call, "replay.html")


@route("GET", "/tables/{id}/replay/{number}")
async def replay_step(call: Call) -> Json:
    """A finished game after `number` moves, and the stills on the way there."""
    state, number = (await call.table()).state, call.number("number")
    seat = call.number("seat") if "seat" in call.query else None
    record = state.finished_record()
    if not 0 <= number <= len(record.moves):
        raise Refused(404, f"This game has {len(record.moves)} moves.")
    return {"frames": await call.host.run(_replay_frames, state, number, seat)}


def _replay_frames(state: TableState, number: int, seat: int | None) -> list[Frame]:
    game = state.game_after(max(0, number - 1))
    stills = game.watch(*state.moves[number - 1][:2]) if number else []
    return frames_of([*stills, game], seat, state.seating.roster(None, game.result is not None))


@route("POST", "/tables/{id}/hint")
async def hint(call: Call) -> str:
    from petteia.school.analysis.hints import hints  # NumPy loads only when it is needed

    table = await call.table()
    state, seat = table.state, call.seat(table)
    if not state.seating.gives_hints():
        raise Refused(403, "This table plays without hints.")
    if not state.asks(seat):
        raise Refused(409, "A hint is for when it is your move.")
    call.host.spend(HINTS, (table.id, seat))
    try:
        plans = await call.host.think(hints, state.game.view(seat))
    except TimeoutError:
        raise Busy from None
    pen = Pen(state.seating.roster(seat))
    return TEMPLATES.macros("coach.html").hints(pen, plans)


class ReviewJob:
    """A review under way. It runs in short steps, so that several reviews take turns."""

    def __init__(self, record: Record, host: Host) -> None:
        self.progress = 0.0
        self.review: Any = None
        self.task = spawn(self._work(record, host))

    async def _work(self, record: Record, host: Host) -> None:
        from petteia.school.analysis.review import review_jobs

        steps, answer = review_jobs(record), None
        try:
            while True:
                self.progress, *job = steps.send(answer)
                answer = await host.think_in_background(*job)
        except StopIteration as end:
            self.review = end.value
        except Exception:
            log.exception("A review failed")


def _reviewable(table: Table) -> Record:
    record = table.state.finished_record()
    if table.state.stopped:
        raise Refused(404, "A game that was stopped has no result to review.")
    if not is_learned(table.state.game.info):
        raise Refused(
            404, f"{table.state.game.info.title} has no learned evaluation to review with."
        )
    return record


@route("GET", "/tables/{id}/review")
async def review_page(call: Call) -> Reply:
    table = await call.table()
    _reviewable(table)
    return call.page("reviewing.html", id=table.id, info=table.state.game.info)


@route("POST", "/tables/{id}/review")
async def review(call: Call) -> Json:
    """Start the review if need be, and say how far it has come."""
    from petteia.school.analysis.report import body

    table = await call.table()
    record = _reviewable(table)
    reviews = _reviews.setdefault(call.host.tables, OrderedDict())
    if table.id not in reviews:
        if sum(not each.task.done() for each in reviews.values()) >= REVIEWS:
            raise Busy
        call.host.spend(NEW_TABLES)
        reviews[table.id] = ReviewJob(record, call.host)
        if len(reviews) > KEPT_REVIEWS:
            reviews.popitem(last=False)[1].task.cancel()
    work = reviews[table.id]
    if not work.task.done():
        return {"progress": work.progress}
    if work.review is None:
        del reviews[table.id]
        raise Refused(503, "The review could not be finished; try again.")

    def link(number: int, seat: int | None = None) -> str:
        return f"/tables/{table.id}/replay#{number}" + ("" if seat is None else f",{seat}")

    def opening(number: int, seat: int | None) -> Markup:
        return Markup('<a href="{}">Open this moment</a>').format(link(number, seat))

    roster = table.state.seating.roster(None)
    return {"html": await call.host.run(body, work.review, roster, link, opening)}
