"""A game's set-up: its seat count, options, rules revision and components."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any, Final, TypeVar

from petteia.engine.errors import ComponentError, PetteiaError, SetupError, quoted
from petteia.engine.info import GameInfo, Option, Value, whole_number
from petteia.engine.schema import Fault, files, sets
from petteia.engine.words import listed

T = TypeVar("T")

CUSTOM: Final = "custom"  # stands for the set's name when the components are somebody's own


@dataclass(frozen=True)
class Setup:
    info: GameInfo
    players: int
    chosen: tuple[tuple[str, Value], ...]
    revision: int  # of the rules
    component_set: str  # one of `info.component_sets`, or CUSTOM
    custom: str | None = None  # the text of a custom component file

    @property
    def options(self) -> dict[str, Value]:
        return dict(self.chosen)

    @property
    def offered(self) -> dict[str, Option]:
        """The game's options, with the choices that these components give them."""
        return self.info.options_under(self.components(object))

    @property
    def digest(self) -> str:
        """The SHA-256 of the components' text."""
        text = self.custom or sets.set_text(self.info.package, self.component_set)
        return sha256(text.encode()).hexdigest()

    def components(self, schema: type[T]) -> T:
        """The components, as the game's `Components`. They are shared: never change them."""
        found = _components(self.info, self.component_set, self.custom)
        assert isinstance(found, schema)
        return found

    def changed(self, players: int, options: Mapping[str, Any]) -> Setup:
        """The same rules and components, for other players and options."""
        return checked_setup(
            self.info, players, options, self.custom, self.revision, self.component_set
        )

    def blame(self, error: Exception) -> None:
        """Raise a ComponentError if custom components explain an unforeseen error."""
        if self.custom is not None and not isinstance(error, PetteiaError):
            raise self.misfit(error) from error

    def misfit(self, error: Exception) -> ComponentError:
        """The error to raise when the rules fail with these components."""
        if isinstance(error, Fault) and error.path:
            text = self.custom or files.exported(self.info, self.component_set)
            return files.located(self.info, text, error)
        cause = error.words if isinstance(error, Fault) else f"the rules met {error!r}"
        return ComponentError(f"The components do not fit together: {cause[:200]}.")


def checked_setup(
    info: GameInfo,
    players: Any,
    options: Mapping[str, Any],
    custom: str | None = None,
    revision: int | None = None,
    component_set: str | None = None,
) -> Setup:
    """Check a set-up. The revision and the set are the newest, unless they are given."""
    count = whole_number(players, "The number of players")
    if count not in info.players:
        allowed = listed(map(str, info.players), "or")
        raise SetupError(f"{info.title} is for {allowed} players, not {quoted(count)}.")
    if revision is not None and revision > info.revision:
        raise SetupError(f"{info.title} rules revision {quoted(revision)} needs a newer Petteia.")
    name = CUSTOM if custom is not None else files.checked_set(info, component_set)
    components = _components(info, name, custom)
    offered = info.options_under(components)
    chosen = {option.name: option.default for option in offered.values()}
    for given, value in options.items():
        option = offered.get(given.strip().casefold())
        if option is None:
            known = listed(offered) if offered else "none"
            raise SetupError(f"{info.title} has no option {quoted(given)}; it has {known}.")
        chosen[option.name] = option.checked(value)
    info.settle(count, chosen, components)
    return Setup(info, count, tuple(chosen.items()), revision or info.revision, name, custom)


def _components(info: GameInfo, name: str, custom: str | None) -> Any:
    if custom is None:
        return sets.set_components(info.package, name)
    return custom_components(info, custom)


custom_components = lru_cache(maxsize=16)(files.parsed)
