"""Fetches a large package when it is first imported."""

from __future__ import annotations

import importlib
import io
import sys
from collections.abc import Callable, Iterable
from typing import Any


class LazyPackages:
    """A finder that unpacks the package, and leaves the import itself to the usual finders."""

    def __init__(self, names: Iterable[str], fetch: Callable[[str], Any], folder: str) -> None:
        self._missing = set(names)
        self._fetch = fetch
        self._folder = folder

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name in self._missing:
            import tarfile

            with tarfile.open(fileobj=io.BytesIO(self._fetch(name).to_bytes())) as archive:
                archive.extractall(self._folder, filter="fully_trusted")
            self._missing.remove(name)
            importlib.invalidate_caches()


def install(names: Iterable[str], fetch: Callable[[str], Any], folder: str) -> None:
    sys.meta_path.insert(0, LazyPackages(names, fetch, folder))
