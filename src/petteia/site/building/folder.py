"""`petteia site`: writes the folder.

Only the loader, the manifest and the service worker keep their names. Everything else lies in two
folders that are named by their content, so no page can mix two versions.
"""

from __future__ import annotations

import base64
import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path

from petteia.site.building import archives, runtime
from petteia.site.building.prebuilt import prebuild
from petteia.site.building.runtime import SiteError

PACKAGE = Path(__file__).parents[2]
SHELL = PACKAGE / "site" / "shell"
LAZY = ("numpy",)
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm")
# Not ".gz", which some hosts would mark for the browser to unpack.
ARCHIVE = ".pack"
OWN = ("index.html", "service-worker.js", "manifest.json", "icon-*.png", "licences")
VERSIONED = ("app-" + "[0-9a-f]" * 12, "python-" + "[0-9a-f]" * 12)


def build_site(out: Path) -> None:
    """Replace an earlier build in `out`. Other files there, such as a .git folder, stay."""
    _check_target(out)
    prepared = runtime.prepared()
    with tempfile.TemporaryDirectory() as work:
        site = Path(work, "site")
        _write_site(prepared, site, Path(work))
        try:
            for old in [path for pattern in OWN + VERSIONED for path in out.glob(pattern)]:
                shutil.rmtree(old) if old.is_dir() else old.unlink()
            shutil.copytree(site, out, dirs_exist_ok=True)
        except OSError as error:
            raise SiteError(f"Cannot write {out}: {error.strerror or error}.") from None


def _check_target(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise SiteError(f"{out} is a file. Name a folder for the site.")
    taken = [path for pattern in OWN for path in out.glob(pattern)]
    if taken and not all(any(out.glob(pattern)) for pattern in VERSIONED):
        raise SiteError(f"{taken[0]} is not from Petteia, and would be lost. Name another folder.")


def _write_site(prepared: Path, site: Path, work: Path) -> None:
    python, app, stage = site / "python", site / "app", work / "stage"
    python.mkdir(parents=True)
    for name in PYODIDE_FILES:
        shutil.copyfile(runtime.pyodide_in(prepared) / name, python / name)
    shutil.copyfile(prepared / "stdlib.zip", python / "stdlib.zip")
    lock = json.loads((runtime.pyodide_in(prepared) / "pyodide-lock.json").read_bytes())
    (python / "pyodide-lock.json").write_text(json.dumps({"info": lock["info"], "packages": {}}))
    packages = prepared / "packages"
    for name in LAZY:
        archives.write_archive(packages, packages / name, python / f"{name}{ARCHIVE}")

    for part in ("screen", "client", "site"):  # the site's host.js replaces the server's
        shutil.copytree(PACKAGE / part / "static", app / "static", dirs_exist_ok=True)
    shutil.rmtree(app / "static" / "server")
    prebuilt = prebuild(app)
    archives.stage_app(packages, LAZY, stage)
    runtime.run_under_pyodide(prepared, "compile_app", work, stage)
    archives.write_archive(stage, stage, app / f"petteia{ARCHIVE}")

    needed = python / "pyodide.asm.wasm", python / "stdlib.zip", app / f"petteia{ARCHIVE}"
    size = sum(path.stat().st_size for path in needed)
    python, app = _named_by_content(python), _named_by_content(app)
    facts = {"python": python.name, "lazy": LAZY, "bytes": size, "prebuilt": prebuilt}
    _write_shell(site, app.name, facts)
    (site / "licences").mkdir()
    runtime.write_licences(prepared, site / "licences")
    licence = distribution("petteia").read_text("licenses/LICENSE") or ""
    (site / "licences" / "Petteia.txt").write_text(licence, "utf-8")


def _write_shell(site: Path, app: str, facts: object) -> None:
    shutil.copyfile(SHELL / "manifest.json", site / "manifest.json")
    for name in ("icon-192.png", "icon-512.png"):  # an installed app keeps their addresses
        shutil.copyfile(site / app / "static" / name, site / name)
    page = (SHELL / "index.html").read_text("utf-8")
    page = page.replace("$app", app).replace("$build", json.dumps(facts))
    files = {name: digest for name, digest in _digests(site) if "/" in name}
    version = hashlib.sha256(json.dumps([page, files]).encode()).hexdigest()[:12]
    told = json.dumps({"version": version, "page": page, "files": files})
    worker = (SHELL / "service-worker.js").read_text("utf-8").replace('"$site"', json.dumps(told))
    (site / "index.html").write_text(page, "utf-8")
    (site / "service-worker.js").write_text(worker, "utf-8")


def _digests(folder: Path) -> Iterator[tuple[str, str]]:
    """Each file's name, and its hash as subresource integrity writes it."""
    for path in sorted(filter(Path.is_file, folder.rglob("*"))):
        digest = base64.b64encode(hashlib.sha256(path.read_bytes()).digest()).decode()
        yield path.relative_to(folder).as_posix(), f"sha256-{digest}"


def _named_by_content(folder: Path) -> Path:
    digest = hashlib.sha256(repr(list(_digests(folder))).encode()).hexdigest()
    return folder.rename(folder.with_name(f"{folder.name}-{digest[:12]}"))
