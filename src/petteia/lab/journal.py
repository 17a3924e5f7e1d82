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

FORMAT = 2


class JournalError(PetteiaError):
    """A journal that cannot be read or written, or that belongs to another run."""


class Journal:
    """With no `path` it lies in the cache, under a hash of `run`, until it is discarded.

    Without `resume`, the games that it holds are dropped.
    """

    def __init__(self, run: dict[str, Any], path: Path | None = None, resume: bool = True) -> None:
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

    def discard(self) -> None:
        """Delete the file, unless the user named it."""
        self._close()
        if not self._named:
            with suppress(OSError):
                self.path.unlink()

    def stale(self, difference: str) -> JournalError:
        advice = "Name another journal, or add --no-resume to drop its games."
        return JournalError(f"{self.path} is of another run: {difference}. {advice}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._close()
        if not self.rows:
            self.discard()

    def _close(self) -> None:
        if self._file is not None:
            with suppress(OSError):
                self._file.close()

    def _open(self, head: dict[str, Any], resume: bool) -> None:
        if not self._named:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        begun = self.path.exists() and self._read(head, resume)
        self._file = self.path.open("ab" if begun else "wb")
        if begun:
            self._file.write(b"\n")  # the last line may have been cut short
        else:
            self._write(head)

    def _read(self, head: dict[str, Any], resume: bool) -> bool:
        with self.path.open("rb") as file:
            first = file.readline(1_000_000)
            found = _parsed(first)
            is_journal = isinstance(found, dict) and "petteia_journal" in found
            if first and not is_journal and self._named:
                raise JournalError(f"{self.path} is not a journal; name another file.")
            if not (is_journal and resume):
                return False
            if found["petteia_journal"] != FORMAT:
                raise self.stale("another version of Petteia wrote it")
            for key, value in head.items():
                if found.get(key) != value:
                    raise self.stale(f"it differs in {key}")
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
