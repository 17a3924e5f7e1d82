"""Compiles the engine, the search's inner loops, and the games' rules and strategy with mypyc."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

# These define str, exception, tuple, dataclass or msgspec subclasses, which gain nothing.
# A game's `facts` are read once a game.
ENGINE_LEFT_ALONE = {
    "__init__",
    "errors",
    "facts",
    "info",
    "move",
    "planning",
    "projection",
    "record",
    "result",
    "setup",
    "strategy",
}
GAME_LEFT_ALONE = {"components.py", "facts.py", "planning.py", "screen"}  # at the top of its folder
SEARCH = ("planning.py", "rollouts.py")  # the bots' inner loops

# One library for the engine and one for each game: a single C file takes far longer to compile.
BUILD = """
import json, os, sys
from mypyc.build import mypycify
from setuptools import setup
groups = json.loads(sys.argv[2])
modules = mypycify(
    ["--follow-imports=silent", "--config-file=", *sum(groups.values(), [])],
    opt_level=sys.argv[1],
    debug_level="0",
    separate=[(paths, name) for name, paths in groups.items()],
)
steps = ["build_ext", "--inplace", "--parallel", str(os.cpu_count() or 1)]
setup(packages=[], ext_modules=modules, script_args=steps)
"""


class CompileError(Exception):
    pass


def groups(work: Path, games: list[str]) -> dict[str, list[str]]:
    """By the name of its library, the paths of a group's modules."""
    package = work / "petteia"
    found = {"engine": [p for p in package.glob("engine/*.py") if p.stem not in ENGINE_LEFT_ALONE]}
    found["engine"] += [package / "bots" / name for name in SEARCH]
    for folder in sorted(package.glob("games/*/")):
        if folder.name in (games or [folder.name]):
            found[folder.name] = [
                path
                for path in folder.rglob("*.py")
                if path.stem != "__init__"
                and path.relative_to(folder).parts[0] not in GAME_LEFT_ALONE
            ]
    return {
        f"petteia._{name}": sorted(str(path.relative_to(work)) for path in paths)
        for name, paths in found.items()
        if paths
    }


def compile_copy(root: Path, work: Path, optimise: bool, games: list[str]) -> list[Path]:
    """Copy the package into `work` and compile it there, for all games unless some are named.

    Returns the extension modules. The checkout is left alone, so none can go stale in it.
    """
    shutil.rmtree(work, ignore_errors=True)
    package = work / "petteia"
    shutil.copytree(root / "src/petteia", package, ignore=shutil.ignore_patterns("__pycache__"))
    level = "1" if optimise else "0"
    command = [sys.executable, "-c", BUILD, level, json.dumps(groups(work, games))]
    env = os.environ | {"MYPYPATH": str(work)}
    built = subprocess.run(command, cwd=work, env=env, capture_output=True, text=True)
    if built.returncode:
        raise CompileError((built.stdout + built.stderr)[-4000:])
    return [path for path in package.rglob("*") if path.suffix in (".so", ".pyd")]
