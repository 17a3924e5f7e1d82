"""Chains a game's proposals into plans: runs of moves that one seat can decide on at once."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from hashlib import sha256
from itertools import pairwise
from random import Random
from typing import NamedTuple

import msgspec

from petteia.engine import Game, Move, View, only
from petteia.engine.strategy import Proposal, Strategy, position

Run = tuple[Move, ...]
Deadline = Callable[[], bool]  # whether time is up

REPEAT_PENALTY = 0.2  # of `prior_sd`: what a choice loses for each plan that already has it


class Plan(NamedTuple):
    moves: Run
    regret: float  # the points by which the rules of thumb rate it below their own choice


class End(NamedTuple):
    """Where a plan led in the sample in which it was found."""

    game: Game
    foreseen: bool  # whether the seat could have foreseen all of it


class Branch(NamedTuple):
    """A choice that no plan has made yet."""

    regret: float
    run: Run
    game: Game
    earlier: Run


def never() -> bool:
    return False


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

    def __init__(self, strategy: Strategy, seat: int, rng: Random, wanted: int) -> None:
        self.strategy = strategy
        self.seat = seat
        self.rng = rng
        self.wanted = wanted
        self.branches: list[Branch] = []
        self.uses: Counter[Run] = Counter()

    def plans(
        self, view: View, sample: Game, start: Run = (), late: Deadline = never
    ) -> list[tuple[Plan, End]]:
        """`sample` is drawn from `view`. Every plan begins with `start`."""
        first = Branch(0.0, start, sample, ()) if start else self._open(view, sample, (), 0.0)
        found = [self._finish(first)]
        while self.branches and len(found) < self.wanted and not (found[1:] and late()):
            found.append(self._finish(self._take(self.branches)))
        return found

    def _finish(self, branch: Branch) -> tuple[Plan, End]:
        seat, strategy = self.seat, self.strategy
        while True:
            game = branch.game.copy()
            moves = branch.earlier + branch.run
            foreseen = follow(game, seat, branch.run)
            if not foreseen or seat not in game.to_move or strategy.at_rest(position(game)):
                return Plan(moves, branch.regret), End(game, foreseen)
            branch = self._open(game.view(seat), game, moves, branch.regret)

    def _open(self, view: View, game: Game, earlier: Run, regret: float) -> Branch:
        """Note every answer to the view's question, and return the one to go on with."""
        proposals = self._proposals(view)
        best = max(rating for rating, _ in proposals)
        branches = [Branch(regret + best - rating, run, game, earlier) for rating, run in proposals]
        branches.sort(key=lambda branch: branch.regret)
        del branches[self.wanted :]
        step = view.step
        passing = None if step is None else step.pass_move(view.state)
        chosen = self._take(branches)
        if not branches or chosen.run[0] is passing:
            self.uses[chosen.run] -= 1
        self.branches += branches
        return chosen

    def _take(self, branches: list[Branch]) -> Branch:
        uses, penalty = self.uses, REPEAT_PENALTY * self.strategy.prior_sd
        costs = [branch.regret + penalty * uses.get(branch.run, 0) for branch in branches]
        chosen = branches.pop(costs.index(min(costs)))
        uses[chosen.run] += 1
        return chosen

    def _proposals(self, view: View) -> list[Proposal]:
        moves, step = view.legal_moves(), view.step
        if len(moves) == 1:
            return [(0.0, moves)]
        if step is not None and step.kind in self.strategy.efforts:
            return self.strategy.proposals(view, self.rng, self.wanted)
        return [(0.0, (view.info.part("strategy").easy(view, self.rng),))]
