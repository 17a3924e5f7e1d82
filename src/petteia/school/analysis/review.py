"""A finished game looked over: who was winning when, and which decisions cost most.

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
from petteia.school.analysis.plans import Told, told

BATCH = 10  # decisions in a job
COSTLIEST = 3  # for each seat
SUSPECTS = 5  # that get a closer look
TURNING_POINTS = 3
WEIGHTY = 0.1  # the least share of a bot's thinking that makes a kind of question worth judging
GLANCE_WORLDS, GLANCE_EFFORT = 2, 0.5
CLOSE_WORLDS = 24
LEAST_COST = 0.005


class Moment(NamedTuple):
    number: int  # of moves made
    chances: tuple[float, ...]


class Decision(NamedTuple):
    number: int
    seat: int
    moves: tuple[str, ...]  # the seat's own, until the game next comes to rest


class Slip(NamedTuple):
    decision: Decision
    played: Told
    better: Told

    @property
    def cost(self) -> float:
        return self.better.chance - self.played.chance


class Swing(NamedTuple):
    before: Moment
    after: Moment
    seat: int  # whose chance changed most
    events: tuple[str, ...]  # marked up


class Survey(NamedTuple):
    moments: list[Moment]
    swings: list[Swing]
    decisions: list[Decision]


class Review(NamedTuple):
    record: Record
    survey: Survey
    slips: list[Slip]  # by seat, costliest first


Job = tuple[Any, ...]  # how far the review has come, from 0 to 1; a function; and its arguments


def reviewing(record: Record) -> Generator[Job, Any, Review]:
    """Yields each job, and is sent its result."""
    found: Survey = yield 0.0, survey, record
    costs: list[float] = []
    for start in range(0, len(found.decisions), BATCH):
        batch = found.decisions[start : start + BATCH]
        costs += yield 0.7 * start / len(found.decisions), glance, record, batch
    slips: list[Slip] = []
    doubtful = suspects(found.decisions, costs)
    for decision in doubtful:
        slips.append((yield 0.7 + 0.3 * len(slips) / len(doubtful), examine, record, decision))
    return Review(record, found, costliest(slips))


def review(record: Record, progress: Callable[[float], None] = lambda share: None) -> Review:
    steps, answer = reviewing(record), None
    try:
        while True:
            share, function, *arguments = steps.send(answer)
            progress(share)
            answer = function(*arguments)
    except StopIteration as end:
        done: Review = end.value
        return done


def survey(record: Record) -> Survey:
    positions = _positions(record.to_json())
    if positions[-1].result is None:
        raise RecordError("Only a finished game can be reviewed.")
    simulator = Simulator(positions[0].info)
    resting = [n for n, game in enumerate(positions) if simulator.at_rest(game)]
    chances = advice.win_chances([positions[number] for number in resting])
    moments = [Moment(n, tuple(each)) for n, each in zip(resting, chances, strict=True)]
    decisions = list(_decisions(record, positions, simulator))
    return Survey(moments, _swings(moments, positions), decisions)


def glance(record: Record, decisions: Sequence[Decision]) -> list[float]:
    """Roughly what each cost. Where a game is all but decided, points break ties."""
    positions = _positions(record.to_json())
    pairs = [
        _weighed(positions[each.number].view(each.seat), each, GLANCE_WORLDS, GLANCE_EFFORT)
        for each in decisions
    ]
    return [best.chance - own.chance + 1e-4 * (best.lead - own.lead) for own, best in pairs]


def suspects(decisions: Sequence[Decision], costs: Sequence[float]) -> list[Decision]:
    ranked = [decision for _, decision in sorted(zip(costs, decisions, strict=True), reverse=True)]
    seats = sorted({decision.seat for decision in decisions})
    return [each for seat in seats for each in [d for d in ranked if d.seat == seat][:SUSPECTS]]


def examine(record: Record, decision: Decision) -> Slip:
    view = _positions(record.to_json())[decision.number].view(decision.seat)
    own, best = _weighed(view, decision, CLOSE_WORLDS, 1.0)
    return Slip(decision, told(view, own.moves, own.chance), told(view, best.moves, best.chance))


def costliest(slips: Sequence[Slip]) -> list[Slip]:
    real = [s for s in slips if s.cost >= LEAST_COST and s.played.moves != s.better.moves]
    real.sort(key=lambda slip: -slip.cost)
    seats = sorted({slip.decision.seat for slip in real})
    return [s for seat in seats for s in [s for s in real if s.decision.seat == seat][:COSTLIEST]]


def _weighed(
    view: View, decision: Decision, worlds: int, effort: float
) -> tuple[advice.Advice, advice.Advice]:
    """Both from the seat's view at the time, in the same sampled worlds."""
    own = advice.appraise(view, decision.moves, worlds=worlds, effort=effort)
    return own, advice.best_plans(view, 1, worlds=worlds, effort=effort)[0]


@lru_cache(maxsize=2)
def _positions(text: str) -> list[Game]:
    """After each number of moves."""
    record = catalogue.read_record(text)
    catalogue.load(record)  # which words an illegal move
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
        if effort.share >= WEIGHTY:
            run = [number]
            for later in range(number + 1, len(record.moves)):
                game, own = positions[later], record.moves[later][0] == seat
                if not game.sealed and (simulator.at_rest(game) or not own):
                    break
                run += [later] * own
            covered.update(run)
            yield Decision(number, seat, tuple(record.moves[each][1] for each in run))


def _swings(moments: list[Moment], positions: list[Game]) -> list[Swing]:
    def change(pair: tuple[Moment, Moment], seat: int) -> float:
        return abs(pair[1].chances[seat] - pair[0].chances[seat])

    seats, swings = range(positions[0].seats), []
    pairs = sorted(pairwise(moments), key=lambda pair: -max(change(pair, seat) for seat in seats))
    for before, after in sorted(pairs[:TURNING_POINTS]):
        events = positions[after.number].log(None)[positions[before.number].log_length(None) :]
        lines = [event.markup for event in events if event.depth == LINE or len(events) < 6]
        seat = max(seats, key=lambda seat: change((before, after), seat))
        swings.append(Swing(before, after, seat, tuple(lines)))
    return swings
