"""The games as PettingZoo, Gymnasium and OpenSpiel environments. See docs/environments.md.

Importing this package registers every installed game with each of those that is installed.
"""

from __future__ import annotations

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from petteia.envs.batch import BatchEnv
from petteia.envs.encoding import Block, Encoder, encoder
from petteia.envs.padding import PaddedEncoder, padded_encoder

if TYPE_CHECKING:
    from petteia.envs.aec import PettingZooEnv
    from petteia.envs.one_seat import OneSeatEnv

__all__ = [
    "BatchEnv",
    "Block",
    "Encoder",
    "PaddedEncoder",
    "encoder",
    "gymnasium_env",
    "padded_encoder",
    "pettingzoo_env",
]

_ADAPTERS = {"pettingzoo": "aec", "gymnasium": "one_seat", "pyspiel": "spiel"}


def pettingzoo_env(game: str, /, players: int | None = None, **settings: Any) -> PettingZooEnv:
    """Every seat as an agent. `settings`: game options, and those of docs/environments.md."""
    env: PettingZooEnv = _adapter("pettingzoo").PettingZooEnv(game, players, **settings)
    return env


def gymnasium_env(game: str, /, players: int | None = None, **settings: Any) -> OneSeatEnv:
    """One seat against bots. `settings`: opponents, seat, and those of `pettingzoo_env`."""
    env: OneSeatEnv = _adapter("gymnasium").OneSeatEnv(game, players, **settings)
    return env


def _adapter(library: str) -> Any:
    if find_spec(library) is None:
        package = "open_spiel" if library == "pyspiel" else library
        raise ModuleNotFoundError(f"This needs {library}: pip install {package}")
    return import_module(f"{__name__}.{_ADAPTERS[library]}")


for _library in filter(find_spec, _ADAPTERS):
    _adapter(_library).register_games()
