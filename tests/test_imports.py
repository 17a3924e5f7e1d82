import pkgutil
import subprocess
import sys
from pathlib import Path

import petteia

# Forgets the games' modules before each import, so that every one of them gets to be the first.
PROGRAM = """
import importlib, sys
for name in sys.argv[1:]:
    for loaded in [each for each in sys.modules if each.startswith("petteia.games.")]:
        del sys.modules[loaded]
    importlib.import_module(name)
"""


def test_no_module_of_a_game_depends_on_the_order_of_imports():
    folder = Path(petteia.__file__).parent / "games"
    names = [
        f"petteia.games.{game}.{module.name}"
        for game in petteia.games()
        for module in pkgutil.iter_modules([str(folder / game)])
    ]
    assert "petteia.games.xidit.rules" in names
    subprocess.run([sys.executable, "-c", PROGRAM, *names], check=True)
