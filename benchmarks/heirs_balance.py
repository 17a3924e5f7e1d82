"""How Heirs of Prometheus plays between `easy` bots: its length, monuments, seats and poleis.

    python benchmarks/heirs_balance.py [GAMES] [--seed N]

GAMES are played at each seat count. The bots pick their poleis at random.
"""

import argparse
import statistics
from collections import Counter
from typing import NamedTuple

import petteia
from petteia.games.heirs.scoring import wins_by_monument
from petteia.games.heirs.state import State
from petteia.testing import play_out


class Outcome(NamedTuple):
    rounds: int
    monument_won: bool
    winners: tuple[int, ...]
    poleis: list[str]  # by seat


def play(players: int, seed: int) -> Outcome:
    game = petteia.new("heirs", players=players, seed=seed)
    for _ in play_out(game, ["easy"], seed):
        pass
    assert game.result is not None
    s: State = game.view(None).state
    return Outcome(
        s.round,
        any(wins_by_monument(s, seat) for seat in range(players)),
        game.result.winners,
        [s.box.poleis[player.polis].name for player in s.players],
    )


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def print_count(players: int, outcomes: list[Outcome]) -> None:
    games = len(outcomes)
    rounds = [outcome.rounds for outcome in outcomes]
    wins = Counter(seat for outcome in outcomes for seat in outcome.winners)
    print_row(
        players,
        games,
        f"{statistics.mean(rounds):.1f} ({min(rounds)} to {max(rounds)})",
        f"{sum(outcome.monument_won for outcome in outcomes) / games:.0%}",
        f"{wins.total() / games / players:.0%}",
        ", ".join(f"{wins[seat] / games:.0%}" for seat in range(players)),
    )


def print_poleis(outcomes: list[Outcome]) -> None:
    shares: dict[str, list[float]] = {}
    wins: Counter[str] = Counter()
    for outcome in outcomes:
        for seat, polis in enumerate(outcome.poleis):
            shares.setdefault(polis, []).append(len(outcome.winners) / len(outcome.poleis))
            wins[polis] += seat in outcome.winners
    print_head("Polis", "Games", "Wins", "Wins against a fair share")
    for polis, fair in sorted(shares.items()):
        print_row(polis, len(fair), wins[polis], f"{wins[polis] / sum(fair):.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description="Balance of Heirs of Prometheus between easy bots")
    parser.add_argument("games", nargs="?", type=int, default=100, help="at each seat count")
    parser.add_argument("--seed", type=int, default=1, help="that of the first game")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("the number of games must be at least 1")

    print_head("Seats", "Games", "Rounds", "A monument wins", "Fair share", "Wins by seat")
    everything: list[Outcome] = []
    for players in petteia.games()["heirs"].players:
        first = arguments.seed + len(everything)
        outcomes = [play(players, first + number) for number in range(arguments.games)]
        print_count(players, outcomes)
        everything += outcomes
    print()
    print_poleis(everything)


if __name__ == "__main__":
    main()
