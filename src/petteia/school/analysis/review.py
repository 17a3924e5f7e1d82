"""The review of a finished game: who was winning when, and which decisions cost most.

The work is cut into jobs that need only the record, so that any process can do each.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import exp
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from petteia import catalogue
from petteia.bots import endings
from petteia.bots.evaluator import evaluate
from petteia.bots.rollouts import Simulator
from petteia.bots.weights import shipped_evaluator
from petteia.engine import Game, Record, RecordError
from petteia.engine.strategy import position
from petteia.engine.words import LINE
from petteia.school.analysis import hints
from petteia.school.analysis.decisions import decisions_in, positions_of
from petteia.school.analysis.findings import Comparison, Decision, Moment, Review, TurningPoint
from petteia.school.analysis.outlook import Outlook, search_of
from petteia.school.analysis.plans import foreseeable
from petteia.school.analysis.threats import THE_END, threats_after
from petteia.screen.frame import screen_of

BATCH = 20  # decisions in a job
COSTLIEST = 3  # of each seat's decisions, which are judged closely and explained
TURNING_POINTS = 3
LAST_DECISIONS = 2  # for each seat, after which a rival's threat to end the game is looked for
ROUGH_WORLDS, ROUGH_EFFORT = 3, 0.5
ROUGH_SHARE = 0.6  # of the whole work


class Job(NamedTuple):
    so_far: Review | None
    function: Callable[..., Any]
    arguments: tuple[Any, ...]


def review_jobs(record: Record) -> Generator[Job, Any, Review]:
    """Run a review as a coroutine, which yields each job and is sent its result."""
    found: Review = yield Job(None, timeline, (record,))
    decisions, seats = found.decisions, range(len(found.moments[0].chances))
    for start in range(0, len(decisions), BATCH):
        found.progress = ROUGH_SHARE * start / len(decisions)
        batch = decisions[start : start + BATCH]
        decisions[start : start + BATCH] = yield Job(found, roughly_judged, (record, batch))
    _sum_up(found, seats)
    by_cost = sorted(decisions, key=lambda each: -(each.cost or 0))
    costly = [each for each in by_cost if (each.cost or 0) > hints.GOOD_ENOUGH / 2]
    listed = [each for seat in seats for each in [d for d in costly if d.seat == seat][:COSTLIEST]]
    for done, decision in enumerate(listed):
        found.progress = ROUGH_SHARE + (1 - ROUGH_SHARE) * done / len(listed)
        comparison = decision.comparison = yield Job(found, compare, (record, decision))
        decision.cost = round(comparison.cost, 4) if comparison else 0
    for decision in decisions[-LAST_DECISIONS * len(seats) :]:
        decision.threats = yield Job(found, threats_to_end, (record, decision))
    _sum_up(found, seats)
    found.progress = 1
    return found


def review(record: Record, progress: Callable[[float], None] = lambda share: None) -> Review:
    jobs, answer = review_jobs(record), None
    try:
        while True:
            job = jobs.send(answer)
            progress(job.so_far.progress if job.so_far else 0)
            answer = job.function(*job.arguments)
    except StopIteration as end:
        done: Review = end.value
        return done


def accuracy_of(cost: float) -> float:
    """From 100 for no loss down towards 0, on the curve that lichess uses."""
    return max(0, min(100, 103.17 * exp(-4.354 * cost) - 3.17))


def _sum_up(found: Review, seats: range) -> None:
    own = [[each for each in found.decisions if each.seat == seat] for seat in seats]
    found.luck = [round(sum(each.luck for each in made), 3) for made in own]
    found.accuracy = [
        round(fmean(accuracy_of(each.cost or 0) for each in made), 1) if made else None
        for made in own
    ]


def timeline(record: Record) -> Review:
    positions = _positions(record.to_json())
    if positions[-1].result is None:
        raise RecordError("Only a finished game can be reviewed.")
    info = positions[0].info
    simulator, evaluator = Simulator(info), shipped_evaluator(info, calibrated=True)
    resting = [number for number, game in enumerate(positions) if simulator.at_rest(game)]
    values = evaluate(evaluator, [positions[number] for number in resting])
    for back in range(2, len(resting) + 1):  # from the end, for as long as it is within reach
        searched = endings.searched_ending(evaluator, positions[resting[-back]], Random(0))
        if searched is None:
            break
        values[-back] = searched
    progress = screen_of(info).progress
    moments = [
        Moment(n, progress(position(positions[n])).round, tuple(round(c, 4) for c in value.chances))
        for n, value in zip(resting, values, strict=True)
    ]
    decisions = list(decisions_in(positions, record.moves))
    return Review(moments, _turning_points(moments, positions), decisions)


def roughly_judged(record: Record, decisions: Sequence[Decision]) -> list[Decision]:
    positions = _positions(record.to_json())
    simulator, judged = Simulator(positions[0].info), []
    for each in decisions:
        view = positions[each.move].view(each.seat)
        search, own = search_of(view), foreseeable(view, each.moves)
        played = Outlook(search, own, ROUGH_WORLDS)
        best = hints.candidates(view, ROUGH_EFFORT, count=1)[0]
        cost = 0 if best == own else Outlook(search, best, ROUGH_WORLDS).chance - played.chance
        luck = 0.0
        if not played.certain:
            came = next(
                game for game in positions[each.move + len(own) :] if simulator.at_rest(game)
            )
            luck = evaluate(search.evaluator, [came])[0].chances[each.seat] - played.chance
        judged.append(
            Decision(each.move, each.seat, each.moves, round(max(0, cost), 4), round(luck, 4))
        )
    return judged


def compare(record: Record, decision: Decision) -> Comparison | None:
    view = _positions(record.to_json())[decision.move].view(decision.seat)
    return hints.judge(view, decision.moves)


def threats_to_end(record: Record, decision: Decision) -> list[str]:
    view = _positions(record.to_json())[decision.move].view(decision.seat)
    if screen_of(view.info).progress(view.state).last:
        return []
    played = Outlook(search_of(view), foreseeable(view, decision.moves), ROUGH_WORLDS)
    return [threat.text for threat in threats_after(played) if threat.subject == THE_END]


@lru_cache(maxsize=2)
def _positions(text: str) -> list[Game]:
    record = catalogue.read_record(text)
    catalogue.load(record)  # raises a clear error for an illegal move
    return positions_of(catalogue.start(catalogue.setup_of(record), record.seed), record.moves)


def _turning_points(moments: list[Moment], positions: list[Game]) -> list[TurningPoint]:
    def change(pair: tuple[Moment, Moment], seat: int) -> float:
        return abs(pair[1].chances[seat] - pair[0].chances[seat])

    seats, turning_points = range(positions[0].seats), []
    pairs = sorted(pairwise(moments), key=lambda pair: -max(change(pair, seat) for seat in seats))
    for before, after in sorted(pairs[:TURNING_POINTS], key=lambda pair: pair[0].move):
        events = positions[after.move].log(None)[positions[before.move].log_length(None) :]
        lines = [event.markup for event in events if event.depth == LINE or len(events) < 6]
        seat = max(seats, key=lambda seat: change((before, after), seat))
        turning_points.append(TurningPoint(before, after, seat, tuple(lines)))
    return turning_points
