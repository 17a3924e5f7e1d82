"""Chains a game's proposals into plans: runs of moves that one seat can decide on at once."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from hashlib import sha256
from heapq import heappop, heappush
from itertools import count, pairwise
from operator import itemgetter
from random import Random
from typing import NamedTuple

import msgspec

from petteia.engine import Game, Move, View, only
from petteia.engine.strategy import Proposal, Strategy, policy_view, position

Run = tuple[Move, ...]
Correction = Callable[[Run], float]  # what to add to the rating of a plan that begins so
Deadline = Callable[[], bool]  # whether time is up
# A choice that no plan has made yet: its regret, its moves, the game before it, the earlier moves.
Branch = tuple[float, Run, Game, Run]

REPEAT_PENALTY = 0.2  # of `prior_sd`: what a choice loses for each plan that already has it


class Plan(NamedTuple):
    moves: Run
    regret: float  # the points by which the rules of thumb rate it below their own choice


class End(NamedTuple):
    """Where a plan led in the sample in which it was found."""

    game: Game
    foreseen: bool  # whether the seat could have foreseen all of it


def never() -> bool:
    return False


def is_at_rest(strategy: Strategy, game: Game) -> bool:
    """Whether a position can be evaluated."""
    return not game.to_move or (not game.sealed and strategy.at_rest(position(game)))


def follow(game: Game, seat: int, moves: Sequence[Move]) -> bool:
    """Play a seat's moves in a sample, and say whether it could have foreseen all that came."""
    chance = position(game).chance
    used, shown = chance.used, 0
    for move in moves:
        if move not in game.legal_moves(seat):
            return False
        game.play(seat, move)
        shown |= chance.shown
    return chance.used == used and not shown & only(seat)


def view_digest(view: View) -> bytes:
    """A digest of a view, apart from which rivals have finished a sealed choice."""
    data = view.to_data()
    del data["to_move"]
    return sha256(msgspec.json.encode(data, enc_hook=repr)).digest()


def later_moves(view: View, moves: Run) -> dict[bytes, Move]:
    """A plan's later moves, each by the digest of the view in which it is due."""
    found = {}
    if len(moves) > 1:
        game, seat = view.sample(Random(0)), view.viewer
        for move, following in pairwise(moves):
            follow(game, seat, (move,))
            if len(game.legal_moves(seat)) > 1:
                found[view_digest(game.view(seat))] = following
    return found


class Planner:
    """Best-first search over proposals: the rules of thumb's plan, then those of least regret."""

    def __init__(
        self,
        strategy: Strategy,
        seat: int,
        rng: Random,
        wanted: int,
        correction: Correction | None = None,
    ) -> None:
        self.strategy = strategy
        self.seat = seat
        self.rng = rng
        self.wanted = wanted
        self.correction = correction
        self.penalty = REPEAT_PENALTY * strategy.prior_sd
        self.uses: dict[Run, int] = {}
        # A heap of each branch with its cost when last looked at, its number, and its uses then.
        self.branches: list[tuple[float, int, int, Branch]] = []
        self.numbers = count()

    def plans(
        self, view: View, sample: Game, start: Run = (), late: Deadline = never
    ) -> list[tuple[Plan, End]]:
        """`sample` is drawn from `view`. Every plan begins with `start`."""
        first = (0.0, start, sample, ()) if start else self._open(view, sample, (), 0.0)
        found = [self._finish(first)]
        while self.branches and len(found) < self.wanted and not (found[1:] and late()):
            found.append(self._finish(self._cheapest()))
        return found

    def _finish(self, branch: Branch) -> tuple[Plan, End]:
        seat, strategy = self.seat, self.strategy
        while True:
            regret, run, before, earlier = branch
            game = before.copy()
            foreseen = follow(game, seat, run)
            if not foreseen or seat not in game.to_move or is_at_rest(strategy, game):
                return Plan(earlier + run, regret), End(game, foreseen)
            branch = self._open(policy_view(strategy, game, seat), game, earlier + run, regret)

    def _open(self, view: View, game: Game, earlier: Run, regret: float) -> Branch:
        """Note every answer to the view's question, and return the one to go on with."""
        proposals = sorted(self._proposals(view), key=itemgetter(0), reverse=True)[: self.wanted]
        best, uses = proposals[0][0], self.uses
        costs = [
            regret + best - rating + self.penalty * uses.get(run, 0) for rating, run in proposals
        ]
        if (correction := self.correction) is not None:
            costs = [costs[i] - correction(earlier + run) for i, (_, run) in enumerate(proposals)]
        chosen = costs.index(min(costs))
        for i, (rating, run) in enumerate(proposals):
            if i != chosen:
                branch = (regret + best - rating, run, game, earlier)
                heappush(self.branches, (costs[i], next(self.numbers), uses.get(run, 0), branch))
        rating, run = proposals[chosen]
        step = view.step
        if len(proposals) > 1 and not (step and run[0] is step.pass_move(view.state)):
            uses[run] = uses.get(run, 0) + 1
        return regret + best - rating, run, game, earlier

    def _cheapest(self) -> Branch:
        """Costs only rise, so a branch whose cost still holds is the cheapest."""
        while True:
            cost, number, noted, branch = heappop(self.branches)
            run = branch[1]
            uses = self.uses.get(run, 0)
            if uses == noted:
                self.uses[run] = uses + 1
                return branch
            heappush(self.branches, (cost + self.penalty * (uses - noted), number, uses, branch))

    def _proposals(self, view: View) -> list[Proposal]:
        moves, step = view.legal_moves(), view.step
        if len(moves) == 1:
            return [(0.0, moves)]
        if step is not None and step.kind in self.strategy.efforts:
            return self.strategy.proposals(view, self.rng, self.wanted)
        return [(0.0, (view.info.part("strategy").easy(view, self.rng),))]
