"""Turns a name into a bot: one of ours, OpenSpiel's `ismcts`, or anyone's as `module:Class`."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from petteia.bots import bot
from petteia.engine import SetupError
from petteia.engine.errors import quoted


def is_outside(name: str) -> bool:
    """`hard:200` is ours; `mybots:Greedy` is not."""
    return name.rpartition(":")[2].strip().isidentifier() and ":" in name


def tidy(name: str) -> str:
    return name.strip() if is_outside(name) else name.strip().casefold()


def check(name: str) -> None:
    """Refuse a bad name before any game is played."""
    if is_outside(name):
        _class_of(name)
    else:
        build(name, 0)


def build(name: str, seed: int) -> Any:
    if is_outside(name):
        return _class_of(name)(seed=seed)
    kind, colon, budget = name.partition(":")
    return _yardstick(seed, budget if colon else None) if kind == "ismcts" else bot(name, seed)


def _yardstick(seed: int, budget: str | None) -> Any:
    if budget is not None and not (budget.isdecimal() and len(budget) < 8 and int(budget) > 1):
        raise SetupError(f"ismcts:N needs 2 or more simulations, not {quoted(budget)}.")
    try:
        from petteia.envs.ismcts import ISMCTS
    except ImportError:
        raise SetupError("The bot ismcts needs: pip install 'petteia[envs]'") from None
    return ISMCTS(seed) if budget is None else ISMCTS(seed, int(budget))


def _class_of(name: str) -> Any:
    path, _, attribute = (part.strip() for part in name.rpartition(":"))
    try:
        module = import_module(path.removesuffix(".py"))
    except Exception as error:  # it is somebody else's code
        cause = f"{type(error).__name__}: {error}"
        raise SetupError(f"Cannot import {quoted(path)} for the bot {name} ({cause}).") from error
    kind = getattr(module, attribute, None)
    if not callable(getattr(kind, "choose", None)):
        raise SetupError(f"{path} has no class {quoted(attribute)} with a choose(view) method.")
    return kind
