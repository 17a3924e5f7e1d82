"""Finds the installed games, and starts or loads one."""

from __future__ import annotations

import logging
import os
import secrets
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any, SupportsIndex

from petteia.engine import ComponentError, Game, GameInfo, PetteiaError, Record, RecordError, Setup
from petteia.engine.decoding import decoded
from petteia.engine.errors import SetupError, quoted
from petteia.engine.game import dealt, replayed
from petteia.engine.record import MAX_BYTES, checked_seed, parse_record
from petteia.engine.schema import files
from petteia.engine.setup import checked_setup
from petteia.engine.words import listed


@cache
def _installed() -> dict[str, GameInfo]:
    found = {}
    for entry in entry_points(group="petteia.games"):
        try:
            found[entry.name] = entry.load()
        except Exception as error:  # somebody else's broken game must not take ours down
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
    count = usual_players(info) if players is None else players
    if components is None:
        return checked_setup(info, count, options)
    setup = checked_setup(info, count, options, read_components(components))
    try:
        dealt(setup, 0)
    except ComponentError as error:
        raise ComponentError(f"{os.fspath(components)}: {error}") from error.__cause__
    return setup


def read_components(path: str | os.PathLike[str]) -> str:
    return decoded(read_file(path, files.MAX_BYTES, ComponentError))


def game_of(components: str) -> GameInfo:
    """The game that a component file names or, if it names none, whose tables it has."""
    name, tables = files.outline(components)
    if name is not None:
        return find(name)
    for info in _installed().values():
        usual = files.outline(info.read("components.toml"))[1]
        if 2 * len(tables & usual) > len(tables):
            return info
    raise ComponentError("The file does not say which game it is for, and looks like none.")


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
    info = find(record.game)
    if record.revision > info.revision:
        revision = quoted(record.revision)
        raise RecordError(f"{info.title} rules revision {revision} needs a newer Petteia.")
    if record.component_text is None and record.components.strip().lower() != info.component_set:
        raise RecordError(f"{info.title} has no component set {quoted(record.components)} here.")
    return checked_setup(
        info, record.players, record.options, record.component_text, record.revision
    )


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
