"""Finished games, kept as they arrive so that a run can be resumed.

It is a file of JSON lines: first what the run is, then `[number, row]` for each game.
"""

from __future__ import annotations

import json
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, BinaryIO, Self

from platformdirs import user_cache_path

from petteia.engine import PetteiaError

FORMAT = 1


class JournalError(PetteiaError):
    """A journal that cannot be read or written, or that belongs to another run."""


class Journal:
    """With no `path` it lies in the cache, is read only to `resume`, and ends with its run.

    Resuming is never a guess, because a bot's code may have changed since.
    """

    def __init__(self, run: dict[str, Any], path: Path | None = None, resume: bool = False) -> None:
        head = json.loads(json.dumps({"petteia_journal": FORMAT, **run}))
        self._named = path is not None
        name = sha256(json.dumps(head).encode()).hexdigest()[:24]
        self.path = path or user_cache_path("petteia") / "runs" / f"{name}.jsonl"
        self.rows: dict[int, Any] = {}
        self._file: BinaryIO | None = None
        try:
            self._open(head, resume)
        except OSError as error:
            if self._named:
                raise JournalError(f"Cannot use {self.path}: {error.strerror}.") from None

    def add(self, number: int, row: Any) -> None:
        self.rows[number] = self._write([number, row])[1]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        with suppress(OSError):
            if self._file is not None:
                self._file.close()
            if not self._named and (failure is None or not self.rows):
                self.path.unlink()

    def _open(self, head: dict[str, Any], resume: bool) -> None:
        if not self._named:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not resume:
                self.path.unlink(missing_ok=True)
        begun = self.path.exists() and self._read(head)
        self._file = self.path.open("ab")
        if begun:
            self._file.write(b"\n")  # the last line may have been cut short
        else:
            self._write(head)

    def _read(self, head: dict[str, Any]) -> bool:
        with self.path.open("rb") as file:
            first = file.readline(1_000_000)
            if not first:
                return False
            found = _parsed(first)
            if not isinstance(found, dict) or "petteia_journal" not in found:
                raise JournalError(f"{self.path} is not a journal; name another file.")
            for key, value in head.items():
                if found.get(key) != value:
                    raise JournalError(f"{self.path} is of another run: it differs in {key}.")
            for line in file:
                match _parsed(line):  # the game of a damaged line is played again
                    case [int(number), dict(row)]:
                        self.rows[number] = row
        return True

    def _write(self, data: Any) -> Any:
        """Returns the data as it would be read back, so that a resumed run sees the same."""
        line = json.dumps(data, separators=(",", ":"))
        if self._file is not None:
            try:
                self._file.write(line.encode() + b"\n")
                self._file.flush()
            except OSError as error:
                raise JournalError(f"Cannot write {self.path}: {error.strerror}.") from None
        return json.loads(line)


def _parsed(line: bytes) -> Any:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None
