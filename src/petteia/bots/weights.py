"""Finds what the searching bots need for a game: its strategy, and its weights."""

from __future__ import annotations

from functools import lru_cache
from hashlib import sha256
from importlib import resources
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

from petteia.engine import GameInfo, SetupError
from petteia.engine.strategy import Strategy

if TYPE_CHECKING:
    from petteia.bots.network import Network, NetworkEvaluator


def strategy_of(info: GameInfo) -> Strategy:
    strategy = getattr(info.part("strategy"), "STRATEGY", None)
    if not isinstance(strategy, Strategy):
        raise SetupError(
            f"{info.title} has only the bots easy and random: its strategy has no STRATEGY "
            "to search with."
        )
    return strategy


def shipped_file(info: GameInfo) -> Traversable:
    """Where a game's own weights lie, if it has any."""
    return resources.files(info.package).joinpath("strategy").joinpath("weights.npz")


@lru_cache(maxsize=32)
def shipped_digest(info: GameInfo) -> str:
    return sha256(shipped_file(info).read_bytes()).hexdigest()


def is_learned(info: GameInfo) -> bool:
    """Whether a game has `normal`, `hard` and advice."""
    strategy = getattr(info.part("strategy"), "STRATEGY", None)
    return isinstance(strategy, Strategy) and shipped_file(info).is_file()


@lru_cache(maxsize=32)
def shipped_evaluator(info: GameInfo, calibrated: bool = False) -> NetworkEvaluator:
    """A game's own network. If `calibrated`, its chances are those that people are shown."""
    strategy_of(info)
    if not shipped_file(info).is_file():
        raise SetupError(
            f"{info.title} has no weights for the bots normal and hard; "
            f"make some with: petteia train {info.name}"
        )
    return read_evaluator(shipped_file(info), calibrated)


def read_evaluator(file: Traversable, calibrated: bool = False) -> NetworkEvaluator:
    from petteia.bots.network import NetworkEvaluator

    return NetworkEvaluator(read_network(file), calibrated)


def read_network(file: Traversable) -> Network:
    from petteia.bots.network import MAX_BYTES, Network

    try:
        with file.open("rb") as opened:
            data = opened.read(MAX_BYTES)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise SetupError(f"Cannot read the weights {file}: {cause}.") from None
    try:
        return Network.from_bytes(data)
    except Exception as error:  # a damaged archive raises a dozen kinds
        raise SetupError(f"{file} is not a file of weights from petteia train.") from error
