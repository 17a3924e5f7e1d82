"""Positions that a bot evaluates in a CPU second, today and in the first release, side by side.

    python benchmarks/search_speed.py [GAME ...] [--bot normal] [--games 2]

Both versions play the same deals with that bot in every seat, at the same time, so that both
meet the same load on the machine.
"""

import argparse
import json
import subprocess
import sys
import time

import petteia


def measure(name: str, level: str, seed: int) -> tuple[int, float]:
    """Positions and seconds. This runs under both versions."""
    from petteia.bots.network import Network

    positions, seconds, forward = [], 0.0, Network.__call__

    def counting(network: Network, features, *rest):
        positions.append(len(features))
        return forward(network, features, *rest)

    game = petteia.new(name, 3 if name == "heirs" else 4, seed)
    petteia.bot("normal", 0).choose(game.view(game.to_move[0]))  # loads NumPy and the weights
    Network.__call__ = counting
    bots = [petteia.bot(level, seat) for seat in range(game.seats)]
    while game.to_move:
        view, began = game.view(game.to_move[0]), time.thread_time()
        move = bots[view.seat].choose(view)
        seconds += time.thread_time() - began
        game.play(view.seat, move)
    return sum(positions), seconds


def main() -> None:
    import baseline

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(petteia.games()))
    parser.add_argument("--bot", default="normal")
    parser.add_argument("--games", type=int, default=2)
    baseline.add_argument(parser)
    asked = parser.parse_args()
    pythons = [sys.executable], [baseline.python(asked.baseline), "-I"]
    print(f"{'':10} {'today':>8} {baseline.COMMIT:>8} {'ratio':>6}")
    for name in asked.names:
        totals = [[0, 0.0], [0, 0.0]]
        for seed in range(asked.games):
            task = [__file__, "--measure", json.dumps([name, asked.bot, seed])]
            both = [subprocess.Popen([*each, *task], stdout=subprocess.PIPE) for each in pythons]
            for total, process in zip(totals, both, strict=True):
                found = json.loads(process.communicate()[0])
                total[:] = total[0] + found[0], total[1] + found[1]
        new, old = (positions / seconds for positions, seconds in totals)
        print(f"{name:10} {new:8,.0f} {old:8,.0f} {new / old:6.2f}", flush=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps(measure(*json.loads(sys.argv[2]))))
    else:
        main()
