"""One of today's `hard` against a table of the first release's `hard`, at equal CPU time.

    python benchmarks/lockstep.py GAME [--players 4] [--games 200] [--seconds 4] [--weights FILE]

Both versions play every game, each in its own process, and must agree on every list of legal
moves and on the result. Seats rotate over each deal. After each deal, both sides' `hard:N` are set
again, so that each takes about --seconds a seat and game. The first deals only find those, and do
not count. The seeds are used for nothing else, unless --series names others. Stop it at any time,
and give the same command to go on.
"""

import argparse
import json
import subprocess
import time
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import count, islice
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import baseline

import petteia
from petteia.bots import MAX_MOVES
from petteia.bots.evaluator import outcome
from petteia.bots.weights import read_network
from petteia.cli.printing import progress
from petteia.lab.executors import Executor, executor, job_seed
from petteia.lab.fingerprints import fingerprints
from petteia.lab.intervals import wilson
from petteia.lab.journal import Journal

FOLLOWER = Path(__file__).with_name("lockstep_follower.py")
FIRST_BUDGET = 500  # simulations a turn
TRIAL_DEALS = 2
RECENT_DEALS = 5  # the budgets follow the seconds of so many


class Pairing(NamedTuple):
    python: str
    game: str
    players: int
    weights: str | None
    series: str


class Outcome(NamedTuple):
    won: bool
    lead: float
    # Each of these is for today's seat, and for one of the baseline's.
    budgets: Sequence[int]  # simulations a turn
    seconds: Sequence[float]


def play(pairing: Pairing, budgets: Sequence[int], number: int) -> Outcome | None:
    """None for a game that reaches the limit of moves."""
    seed = job_seed("lockstep", pairing.series, pairing.game, number // pairing.players)
    own, (budget, old_budget) = number % pairing.players, budgets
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
                return Outcome(own in game.result.winners, lead, budgets, seconds)
    return None


def outcomes(
    pairing: Pairing, seconds: float, workers: Executor, journal: Journal
) -> Iterator[Outcome | None]:
    """Of the games after the trials, without end."""
    budgets, finished = [FIRST_BUDGET] * 2, []
    for deal in count():
        numbers = range(deal * pairing.players, (deal + 1) * pairing.players)
        due = [number for number in numbers if number not in journal.rows]
        for number, game in zip(
            due, workers.map(partial(play, pairing, budgets), due), strict=True
        ):
            journal.add(number, game._asdict() if game else {})
        games = [Outcome(**row) if row else None for row in map(journal.rows.get, numbers)]
        finished += filter(None, games)
        recent = finished[-pairing.players * min(RECENT_DEALS, max(1, deal)) :]
        budgets = [max(1, round(seconds * budget / spent)) for budget, spent in costs(recent)]
        if deal >= TRIAL_DEALS:
            yield from games


def costs(games: Sequence[Outcome]) -> list[tuple[float, float]]:
    """Each side's mean budget and seconds."""
    return [
        (fmean(game.budgets[side] for game in games), fmean(game.seconds[side] for game in games))
        for side in (0, 1)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=list(petteia.games()))
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=4)
    parser.add_argument("--series", default="final", help="any word; it decides the seeds")
    parser.add_argument("--weights", help="for today's bot, in place of the shipped ones")
    parser.add_argument("--jobs", type=int)
    baseline.add_argument(parser)
    asked = parser.parse_args()
    python = baseline.python(asked.baseline)
    pairing = Pairing(python, asked.game, asked.players, asked.weights, asked.series)
    run = {
        "lockstep": [*pairing, asked.seconds],
        "weights": asked.weights and read_network(Path(asked.weights)).digest(),
        **fingerprints([]),
    }
    games = []
    with Journal(run) as journal, executor(asked.jobs) as workers, progress(asked.games) as advance:
        for game in islice(outcomes(pairing, asked.seconds, workers, journal), asked.games):
            games += [game] if game else []
            advance()
    wins, (new, old) = sum(game.won for game in games), costs(games)
    low, high = wilson(wins, len(games))
    print(
        f"{asked.game}, {asked.players} seats: {wins} wins in {len(games)} games, "
        f"{wins / len(games):.1%} ({low:.1%} to {high:.1%}), "
        f"with a mean lead of {fmean(game.lead for game in games):+.2f}.\n"
        f"Today's hard:{new[0]:.0f} took {new[1]:.2f} CPU seconds a game, "
        f"and each hard:{old[0]:.0f} of {baseline.COMMIT} took {old[1]:.2f}."
    )
    if len(games) < asked.games:
        print(f"{asked.games - len(games)} games reached the limit of moves, and are left out.")


if __name__ == "__main__":
    main()
