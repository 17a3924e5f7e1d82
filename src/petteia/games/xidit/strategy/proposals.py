"""Programs for the searching bots: their own candidates, and guesses at their rivals'."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import Final

from petteia.engine import Move, View
from petteia.engine.strategy import BoundedCache
from petteia.games.xidit.state import State
from petteia.games.xidit.strategy.programs import programs
from petteia.games.xidit.strategy.routes import Planner
from petteia.games.xidit.strategy.rules_of_thumb import easy, reward_values
from petteia.games.xidit.terms import SLOTS

Run = tuple[Move, ...]

PLACES: Final = 0.05  # for a gold: a game with no total is judged in places
PLAIN_RIVAL: Final = 0.6  # how often a rival is expected to take its most obvious route
STYLES: Final = 8  # of the other routes. The worlds of a search share them, so they are cached.

_programs: Final[BoundedCache[Run]] = BoundedCache(500)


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
    listed = programs(s, seat, earlier, count)
    best = max([worth for worth, _ in listed])
    found = {_best_program(Planner(s, seat), earlier, rng): 0.0}
    for worth, orders in listed:
        found.setdefault(_moves(s, orders), PLACES * (worth - best) - 1e-6)
    return [(rating, program) for program, rating in found.items()][:count]


def rollout_policy(view: View, rng: Random) -> Run:
    s: State = view.state
    if view.legal_moves()[0].verb != "order":
        return (easy(view, rng),)
    style = 0 if rng.random() < PLAIN_RIVAL else rng.randint(1, STYLES)
    key = (_situation(s), view.viewer, view.picks, style)
    if key not in _programs:
        own = Random(style * s.year)
        planner = _perturbed(s, view.viewer, own) if style else Planner(s, view.viewer)
        _programs.keep(key, _best_program(planner, [pick.a for pick in view.picks], own))
    return _programs[key]


def _situation(s: State) -> object:
    """All that a planner reads."""
    players = [(p.city, p.gold, p.bards, p.stories, p.held, p.sung, *p.units) for p in s.players]
    tiles = tuple(s.recruits.items()), s.threats, s.next_recruitment, s.next_threat, s.raging
    return s.box, s.year, s.first, s.assessments, s.dummy, tuple(s.guilds.items()), tiles, *players


def _perturbed(s: State, seat: int, rng: Random) -> Planner:
    """A planner whose values and odds are scaled at random, for variety."""
    planner = Planner(s, seat)
    planner.valuation.unit *= 0.6 + 0.8 * rng.random()
    for city in sorted(planner.odds):
        planner.odds[city] = planner.odds[city] ** rng.random() * (0.4 + 1.2 * rng.random())
    return planner


def _best_program(planner: Planner, earlier: list[int], rng: Random) -> Run:
    orders = earlier.copy()
    while len(orders) < SLOTS:
        values = [value + 1e-9 * rng.random() for value in planner.values(orders)]
        orders.append(values.index(max(values)))
    return _moves(planner.s, orders[len(earlier) :])


def _moves(s: State, orders: Sequence[int]) -> Run:
    return tuple([s.box.moves.orders[order] for order in orders])
