"""Finds what the searching bots need for a game: its strategy, and its weights."""

from __future__ import annotations

import os
from functools import lru_cache
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import TYPE_CHECKING

from petteia.engine import GameInfo, SetupError
from petteia.engine.strategy import Strategy

if TYPE_CHECKING:
    from petteia.bots.network import Network

FOLDER = "PETTEIA_WEIGHTS"  # an environment variable: where GAME.npz replaces the shipped file


def strategy_of(info: GameInfo) -> Strategy:
    strategy = getattr(info.part("strategy"), "STRATEGY", None)
    if not isinstance(strategy, Strategy):
        raise SetupError(
            f"{info.title} has only the bots easy and random: its strategy has no STRATEGY "
            "to search with."
        )
    return strategy


def weights_file(info: GameInfo) -> Traversable:
    folder = os.environ.get(FOLDER)
    if folder and not Path(folder).is_dir():
        raise SetupError(f"{FOLDER} is set to {folder}, which is not a folder.")
    if folder and (own := Path(folder, f"{info.name}.npz")).is_file():
        return own
    shipped = resources.files(info.package).joinpath("strategy").joinpath("weights.npz")
    if not shipped.is_file():
        raise SetupError(
            f"{info.title} has no weights for the bots normal and hard; "
            f"make some with: petteia train {info.name}"
        )
    return shipped


def is_learned(info: GameInfo) -> bool:
    """Whether a game has `normal`, `hard` and advice."""
    try:
        strategy_of(info)
        weights_file(info)
    except SetupError:
        return False
    return True


def network_of(info: GameInfo) -> Network:
    return _network(info, os.environ.get(FOLDER))


@lru_cache(maxsize=16)
def _network(info: GameInfo, folder: str | None) -> Network:
    strategy_of(info)
    return read_network(weights_file(info))


def read_network(file: Traversable) -> Network:
    from petteia.bots.network import Network  # NumPy loads only when a bot needs it

    try:
        return Network.from_bytes(file.read_bytes())
    except Exception as error:  # a damaged archive raises a dozen kinds
        raise SetupError(f"{file} is not a file of weights from petteia train.") from error
