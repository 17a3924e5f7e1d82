"""How games of Heroes between `easy` bots end, and who wins them, as Markdown tables.

    python benchmarks/heroes_balance.py GAMES [--players 2 4] [--seed 0]

Factions are dealt from all six at every count. A share is wins over fair wins, so 1.00 is even.
"""

import argparse
import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from random import Random
from typing import Any, NamedTuple

import petteia
from petteia.games.heroes import FACTIONS
from petteia.games.heroes.rules.objectives import OBJECTIVES

EARLY = 4  # an elimination before this round is too soon
USUAL_ROUNDS = range(6, 13)


class Outcome(NamedTuple):
    rounds: int
    objective: str | None
    first_fall: int | None  # the round of the first elimination
    battles: int
    factions: list[str]  # by seat
    first: int  # the seat that began
    winners: tuple[int, ...]


def table_of(game: petteia.Game) -> dict[str, Any]:
    table: dict[str, Any] = game.view(None).to_data()["table"]
    return table


def play(players: int, seed: int) -> Outcome:
    rng = Random(f"{players} {seed}")
    factions = rng.sample(FACTIONS, max(players, 2))
    options: dict[str, Any] = {f"faction_{seat}": each for seat, each in enumerate(factions)}
    game = petteia.new("heroes", players, rng.getrandbits(64), **options)
    first = table_of(game)["first"]
    easy = petteia.bot("easy", seed=rng.getrandbits(64))
    while game.to_move:
        seat = game.to_move[0]
        game.play(seat, easy.choose(game.view(seat)))
    rounds = battles = 0
    first_fall = None
    for event in game.log(None):
        rounds += event.kind == "round_began"
        battles += event.kind == "attacked"
        if event.kind == "razed" and first_fall is None:
            first_fall = rounds
    assert game.result is not None
    objective = table_of(game)["objective"]
    return Outcome(rounds, objective, first_fall, battles, factions, first, game.result.winners)


def shares(outcomes: Iterable[Outcome], by_faction: bool) -> dict[str | int, str]:
    """Each faction's or turn order's share, with its 95% margin. Joint winners split a win."""
    wins: defaultdict[str | int, float] = defaultdict(float)
    fair: defaultdict[str | int, float] = defaultdict(float)
    variance: defaultdict[str | int, float] = defaultdict(float)
    for outcome in outcomes:
        seats = len(outcome.factions)
        for seat, faction in enumerate(outcome.factions):
            key = faction if by_faction else (seat - outcome.first) % seats
            wins[key] += (seat in outcome.winners) / len(outcome.winners)
            fair[key] += 1 / seats
            variance[key] += (seats - 1) / seats**2
    return {
        key: f"{wins[key] / due:.2f} ±{1.96 * math.sqrt(variance[key]) / due:.2f}"
        for key, due in fair.items()
    }


def ending(outcomes: list[Outcome]) -> list[object]:
    rounds = [outcome.rounds for outcome in outcomes]
    objectives = Counter(outcome.objective for outcome in outcomes)
    falls = [outcome.first_fall for outcome in outcomes if outcome.first_fall is not None]
    return [
        len(outcomes),
        f"{statistics.mean(rounds):.1f} ({min(rounds)} to {max(rounds)})",
        sum(number in USUAL_ROUNDS for number in rounds),
        *[objectives[objective] for objective in [*OBJECTIVES, None]],
        len(falls),
        sum(fall < EARLY for fall in falls),
        f"{statistics.mean(outcome.battles for outcome in outcomes):.1f}",
    ]


def show(title: str, heads: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n")
    for row in [heads, ["---"] * len(heads), *rows]:
        print(f"| {' | '.join(map(str, row))} |")


def report(played: dict[int, list[Outcome]]) -> None:
    heads = ["Players", "Games", "Rounds", "In 6 to 12", *[name for name, _ in OBJECTIVES.values()]]
    heads += ["Round limit", "With an elimination", f"Before round {EARLY}", "Battles"]
    show("Endings", heads, [[players, *ending(each)] for players, each in played.items()])

    # The solo cards favour one seat, so those games say little about factions.
    even = [outcome for players, each in played.items() if players > 1 for outcome in each]
    groups = {**{str(players): each for players, each in played.items()}, "2 or more": even}
    found = {name: shares(each, True) for name, each in groups.items()}
    rows = [[name, *[each.get(key, "") for key in FACTIONS]] for name, each in found.items()]
    show("Share of wins by faction", ["Players", *map(str.title, FACTIONS)], rows)

    found = {str(players): shares(each, False) for players, each in played.items()}
    rows = [[name, *[each.get(key, "") for key in range(6)]] for name, each in found.items()]
    show("Share of wins by turn order", ["Players", "1st", "2nd", "3rd", "4th", "5th", "6th"], rows)
    if 1 in played:
        won = sum(1 in outcome.winners for outcome in played[1])
        print(f"\nWith one player, the Enemy won {won} of {len(played[1])}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="The balance of Heroes among easy bots.")
    parser.add_argument("games", type=int, help="how many at each count")
    parser.add_argument("--players", type=int, nargs="+", choices=range(1, 7), default=range(1, 7))
    parser.add_argument("--seed", type=int, default=0, help="the first game's")
    arguments = parser.parse_args()
    if arguments.games < 1:
        parser.error("there must be at least one game")
    seeds = range(arguments.seed, arguments.seed + arguments.games)
    report({players: [play(players, seed) for seed in seeds] for players in arguments.players})


if __name__ == "__main__":
    main()
