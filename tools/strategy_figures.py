"""What sets winners apart in a training run's self-play games, for the strategy lessons.

    petteia train GAME --generations 1 --games 400 --test-games 0
    python -m tools.strategy_figures training/GAME [GENERATION ...]

A share of 1 is a seat's fair share of the wins. Each figure comes with its standard error.
"""

import argparse
from collections import Counter, defaultdict
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev

from petteia import catalogue
from petteia.engine.strategy import position
from petteia.lab.training.folder import Folder
from petteia.screen.frame import screen_of

COMMON = 0.3  # times a game, for a seat: rarer moves are left out


def mean(numbers: list[float]) -> str:
    return f"{fmean(numbers):.2f} ± {stdev(numbers) / sqrt(len(numbers)):.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("generations", type=int, nargs="*", default=[1])
    asked = parser.parse_args()
    folder = Folder(asked.folder, "")
    batches = [batch for each in asked.generations for batch in folder.batches(each, "selfplay")]
    games = [game for batch in batches for game in folder.games(batch)]
    shares: defaultdict[str, list[float]] = defaultdict(list)
    counts: tuple[list[Counter[str]], list[Counter[str]]] = [], []  # of the others, and of winners
    for saved in (game for game in games if any(game.won)):
        record = catalogue.read_record(saved.record)
        game = catalogue.start(catalogue.setup_of(record), record.seed)
        own = [Counter[str]() for _ in saved.won]
        for number, (seat, move) in enumerate(record.moves):
            if number == len(record.moves) // 2:
                held = [screen_of(game.info).assets(position(game), n) for n in range(game.seats)]
            words = move.split()
            own[seat].update({f"move {words[0]}", f"move {' '.join(words[:2])}"})
            game.play(seat, move)
        for asset in held[0]:
            amounts = [each[asset] for each in held]
            if amounts.count(max(amounts)) == 1:
                won = saved.won[amounts.index(max(amounts))]
                shares[asset.partition("|")[2]].append(won / fmean(saved.won))
        assert game.result is not None
        for seat, won in enumerate(saved.won):
            own[seat].update({f"score {name}": n for name, n in game.result.scores[seat].items()})
            counts[int(won)].append(own[seat])
    print(f"{len(games)} games. The share of wins of the seat that has the most at half-time:")
    for asset, found in shares.items():
        print(f"  {asset}: {mean(found)}")
    print("For a winner, and for another seat:")
    for name in sorted(set().union(*counts[1])):
        others, winners = ([float(each[name]) for each in group] for group in counts)
        if fmean(winners) > COMMON and abs(fmean(winners) / (fmean(others) or 1) - 1) > 0.1:
            print(f"  {name}: {mean(winners)}, {mean(others)}")


if __name__ == "__main__":
    main()
