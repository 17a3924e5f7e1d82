"""With PETTEIA_COMPILE=1, a wheel is built with the compiled engine in it."""

import os
import runpy
import shutil
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

WANTED = os.environ.get("PETTEIA_COMPILE", "0") not in ("", "0")


def has_compiler() -> bool:
    named = os.environ.get("CC") or sysconfig.get_config_var("CC")
    return not named or shutil.which(named.split()[0]) is not None  # Windows names none


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    work: Path | None = None

    def dependencies(self) -> list[str]:
        return ["msgspec", "mypy>=2", "setuptools"] if WANTED else []

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not WANTED or version == "editable":
            return
        if not has_compiler():
            self.app.display_warning("There is no C compiler, so Petteia will run uncompiled.")
            return
        root = Path(self.root)
        compile_copy = runpy.run_path(str(root / "tools/compiling.py"))["compile_copy"]
        self.work = Path(tempfile.mkdtemp())
        for path in compile_copy(root, self.work, optimise=True, games=[]):
            build_data["force_include"][str(path)] = path.relative_to(self.work).as_posix()
        build_data.update(infer_tag=True, pure_python=False)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        if self.work is not None:
            shutil.rmtree(self.work)
