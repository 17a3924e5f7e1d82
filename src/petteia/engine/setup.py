"""Everything that is fixed before the deal, checked once."""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from petteia.engine.errors import ComponentError, PetteiaError, SetupError, quoted
from petteia.engine.info import GameInfo, Value, whole_number
from petteia.engine.schema import files
from petteia.engine.words import listed

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    info: GameInfo
    players: int
    chosen: tuple[tuple[str, Value], ...]
    revision: int
    custom: str | None = None  # the text of a component file other than the game's own

    @property
    def options(self) -> dict[str, Value]:
        return dict(self.chosen)

    def components(self, schema: type[T]) -> T:
        """The component file as the game's msgspec `schema`. Shared: never change it."""
        return _parsed(self.info, self.custom, schema)  # type: ignore[arg-type,no-any-return]

    def blame(self, error: Exception) -> None:
        """Raise a misfit if custom components explain an unforeseen error; else do nothing."""
        if self.custom is not None and not isinstance(error, PetteiaError):
            raise self.misfit(error) from error

    def misfit(self, error: Exception) -> ComponentError:
        """The error to raise when the rules trip over these components."""
        return files.misfit(self.info, self.custom or files.exported(self.info), error)


@lru_cache(maxsize=16)
def _parsed(info: GameInfo, custom: str | None, schema: Any) -> Any:
    if custom is None:
        return msgspec.convert(tomllib.loads(info.read("components.toml")), schema)
    return files.parsed(info, custom, schema)


def checked_setup(
    info: GameInfo,
    players: Any,
    options: Mapping[str, Any],
    custom: str | None = None,
    revision: int | None = None,
) -> Setup:
    count = whole_number(players, "The number of players")
    if count not in info.players:
        allowed = listed(map(str, info.players), "or")
        raise SetupError(f"{info.title} is for {allowed} players, not {quoted(count)}.")
    chosen = {name: option.default for name, option in info.options.items()}
    for given, value in options.items():
        option = info.options.get(given.strip().casefold())
        if option is None:
            known = listed(info.options) if info.options else "none"
            raise SetupError(f"{info.title} has no option {quoted(given)}; it has {known}.")
        chosen[option.name] = option.checked(value)
    info.settle(count, chosen)
    return Setup(info, count, tuple(chosen.items()), revision or info.revision, custom)
