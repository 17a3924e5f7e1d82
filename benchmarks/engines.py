"""Random moves, copies, views and samples a second for the installed build, by CPU time.

    python benchmarks/engines.py [GAME ...]

Four seats, with log and record on. Each figure is the median of five runs. `peers.py` makes the
full comparison; this is the quick one for tuning.
"""

import statistics
import sys

from workloads import ours, timed

import petteia

if __name__ == "__main__":
    print(
        f"{'':10}", *(f"{title}/s".rjust(10) for title in ("moves", "copies", "views", "samples"))
    )
    for name in sys.argv[1:] or petteia.games():
        rates = [statistics.median(timed(b, 0.4)[0] for _ in range(5)) for b in ours(name).values()]
        print(f"{name:10}", *(f"{rate:10,.0f}" for rate in rates), flush=True)
