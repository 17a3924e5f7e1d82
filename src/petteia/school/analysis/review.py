"""The review of a finished game: who was winning when, and which decisions cost most.

The work is cut into jobs that need only the record, so that any process can do each.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from petteia import catalogue
from petteia.bots import advice
from petteia.bots.rollouts import Simulator
from petteia.engine import Game, Record, RecordError, View
from petteia.engine.words import LINE
from petteia.school.analysis.plans import PlanSummary, summarise

BATCH = 10  # decisions in a job
COSTLIEST = 3  # for each seat
SHORTLIST = 5  # decisions of each seat that are evaluated closely
TURNING_POINTS = 3
LEAST_SHARE = 0.1  # the least share of a bot's thinking that makes a kind of question worth judging
ROUGH_WORLDS, ROUGH_EFFORT = 2, 0.5
CLOSE_WORLDS = 24
LEAST_COST = 0.005


class Estimate(NamedTuple):
    """Each seat's chance of winning at one point of the game."""

    number: int  # of moves made
    chances: tuple[float, ...]


class Decision(NamedTuple):
    number: int
    seat: int
    moves: tuple[str, ...]  # the seat's own, until the game next comes to rest


class Comparison(NamedTuple):
    """What was played at a decision, and the best plan that the bot found."""

    decision: Decision
    played: PlanSummary
    better: PlanSummary

    @property
    def cost(self) -> float:
        return self.better.chance - self.played.chance


class TurningPoint(NamedTuple):
    before: Estimate
    after: Estimate
    seat: int  # whose chance changed most
    events: tuple[str, ...]  # marked up


class Timeline(NamedTuple):
    estimates: list[Estimate]
    turning_points: list[TurningPoint]
    decisions: list[Decision]


class Review(NamedTuple):
    record: Record
    timeline: Timeline
    comparisons: list[Comparison]  # by seat, costliest first


Job = tuple[Any, ...]  # how far the review has come, from 0 to 1; a function; and its arguments


def review_jobs(record: Record) -> Generator[Job, Any, Review]:
    """Run a review as a coroutine, which yields each job and is sent its result."""
    found: Timeline = yield 0.0, timeline, record
    costs: list[float] = []
    for start in range(0, len(found.decisions), BATCH):
        batch = found.decisions[start : start + BATCH]
        costs += yield 0.7 * start / len(found.decisions), rough_costs, record, batch
    comparisons: list[Comparison] = []
    listed = shortlist(found.decisions, costs)
    for decision in listed:
        comparisons.append(
            (yield 0.7 + 0.3 * len(comparisons) / len(listed), compare, record, decision)
        )
    return Review(record, found, costliest(comparisons))


def review(record: Record, progress: Callable[[float], None] = lambda share: None) -> Review:
    steps, answer = review_jobs(record), None
    try:
        while True:
            share, function, *arguments = steps.send(answer)
            progress(share)
            answer = function(*arguments)
    except StopIteration as end:
        done: Review = end.value
        return done


def timeline(record: Record) -> Timeline:
    positions = _positions(record.to_json())
    if positions[-1].result is None:
        raise RecordError("Only a finished game can be reviewed.")
    simulator = Simulator(positions[0].info)
    resting = [n for n, game in enumerate(positions) if simulator.at_rest(game)]
    chances = advice.win_chances([positions[number] for number in resting])
    estimates = [Estimate(n, tuple(each)) for n, each in zip(resting, chances, strict=True)]
    decisions = list(_decisions(record, positions, simulator))
    return Timeline(estimates, _turning_points(estimates, positions), decisions)


def rough_costs(record: Record, decisions: Sequence[Decision]) -> list[float]:
    """Estimate cheaply what each decision cost. Points break ties in a nearly decided game."""
    positions = _positions(record.to_json())
    pairs = [
        _evaluated(positions[each.number].view(each.seat), each, ROUGH_WORLDS, ROUGH_EFFORT)
        for each in decisions
    ]
    return [best.chance - own.chance + 1e-4 * (best.lead - own.lead) for own, best in pairs]


def shortlist(decisions: Sequence[Decision], costs: Sequence[float]) -> list[Decision]:
    ranked = [decision for _, decision in sorted(zip(costs, decisions, strict=True), reverse=True)]
    seats = sorted({decision.seat for decision in decisions})
    return [each for seat in seats for each in [d for d in ranked if d.seat == seat][:SHORTLIST]]


def compare(record: Record, decision: Decision) -> Comparison:
    view = _positions(record.to_json())[decision.number].view(decision.seat)
    own, best = _evaluated(view, decision, CLOSE_WORLDS, 1.0)
    return Comparison(
        decision, summarise(view, own.moves, own.chance), summarise(view, best.moves, best.chance)
    )


def costliest(comparisons: Sequence[Comparison]) -> list[Comparison]:
    real = [s for s in comparisons if s.cost >= LEAST_COST and s.played.moves != s.better.moves]
    real.sort(key=lambda comparison: -comparison.cost)
    seats = sorted({comparison.decision.seat for comparison in real})
    return [s for seat in seats for s in [s for s in real if s.decision.seat == seat][:COSTLIEST]]


def _evaluated(
    view: View, decision: Decision, worlds: int, effort: float
) -> tuple[advice.Advice, advice.Advice]:
    """The played plan and the best one, both from the seat's view and on the same samples."""
    own = advice.appraise(view, decision.moves, worlds=worlds, effort=effort)
    return own, advice.best_plans(view, 1, worlds=worlds, effort=effort)[0]


@lru_cache(maxsize=2)
def _positions(text: str) -> list[Game]:
    """A record's game after each number of moves."""
    record = catalogue.read_record(text)
    catalogue.load(record)  # raises a clear error for an illegal move
    game = catalogue.start(catalogue.setup_of(record), record.seed)
    positions = [game.copy()]
    for move in record.moves:
        game.play(*move)
        positions.append(game.copy())
    return positions


def _decisions(record: Record, positions: list[Game], simulator: Simulator) -> Iterator[Decision]:
    covered: set[int] = set()
    for number, (seat, _) in enumerate(record.moves):
        view = positions[number].view(seat)
        effort = simulator.strategy.efforts.get(view.step.kind) if view.step else None
        if number in covered or len(view.legal_moves()) < 2 or not effort:
            continue
        if effort.share >= LEAST_SHARE:
            run = [number]
            for later in range(number + 1, len(record.moves)):
                game, own = positions[later], record.moves[later][0] == seat
                if not game.sealed and (simulator.at_rest(game) or not own):
                    break
                run += [later] * own
            covered.update(run)
            yield Decision(number, seat, tuple(record.moves[each][1] for each in run))


def _turning_points(estimates: list[Estimate], positions: list[Game]) -> list[TurningPoint]:
    def change(pair: tuple[Estimate, Estimate], seat: int) -> float:
        return abs(pair[1].chances[seat] - pair[0].chances[seat])

    seats, turning_points = range(positions[0].seats), []
    pairs = sorted(pairwise(estimates), key=lambda pair: -max(change(pair, seat) for seat in seats))
    for before, after in sorted(pairs[:TURNING_POINTS]):
        events = positions[after.number].log(None)[positions[before.number].log_length(None) :]
        lines = [event.markup for event in events if event.depth == LINE or len(events) < 6]
        seat = max(seats, key=lambda seat: change((before, after), seat))
        turning_points.append(TurningPoint(before, after, seat, tuple(lines)))
    return turning_points
