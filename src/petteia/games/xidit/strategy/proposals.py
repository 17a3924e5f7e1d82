"""Programs for the searching bots: their own candidates, and guesses at their rivals'."""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import Move, View
from petteia.games.xidit.state import State
from petteia.games.xidit.strategy.routes import Planner
from petteia.games.xidit.strategy.rules_of_thumb import easy, reward_values
from petteia.games.xidit.terms import SLOTS

Run = tuple[Move, ...]

PLACES: Final = 0.05  # for a gold: a game with no total is judged in places
PLAIN_RIVAL: Final = 0.6  # how often a rival is expected to take its most obvious route


def proposals(view: View, rng: Random, count: int) -> list[tuple[float, Run]]:
    s: State = view.state
    seat = view.viewer
    moves = view.legal_moves()
    if moves[0].verb == "start":
        planner = Planner(s, seat)
        return [(PLACES * planner.start_value(move.a, SLOTS - 2), (move,)) for move in moves]
    if moves[0].verb != "order":
        values = reward_values(s, seat, moves)
        return [(PLACES * values[i], (move,)) for i, move in enumerate(moves)]
    earlier: list[int] = [pick.a for pick in view.picks]
    plain = planner = Planner(s, seat)
    found = {_program(plain, earlier, 0.0, rng): 0.0}
    for attempt in range(2 * count):
        if len(found) >= count:
            break
        if attempt % 4 == 3:
            planner = _perturbed(s, seat, rng)
        program = _program(planner, earlier, 0.0 if attempt % 4 == 3 else 1.0, rng)
        if program not in found:
            found[program] = -PLACES * _regret(plain, earlier, program)
    return [(rating, program) for program, rating in found.items()]


def rollout_policy(view: View, rng: Random) -> Run:
    s: State = view.state
    if view.legal_moves()[0].verb != "order":
        return (easy(view, rng),)
    plain = rng.random() < PLAIN_RIVAL
    planner = Planner(s, view.viewer) if plain else _perturbed(s, view.viewer, rng)
    return _program(planner, [pick.a for pick in view.picks], 0.0, rng)


def _perturbed(s: State, seat: int, rng: Random) -> Planner:
    """A planner whose values and odds are scaled at random, for variety."""
    planner = Planner(s, seat)
    planner.valuation.unit *= 0.6 + 0.8 * rng.random()
    for city in sorted(planner.odds):
        planner.odds[city] = planner.odds[city] ** rng.random() * (0.4 + 1.2 * rng.random())
    return planner


def _program(planner: Planner, earlier: list[int], noise: float, rng: Random) -> Run:
    orders = earlier.copy()
    while len(orders) < SLOTS:
        values = [
            value + (noise + 1e-9) * rng.random() if value >= 0 else -9.0
            for value in planner.values(orders)
        ]
        orders.append(values.index(max(values)))
    return tuple([planner.s.box.moves.orders[order] for order in orders[len(earlier) :]])


def _regret(planner: Planner, earlier: list[int], program: Run) -> float:
    orders = earlier.copy()
    regret = 0.0
    for move in program:
        values = planner.values(orders)
        regret += max(values) - max(0.0, values[move.a])
        orders.append(move.a)
    return regret
