"""The bots of a match: ours, OpenSpiel's `ismcts`, or anyone's as `module:Class`."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from petteia.bots import names
from petteia.engine import SetupError
from petteia.engine.errors import quoted


class Entrant(NamedTuple):
    """A checked name. It holds any weights that it names, so a worker needs no file."""

    name: str
    build: Callable[..., Any]  # from `seed=`
    module: str | None = None  # of a `module:Class`
    weights: str | None = None  # the digest of those that it names


def tidy(name: str) -> str:
    if _is_outside(name):
        return name.strip()
    level, file = names.split(name)
    return level if file is None else f"{level}:weights={file}"


def entrant(name: str) -> Entrant:
    """Raises SetupError for a bad name, so that no game is played."""
    if _is_outside(name):
        _class_of(name)
        return Entrant(name, partial(_outside_bot, name), module=_parts(name)[0])
    kind, colon, budget = name.partition(":")
    if kind == "ismcts":
        return Entrant(name, _ismcts(budget if colon else None))
    build = names.factory(name)
    evaluator = getattr(build(seed=0), "evaluator", None)
    return Entrant(name, build, weights=evaluator and evaluator.network.digest())


def _is_outside(name: str) -> bool:
    """`hard:200` is ours; `mybots:Greedy` is not."""
    return ":" in name and names.split(name)[1] is None and _parts(name)[1].isidentifier()


def _parts(name: str) -> tuple[str, str]:
    module, _, attribute = name.rpartition(":")
    return module.strip().removesuffix(".py"), attribute.strip()


def _ismcts(budget: str | None) -> Callable[..., Any]:
    if budget is not None and not (budget.isdecimal() and len(budget) < 8 and int(budget) > 1):
        raise SetupError(f"ismcts:N needs 2 or more simulations, not {quoted(budget)}.")
    try:
        from petteia.envs.ismcts import ISMCTS
    except ImportError:
        raise SetupError("The bot ismcts needs: pip install open_spiel") from None
    return ISMCTS if budget is None else partial(ISMCTS, simulations=int(budget))


def _outside_bot(name: str, seed: int) -> Any:
    return _class_of(name)(seed=seed)


def _class_of(name: str) -> Any:
    path, attribute = _parts(name)
    try:
        module = import_module(path)
    except Exception as error:  # it is somebody else's code
        cause = f"{type(error).__name__}: {error}"
        raise SetupError(f"Cannot import {quoted(path)} for the bot {name} ({cause}).") from error
    kind = getattr(module, attribute, None)
    if not callable(getattr(kind, "choose", None)):
        raise SetupError(f"{path} has no class {quoted(attribute)} with a choose(view) method.")
    return kind
