"""The bots of a match, checked and ready to be sent to workers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from petteia.bots import names, outside


class Entrant(NamedTuple):
    """A checked name. It holds any weights that it names, so a worker needs no file."""

    name: str
    build: Callable[..., Any]  # from `seed=`
    module: str | None = None  # of a `module:Class`
    weights: str | None = None  # the digest of those that it names


def tidy(name: str) -> str:
    if outside.parse(name):
        return name.strip()
    level, file = names.split(name)
    return level if file is None else f"{level}:weights={file}"


def entrant(name: str, given: object = None) -> Entrant:
    """Raises SetupError for a bad name, so that no game is played. `given` is a class or object."""
    build = names.factory(name if given is None else given)
    if given is not None:
        return Entrant(name, build)
    if parts := outside.parse(name):
        return Entrant(name, build, module=parts.module)
    evaluator = getattr(build(seed=0), "evaluator", None)
    return Entrant(name, build, weights=evaluator and evaluator.network.digest())


def labelled(bots: Sequence[object]) -> tuple[tuple[str, ...], dict[str, object]]:
    """A name for each bot, and by name those that were given as classes or objects."""
    found: list[str] = []
    objects: dict[str, object] = {}
    for bot in bots:
        if isinstance(bot, str):
            found.append(tidy(bot))
            continue
        name = stem = (bot if isinstance(bot, type) else type(bot)).__name__
        copies = 1
        while objects.setdefault(name, bot) is not bot:
            copies += 1
            name = f"{stem} {copies}"
        found.append(name)
    return tuple(found), objects
