"""A game's metadata and options, which can be read without importing its rules."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib import import_module, resources
from types import ModuleType
from typing import Any, Literal

from petteia.engine.errors import SetupError, quoted
from petteia.engine.schema.sets import set_components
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
class Choice:
    """One value of an option, as the new-game form shows it."""

    value: str
    name: str
    note: str = ""
    players: tuple[int, ...] = ()  # the seat counts that allow it; empty for all
    best: tuple[int, ...] = ()  # those that it suits best
    pictured: bool = False  # whether the game's `Screen.picture` draws it


@dataclass(frozen=True)
class Option:
    """A choice made before play. `choices` is a range for numbers, and empty for free text."""

    name: str
    label: str
    default: Value
    choices: tuple[Value, ...] | range = (False, True)
    help: str = ""
    seat: int | None = None  # for a choice that each seat has, such as its faction
    # Given the game's `Components`, the choices that they add, such as the ids of their maps.
    more: Callable[[Any], Iterable[Value]] | None = field(default=None, repr=False, compare=False)
    # Given the `Components`, every choice described, for an option that the form shows as pictures.
    picker: Callable[[Any], Iterable[Choice]] | None = field(
        default=None, repr=False, compare=False
    )

    def given(self, components: Any) -> Option:
        """This option with all the choices that it has under these components."""
        if self.more is None:
            return self
        return replace(self, choices=(*self.choices, *self.more(components)))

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

    A "window" is asked even if the seat can only pass, so a table gives it a fixed length, which
    hides what the seat holds. An "offer" can be passed, and its timing hides nothing. A "chore" is
    answered with the question's usual move.
    """

    name: str
    label: str
    kinds: tuple[str, ...]
    style: Literal["window", "offer", "chore"]


class _DefaultOptions(Mapping[str, Option]):
    """A game's options under its default set, which is read only once an option is looked up."""

    def __init__(self, info: GameInfo, declared: Mapping[str, Option]) -> None:
        self.info = info
        self.declared = declared

    @cached_property
    def _options(self) -> dict[str, Option]:
        return self.info.options_under(set_components(self.info.package, self.info.default_set))

    def __getitem__(self, name: str) -> Option:
        return self._options[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.declared)

    def __len__(self) -> int:
        return len(self.declared)

    def __repr__(self) -> str:
        return repr(self._options)


def _as_given(players: int, options: dict[str, Value], components: Any) -> None:
    pass


@dataclass(frozen=True, eq=False)
class GameInfo:
    """The object named GAME in a game's package, which its entry point offers.

    The package also holds `components/SET.toml`, `components.Components`, `rules.md`, `box.Box`,
    `rules.deal`, `strategy.easy` and `screen.SCREEN`.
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
    # Given the seat count, the chosen options and the `Components`: replaces choices such as
    # "auto" in place, and raises SetupError on a clash.
    settle: Callable[[int, dict[str, Value], Any], None] = _as_given
    routines: tuple[Routine, ...] = ()
    secrets: bool = True  # whether a shared screen must be covered between players
    secret_options: tuple[str, ...] = ()  # those that give secrets to a game without any
    revision: int = 1  # raised when a change would alter the replay of a released record
    component_sets: tuple[str, ...] = ("standard",)  # oldest first; new games get the last
    # For the lobby: estimates of a game between people, and `notice` in one line.
    minutes: tuple[int, int] | None = None
    # By seat count, how often a slow game waits for each player; see benchmarks/calls.py.
    waits: Mapping[int, int] = field(default_factory=dict)
    weight: Literal["light", "medium", "heavy", "very heavy"] | None = None
    short_notice: str = "Which parts are ours"

    def __post_init__(self) -> None:
        object.__setattr__(self, "options", _DefaultOptions(self, self.options))

    @property
    def default_set(self) -> str:
        return self.component_sets[-1]

    def has_secrets(self, chosen: Mapping[str, Value]) -> bool:
        return self.secrets or any(chosen[name] for name in self.secret_options)

    def pickers(self) -> dict[str, list[Choice]]:
        """By option, its described choices under the default set."""
        return {
            name: list(option.picker(set_components(self.package, self.default_set)))
            for name, option in self.options.items()
            if option.picker is not None
        }

    def options_under(self, components: Any) -> dict[str, Option]:
        """The options, with the choices that these components give them."""
        assert isinstance(self.options, _DefaultOptions)
        return {name: option.given(components) for name, option in self.options.declared.items()}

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
