"""Gathers the Python that a browser gets, in archives that are the same at every build."""

from __future__ import annotations

import gzip
import importlib.util
import shutil
import tarfile
from collections.abc import Iterable
from importlib.metadata import entry_points, version
from pathlib import Path

HOST_ONLY = ("cli", "envs", "lab", "server", "testing", "client/templates/server", "site/building")
STATIC = ("client/static", "site/shell", "site/static")  # served as files
LEFT_OUT = shutil.ignore_patterns("__pycache__", "*.so", "*.pyd", "*.pyc")


def stage_app(packages: Path, lazy: Iterable[str], folder: Path) -> None:
    """Petteia, every installed game, and the packages that they always need."""
    shutil.copytree(packages, folder, ignore=shutil.ignore_patterns("*.dist-info", *lazy))
    games = {entry.name: entry for entry in entry_points(group="petteia.games")}
    for name in sorted({"petteia", *(entry.module.partition(".")[0] for entry in games.values())}):
        spec = importlib.util.find_spec(name)
        assert spec is not None and spec.origin is not None
        shutil.copytree(Path(spec.origin).parent, folder / name, ignore=LEFT_OUT)
    for part in (*HOST_ONLY, *STATIC):
        shutil.rmtree(folder / "petteia" / part)
    about = folder / f"petteia-{version('petteia')}.dist-info"
    about.mkdir()
    (about / "METADATA").write_text(f"Name: petteia\nVersion: {version('petteia')}\n")
    lines = [f"{name} = {entry.value}\n" for name, entry in games.items()]
    (about / "entry_points.txt").write_text("".join(["[petteia.games]\n", *lines]))


def write_archive(root: Path, folder: Path, path: Path) -> None:
    """A gzipped tar of the files in `folder`, named from `root`."""
    with (
        path.open("wb") as file,
        gzip.GzipFile("", "wb", fileobj=file, mtime=0) as packed,
        tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive,
    ):
        for member in sorted(filter(Path.is_file, folder.rglob("*"))):
            entry = tarfile.TarInfo(member.relative_to(root).as_posix())
            entry.size = member.stat().st_size
            with member.open("rb") as content:
                archive.addfile(entry, content)
