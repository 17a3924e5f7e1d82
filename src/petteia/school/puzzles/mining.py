"""Finds puzzles in games between bots, and confirms each by playouts of its own."""

from __future__ import annotations

from collections.abc import Iterator
from hashlib import sha256
from math import log2, sqrt
from random import Random
from statistics import fmean, stdev

import msgspec

from petteia import catalogue
from petteia.bots import MAX_MOVES, endings
from petteia.bots.planning import Plan, Run
from petteia.bots.rollouts import Simulator
from petteia.bots.search import Candidate
from petteia.engine import Game, GameInfo, Record, View
from petteia.engine.strategy import position
from petteia.school.analysis import hints
from petteia.school.analysis.decisions import is_worth_judging
from petteia.school.analysis.outlook import Outlook, search_endings, search_of, sure_changes
from petteia.school.puzzles.collection import Collection, Puzzle

MARGIN = 0.04  # of the chance of winning, by which the solution must lead
CANDIDATES = 12
SCREENING_WORLDS = 2
PLAYOUTS = 12  # of each of the two plans
STANDARD_ERRORS = 2.5  # by which the solution must lead in them
APART = 25  # moves between two puzzles of one game
SLIPS = 0.15  # how often a bot takes a lesser plan, which leaves its rivals something to find


def mine(info: GameInfo, seed: int) -> Iterator[Collection]:
    """Play game after game, and yield the growing collection after each."""
    collection, rng = Collection(), Random(seed)
    counts = [count for count in info.players if count > 1][:2]  # small tables have sharper choices
    while True:
        game = catalogue.new(info, rng.choice(counts), rng.getrandbits(48))
        found = list(_puzzles_in(game, len(collection.records), rng))
        if found:
            record = game.record()
            collection.records.append(
                msgspec.structs.replace(record, moves=record.moves[: found[-1].move])
            )
            collection.puzzles += found
        yield collection


def _puzzles_in(game: Game, number: int, rng: Random) -> Iterator[Puzzle]:
    simulator, last = Simulator(game.info), -APART
    while game.to_move and len((record := game.record()).moves) < MAX_MOVES:
        seat = game.to_move[0]
        view = game.view(seat)
        if not is_worth_judging(view):
            simulator.step(game, seat, rng)
            continue
        runs = hints.candidates(view, count=CANDIDATES, seed=rng.getrandbits(32))
        if len(record.moves) - last >= APART and (pair := _clear_best(view, runs)):
            last = len(record.moves)
            yield _puzzle(record, number, *pair)
        for move in rng.choice(runs) if rng.random() < SLIPS else runs[0]:
            if move not in game.legal_moves(seat):
                break
            game.play(seat, move)


def _best_two(outlooks: list[Outlook]) -> tuple[Outlook, Outlook] | None:
    """The best, and the best that is more than another way to the same gains."""
    best, *others = outlooks
    other = next((each for each in others if each.assets != best.assets), None)
    return (best, other) if other and best.chance - other.chance >= MARGIN else None


def _clear_best(view: View, runs: list[Run]) -> tuple[Outlook, Outlook] | None:
    if not _best_two(hints.ranked_outlooks(view, runs, SCREENING_WORLDS)):
        return None
    wider = hints.candidates(view, effort=3, count=CANDIDATES, seed=2)
    pair = _best_two(hints.ranked_outlooks(view, list(dict.fromkeys([*runs[:3], *wider]))))
    if pair is None or _is_pass(view, pair[0].moves[0]):
        return None
    best, other = pair
    search_endings(pair)
    clear = best.chance - other.chance >= MARGIN
    return pair if clear and is_confirmed(view, best.moves, other.moves) else None


def _is_pass(view: View, move: str) -> bool:
    """Passing is no solution, since it is mostly best when only harmful moves are left."""
    return view.question is not None and view.question.pass_move == move


def is_confirmed(view: View, solution: Run, other: Run, seed: int = 3) -> bool:
    """Play both on in fresh worlds, through the seat's next turn, and compare where they lead."""
    search = search_of(view, seed)
    first, second = Candidate(Plan(solution, 0)), Candidate(Plan(other, 0))
    search.play_out(
        [first, second], PLAYOUTS, search.simulator.through_next_turn(search.seat), every_world=True
    )
    gaps = [a - b for a, b in zip(first.utilities, second.utilities, strict=True)]
    return fmean(gaps) > STANDARD_ERRORS * stdev(gaps) / sqrt(PLAYOUTS)


def _puzzle(record: Record, number: int, best: Outlook, other: Outlook) -> Puzzle:
    gains = [asset for asset, gap in sure_changes(other.assets, best.assets).items() if gap > 0]
    themes = [asset.partition("|")[2] for asset in gains[:1]] or ["position"]
    margin = best.chance - other.chance
    return Puzzle(
        sha256(record.to_json().encode()).hexdigest()[:8],
        number,
        len(record.moves),
        best.seat,
        tuple(map(str, best.moves)),
        tuple(map(str, other.moves)),
        round(margin, 3),
        _rating(best, margin),
        (*themes, _stage(best)),
    )


def _stage(best: Outlook) -> str:
    game = best.ends[0]
    if endings.is_near_end(game):
        return "ending"
    return "opening" if best.search.strategy.features(position(game))[0][0] > 0.7 else "middle game"


def _rating(best: Outlook, margin: float) -> int:
    """Higher for a plan that the rules of thumb think of late, that is long, or leads by little."""
    search = best.search
    natural = [Outlook(search, each.plan.moves, 1).assets[0] for each in search.candidates(30)]
    rank = natural.index(best.assets[0]) if best.assets[0] in natural else len(natural)
    rating = 1000 + 150 * log2(1 + rank) + 40 * min(len(best.moves), 8) - 600 * min(margin, 0.4)
    return 10 * round(rating / 10)
