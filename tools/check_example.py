"""Install the example game apart from Petteia, and run its tests on both builds of the engine.

python tools/check_example.py    after tools/check_compiled.py, which leaves the compiled build
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXAMPLE = ROOT / "examples" / "amphorae"


def main(folder: str) -> None:
    install = ["pip", "install", "--quiet", "--no-deps", "--target", folder, str(EXAMPLE)]
    subprocess.run([sys.executable, "-m", *install], check=True)
    for compiled, paths in ((False, [folder]), (True, [folder, str(ROOT / "build" / "compiled")])):
        env = os.environ | {"PYTHONPATH": os.pathsep.join(paths)}
        which = f"import petteia; assert petteia.COMPILED == {compiled}"
        for command in (["-c", which], ["-m", "pytest", "-q", str(EXAMPLE / "tests")]):
            subprocess.run([sys.executable, *command], env=env, check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(scratch)
