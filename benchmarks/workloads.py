"""What the speed benchmarks time. Each batch returns (things done, of which real choices).

Every engine is driven the same way: from a new deal, ask for the legal moves, pick one at random,
play it through the checked public call. Copies are of positions halfway through a game.
"""

import sys
import time
from collections.abc import Callable
from random import Random
from typing import Any

import petteia

Batch = Callable[[], tuple[int, int]]
SEATS = 4


def timed(batch: Batch, seconds: float) -> tuple[float, float]:
    """Both counts, to a second of CPU time."""
    done = choices = 0
    start = time.process_time()
    while (spent := time.process_time() - start) < seconds:
        counts = batch()
        done, choices = done + counts[0], choices + counts[1]
    return done / spent, choices / spent


def play_randomly(game: petteia.Game, rng: Random, most: int = sys.maxsize) -> tuple[int, int]:
    moves = choices = 0
    while game.to_move and moves < most:
        seat = game.to_move[0]
        legal = game.legal_moves(seat)
        game.play(seat, rng.choice(legal))
        moves += 1
        choices += len(legal) > 1
    return moves, choices


def halfway(new: Callable[[int], Any], play: Callable[..., tuple[int, int]], seed: int) -> Any:
    length = play(new(seed), Random(seed))[0]
    game = new(seed)
    play(game, Random(seed), length // 2)
    return game


def each(things: list[Any], work: Callable[[Any], object]) -> Batch:
    def batch() -> tuple[int, int]:
        for thing in things:
            work(thing)
        return len(things), 0

    return batch


def ours(name: str) -> dict[str, Batch]:
    rng = Random(1)

    def new(seed: int) -> petteia.Game:
        return petteia.new(name, players=SEATS, seed=seed)

    games = [halfway(new, play_randomly, seed) for seed in range(10)] * 10
    views = [game.view(game.to_move[0]) for game in games]
    return {
        "moves": lambda: play_randomly(new(rng.getrandbits(32)), rng),
        "copies": each(games, lambda game: game.copy()),
        "views": each(games, lambda game: game.view(0)),
        "samples": each(views, lambda view: view.sample(rng)),
    }


def catanatron() -> dict[str, Batch]:
    from catanatron import Color, Game, RandomPlayer

    rng = Random(1)

    def new(seed: int) -> Any:
        return Game([RandomPlayer(colour) for colour in Color], seed=seed + 1)

    def play(game: Any, rng: Random, most: int = sys.maxsize) -> tuple[int, int]:
        moves = choices = 0
        while game.winning_color() is None and game.state.num_turns < 1000 and moves < most:
            legal = game.state.playable_actions
            game.execute(rng.choice(legal))
            moves += 1
            choices += len(legal) > 1
        return moves, choices

    games = [halfway(new, play, seed) for seed in range(10)] * 10
    return {
        "moves": lambda: play(new(rng.getrandbits(32)), rng),
        "copies": each(games, lambda game: game.copy()),
    }


def open_spiel(name: str) -> dict[str, Batch]:
    import pyspiel

    rng = Random(1)
    rules = pyspiel.load_game(name)

    def play(state: Any, rng: Random, most: int = sys.maxsize) -> tuple[int, int]:
        moves = choices = 0
        while not state.is_terminal() and moves < most:
            deciding = not state.is_chance_node()
            legal = state.legal_actions()
            state.apply_action(rng.choice(legal))
            moves += deciding
            choices += deciding and len(legal) > 1
        return moves, choices

    states = [halfway(lambda _: rules.new_initial_state(), play, seed) for seed in range(10)] * 10
    return {
        "moves": lambda: play(rules.new_initial_state(), rng),
        "copies": each(states, lambda state: state.clone()),
    }
