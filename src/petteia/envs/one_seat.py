"""One seat of a game as a Gymnasium environment, with bots in the others."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from petteia import catalogue
from petteia.bots import MAX_MOVES, Bot, names
from petteia.engine import Game, IllegalMove, SetupError
from petteia.engine.box import open_box
from petteia.engine.info import whole_number
from petteia.envs import episodes, rewards, spaces
from petteia.envs.encoding import IncrementalEncoder
from petteia.envs.padding import encoding_for

FORFEIT = -1.0  # Gymnasium's own tools ignore masks, so an illegal action cannot be an error


class OneSeatEnv(gymnasium.Env[spaces.Observation, Any]):
    metadata = {"render_modes": episodes.RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        players: int | None = None,
        opponents: object = "easy",
        seat: int | None = None,
        components: str | os.PathLike[str] | None = None,
        max_moves: int = MAX_MOVES,
        render_mode: str | None = None,
        reward: str = "win",
        padded: bool = False,
        **options: Any,
    ) -> None:
        self._setup = catalogue.set_up(catalogue.find(game), players, options, components)
        self.encoder = encoding_for(self._setup, padded, options, components)
        self._incremental = IncrementalEncoder(self.encoder)
        self._reward = rewards.checked_kind(reward)
        others = open_box(self._setup).seats - 1
        self.opponents = [opponents] * others
        if isinstance(opponents, Iterable) and not isinstance(opponents, str):
            self.opponents = list(opponents)
        if len(self.opponents) != others:
            raise SetupError(f"Name one opponent, or {others}: one for each other seat.")
        self._factories = [names.factory(name) for name in self.opponents]
        solo = self._setup.players == 1
        self._fixed = (0 if solo else None) if seat is None else whole_number(seat, "A seat")
        if not 0 <= (self._fixed or 0) <= others:
            raise SetupError(f"There is no seat {seat}; they are 0 to {others}.")
        self.max_moves = episodes.checked_limit(max_moves)
        self.render_mode = episodes.checked_mode(render_mode)
        self.observation_space = spaces.observation_space(self.encoder)
        self.action_space = gymnasium.spaces.Discrete(len(self.encoder.actions))
        self.seat = 0
        self._seeds = episodes.Seeds()
        self._game: Game | None = None
        self._bots: list[Bot] = []
        self._moves_left = 0  # the agent's own
        self._terminated = self._truncated = False

    @property
    def game(self) -> Game:
        if self._game is None:
            raise SetupError("Call reset() first.")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[spaces.Observation, dict[str, Any]]:
        super().reset(seed=None if seed is None else whole_number(seed, "The seed"))
        if seed is not None:
            self._seeds = episodes.Seeds(seed)
        rng = self.np_random
        deal = self._seeds.draw()
        if deal is None:  # never seeded: like Gymnasium's own, it draws from `np_random`
            deal = int.from_bytes(rng.bytes(16))
        self._game = catalogue.start(self._setup, deal)
        self.seat = int(rng.integers(self.game.seats)) if self._fixed is None else self._fixed
        self._bots = [build(seed=rng.integers(2**63)) for build in self._factories]
        self._moves_left = self.max_moves
        self._terminated = self._truncated = False
        self._let_bots_move()
        return self._observation(), {"seat": self.seat}

    def step(self, action: Any) -> tuple[spaces.Observation, float, bool, bool, dict[str, Any]]:
        game = self.game
        if self._terminated or self._truncated:
            gymnasium.logger.warn("The episode is over, so step() does nothing: call reset().")
            return self._observation(), 0.0, self._terminated, self._truncated, {}
        try:
            game.play(self.seat, episodes.move_of(self.encoder.actions, action))
        except IllegalMove as refusal:
            self._terminated = True
            return self._observation(), FORFEIT, True, False, {"illegal": str(refusal)}
        self._moves_left -= 1
        self._let_bots_move()
        self._terminated = game.result is not None
        stopped = not self._moves_left or self.seat not in game.to_move
        self._truncated = stopped and not self._terminated
        reward = rewards.paid(game, self._reward)[self.seat]
        info = episodes.final_info(game, self.seat)
        return self._observation(), reward, self._terminated, self._truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask as sb3-contrib's MaskablePPO asks for it."""
        return self.encoder.mask(self.game.legal_moves(self.seat)).astype(bool)

    def render(self) -> Any:
        return episodes.rendered(self.game, self.seat, self.render_mode)

    def _let_bots_move(self) -> None:
        game = self.game
        for _ in range(MAX_MOVES):
            if not game.to_move or self.seat in game.to_move:
                break
            seat = game.to_move[0]
            opponent = self._bots[(seat - self.seat) % game.seats - 1]
            game.play(seat, opponent.choose(game.view(seat)))
        if self.render_mode == "human":
            self.render()

    def _observation(self) -> spaces.Observation:
        view = self.game.view(self.seat)
        return spaces.observation(self._incremental, view, view.legal_moves())


def register_games() -> None:
    for name in episodes.observable_games():
        gymnasium.register(f"petteia/{name}-v0", f"{__name__}:OneSeatEnv", kwargs={"game": name})
