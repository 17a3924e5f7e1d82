"""The easy bot: it tries each way of playing its turn, and keeps the best by `worth`."""

from __future__ import annotations

from random import Random
from typing import Final

from petteia.engine import Move, Question, View, bits
from petteia.games.concordia.rules.architect import (
    Build,
    Destination,
    PickColonist,
    accessible,
    house_coins,
)
from petteia.games.concordia.rules.mercator import Trade
from petteia.games.concordia.rules.prefect import Deliver
from petteia.games.concordia.rules.senator import BuyCard
from petteia.games.concordia.state import Player, State
from petteia.games.concordia.strategy.valuation import appeal_of, earliness, worth

BREADTH: Final = 6  # how many of a step's best-looking moves are followed to the end of the turn


def easy(view: View, rng: Random) -> Move:
    s: State = view.state
    seat = view.viewer
    early = earliness(s)
    step = s.agenda[-1]
    if isinstance(step, (PickColonist, Destination)):
        return _architect_move(s, seat, early)
    best = view.legal_moves()[0]
    most = -1e9
    for move in _worth_trying(s, seat, list(view.legal_moves()), early):
        value = _outcome(_after(s, move), seat, early) + 0.3 * rng.random()
        if value > most:
            best, most = move, value
    return best


def _after(s: State, move: Move) -> State:
    s = s.copy()
    step = s.agenda.pop()
    assert isinstance(step, Question)
    step.play(s, move)
    return s


def _outcome(s: State, seat: int, early: float) -> float:
    """Play the seat's turn out in `s`, each step by the look of the next position."""
    while s.agenda:
        step = s.agenda[-1]
        if isinstance(step, Deliver):
            s.agenda.pop()
            if step.seat == seat:
                step.run(s)
            continue
        if not isinstance(step, Question) or step.seat != seat:
            break  # the refill and the next turn depend on secrets and on rivals
        moves = list(step.moves(s))
        if not moves:
            break
        if isinstance(step, (PickColonist, Destination)):
            moves = [_architect_move(s, seat, early)]
        if len(moves) > 1:
            moves = _best_looking(s, seat, moves, early, 1)
        s.agenda.pop()
        step.play(s, moves[0])
    return worth(s, seat, early)


def _worth_trying(s: State, seat: int, moves: list[Move], early: float) -> list[Move]:
    if isinstance(s.agenda[-1], (Trade, Build, BuyCard)) and len(moves) > BREADTH:
        return _best_looking(s, seat, moves, early, BREADTH)
    return moves


def _best_looking(s: State, seat: int, moves: list[Move], early: float, keep: int) -> list[Move]:
    values = []
    for number, move in enumerate(moves):
        if move.verb == "buy" and move.b > 3:
            continue
        trial = _after(s, move)
        top = trial.agenda[-1]
        if move.verb == "copy":
            value = _outcome(trial, seat, early)
        else:
            if isinstance(top, Deliver):
                trial.agenda.pop()
                top.run(trial)
            value = worth(trial, seat, early)
        values.append((-value, number))
    return [moves[number] for _, number in sorted(values)[:keep]]


def _architect_move(s: State, seat: int, early: float) -> Move:
    """The colonist move that opens the best building, or that heads for free cities."""
    box = s.box
    step = s.agenda[-1]
    player = s.players[seat]
    assert isinstance(step, (PickColonist, Destination))
    appeal = appeal_of(s, player, early)
    moving = [step.place] if isinstance(step, Destination) else dict.fromkeys(player.colonists)
    known: dict[int, float] = {}
    here = _prospects(s, player, accessible(s, player), appeal)
    best = box.moves.stop
    most = -1e9 if isinstance(step, Destination) else here + 0.01
    for place in moving:
        others = list(player.colonists)
        others.remove(place)
        rest = 0
        for other in others:
            rest |= box.board.access[other]
        for line, move in box.destinations[place][step.points]:
            if not line & s.occupied:
                cities = (rest | box.board.access[move.a]) & ~player.houses
                if cities not in known:
                    known[cities] = _prospects(s, player, cities, appeal)
                value = known[cities] - 0.2 * box.board.distance[place][move.a]
                if value > most:
                    best = move if isinstance(step, Destination) else box.moves.pick[place]
                    most = value
    return best


def _prospects(s: State, player: Player, cities: int, appeal: list[float]) -> float:
    """The houses that could be paid for now count in full; the rest count for later."""
    trial = player.copy()
    value = 0.0
    for _, city in sorted([(-appeal[city], city) for city in bits(cities & ~player.houses)]):
        cost = s.box.house_goods[s.city_goods[city]]
        coins = house_coins(s, city)
        if trial.has(cost) and trial.coins >= coins:
            trial.pay(cost)
            trial.coins -= coins
            value += appeal[city]
        else:
            value += 0.12 * appeal[city]
    return value
