"""Sequential halving over plans, with common random numbers and a Gaussian prior.

Every plan meets the same sampled worlds and the same dice, and is measured against the plan of
the rules of thumb. Their ratings are the prior, so a few noisy playouts do not overturn them.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil, exp, hypot, log2, sqrt
from random import Random

from petteia.bots.evaluator import Evaluator, Value, evaluate
from petteia.bots.planning import Correction, Deadline, End, Plan, Planner, Run, follow, never
from petteia.bots.rollouts import Predictions, Rollout, Simulator
from petteia.engine import Game, View
from petteia.engine.strategy import Effort

ROLLOUT_PRIOR_SD = 0.5  # of `prior_sd`: the uncertainty that is left when rollouts begin
OUT_OF_REACH = 3.0  # standard deviations behind the best plan, at which another is dropped
WORLDS_AT_ONCE = 4  # between two looks at the clock, since evaluating a batch is quicker
NO_EFFORT = Effort(share=0.0, plans=1, playouts=0)


class Candidate:
    """A plan, and how it has done in each world so far."""

    def __init__(self, plan: Plan, end: End | None = None) -> None:
        self.plan = plan
        self.end = end  # in the first world, if the planner has played it there already
        self.utilities: list[float] = []
        self.chances: list[float] = []
        self.leads: list[float] = []
        self.deterministic = True  # it has met no chance, no secret and no rival's choice
        self.prior = -plan.regret
        self.advantage = self.prior  # over the baseline, in points: the posterior mean
        self.sd = 0.0  # and its standard deviation


class Search:
    """The search for one decision of one seat."""

    def __init__(self, evaluator: Evaluator, view: View, rng: Random) -> None:
        self.evaluator = evaluator
        self.view = view
        self.seat = view.viewer
        self.rng = rng
        self.simulator = Simulator(view.info)
        self.strategy = self.simulator.strategy
        step = view.step
        self.effort = self.strategy.efforts.get(step.kind, NO_EFFORT) if step else NO_EFFORT
        self.prior_weight = self.strategy.prior_weight
        self.simulations = 0  # positions evaluated so far
        self._seed = rng.getrandbits(64)
        self._worlds: list[Game] = []
        self._predictions: Predictions | None = None

    def predict(self, predictions: Predictions) -> None:
        """Sample the rivals' sealed picks mostly from these, from now on."""
        self._predictions, self._worlds = predictions, []

    def world(self, number: int) -> Game:
        while len(self._worlds) <= number:
            rng = Random(self._seed + len(self._worlds))
            self._worlds.append(self.simulator.world(self.view, rng, self._predictions))
        return self._worlds[number]

    def candidates(
        self,
        count: int,
        start: Run = (),
        late: Deadline = never,
        correction: Correction | None = None,
    ) -> list[Candidate]:
        """Up to `count` plans that begin with `start`, that of the rules of thumb first."""
        planner = Planner(self.strategy, self.seat, self.rng, count, correction)
        found = planner.plans(self.view, self.world(0), start, late)
        scale = self.strategy.prior_scale
        return [Candidate(Plan(plan.moves, scale * plan.regret), end) for plan, end in found]

    def halve(
        self,
        candidates: list[Candidate],
        playouts: int,
        late: Deadline = never,
        rollout: Rollout | None = None,
    ) -> list[Candidate]:
        """The candidates, best first. The first one given is the baseline, and is never idle."""
        if len(candidates) == 1:
            return candidates
        baseline = candidates[0]
        playouts -= self.play_out(candidates, 1, rollout)
        alive = _distinct(candidates)
        dropped: list[Candidate] = []
        worlds = 1
        while True:
            self._update_posteriors(alive, baseline, rollout is not None)
            close = _in_reach(alive)
            if len(close) == 1 or playouts <= 0 or late():
                break
            close.sort(key=lambda each: -each.advantage - each.sd)
            kept = close[: max(2, min(ceil(len(alive) / 2), playouts // 2))]
            rounds = ceil(log2(min(len(alive), 2 * len(kept))))
            dropped[:0] = best_first([each for each in alive if each not in kept])
            alive = kept
            running = alive if baseline in alive else [baseline, *alive]
            spare = playouts - playouts // max(1, rounds - 1)
            while playouts > spare and not late():
                worlds += min(WORLDS_AT_ONCE, ceil((playouts - spare) / len(running)))
                playouts -= self.play_out(running, worlds, rollout) or playouts
        return best_first(alive) + dropped

    def play_out(
        self,
        candidates: Sequence[Candidate],
        worlds: int,
        rollout: Rollout | None = None,
        every_world: bool = False,
    ) -> int:
        """Bring each candidate up to so many worlds, and return how many playouts that took.

        With a `rollout`, each is played on by it before it is evaluated.
        """
        played, ends = [], []
        for candidate in candidates:
            for number in range(len(candidate.utilities), worlds):
                if candidate.deterministic and number >= self.effort.worlds and not every_world:
                    break
                played.append(candidate)
                ends.append(self._playout(candidate, number, rollout))
        self.simulations += len(ends)
        for candidate, value in zip(played, evaluate(self.evaluator, ends), strict=True):
            candidate.leads.append(value.leads[self.seat])
            candidate.chances.append(value.chances[self.seat])
            candidate.utilities.append(self.utility(value, self.seat))
        return len(ends)

    def softmax_choice(self, ranked: Sequence[Candidate], temperature: float) -> Run:
        """A plan by softmax over advantages, of candidates that are best first."""
        odds = [exp(min(0, each.advantage - ranked[0].advantage) / temperature) for each in ranked]
        return self.rng.choices(ranked, odds)[0].plan.moves

    def utility(self, value: Value, seat: int) -> float:
        """Scaled so that, in an even game, a point of lead is worth about 1."""
        bonus = self.strategy.win_bonus
        points = value.leads[seat] + bonus * self.evaluator.spread * value.chances[seat]
        return points / (1 + bonus / 3)

    def _playout(self, candidate: Candidate, number: int, rollout: Rollout | None) -> Game:
        simulator, seat = self.simulator, self.seat
        if number == 0 and candidate.end is not None:
            game, foreseen = candidate.end
        else:
            game = self.world(number).copy()
            foreseen = follow(game, seat, candidate.plan.moves)
        candidate.deterministic &= foreseen
        if rollout or not simulator.at_rest(game):
            candidate.deterministic = False
            rng = Random(self._seed - 1 - number)
            if rollout:
                rollout(game, rng)
            simulator.settle(game, rng)
        return game

    def _settled(self, candidate: Candidate) -> bool:
        """Whether more playouts would show nothing new."""
        return candidate.deterministic and len(candidate.utilities) >= self.effort.worlds

    def _update_posteriors(
        self, candidates: Sequence[Candidate], baseline: Candidate, rollouts: bool
    ) -> None:
        """Shrink each mean paired difference from the baseline towards its prior."""
        variance = self.strategy.prior_sd**2
        luck = variance if self.effort.luck is None else self.effort.luck**2
        if rollouts:
            variance *= ROLLOUT_PRIOR_SD**2
            luck = variance * (self.strategy.rollouts_per_plan - 1)
        for each in candidates:
            count = len(each.utilities)
            if each.deterministic:
                count = max(count, len(baseline.utilities))
            gaps = [_in_world(each, i) - _in_world(baseline, i) for i in range(count)]
            mean = sum(gaps) / count
            noise = sum((gap - mean) ** 2 for gap in gaps)
            if each is not baseline and not (self._settled(each) and self._settled(baseline)):
                noise += luck  # a few equal playouts do not show that there is no luck
            weight = variance / (variance + noise / count**2)
            each.advantage = each.prior + weight * (1 - self.prior_weight) * (mean - each.prior)
            each.sd = sqrt(variance * (1 - weight))


def best_first(candidates: Sequence[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda each: -each.advantage)


def _in_reach(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The best, and those that more playouts might show to be better."""
    best = max(candidates, key=lambda each: each.advantage)
    return [
        each
        for each in candidates
        if each is best or best.advantage - each.advantage < OUT_OF_REACH * hypot(best.sd, each.sd)
    ]


def _in_world(candidate: Candidate, number: int) -> float:
    """A deterministic plan is not played in every world, since it would do much the same."""
    return candidate.utilities[number % len(candidate.utilities)]


def _distinct(candidates: Sequence[Candidate]) -> list[Candidate]:
    """Without transpositions: plans that reach the same value by other moves."""
    found: dict[object, Candidate] = {}
    for each in candidates:
        found.setdefault(round(each.utilities[0], 5) if each.deterministic else each, each)
    return list(found.values())
