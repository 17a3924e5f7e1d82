"""A run's folder. Every file is written whole or not at all, so a run can stop at any time."""

from __future__ import annotations

import gzip
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec

from petteia.bots.network import Network
from petteia.bots.weights import read_network
from petteia.engine import PetteiaError
from petteia.lab.training.history import Generation
from petteia.lab.training.selfplay import SavedGame


class TrainingError(PetteiaError):
    """A folder that cannot be used, or that belongs to another run."""


class Folder:
    """Holds the champion, `run.json`, `history.json`, `curve.svg`, `networks/` and `games/`."""

    def __init__(self, path: Path, game: str) -> None:
        self.path = path
        self.champion = path / f"{game}.npz"
        self.curve = path / "curve.svg"

    def claim(self, settings: dict[str, Any]) -> None:
        """Mark the folder as this run's, or check that it is."""
        path = self.path / "run.json"
        with self._explained():
            if not path.exists():
                if any(self.path.glob("*.npz")):
                    raise TrainingError(
                        f"{self.path} holds other .npz files. Name another folder, and give "
                        "one of them as --start to go on from it."
                    )
                self.write(path, msgspec.json.encode(settings))
            try:
                found = msgspec.json.decode(path.read_bytes(), type=dict[str, Any])
            except msgspec.DecodeError:
                raise TrainingError(f"{path} is damaged; name another folder.") from None
        for key, value in msgspec.json.decode(msgspec.json.encode(settings)).items():
            if found.get(key) != value:
                raise TrainingError(f"{self.path} is of another run: it differs in {key}.")

    def network(self, index: int) -> Network | None:
        path = self.network_path(index)
        return read_network(path) if path.exists() else None

    def network_path(self, index: int) -> Path:
        """Of the run's generation of that number. 0 is the network that it started from."""
        return self.path / "networks" / f"{index}.npz"

    def history(self) -> list[Generation]:
        path = self.path / "history.json"
        with self._explained():
            try:
                return msgspec.json.decode(path.read_bytes(), type=list[Generation])
            except FileNotFoundError:
                return []
            except msgspec.DecodeError:
                raise TrainingError(f"{path} is damaged; name another folder.") from None

    def write_history(self, history: list[Generation]) -> None:
        self.write(self.path / "history.json", msgspec.json.format(msgspec.json.encode(history)))

    def batches(self, generation: int, kind: str) -> list[str]:
        """The names of the stored batches of games of one kind, in order."""
        paths = (self.path / "games" / str(generation)).glob(f"{kind}-*.json.gz")
        return sorted(f"{generation}/{path.name.removesuffix('.json.gz')}" for path in paths)

    def games(self, batch: str) -> list[SavedGame]:
        """Nothing if the batch is missing or damaged, so that it is played again."""
        with self._explained():
            try:
                data = gzip.decompress(self._games_path(batch).read_bytes())
                return msgspec.json.decode(data, type=list[SavedGame])
            except (FileNotFoundError, gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
                return []

    def write_games(self, batch: str, games: list[SavedGame]) -> None:
        self.write(self._games_path(batch), gzip.compress(msgspec.json.encode(games), mtime=0))

    def write(self, path: Path, data: bytes) -> None:
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            partial = path.with_suffix(".part")
            partial.write_bytes(data)
            os.replace(partial, path)

    def _games_path(self, batch: str) -> Path:
        return self.path / "games" / f"{batch}.json.gz"

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            path = error.filename or self.path
            raise TrainingError(f"Cannot use {path}: {error.strerror}.") from None
