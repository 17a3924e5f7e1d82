"""Fetches Pyodide and the packages that run under it, and compiles Python for it."""

from __future__ import annotations

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from petteia.engine import PetteiaError

PYODIDE = "314.0.8"
PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
PACKAGES = (
    "jinja2==3.1.6",
    "markdown-it-py==4.4.0",
    "mdurl==0.1.2",
    "msgspec==0.23.0",
    "mypy-extensions==1.2.0",
    "numpy==2.6.0",
    "tomlkit==0.15.3",
    "typing-extensions==4.16.0",
)
PLAIN_PACKAGES = ("markupsafe==3.0.4",)  # with no wheel for Pyodide, but their C is optional
HERE = Path(__file__).parent


class SiteError(PetteiaError):
    """The site cannot be built."""


def prepared() -> Path:
    """A cached folder: `pyodide` from npm, and the compiled `stdlib.zip` and `packages`."""
    recipe = b"".join(
        (HERE / name).read_bytes() for name in ("runtime.py", "bytecode.py", "run.mjs")
    )
    cache = user_cache_path("petteia", ensure_exists=True)
    folder = cache / f"site-{hashlib.sha256(recipe).hexdigest()[:12]}"
    with FileLock(cache / "site.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(dir=cache) as work:
                _prepare(Path(work, "runtime"))
                Path(work, "runtime").rename(folder)
    return folder


def pyodide_in(runtime: Path) -> Path:
    return runtime / "node_modules" / "pyodide"


def run_under_pyodide(runtime: Path, step: str, folder: Path, app: Path) -> None:
    """Call a function of bytecode.py, which finds `folder` at /work and `app` at /app."""
    script = HERE / "bytecode.py"
    _run("node", HERE / "run.mjs", pyodide_in(runtime), script, step, folder, app)


def _prepare(folder: Path) -> None:
    folder.mkdir()
    flags = "--no-package-lock", "--no-audit", "--no-fund", "--ignore-scripts"
    _run("npm", "install", *flags, "--prefix", folder, f"pyodide@{PYODIDE}")
    packages = folder / "packages"
    _pip_install(packages, "manylinux2014_x86_64", PLAIN_PACKAGES)
    for native in list(packages.rglob("*.so")):
        native.unlink()
    _pip_install(packages, PLATFORM, PACKAGES)
    run_under_pyodide(folder, "compile_runtime", folder, packages)


def _pip_install(target: Path, platform: str, pins: tuple[str, ...]) -> None:
    pip = (sys.executable, "-m", "pip") if importlib.util.find_spec("pip") else ("pip3",)
    wheels = "--only-binary", ":all:", "--platform", platform, "--python-version", PYTHON
    flags = "--no-deps", "--no-compile", "--ignore-requires-python"  # pip checks that against ours
    _run(*pip, "install", *flags, *wheels, "--target", target, *pins)


def _run(program: str, *arguments: str | Path) -> None:
    found = shutil.which(program)
    if found is None:
        raise SiteError(f"Building the site needs Node.js, npm and pip, and {program} is missing.")
    done = subprocess.run([found, *arguments], capture_output=True, text=True, errors="replace")
    if done.returncode:
        said = (done.stderr or done.stdout).strip()[-1500:]
        raise SiteError(f"{Path(program).name} failed while building the site:\n{said}")


def write_licences(runtime: Path, folder: Path) -> None:
    for package in sorted((runtime / "packages").glob("*.dist-info")):
        for file in package.rglob("*"):
            if file.is_file() and ("licenses" in file.parts or file.name.startswith("LICENSE")):
                copy = folder / package.stem / file.relative_to(package)
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
    python = [
        Path(sysconfig.get_path("stdlib"), "LICENSE.txt"),
        Path(sys.base_prefix, "LICENSE.txt"),
    ]
    for file in [file for file in python if file.is_file()][:1]:
        shutil.copyfile(file, folder / "Python.txt")
    notice = (HERE / "licences.txt").read_text("utf-8")
    (folder / "README.txt").write_text(notice.format(pyodide=PYODIDE, python=PYTHON), "utf-8")
