"""The first release, in a virtual environment of its own, for benchmarks to compare with."""

import argparse
import os
import subprocess
import sys
import venv
from pathlib import Path

import petteia

COMMIT = "7738bb6"
ROOT = Path(__file__).resolve().parents[1]


def add_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--baseline",
        type=Path,
        metavar="PYTHON",
        help=f"an interpreter that has {COMMIT}; by default it is installed from git into build/",
    )


def python(given: Path | None) -> str:
    """Its interpreter. Both sides must be compiled or neither, or their times would not compare."""
    path = str(given or _installed())
    asked = [path, "-I", "-c", "import petteia; print(petteia.COMPILED)"]
    if subprocess.check_output(asked, text=True).strip() != str(petteia.COMPILED):
        sys.exit(f"Only one of {path} and {sys.executable} has a compiled Petteia.")
    return path


def _installed() -> Path:
    folder = ROOT / "build" / f"{COMMIT}-{'compiled' if petteia.COMPILED else 'plain'}"
    path = folder / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not (done := folder / "installed").exists():
        print(f"Installing {COMMIT} into {folder}.", file=sys.stderr)
        venv.create(folder, clear=True, with_pip=True)
        wanted = f"git+{ROOT.as_uri()}@{COMMIT}", "gymnasium", "open_spiel", "pettingzoo"
        install = [path, "-I", "-m", "pip", "install", "--quiet", *wanted]
        compiled = {"PETTEIA_COMPILE": str(int(petteia.COMPILED))}
        subprocess.run([*install, "--no-cache-dir"], env=os.environ | compiled, check=True)
        done.touch()
    return path
