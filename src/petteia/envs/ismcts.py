"""OpenSpiel's information-set search as a Petteia bot: an outside yardstick for the arena."""

from __future__ import annotations

from random import Random

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from petteia.bots import Bot
from petteia.engine import Move, View
from petteia.envs.spiel import state_from

EXPLORATION = 0.7  # the usual constant for returns from 0 to 1


class ISMCTS(Bot):
    """Runs `simulations` for each decision, each ending in one random playout."""

    def __init__(self, seed: int | None = None, simulations: int = 100) -> None:
        super().__init__(seed)
        self.simulations = simulations

    def decide(self, view: View) -> Move:
        rng = Random(self.rng.getrandbits(64))
        state = state_from(view, rng)
        noise = np.random.RandomState(rng.getrandbits(32))
        playouts = mcts.RandomRolloutEvaluator(1, noise)
        search = ismcts.ISMCTSBot(
            state.get_game(), playouts, EXPLORATION, self.simulations, random_state=noise
        )
        # Its own sampler cannot be seeded.
        search.set_resampler(lambda root, seat: root.resample_from_infostate(seat, rng.random))
        move: Move = view.state.box.actions[search.step(state)]
        return move
