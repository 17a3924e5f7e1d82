"""Turns a name such as `easy`, `hard:500:weights=FILE` or `module:Class` into a bot."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any, SupportsIndex

from petteia.bots import outside
from petteia.bots.levels import LEVELS
from petteia.bots.players import (
    Bot,
    EasyBot,
    HardBot,
    NormalBot,
    RandomBot,
    SearchingBot,
    SlippingBot,
)
from petteia.bots.weights import is_learned, read_evaluator, read_network
from petteia.engine import GameInfo, SetupError
from petteia.engine.errors import quoted
from petteia.engine.words import listed

BOTS: dict[str, type[Bot]] = {
    "easy": EasyBot,
    "normal": NormalBot,
    "hard": HardBot,
    "random": RandomBot,
}
LEVEL_NAMES = {f"level:{level}": level for level in LEVELS}
MOST_SIMULATIONS = 1_000_000
_WEIGHTS = re.compile(r":\s*weights\s*=", re.IGNORECASE)


def bots_for(info: GameInfo) -> list[str]:
    """The bots that can play a game. A table accepts only these names, so it opens no file."""
    return [name for name in (*BOTS, *LEVEL_NAMES) if is_learned(info) or not searches(name)]


def searches(name: str) -> bool:
    """Whether a bot of `bots_for` needs weights."""
    return name in LEVEL_NAMES or issubclass(BOTS[name], SearchingBot)


def level_of(name: str) -> int | None:
    return LEVEL_NAMES.get(name)


def spoken(name: str) -> str:
    """Such as "easy" or "level 3"."""
    return name.replace(":", " ")


def titled(name: str) -> str:
    """Such as "Level 3 bot"."""
    return f"{spoken(name).capitalize()} bot"


def bot(name: object, seed: SupportsIndex | None = None) -> Bot:
    """A bot from its name, its class or an instance. See docs/bots.md.

    `module:Class` imports that module, so never pass a name from a stranger.
    """
    return factory(name)(seed=seed)


def split(name: str) -> tuple[str, str | None]:
    """A name without its `:weights=FILE`, in lower case, and that file if there is one."""
    level, *file = _WEIGHTS.split(name, maxsplit=1)
    return level.strip().casefold(), file[0].strip() if file else None


def factory(name: object) -> Callable[..., Bot]:
    """Makes the bot from `seed=`. It holds any weights, so it can be sent to a worker."""
    if not isinstance(name, str):
        return outside.object_factory(name)
    if (parts := outside.parse(name)) is not None:
        return outside.named_factory(parts)
    kind, colon, budget = (part.strip() for part in name.casefold().partition(":"))
    return _ismcts(budget if colon else None) if kind == "ismcts" else built_in(name)


def built_in(name: str) -> Callable[..., Bot]:
    """As `factory`, but it imports nothing that the name asks for."""
    level, file = split(name)
    base, colon, number = (part.strip() for part in level.partition(":"))
    kind: type[Bot]
    settings: dict[str, Any] = {}
    if base == "level":
        rung = _level(number)
        kind, settings = (HardBot, {}) if rung == LEVELS[-1] else (SlippingBot, {"level": rung})
    elif base not in BOTS or (colon and base != "hard"):
        known = listed([*BOTS, f"level:{LEVELS[0]} to level:{LEVELS[-1]}"], "or")
        raise SetupError(f"There is no bot {quoted(name)}; try {known}.")
    else:
        kind = BOTS[base]
        settings |= {"simulations": _simulations(number)} if colon else {}
    if file is not None:
        if not issubclass(kind, SearchingBot):
            raise SetupError(f"The bot {base} uses no weights; normal and hard do.")
        if not file:
            raise SetupError(f"Name a file, as in {level}:weights=champion.npz.")
        settings["evaluator"] = read_evaluator(Path(os.path.expanduser(file)))
    return partial(kind, **settings)


def weights_by_game(files: Iterable[Path]) -> dict[str, str]:
    """Check an operator's files of weights, and give each one's full path by its game."""
    found: dict[str, str] = {}
    for file in files:
        game = read_network(file).made.get("game")
        if not isinstance(game, str):
            raise SetupError(f"{file} does not say which game it is for.")
        if game in found:
            raise SetupError(f"{file} and {found[game]} are both for {game}; give only one.")
        found[game] = str(file.resolve())
    return found


def with_weights(name: str, file: str | None) -> str:
    """One of `bots_for`, playing by a file of weights if there is one and it uses any."""
    return f"{name}:weights={file}" if file and searches(name) else name


def _level(text: str) -> int:
    if (level := level_of(f"level:{text}")) is None:
        raise SetupError(f"In level:N, N is from {LEVELS[0]} to {LEVELS[-1]}, not {quoted(text)}.")
    return level


def _simulations(text: str) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MOST_SIMULATIONS):
        raise SetupError(
            f"In hard:N, N is a number of simulations from 1 to {MOST_SIMULATIONS}, "
            f"not {quoted(text)}."
        )
    return int(text)


def _ismcts(budget: str | None) -> Callable[..., Bot]:
    if budget is not None and not (budget.isdecimal() and len(budget) < 8 and int(budget) > 1):
        raise SetupError(f"ismcts:N needs 2 or more simulations, not {quoted(budget)}.")
    if find_spec("pyspiel") is None:
        raise SetupError("The bot ismcts needs: pip install open_spiel")
    arguments = {} if budget is None else {"simulations": int(budget)}
    return outside.named_factory(outside.ClassName("petteia.envs.ismcts", "ISMCTS", arguments))
