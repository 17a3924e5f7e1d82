"""Compiles the engine and the games' rules, scoring and strategy with mypyc."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

# These define str, exception, tuple, dataclass or msgspec subclasses, which gain nothing.
ENGINE_LEFT_ALONE = {"__init__", "errors", "info", "move", "record", "result", "setup"}
GAME_LEFT_ALONE = {"__init__", "components"}

BUILD = """
import sys
from mypyc.build import mypycify
from setuptools import setup
modules = mypycify(
    ["--follow-imports=silent", "--config-file=", *sys.argv[2:]],
    opt_level=sys.argv[1], debug_level="0", group_name="petteia._compiled",
)
setup(packages=[], ext_modules=modules, script_args=["build_ext", "--inplace"])
"""


class CompileError(Exception):
    pass


def modules(package: Path, games: list[str]) -> list[Path]:
    found = [path for path in package.glob("engine/*.py") if path.stem not in ENGINE_LEFT_ALONE]
    for path in package.glob("games/*/**/*.py"):
        game, *inside = path.relative_to(package / "games").parts
        if (
            path.stem not in GAME_LEFT_ALONE
            and "screen" not in inside
            and game in (games or [game])
        ):
            found.append(path)
    return sorted(found)


def compile_copy(root: Path, work: Path, optimise: bool, games: list[str]) -> list[Path]:
    """Copy the package into `work` and compile it there, for all games unless some are named.

    Returns the extension modules. The checkout is left alone, so none can go stale in it.
    """
    shutil.rmtree(work, ignore_errors=True)
    package = work / "petteia"
    shutil.copytree(root / "src/petteia", package, ignore=shutil.ignore_patterns("__pycache__"))
    paths = [str(path.relative_to(work)) for path in modules(package, games)]
    command = [sys.executable, "-c", BUILD, "2" if optimise else "0", *paths]
    env = os.environ | {"MYPYPATH": str(work)}
    built = subprocess.run(command, cwd=work, env=env, capture_output=True, text=True)
    if built.returncode:
        raise CompileError((built.stdout + built.stderr)[-4000:])
    return [path for path in package.rglob("*") if path.suffix in (".so", ".pyd")]
