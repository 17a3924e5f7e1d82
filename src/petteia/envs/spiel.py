"""The games as OpenSpiel games, named `petteia_NAME`."""

from __future__ import annotations

from functools import cache
from random import Random
from typing import Any

import numpy as np
import pyspiel

from petteia import catalogue
from petteia.bots import MAX_MOVES
from petteia.engine import Game, GameInfo, IllegalMove, Setup, SetupError, View
from petteia.envs import episodes, rewards
from petteia.envs.encoding import Encoder, encoder_for
from petteia.envs.spiel_history import DEAL_NODES, OUTCOMES, Node

_UNIFORM = tuple((outcome, 1 / OUTCOMES) for outcome in range(OUTCOMES))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, info: GameInfo, params: dict[str, Any], setup: Setup | None = None) -> None:
        rest = _defaults(info) | params
        players, path = rest.pop("players"), rest.pop("components")
        self.max_moves = episodes.checked_limit(rest.pop("max_moves"))
        self.encoder = encoder_for(setup or catalogue.set_up(info, players, rest, path or None))
        sizes = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoder.actions),
            max_chance_outcomes=OUTCOMES,
            num_players=self.encoder.seats,
            min_utility=0.0,
            max_utility=1.0,
            max_game_length=self.max_moves,
        )
        super().__init__(_game_type(info), sizes, params)

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return DEAL_NODES + self.max_moves

    def make_py_observer(
        self, kind: Any = None, params: Any = None
    ) -> ViewObserver | RecallObserver:
        if params or (isinstance(kind, dict) and kind):
            raise SetupError("Petteia's observers take no parameters.")
        single = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if getattr(kind, "private_info", single) != single or not getattr(kind, "public_info", 1):
            raise SetupError("Petteia observes only all that one seat knows.")
        return (
            RecallObserver() if getattr(kind, "perfect_recall", 0) else ViewObserver(self.encoder)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.get_type().short_name, self.get_parameters())


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.node = Node(game.encoder.setup)  # all that it holds, and what a clone shares

    @property
    def engine(self) -> Game | None:
        """A copy of the Petteia game, once it is dealt. It has no record."""
        return self.node.game and self.node.game.copy()

    def current_player(self) -> Any:
        if self.node.is_chance:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.node.seat

    def is_terminal(self) -> bool:
        game = self.node.game
        return game is not None and (
            not game.to_move or self.node.moves >= self.get_game().max_moves
        )

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_UNIFORM)

    def returns(self) -> list[float]:
        game = self.node.game
        return [0.0] * self.num_players() if game is None else rewards.paid(game)

    def resample_from_infostate(self, player: int, sampler: Any) -> SpielState:
        """A state that `player` cannot tell from this one. Its `history()` is not redrawn."""
        twin: SpielState = self.clone()
        twin.node = self.node.resampled(player, Random(sampler()).getrandbits(128))
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        assert self.node.game is not None
        return sorted([move.number for move in self.node.game.legal_moves(player)])

    def _apply_action(self, action: int) -> None:
        if self.is_terminal():
            raise IllegalMove("The game is over")
        self.node = self.node.child(action)

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return f"chance {action}"
        return str(episodes.move_of(self.get_game().encoder.actions, action))

    def __str__(self) -> str:
        """A hash of the history, which stands for the secrets, and what a spectator sees."""
        return f"{self.node.key[:16].hex()} {_seen(self, None)}"

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialized, (self.get_game(), self.serialize())


class ViewObserver:
    """What a seat sees now."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self.tensor = np.zeros(encoder.size, np.float32)
        self.dict = {name: np.atleast_1d(part) for name, part in encoder.split(self.tensor).items()}

    def set_from(self, state: SpielState, player: int) -> None:
        game = state.node.game
        self.tensor[:] = 0 if game is None else self._encoder.observe(game.view(player))

    def string_from(self, state: SpielState, player: int) -> str:
        return _seen(state, player)


class RecallObserver:
    """The information state, with perfect recall. It has no tensor."""

    def __init__(self) -> None:
        self.tensor = None
        self.dict: dict[str, Any] = {}

    def set_from(self, state: SpielState, player: int) -> None:
        pass

    def string_from(self, state: SpielState, player: int) -> str:
        return state.node.recall(player)


def _seen(state: SpielState, seat: int | None) -> str:
    game = state.node.game
    return "before the deal" if game is None else game.view(seat).to_json()


def state_from(view: View, rng: Random) -> SpielState:
    """An OpenSpiel state that fits a view, with its seat to move."""
    state = _game_for(view.state.box.setup).new_initial_state()
    state.node = state.node.resampled(view, rng.getrandbits(128))
    return state


def register_games() -> None:
    for info in episodes.observable_games().values():
        pyspiel.register_game(_game_type(info), _game_class(info))


def _game_class(info: GameInfo) -> type[SpielGame]:
    # OpenSpiel frees its makers after Python has ended: a function would crash then, a class not.
    class Registered(SpielGame):
        def __init__(self, params: dict[str, Any] | None = None) -> None:
            super().__init__(info, params or {})

    return Registered


@cache
def _game_for(setup: Setup) -> SpielGame:
    return SpielGame(setup.info, {}, setup)


def _defaults(info: GameInfo) -> dict[str, Any]:
    return {name: option.default for name, option in info.options.items()} | {
        "players": catalogue.usual_players(info),
        "components": "",
        "max_moves": MAX_MOVES,
    }


def _game_type(info: GameInfo) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"petteia_{info.name}",
        long_name=info.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION,
        utility=kinds.Utility.GENERAL_SUM,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=max(info.players),
        min_num_players=min(info.players),
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(info),
    )


def _loaded(name: str, params: dict[str, Any]) -> Any:
    return pyspiel.load_game(name, params)


def _deserialized(game: SpielGame, text: str) -> Any:
    return game.deserialize_state(text)
