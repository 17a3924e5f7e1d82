"""What a game says about itself before any of its rules are imported."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from importlib import import_module, resources
from types import ModuleType
from typing import Any, Literal

from petteia.engine.errors import SetupError, quoted
from petteia.engine.words import listed

Value = bool | int | str


def whole_number(value: Any, what: str) -> int:
    """Any integer-like value, NumPy's included, as an int."""
    if not isinstance(value, bool):
        try:
            return operator.index(value)
        except TypeError:
            pass
    raise SetupError(f"{what} must be a whole number, not {quoted(value)}.")


@dataclass(frozen=True)
class Option:
    """A choice made before play. `choices` is a range for numbers, and empty for free text."""

    name: str
    label: str
    default: Value
    choices: tuple[Value, ...] | range = (False, True)
    help: str = ""
    seat: int | None = None  # for a choice that each seat has, such as its faction

    @property
    def type(self) -> type[Value]:
        return type(self.default)

    @property
    def allowed(self) -> str:
        if isinstance(self.choices, range):
            return f"from {self.choices[0]} to {self.choices[-1]}"
        return listed(map(repr, self.choices), "or") if self.choices else "text"

    def checked(self, value: Any) -> Value:
        if self.type is int:
            value = whole_number(value, f"Option {self.name}")
        elif isinstance(value, str):
            value = value.strip().casefold()
        if type(value) is self.type and (not self.choices or value in self.choices):
            return value
        raise SetupError(f"Option {self.name} must be {self.allowed}, not {quoted(value)}.")


@dataclass(frozen=True)
class Routine:
    """Questions that a seat may leave to a standing order.

    A "window" is put whatever the seat holds, so the table evens out how long it lasts. An
    "offer" can be passed too but hides nothing. A "chore" is answered with its usual move.
    """

    name: str
    label: str
    kinds: tuple[str, ...]
    style: Literal["window", "offer", "chore"]


def _as_given(players: int, options: dict[str, Value]) -> None:
    pass


@dataclass(frozen=True, eq=False)
class GameInfo:
    """The object named GAME in a game's package, which its entry point offers.

    The package also holds `components.toml`, `rules.md`, `box.Box`, `rules.deal`,
    `strategy.easy` and `screen.SCREEN`.
    """

    name: str
    title: str
    package: str
    players: tuple[int, ...]
    credit: str  # designer, publisher and year
    blurb: str
    notice: str  # which components and rulings are ours, for the lobby
    turn_rule: str  # the rule cited to a seat that moves out of turn
    options: Mapping[str, Option] = field(default_factory=dict)
    # Replaces options that depend on the seat count, in place; raises SetupError on a clash.
    settle: Callable[[int, dict[str, Value]], None] = _as_given
    routines: tuple[Routine, ...] = ()
    secrets: bool = True  # whether seats know different things, so a shared screen needs a cover
    revision: int = 1  # raised when a change would alter the replay of a released record
    component_set: str = "standard"

    def part(self, name: str) -> ModuleType:
        return import_module(f"{self.package}.{name}")

    def has(self, path: str) -> bool:
        """Whether the package holds this optional file or folder."""
        found = resources.files(self.package).joinpath(path)
        return found.is_file() or found.is_dir()

    def read(self, path: str) -> str:
        return resources.files(self.package).joinpath(path).read_text(encoding="utf-8")

    def __reduce__(self) -> tuple[Any, ...]:
        return _info_of, (self.package,)

    def __repr__(self) -> str:
        return f"<{self.title}: {self.players[0]} to {self.players[-1]} players>"


def options(*declared: Option) -> dict[str, Option]:
    return {option.name: option for option in declared}


def _info_of(package: str) -> Any:
    return import_module(package).GAME
