"""Hashes of installed code, by which journals and Dask workers are matched to a run."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

# Source, components and weights. Compiled modules are left out: both builds play the same games.
SUFFIXES = (".py", ".toml", ".npz")


def fingerprints(modules: Iterable[str]) -> dict[str, str]:
    """Of Petteia and of these modules' top-level packages, by name, as they now lie on disk."""
    packages = sorted({"petteia", *(module.partition(".")[0] for module in modules)})
    return {package: fingerprint(package) for package in packages}


def fingerprint(package: str) -> str:
    """Of a top-level package or module. It is empty if there is none of that name."""
    spec = find_spec(package)
    if spec is None:
        return ""
    files = {package: Path(spec.origin)} if spec.has_location and spec.origin else {}
    for folder in map(Path, spec.submodule_search_locations or ()):
        for path in folder.rglob("*"):
            if path.suffix in SUFFIXES and path.is_file():
                files[path.relative_to(folder).as_posix()] = path
    digest = sha256()
    for name, path in sorted(files.items()):
        digest.update(name.encode(errors="replace") + sha256(path.read_bytes()).digest())
    return digest.hexdigest()[:16]


@cache
def loaded_fingerprint(package: str) -> str:
    """As a worker first saw it: new files on disk do not change what it has imported."""
    return fingerprint(package)
