"""The easy bot: it plans its route, and takes the rewards that it most needs to survive."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from petteia.engine import Move, View
from petteia.games.xidit import scoring
from petteia.games.xidit.state import State
from petteia.games.xidit.strategy.routes import Planner
from petteia.games.xidit.strategy.valuation import POINT, Valuation, bard_value
from petteia.games.xidit.terms import SLOTS


def easy(view: View, rng: Random) -> Move:
    s: State = view.state
    seat = view.viewer
    moves = view.legal_moves()
    verb = moves[0].verb
    if verb == "show":
        return moves[-1]  # the log has told attentive rivals already
    if verb == "order":
        values = Planner(s, seat).values([pick.a for pick in view.picks])
    elif verb == "start":
        planner = Planner(s, seat)
        values = [planner.start_value(move.a, SLOTS - 2) + rng.random() for move in moves]
    else:
        values = reward_values(s, seat, moves)
    return _best(moves, values, rng)


def reward_values(s: State, seat: int, moves: Sequence[Move]) -> list[float]:
    """For the choices that come up while the orders are carried out."""
    if moves[0].verb == "bard":
        return [bard_value(s, seat, move.a, s.bards_due) for move in moves]
    valuation = Valuation(s, seat)
    return [_value(s, seat, valuation, move) for move in moves]


def _best(moves: Sequence[Move], values: list[float], rng: Random) -> Move:
    """Chance only breaks ties, so that six picks made apart still form one best program."""
    most = max(values)
    return rng.choice([move for i, move in enumerate(moves) if values[i] > most - 1e-9])


def _value(s: State, seat: int, valuation: Valuation, move: Move) -> float:
    player = s.players[seat]
    if move.verb == "take":
        gold, bards, stories = valuation.rewards(s.foe(seat), player.city)
        return move.a * gold + move.b * bards + move.c * stories
    if move.verb == "fight":
        return valuation.titan(move.a, player.city, sum(player.units))
    if move.verb == "pay":
        return _spareness(s, player.units, move.a)
    if move.verb == "dummy":  # the track on which the seat stays furthest ahead of it
        after = s.box.tracks[move.a][s.dummy[move.a] + 1]
        return POINT[move.a] * (scoring.scores(s, move.a)[seat] - after)
    if move.verb == "story":  # leave room where a threat may yet be beaten
        return -1.0 if move.a in s.threats or move.a == s.next_threat else 0.0
    return 0.0


def _spareness(s: State, units: list[int], unit: int) -> float:
    wanted = [s.box.tiles[city].needs.count(unit) for city in (*s.threats, s.next_threat)]
    return units[unit] - 0.3 * sum(wanted) - 0.2 * unit
