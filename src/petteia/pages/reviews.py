"""A finished game's review: worked out in short steps, sent as it grows, and then kept."""

from __future__ import annotations

import contextlib
import logging
from weakref import WeakKeyDictionary

import msgspec
from markupsafe import Markup

from petteia.bots.weights import is_learned, shipped_digest
from petteia.engine import Record
from petteia.pages.host import NEW_TABLES, Host
from petteia.pages.routing import Call, Json, route
from petteia.school.analysis import report
from petteia.school.analysis.findings import Review
from petteia.school.analysis.review import review_jobs
from petteia.screen.players import Roster
from petteia.table.errors import Busy, Refused
from petteia.table.live.registry import TableRegistry
from petteia.table.live.tasks import spawn
from petteia.table.state.seating import hashed

KEY = "review"
REVIEWS = 4  # under way

log = logging.getLogger(__name__)
_jobs: WeakKeyDictionary[TableRegistry, dict[str, ReviewJob]] = WeakKeyDictionary()


class KeptReview(msgspec.Struct):
    source: str  # a hash of the moves and the weights, since a restore or an upgrade changes them
    review: Review


class ReviewJob:
    def __init__(self, host: Host, table: str, record: Record, source: str) -> None:
        self.so_far: Review | None = None
        self.task = spawn(self._work(host, table, record, source))

    async def _work(self, host: Host, table: str, record: Record, source: str) -> None:
        jobs, answer = review_jobs(record), None
        try:
            with contextlib.suppress(StopIteration):
                while True:
                    self.so_far, function, arguments = jobs.send(answer)
                    answer = await host.think_in_background(function, *arguments)
            assert self.so_far is not None
            await host.keep(table, KEY, msgspec.json.encode(KeptReview(source, self.so_far)))
            del _jobs[host.tables][table]
        except Exception:
            log.exception("A review failed")


async def _kept(host: Host, table: str, source: str) -> Review | None:
    with contextlib.suppress(msgspec.DecodeError):  # another release wrote it
        kept = msgspec.json.decode(await host.kept(table, KEY) or b"", type=KeptReview)
        return kept.review if kept.source == source else None
    return None


@route("POST", "/tables/{id}/review")
async def review(call: Call) -> Json:
    """Start the review if need be, and send as much as there is of it."""
    table, host = await call.table(), call.host
    record, info = table.state.finished_record(), table.state.game.info
    if table.state.stopped or not is_learned(info):
        raise Refused(404, "Only a game with a result and a learned evaluation can be reviewed.")
    source = hashed(f"{shipped_digest(info)} {record.seed} {record.moves}")
    jobs = _jobs.setdefault(host.tables, {})
    job = jobs.get(table.id)
    found = job.so_far if job else await _kept(host, table.id, source)
    if job and job.task.done():
        del jobs[table.id]
        raise Refused(503, "The review could not be finished; try again.")
    if found is None and table.id not in jobs:
        if sum(not each.task.done() for each in jobs.values()) >= REVIEWS:
            raise Busy
        host.spend(NEW_TABLES)
        jobs[table.id] = ReviewJob(host, table.id, record, source)
    if found is None:
        return {"progress": 0}
    return await host.run(_drawn, found, table.state.seating.roster(None))


def _drawn(found: Review, roster: Roster) -> Json:
    def opening(number: int, seat: int | None) -> Markup:
        button = Markup('<button data-open="{}" data-seat="{}">Open this moment</button>')
        return button.format(number, "" if seat is None else seat)

    return {
        "progress": found.progress,
        "chart": report.chart(found, roster),
        "findings": report.findings(found, roster, opening),
        "turns": [decision.move for decision in found.decisions],
    }
