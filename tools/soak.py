"""Put many games through the conformance suite, and list the rules code that none of them ran.

    python -m tools.soak GAME FOLDER [--games 1000] [--every 300]

The tables are those of the game's conformance test. Each record is kept in FOLDER, so a run that
is stopped goes on where it was. Coverage is taken from replaying them, which is far quicker than
tracing the checks. It leaves out prompts, labels and refusals, which a replay never words.
It needs the plain build, since compiled code cannot be traced.
"""

import argparse
import ast
import traceback
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import coverage

import petteia
from petteia.testing import conform

WORDING = {"prompt", "label", "refuse"}


def play(name: str, folder: Path, games: int, every: int) -> int:
    """Returns how many games failed."""
    test = import_module(f"tests.games.{name}.test_conformance")
    failures = 0
    for seed in range(games):
        path = folder / f"{name}-{seed}.json"
        if not path.exists():
            table = test.TABLES[seed % len(test.TABLES)] | {"seed": seed, "every": every}
            try:
                path.write_text(conform(test.SUBJECT, **table).record().to_json())
            except Exception:
                traceback.print_exc()
                failures += 1
    return failures


def report_unreached(name: str, folder: Path) -> None:
    package = Path(petteia.__file__).parent / "games" / name
    tracer = coverage.Coverage(data_file=None, include=[f"{package}/*"])
    with tracer.collect():
        for path in sorted(folder.glob(f"{name}-*.json")):
            petteia.load(path)
    for path in [*sorted(package.glob("rules/*.py")), package / "scoring.py"]:
        source = path.read_text()
        missing = set(tracer.analysis2(str(path))[3])
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.FunctionDef) and node.name not in WORDING:
                body = range(node.body[0].lineno, (node.end_lineno or 0) + 1)
                if lines := [number for number in body if number in missing]:
                    print(f"{path.relative_to(package)} {node.name}:", *lines)


def report_unused(name: str, folder: Path) -> None:
    """Where cards are data, one interpreter's coverage says nothing about each card."""
    if find_spec(usage := f"tests.games.{name}.usage"):
        unused = import_module(usage).unused(sorted(folder.glob(f"{name}-*.json")))
        print("Never took effect:", ", ".join(unused) or "none")


def main() -> None:
    parser = argparse.ArgumentParser(description="A long run of the conformance suite.")
    parser.add_argument("game", choices=petteia.games())
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--every", type=int, default=300, help="moves between the slower checks")
    asked = parser.parse_args()
    asked.folder.mkdir(parents=True, exist_ok=True)
    failures = play(asked.game, asked.folder, asked.games, asked.every)
    report_unreached(asked.game, asked.folder)
    report_unused(asked.game, asked.folder)
    print(f"{asked.games - failures} of {asked.games} games conform.")
    raise SystemExit(failures > 0)


if __name__ == "__main__":
    main()
