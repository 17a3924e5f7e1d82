"""Races plans against each other over sampled worlds, dropping the worse half each round.

Every plan meets the same worlds and the same dice, and is measured against the plan of the rules
of thumb. Their ratings are the prior, so a few noisy playouts do not overturn them.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, log2, sqrt
from random import Random

from petteia.bots.evaluator import Expected, Judge, Policy
from petteia.bots.planning import Late, Plan, Planner, Run, follow, never
from petteia.engine import Game, Question, View
from petteia.engine.strategy import Effort, position

# A sure win is worth this many standard deviations of the final score. The rest of a seat's aim
# is its lead, so it plays on for place when the win is out of reach.
WINNING = 1.5
SECOND_LOOK = 0.5  # of the strategy's doubt: how much is left once the evaluation has spoken
CHORE = Effort(share=0.0, plans=1, playouts=0)


class Runner:
    """A plan, and how it has done in each world so far."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.worths: list[float] = []
        self.chances: list[float] = []
        self.leads: list[float] = []
        self.foreseen = True  # it has met no chance, no secret and no rival's choice
        self.prior = -plan.regret
        self.edge = self.prior  # points better than the first runner, as now believed
        self.error = 0.0  # the standard deviation of that belief


class Search:
    def __init__(self, judge: Judge, view: View, rng: Random) -> None:
        assert judge.network is not None
        self.judge = judge
        self.view = view
        self.seat = view.viewer
        self.rng = rng
        step = view.step
        self.effort = judge.strategy.efforts.get(step.kind, CHORE) if step else CHORE
        self.prize = WINNING * judge.network.spread
        self.trust = judge.strategy.prior_weight
        self.policy: Policy | None = None  # if set, playouts go on through the seat's next turn
        self._seed = rng.getrandbits(64)
        self._worlds: list[Game] = []
        self._expected: Expected | None = None

    def expect(self, picks: Expected) -> None:
        self._expected, self._worlds = picks, []

    def world(self, number: int) -> Game:
        while len(self._worlds) <= number:
            rng = Random(self._seed + len(self._worlds))
            self._worlds.append(self.judge.world(self.view, rng, self._expected))
        return self._worlds[number]

    def runners(self, count: int, start: Run = (), late: Late = never) -> list[Runner]:
        planner = Planner(self.judge.strategy, self.seat, self.rng, count)
        return [Runner(plan) for plan in planner.plans(self.view, self.world(0), start, late)]

    def race(self, runners: list[Runner], playouts: int, late: Late = never) -> list[Runner]:
        """The runners, best first. The first one given is the yardstick, and runs throughout."""
        if len(runners) == 1:
            return runners
        first = runners[0]
        playouts -= self.run(runners, 1)
        alive = _distinct(runners)
        out: list[Runner] = []
        worlds = 1
        while True:
            self._believe(alive, first)
            rounds = ceil(log2(len(alive)))
            if not rounds or playouts <= 0 or late():
                break
            alive.sort(key=lambda runner: -runner.edge - runner.error)
            kept = max(2, min(ceil(len(alive) / 2), playouts // 2))
            out[:0] = alive[kept:]
            del alive[kept:]
            running = alive if first in alive else [first, *alive]
            spare = playouts - playouts // max(1, rounds - 1)
            while playouts > spare and not late():
                worlds += 1
                playouts -= self.run(running, worlds) or playouts
        return sorted(alive, key=lambda runner: -runner.edge) + out

    def run(self, runners: Sequence[Runner], worlds: int, thorough: bool = False) -> int:
        """Bring each runner up to so many worlds, and say how many playouts that took."""
        played, ends = [], []
        for runner in runners:
            for number in range(len(runner.worths), worlds):
                if runner.foreseen and number >= self.effort.worlds and not thorough:
                    break
                played.append(runner)
                ends.append(self._playout(runner, number))
        if ends:
            leads, chances = self.judge.values(ends)
            own = zip(leads[:, self.seat].tolist(), chances[:, self.seat].tolist(), strict=True)
            for runner, (lead, chance) in zip(played, own, strict=True):
                runner.leads.append(lead)
                runner.chances.append(chance)
                # Scaled so that, in an even game, a point of lead is worth about 1.
                runner.worths.append((lead + self.prize * chance) / (1 + WINNING / 3))
        return len(ends)

    def _playout(self, runner: Runner, number: int) -> Game:
        judge, seat = self.judge, self.seat
        game = self.world(number).copy()
        foreseen = follow(game, seat, runner.plan.moves)
        if self.policy or not judge.resting(game):
            foreseen = False
            rng = Random(self._seed - 1 - number)
            if self.policy:
                while game.to_move and not self._turn_begins(game):
                    judge.step(game, game.to_move[0], rng)
                if game.to_move:
                    judge.step(game, seat, rng, self.policy)
            judge.settle(game, rng)
        runner.foreseen &= foreseen
        return game

    def _turn_begins(self, game: Game) -> bool:
        if self.seat not in game.to_move or game.sealed or not self.judge.resting(game):
            return False
        step = position(game).agenda[-1]
        return not isinstance(step, Question) or step.starts_turn

    def _believe(self, runners: Sequence[Runner], first: Runner) -> None:
        strategy = self.judge.strategy
        doubt = luck = strategy.prior_sd**2
        if self.policy:
            doubt *= SECOND_LOOK**2
            luck = doubt * (strategy.rollouts_per_plan - 1)
        for runner in runners:
            count = max(len(runner.worths), len(first.worths))
            gaps = [_in_world(runner, i) - _in_world(first, i) for i in range(count)]
            mean = sum(gaps) / count
            noise = sum((gap - mean) ** 2 for gap in gaps)
            if runner is not first and not (runner.foreseen and first.foreseen):
                noise += luck  # a few equal playouts do not show that there is no luck
            weight = doubt / (doubt + noise / count**2)
            runner.edge = runner.prior + weight * (1 - self.trust) * (mean - runner.prior)
            runner.error = sqrt(doubt * (1 - weight))


def _in_world(runner: Runner, number: int) -> float:
    """A foreseen plan is not played in every world: it would do much the same."""
    worths = runner.worths
    return worths[number % len(worths)]


def _distinct(runners: Sequence[Runner]) -> list[Runner]:
    """Without the plans that only reach the same position by other clicks."""
    found: dict[object, Runner] = {}
    for runner in runners:
        found.setdefault(round(runner.worths[0], 5) if runner.foreseen else runner, runner)
    return list(found.values())
