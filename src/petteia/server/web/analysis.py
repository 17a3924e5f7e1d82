"""Hints during a game, and its review afterwards. The thinking is done by the bots' workers."""

from __future__ import annotations

import asyncio
import logging
from collections import OrderedDict
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from petteia.bots.weights import is_learned
from petteia.client import TEMPLATES
from petteia.engine import Record
from petteia.screen.scene import Pen
from petteia.server import limits
from petteia.server.bot_pool import BotPool, Busy
from petteia.server.web.auth import OwnSeat, TheServer, TheTable
from petteia.server.web.html import page
from petteia.server.web.password import spend_on_table
from petteia.table.errors import Refused
from petteia.table.live.table import Table
from petteia.table.live.tasks import spawn

router = APIRouter(include_in_schema=False)
KEPT_REVIEWS = 50

log = logging.getLogger(__name__)


@router.post("/tables/{id}/hint")
async def hint(server: TheServer, table: TheTable, seat: OwnSeat) -> HTMLResponse:
    from petteia.school.analysis.hints import hints  # NumPy loads only when it is needed

    state = table.state
    if not state.seating.gives_hints():
        raise Refused(403, "This table plays without hints.")
    if not state.asks(seat):
        raise Refused(409, "A hint is for when it is your move.")
    server.meter.spend(limits.HINTS, (table.id, seat))
    try:
        plans = await server.bots.run(hints, state.game.view(seat))
    except TimeoutError:
        raise Busy from None
    pen = Pen(state.seating.roster(seat))
    return HTMLResponse(TEMPLATES.macros("coach.html").hints(pen, plans))


class ReviewJob:
    """A review under way. It runs in short steps, so that several reviews take turns."""

    def __init__(self, record: Record, workers: BotPool) -> None:
        self.progress = 0.0
        self.review: Any = None
        self.task = spawn(self._work(record, workers))

    async def _work(self, record: Record, workers: BotPool) -> None:
        from petteia.school.analysis.review import review_jobs

        steps, answer = review_jobs(record), None
        try:
            while True:
                self.progress, *job = steps.send(answer)
                answer = await workers.run_in_background(*job)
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


@router.get("/tables/{id}/review")
def review_page(table: TheTable) -> HTMLResponse:
    _reviewable(table)
    return page("reviewing.html", id=table.id, info=table.state.game.info)


@router.post("/tables/{id}/review")
async def review(request: Request, server: TheServer, table: TheTable) -> dict[str, Any]:
    """Start the review if need be, and say how far it has come."""
    from petteia.school.analysis.report import body

    record = _reviewable(table)
    reviews: OrderedDict[str, ReviewJob] = request.app.state.reviews
    if table.id not in reviews:
        if sum(not each.task.done() for each in reviews.values()) >= limits.REVIEWS:
            raise Busy
        spend_on_table(request)
        reviews[table.id] = ReviewJob(record, server.bots)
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
    return {"html": await asyncio.to_thread(body, work.review, roster, link, opening)}
