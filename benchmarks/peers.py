"""Our engines, uncompiled and compiled, beside their peers.

    python benchmarks/peers.py [--built]     --built reuses the last compiled copy

Three processes on one core take turns, so that all see the same machine. Each figure is the
median of seven rounds, by CPU time; each ratio is the median of the rounds' own ratios.
"""

import json
import os
import runpy
import statistics
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import workloads

import petteia

ROOT = Path(__file__).resolve().parent.parent
COMPILED = ROOT / "build" / "optimised"
ROUNDS = 7
SECONDS = 0.25
YARDSTICK = ("peer", "catanatron")
PEERS = ("catanatron", "chess", "hearts")

Entrant = tuple[str, str]  # build, game
Rates = dict[str, float]


@cache
def batches(name: str) -> dict[str, workloads.Batch]:
    if name == "catanatron":
        return workloads.catanatron()
    return workloads.open_spiel(name) if name in PEERS else workloads.ours(name)


def work(build: str) -> None:
    if build != "peer" and (build == "compiled") != petteia.COMPILED:
        sys.exit(f"The {build} worker imported the other build.")
    for line in sys.stdin:
        rates = {}
        for measure, batch in batches(line.strip()).items():
            rates[measure], choices = workloads.timed(batch, SECONDS)
            if measure == "moves":
                rates["choices"] = choices
        print(json.dumps(rates), flush=True)


def rounds() -> Iterator[dict[Entrant, Rates]]:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with ExitStack() as stack:
        workers = {
            build: stack.enter_context(
                subprocess.Popen(
                    [sys.executable, __file__, "--work", build],
                    env=os.environ | {"PYTHONPATH": str(path)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for build, path in (
                ("peer", ROOT / "src"),
                ("pure", ROOT / "src"),
                ("compiled", COMPILED),
            )
        }
        entrants = [("peer", name) for name in PEERS]
        entrants += [(build, name) for name in petteia.games() for build in ("pure", "compiled")]
        for _ in range(ROUNDS):
            found = {}
            for build, name in entrants:
                worker = workers[build]
                assert worker.stdin is not None and worker.stdout is not None
                print(name, file=worker.stdin, flush=True)
                found[build, name] = json.loads(worker.stdout.readline())
            yield found


def cell(results: list[dict[Entrant, Rates]], entrant: Entrant, measure: str, base: str) -> str:
    if measure not in results[0][entrant]:
        return ""
    text = f"{round(statistics.median(r[entrant][measure] for r in results), -2):,.0f}"
    if base and entrant != YARDSTICK:
        ratio = statistics.median(r[entrant][measure] / r[YARDSTICK][base] for r in results)
        text += f" ({ratio:.1f}×)"
    return text


def main() -> None:
    if "--built" not in sys.argv:
        print("Compiling, which takes a few minutes...", file=sys.stderr)
        runpy.run_path(str(ROOT / "tools/compiling.py"))["compile_copy"](ROOT, COMPILED, True, [])
    results = list(rounds())
    bases = {
        "moves": "moves",
        "choices": "choices",
        "copies": "copies",
        "views": "",
        "samples": "copies",
    }
    print(
        "| | " + " | ".join(f"{measure}/s" for measure in bases) + " |\n|---|" + "--:|" * len(bases)
    )
    for entrant in sorted(results[0], key=lambda each: ("peer", "pure", "compiled").index(each[0])):
        build, name = entrant
        cells = [cell(results, entrant, measure, base) for measure, base in bases.items()]
        print(f"| {name if build == 'peer' else f'{name}, {build}'} | {' | '.join(cells)} |")


if __name__ == "__main__":
    work(sys.argv[2]) if sys.argv[1:2] == ["--work"] else main()
