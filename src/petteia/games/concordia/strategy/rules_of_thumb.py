"""The easy bot: it tries each way of playing its turn, and keeps the best by `worth`."""

from __future__ import annotations

from itertools import combinations_with_replacement
from random import Random
from typing import Final

from petteia.engine import Move, Question, View, bits
from petteia.games.concordia.box import SALT
from petteia.games.concordia.rules.architect import Build
from petteia.games.concordia.rules.houses import accessible, house_price
from petteia.games.concordia.rules.mercator import BuyStartingGoods, Trade
from petteia.games.concordia.rules.movement import Destination, PickColonist
from petteia.games.concordia.rules.prefect import Deliver
from petteia.games.concordia.rules.senator import BuyCard
from petteia.games.concordia.rules.turn import PlayCard
from petteia.games.concordia.state import Player, State
from petteia.games.concordia.strategy.valuation import appeal_of, earliness, worth

BREADTH: Final = 6  # how many of a step's best-looking moves are followed to the end of the turn
POSITION: Final = 0.25  # points for each unit of `_prospects` that a citizen's move gains
# Kinds of question that only complete the move before them.
DETAILS: Final = ("exchange", "choose_good", "choose_bonus", "sell_bonus", "place_for_coins")


def easy(view: View, rng: Random) -> Move:
    s: State = view.state
    seat = view.viewer
    early = earliness(s)
    step = s.agenda[-1]
    moves = list(view.legal_moves())
    if isinstance(step, (PickColonist, Destination)):
        return _architect_move(s, seat, early)
    if isinstance(step, BuyStartingGoods):
        return max(starting_purchases(s, seat))[1][0]
    if isinstance(step, PlayCard) and s.players[seat].tiles:
        for move in moves:
            if move.verb == "use" and _gain_of_citizen(s, seat, move, early) > 0:
                return move
        moves = [move for move in moves if move.verb != "use"]
    best = moves[0]
    most = -1e9
    for move in _worth_trying(s, seat, moves, early):
        value = _outcome(_after(s, move), seat, early) + 0.3 * rng.random()
        if value > most:
            best, most = move, value
    return best


def starting_purchases(s: State, seat: int) -> list[tuple[float, tuple[Move, ...]]]:
    """Ways to buy the goods for up to three houses, each rated by a first Architect."""
    box, player, early = s.box, s.players[seat], earliness(s)
    architects = [face for face in player.hand if box.faces[face].action == "architect"]
    found: dict[tuple[Move, ...], float] = {}
    for houses in (0, 2, 3):
        for cities in combinations_with_replacement(range(len(box.goods)), houses):
            costs = [cost for good in cities for cost in box.house_goods[good]]
            wanted = [sum([n for each, n in costs if each == good]) for good in range(SALT)]
            units = [max(0, n - player.goods[good]) for good, n in enumerate(wanted)]
            coins = sum([n * box.prices[good] for good, n in enumerate(units)])
            coins += sum([box.house_coins[good] for good in cities])
            if coins > player.coins or sum(units) > s.room(player):
                continue
            trial = s
            run: tuple[Move, ...] = ()
            for good, n in enumerate(units):
                if n:
                    run += (box.moves.buy[good][n - 1],)
                    trial = _after(trial, run[-1])
            last = trial.agenda[-1]
            if isinstance(last, Question) and len(last.moves(trial)) > 1:
                run += (box.moves.done,)
            trial = _after(trial, box.moves.done)
            if architects:
                trial = _after(trial, box.moves.play[architects[0]])
            found[run] = _outcome(trial, seat, early)
    return [(value, run) for run, value in found.items()]


def _gain_of_citizen(s: State, seat: int, move: Move, early: float) -> float:
    trial = _after(s, move)
    while isinstance(trial.agenda[-1], (PickColonist, Destination)):
        trial = _after(trial, _architect_move(trial, seat, early))
    before, after = s.players[seat], trial.players[seat]
    appeal = appeal_of(s, before, early)
    sites = _prospects(s, before, accessible(s, after), appeal)
    sites -= _prospects(s, before, accessible(s, before), appeal)
    return _look(trial, seat, early) - worth(s, seat, early) + POSITION * sites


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
        if not isinstance(step, Question) or step.seat != seat or isinstance(step, PlayCard):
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
        citizens = [move for move in moves if move.verb == "use"]
        others = [move for move in moves if move.verb != "use"]
        return _best_looking(s, seat, others, early, BREADTH) + citizens
    return moves


def _best_looking(s: State, seat: int, moves: list[Move], early: float, keep: int) -> list[Move]:
    values = []
    for number, move in enumerate(moves):
        if move.verb == "buy" and move.b > 3:
            continue
        trial = _after(s, move)
        if move.verb in ("copy", "borrow", "as"):
            value = _outcome(trial, seat, early)
        else:
            top = trial.agenda[-1]
            if move.verb == "use" and isinstance(top, Build) and top.helpers:
                houses = [each for each in top.moves(trial) if each.verb != "use"]
                trial = _after(trial, _best_looking(trial, seat, houses, early, 1)[0])
            value = _look(trial, seat, early)
        values.append((-value, number))
    return [moves[number] for _, number in sorted(values)[:keep]]


def _look(s: State, seat: int, early: float) -> float:
    """The worth of `s`, which it changes, once the last move is complete."""
    top = s.agenda[-1]
    if isinstance(top, Question) and top.kind in DETAILS:
        return max([_look(_after(s, move), seat, early) for move in top.moves(s)])
    if isinstance(top, Deliver):
        s.agenda.pop()
        top.run(s)
    return worth(s, seat, early)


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
        cost, coins = house_price(s, player, city)
        if trial.has(cost) and trial.coins >= coins:
            trial.pay(cost)
            trial.coins -= coins
            value += appeal[city]
        else:
            value += 0.12 * appeal[city]
    return value
