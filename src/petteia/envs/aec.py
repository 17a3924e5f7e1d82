"""A game as a PettingZoo environment. In a secret phase the seats choose one after another."""

from __future__ import annotations

import os
from typing import Any

import pettingzoo
from gymnasium.spaces import Dict, Discrete

from petteia import catalogue
from petteia.bots import MAX_MOVES
from petteia.engine import Game, SetupError
from petteia.engine.box import open_box
from petteia.envs import episodes, rewards, spaces
from petteia.envs.encoding import IncrementalEncoder
from petteia.envs.padding import encoding_for


class PettingZooEnv(pettingzoo.AECEnv):  # type: ignore[misc]
    def __init__(
        self,
        game: str,
        players: int | None = None,
        components: str | os.PathLike[str] | None = None,
        max_moves: int = MAX_MOVES,
        render_mode: str | None = None,
        reward: str = "win",
        padded: bool = False,
        **options: Any,
    ) -> None:
        super().__init__()
        info = catalogue.find(game)
        self._seeds = episodes.Seeds(options.pop("seed", None))
        self._setup = catalogue.set_up(info, players, options, components)
        self.encoder = encoding_for(self._setup, padded, options, components)
        self._incremental = IncrementalEncoder(self.encoder)
        self._reward = rewards.checked_kind(reward)
        self.max_moves = episodes.checked_limit(max_moves)
        self.render_mode = episodes.checked_mode(render_mode)
        self.metadata = {
            "name": f"petteia_{info.name}_v0",
            "render_modes": episodes.RENDER_MODES,
            "is_parallelizable": False,
        }
        agents = self.possible_agents = [
            f"player_{seat}" for seat in range(open_box(self._setup).seats)
        ]
        self._seat_of = {agent: seat for seat, agent in enumerate(agents)}
        self.observation_spaces = {a: spaces.observation_space(self.encoder) for a in agents}
        self.action_spaces = {a: Discrete(len(self.encoder.actions)) for a in agents}
        self._game: Game | None = None
        self._moves_left = 0

    @property
    def game(self) -> Game:
        """The game being played, for its record and views."""
        if self._game is None:
            raise SetupError("Call reset() first.")
        return self._game

    def observation_space(self, agent: str) -> Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Discrete[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seeds = episodes.Seeds(seed)
        self._game = catalogue.start(self._setup, self._seeds.draw())
        self._moves_left = self.max_moves
        self.agents = self.possible_agents.copy()
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._skip_agent_selection = None
        self.agent_selection = self.agents[0]
        self._go_on()

    def observe(self, agent: str) -> spaces.Observation:
        view = self.game.view(self._seat_of[agent])
        acting = agent == self.agent_selection and self._moves_left
        return spaces.observation(self._incremental, view, view.legal_moves() if acting else ())

    def step(self, action: Any) -> None:
        game, agent = self.game, self.agent_selection
        if not self.agents:
            raise SetupError("The game is over: call reset().")
        if not self._moves_left:
            self._was_dead_step(action)
            return
        game.play(self._seat_of[agent], episodes.move_of(self.encoder.actions, action))
        self._moves_left -= 1
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        return episodes.rendered(self.game, None, self.render_mode)

    def close(self) -> None:
        pass

    def _go_on(self) -> None:
        game = self.game
        if game.to_move and self._moves_left:
            self.agent_selection = self.possible_agents[game.to_move[0]]
            return
        self._moves_left = 0
        self.rewards = dict(zip(self.agents, rewards.paid(game, self._reward), strict=True))
        self._accumulate_rewards()
        ended = self.truncations if game.result is None else self.terminations
        for agent, seat in self._seat_of.items():
            ended[agent] = True
            self.infos[agent] = episodes.final_info(game, seat)


def register_games() -> None:
    for name in episodes.observable_games():
        pettingzoo.register("aec", f"petteia/{name}-v0", PettingZooEnv, kwargs={"game": name})
