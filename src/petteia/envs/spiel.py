"""The games as OpenSpiel games, named `petteia_NAME`.

Chance is sampled inside the engine. The one chance node, at the start, stands for the deal:
OpenSpiel makes a new initial state for every clone, and dealing there would be wasted.
"""

from __future__ import annotations

from functools import cache
from hashlib import blake2b
from random import Random
from typing import Any

import numpy as np
import pyspiel

from petteia import catalogue
from petteia.engine import Game, GameInfo, IllegalMove, Setup, SetupError, View
from petteia.envs import episodes
from petteia.envs.encoding import Encoder, encoder_for

DEAL = 0
SECRET_SEED = -1


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, info: GameInfo, params: dict[str, Any], setup: Setup | None = None) -> None:
        rest = _defaults(info) | params
        seed, players, path = rest.pop("seed"), rest.pop("players"), rest.pop("components")
        self.max_moves = episodes.checked_limit(rest.pop("max_moves"))
        self.seeds = episodes.Seeds(None if seed == SECRET_SEED else seed)
        self.encoder = encoder_for(setup or catalogue.set_up(info, players, rest, path or None))
        sizes = pyspiel.GameInfo(
            num_distinct_actions=len(self.encoder.actions),
            max_chance_outcomes=1,
            num_players=self.encoder.seats,
            min_utility=0.0,
            max_utility=1.0,
            max_game_length=self.max_moves,
        )
        super().__init__(_game_type(info), sizes, params)

    def new_initial_state(self) -> SpielState:
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return 1

    def make_py_observer(self, kind: Any = None, params: Any = None) -> SpielObserver:
        if params or (isinstance(kind, dict) and kind):
            raise SetupError("Petteia's observers take no parameters.")
        single = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if getattr(kind, "private_info", single) != single or not getattr(kind, "public_info", 1):
            raise SetupError("Petteia observes only all that one seat knows.")
        return SpielObserver(self.encoder, getattr(kind, "perfect_recall", False))

    def __reduce__(self) -> tuple[Any, ...]:
        return _loaded, (self.get_type().short_name, self.get_parameters())


class _Play:
    """All that a state holds, in one attribute, since a clone deep-copies each on its own."""

    def __init__(self, seeds: episodes.Seeds, seats: int, moves_left: int) -> None:
        self.seeds = seeds
        self.seed: int | None = None
        self.game: Game | None = None
        self.moves_left = moves_left
        self.recall = (b"",) * seats  # by seat, a digest of its own moves
        self.lead = -1  # a seat that goes first in the secret phase now open

    def settled_seed(self) -> int:
        """Drawn when first needed, so that a state and its clones get the same deal."""
        if self.seed is None:
            self.seed = self.seeds.draw()
        return self.seed

    def __getstate__(self) -> dict[str, Any]:
        if self.game is None:
            self.settled_seed()
        return self.__dict__

    def __deepcopy__(self, memo: object) -> _Play:
        twin = _Play.__new__(_Play)
        twin.__dict__.update(self.__getstate__())
        twin.game = self.game and self.game.copy()
        return twin


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self._play = _Play(game.seeds, game.encoder.seats, game.max_moves)

    @property
    def engine(self) -> Game | None:
        """The Petteia game, once dealt. Read it; play only through `apply_action`."""
        return self._play.game

    def current_player(self) -> Any:
        play = self._play
        if play.game is None:
            return pyspiel.PlayerId.CHANCE
        to_move = play.game.to_move
        if not to_move or not play.moves_left:
            return pyspiel.PlayerId.TERMINAL
        return play.lead if play.lead in to_move else to_move[0]

    def is_terminal(self) -> bool:
        play = self._play
        return play.game is not None and not (play.game.to_move and play.moves_left)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return [(DEAL, 1.0)]

    def returns(self) -> list[float]:
        game = self._play.game
        return [0.0] * self.num_players() if game is None else episodes.win_shares(game)

    def resample_from_infostate(self, player: int, sampler: Any) -> SpielState:
        """A state that `player` cannot tell from this one. Its `history()` is not redrawn."""
        twin: SpielState = self.clone()
        play = twin._play
        if play.game is None:
            play.seed = Random(sampler()).getrandbits(128)
        else:
            play.game = play.game.view(player).sample(Random(sampler()))
            play.seed = None
            play.recall = tuple(own if i == player else b"" for i, own in enumerate(play.recall))
        return twin

    def _legal_actions(self, player: int) -> list[int]:
        game = self._play.game
        assert game is not None
        return sorted([move.number for move in game.legal_moves(player)])

    def _apply_action(self, action: int) -> None:
        play = self._play
        if play.game is None:
            if action != DEAL:
                raise IllegalMove(f"The deal has one outcome, {DEAL}")
            play.game = catalogue.start(self.get_game().encoder.setup, play.settled_seed())
            return
        seat = self.current_player()
        if seat == pyspiel.PlayerId.TERMINAL:
            raise IllegalMove("The game is over")
        play.game.play(seat, episodes.move_of(play.game.actions, action))
        play.moves_left -= 1
        own = blake2b(b"%b%d" % (play.recall[seat], action), digest_size=8).digest()
        play.recall = (*play.recall[:seat], own, *play.recall[seat + 1 :])

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.CHANCE:
            return "deal"
        return str(episodes.move_of(self.get_game().encoder.actions, action))

    def __str__(self) -> str:
        game = self._play.game
        return "before the deal" if game is None else game.view(None).to_json()

    def __deepcopy__(self, memo: object) -> Any:
        return self.clone()

    def __reduce__(self) -> tuple[Any, ...]:
        return _deserialized, (self.get_game(), self.serialize())


class SpielObserver:
    def __init__(self, encoder: Encoder, with_recall: bool) -> None:
        self._encoder = encoder
        self._with_recall = with_recall
        self.tensor = np.zeros(encoder.size, np.float32)
        self.dict = {name: np.atleast_1d(part) for name, part in encoder.split(self.tensor).items()}

    def set_from(self, state: SpielState, player: int) -> None:
        game = state.engine
        self.tensor[:] = 0 if game is None else self._encoder.observe(game.view(player))

    def string_from(self, state: SpielState, player: int) -> str:
        game = state.engine
        seen = "before the deal" if game is None else game.view(player).to_json()
        return f"{state._play.recall[player].hex()} {seen}" if self._with_recall else seen


def state_from(view: View, rng: Random) -> SpielState:
    """An OpenSpiel state that fits a view, with its seat to move."""
    state = _game_for(view.state.box.setup).new_initial_state()
    state._play.game = view.sample(rng)
    state._play.lead = view.viewer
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
        "seed": SECRET_SEED,
        "components": "",
        "max_moves": episodes.MAX_MOVES,
    }


def _game_type(info: GameInfo) -> Any:
    kinds = pyspiel.GameType
    return kinds(
        short_name=f"petteia_{info.name}",
        long_name=info.title,
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.SAMPLED_STOCHASTIC,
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
