"""Samples of a view, and playing on in them until the network can judge the position."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from petteia.bots.network import Floats, Network, outcome
from petteia.bots.planning import Run, follow
from petteia.bots.weights import strategy_of
from petteia.engine import Game, GameInfo, Move, SetupError, View
from petteia.engine.strategy import position, unsealed

Policy = Callable[[View, Random], Sequence[Move]]
Expected = dict[int, list[Run]]  # by rival, the sealed picks that it would make if it thought

CREDENCE = 0.75  # how often a rival is taken to have thought, and not gone by rule of thumb


class Judge:
    """All that is known of one game: how its players might play, and who is winning."""

    def __init__(self, info: GameInfo, network: Network | None, for_people: bool = False) -> None:
        self.info = info
        self.strategy = strategy_of(info)
        self.network = network
        self.sureness = network.sureness if network and for_people else 1.0
        self.judged = 0  # positions so far; each is one simulation
        self.easy: Callable[[View, Random], Move] = info.part("strategy").easy

    def guess(self, view: View, rng: Random) -> Sequence[Move]:
        """The next few moves of a seat that plays by rule of thumb."""
        if self.strategy.rollout_policy is not None:
            return self.strategy.rollout_policy(view, rng)
        return (self.easy(view, rng),)

    def world(self, view: View, rng: Random, expected: Expected | None = None) -> Game:
        """A sample in which the rivals have made likely sealed picks, not random ones."""
        game = unsealed(view.sample(rng), view.seat)
        if view.legal_moves() and position(game).picks:
            for rival in range(view.seats):
                if expected and rival in expected and rng.random() < CREDENCE:
                    follow(game, rival, rng.choice(expected[rival]))
                while rival != view.seat and rival in game.to_move:
                    self.step(game, rival, rng)
        return game

    def step(self, game: Game, seat: int, rng: Random, policy: Policy | None = None) -> None:
        """Every seat chooses from its own view, so nobody in a playout knows the sample."""
        moves: Sequence[Move] = game.legal_moves(seat)
        if len(moves) > 1:
            moves = (policy or self.guess)(game.view(seat), rng)
        for move in moves:
            game.play(seat, move)

    def resting(self, game: Game) -> bool:
        return not game.to_move or self.strategy.at_rest(position(game))

    def settle(self, game: Game, rng: Random) -> None:
        while game.sealed or not self.resting(game):
            self.step(game, game.to_move[0], rng)

    def values(self, games: Sequence[Game]) -> tuple[Floats, Floats]:
        """Leads and chances, by game and seat. The games are at rest or over."""
        assert self.network is not None
        self.judged += len(games)
        going = [i for i, game in enumerate(games) if game.result is None]
        values = np.empty((2, len(games), games[0].seats), np.float32)
        if going:
            describe = self.strategy.features
            features = np.array([describe(position(games[i])) for i in going], np.float32)
            _, seats, width = features.shape
            if width != self.network.width or seats not in self.network.winners:
                raise SetupError(
                    f"The weights for {self.info.title} were made for other features or seats; "
                    f"make new ones with: petteia train {self.info.name}"
                )
            values[:, going] = self.network(features, self.sureness)
        for i, game in enumerate(games):
            if game.result is not None:
                values[:, i] = outcome(game.result)
        return values[0], values[1]
