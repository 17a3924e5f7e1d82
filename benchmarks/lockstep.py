"""One of today's `hard` against a table of the first release's `hard`, at equal CPU time.

    python benchmarks/lockstep.py GAME [--players 4] [--games 200] [--seconds 4] [--weights FILE]

Both versions play every game, each in its own process, and must agree on every list of legal
moves and on the result. Seats rotate over each deal. Trial games first find the `hard:N` that
gives each side about --seconds a seat and game. The seeds are used for nothing else.
"""

import argparse
import json
import subprocess
import time
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import baseline

import petteia
from petteia.bots import MAX_MOVES
from petteia.bots.evaluator import outcome
from petteia.cli.printing import progress
from petteia.lab.executors import executor, job_seed
from petteia.lab.intervals import wilson

FOLLOWER = Path(__file__).with_name("lockstep_follower.py")
FIRST_TRIAL = 500  # simulations a turn


class Pairing(NamedTuple):
    python: str
    game: str
    players: int
    weights: str | None
    budgets: tuple[int, int]  # simulations a turn: today's, and the baseline's
    series: str


class Outcome(NamedTuple):
    won: bool
    lead: float
    seconds: tuple[float, float]  # today's seat, and the mean of the baseline's


def play(pairing: Pairing, number: int) -> Outcome | None:
    """None for a game that reaches the limit of moves."""
    seed = job_seed("lockstep", pairing.series, pairing.game, number // pairing.players)
    own, (budget, old_budget) = number % pairing.players, pairing.budgets
    name = f"hard:{budget}" + (f":weights={pairing.weights}" if pairing.weights else "")
    bot, seconds = petteia.bot(name, seed + 1 + own), [0.0, 0.0]
    command = [pairing.python, "-I", FOLLOWER]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as old:

        def ask(*message: object) -> Any:
            print(json.dumps(message), file=old.stdin, flush=True)
            return json.loads(old.stdout.readline())

        game = petteia.load(ask(pairing.game, pairing.players, seed, f"hard:{old_budget}"))
        petteia.bot("normal", 0).choose(game.view(game.to_move[0]))  # loads the weights
        for _ in range(MAX_MOVES):
            seat, move = game.to_move[0], None
            if seat == own:
                view, began = game.view(seat), time.thread_time()
                move = str(bot.choose(view))
                seconds[0] += time.thread_time() - began
            legal, move, spent, places = ask(seat, move)
            seconds[1] += spent / (game.seats - 1)
            assert legal == sorted(map(str, game.legal_moves(seat))), "the legal moves differ"
            game.play(seat, move)
            assert places == (game.result and list(game.result.places)), "the results differ"
            if game.result is not None:
                lead = outcome(game.result).leads[own]
                return Outcome(own in game.result.winners, lead, (seconds[0], seconds[1]))
    return None


def mean_seconds(games: list[Outcome]) -> list[float]:
    return [fmean(game.seconds[side] for game in games) for side in (0, 1)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(petteia.games()))
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--trials", type=int, default=3, help="rounds of one deal from each seat")
    parser.add_argument("--weights", help="for today's bot, in place of the shipped ones")
    parser.add_argument("--jobs", type=int)
    baseline.add_argument(parser)
    asked = parser.parse_args()
    python, budgets = baseline.python(asked.baseline), (FIRST_TRIAL, FIRST_TRIAL)
    pairing = partial(Pairing, python, asked.game, asked.players, asked.weights)
    with executor(asked.jobs) as workers, progress(asked.games) as advance:
        for trial in range(asked.trials):
            job = partial(play, pairing(budgets, f"trial {trial}"))
            spent = mean_seconds([each for each in workers.map(job, range(asked.players)) if each])
            budgets = tuple(max(1, round(budgets[i] * asked.seconds / spent[i])) for i in (0, 1))
        games = []
        for game in workers.map(partial(play, pairing(budgets, "match")), range(asked.games)):
            games += [game] if game else []
            advance()
    wins, spent = sum(game.won for game in games), mean_seconds(games)
    low, high = wilson(wins, len(games))
    print(
        f"{asked.game}, {asked.players} seats: {wins} wins in {len(games)} games, "
        f"{wins / len(games):.1%} ({low:.1%} to {high:.1%}), "
        f"with a mean lead of {fmean(game.lead for game in games):+.2f}.\n"
        f"Today's hard:{budgets[0]} took {spent[0]:.1f} CPU seconds a game, "
        f"and each hard:{budgets[1]} of {baseline.COMMIT} took {spent[1]:.1f}."
    )
    if len(games) < asked.games:
        print(f"{asked.games - len(games)} games reached the limit of moves, and are left out.")


if __name__ == "__main__":
    main()
