"""Finds the installed games, and starts or loads one."""

from __future__ import annotations

import logging
import os
import secrets
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any, SupportsIndex

from petteia.engine import (
    ComponentError,
    Game,
    GameInfo,
    Option,
    PetteiaError,
    Record,
    RecordError,
    Setup,
)
from petteia.engine.errors import SetupError, quoted
from petteia.engine.game import dealt, replayed
from petteia.engine.reading import read_text
from petteia.engine.record import MAX_BYTES, checked_seed, parse_record
from petteia.engine.schema import files
from petteia.engine.setup import checked_setup, custom_components
from petteia.engine.words import listed


@cache
def _installed() -> dict[str, GameInfo]:
    found = {}
    for entry in entry_points(group="petteia.games"):
        try:
            found[entry.name] = entry.load()
        except Exception as error:  # one broken plug-in must not stop the other games
            logging.getLogger(__name__).warning("The game %s failed to load: %s", entry.name, error)
    return found


def games() -> dict[str, GameInfo]:
    """Every installed game, by name."""
    return dict(_installed())


def find(name: str) -> GameInfo:
    info = _installed().get(name.strip().casefold()) if isinstance(name, str) else None
    if info is None:
        raise SetupError(f"There is no game {quoted(name)}; try {listed(_installed(), 'or')}.")
    return info


def usual_players(info: GameInfo) -> int:
    """The seat count nearest to four."""
    return min(info.players, key=lambda count: abs(count - 4))


def new(
    game: str | GameInfo,
    /,
    players: SupportsIndex | None = None,
    seed: SupportsIndex | str | None = None,
    components: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Game:
    """Deal a game. Without a seed it gets 128 secret random bits."""
    info = game if isinstance(game, GameInfo) else find(game)
    return start(set_up(info, players, options, components), seed)


def set_up(
    info: GameInfo,
    players: SupportsIndex | None,
    options: Mapping[str, Any],
    components: str | os.PathLike[str] | None = None,
) -> Setup:
    """A new game's set-up. `components` is the name of one of its sets, or a file's path."""
    count = usual_players(info) if players is None else players
    if components is None or _names_a_set(info, components):
        name = None if components is None else str(components)
        return checked_setup(info, count, options, component_set=name)
    text = read_components(components)
    try:
        setup = checked_setup(info, count, options, text)
        dealt(setup, 0)
    except ComponentError as error:
        raise ComponentError(f"{os.fspath(components)}: {error}") from error.__cause__
    return setup


def _names_a_set(info: GameInfo, source: object) -> bool:
    """Whether it is a set's name, or a bare word that names no file either."""
    if not isinstance(source, str):
        return False
    word = source.strip().casefold()
    return word in info.component_sets or (word.isidentifier() and not os.path.exists(source))


def read_components(path: str | os.PathLike[str]) -> str:
    data = read_file(path, files.MAX_BYTES, ComponentError)
    return read_text(data, ComponentError, os.fspath(path))


def options_of(info: GameInfo, components: str) -> dict[str, Option]:
    """A game's options, with the choices that the text of a component file gives them."""
    return info.options_under(custom_components(info, components))


def start(setup: Setup, seed: SupportsIndex | str | None) -> Game:
    return dealt(setup, secrets.randbits(128) if seed is None else checked_seed(seed))


def load(source: str | bytes | os.PathLike[str] | Record) -> Game:
    """Replay a record, given as its JSON or as the path of its file."""
    record = read_record(source)
    try:
        setup, seed = setup_of(record), checked_seed(record.seed)
    except SetupError as error:
        raise RecordError(str(error)) from None
    game = replayed(setup, seed, record.moves)
    game.rewound = record.rewound
    return game


def read_record(source: str | bytes | os.PathLike[str] | Record) -> Record:
    if isinstance(source, Record):
        return source
    if isinstance(source, os.PathLike):
        source = read_file(source, MAX_BYTES, RecordError)
    named = isinstance(source, str) and len(source) < 500 and source.lower().endswith(".json")
    if named or not isinstance(source, str | bytes):
        raise RecordError(f"A record is JSON text or a pathlib.Path, not {quoted(source)}.")
    return parse_record(source)


def setup_of(record: Record) -> Setup:
    """The set-up that a record replays under: exactly its rules revision and its components."""
    return checked_setup(
        find(record.game),
        record.players,
        record.options,
        record.component_text,
        record.revision,
        record.components,
    )


def rematch_setup(record: Record) -> Setup:
    """A record's seats and options under the newest rules and set. A custom set is kept."""
    return checked_setup(find(record.game), record.players, record.options, record.component_text)


def read_file(path: str | os.PathLike[str], limit: int, failure: type[PetteiaError]) -> bytes:
    if not isinstance(path, str | os.PathLike) or "\n" in os.fspath(path):
        raise failure(f"Give the path of a file, not {quoted(path)}.")
    try:
        with open(path, "rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise failure(f"Cannot read {os.fspath(path)}: {error.strerror}.") from None
    if len(data) > limit:
        raise failure(f"{os.fspath(path)} is over the limit of {limit // 1_000_000} MB.")
    return data
