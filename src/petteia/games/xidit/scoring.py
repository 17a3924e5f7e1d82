"""The three assessments and the places that they give (END-2 to END-9, DUM-4, DUM-5)."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from petteia.engine import Result
from petteia.games.xidit.board import Board
from petteia.games.xidit.state import Assessment, State
from petteia.games.xidit.terms import ASSESSMENTS, INFLUENCE, WEALTH


def influence(s: State) -> list[int]:
    stories = [0] * s.box.seats
    for owner, height in s.guilds.values():
        stories[owner] += height
    return stories


def region_points(bards: Sequence[int], first: int, second: int) -> list[int]:
    """What each seat's bards in one region earn (END-3, END-4)."""
    ranked = sorted(bards)
    most, next_most = ranked[-1], ranked[-2]
    return [0 if n == 0 else first if n == most else second if n == next_most else 0 for n in bards]


def reputation(s: State) -> list[int]:
    points: tuple[int, ...] = _reputation(s.box.board, tuple([player.sung for player in s.players]))
    return list(points)


@lru_cache(maxsize=256)  # bots ask for it at every choice
def _reputation(board: Board, sung: tuple[tuple[int, ...], ...]) -> tuple[int, ...]:
    points = [0] * len(sung)
    for i, region in enumerate(board.regions):
        bards = [placed[i] for placed in sung]
        if any(bards):
            for seat, earned in enumerate(region_points(bards, region.first, region.second)):
                points[seat] += earned
    return tuple(points)


def scores(s: State, kind: int) -> list[int]:
    """By contestant, the dummy last. It reads rivals' holdings, which are memory (VIS-5)."""
    if kind == WEALTH:
        points = [player.gold for player in s.players]
    elif kind == INFLUENCE:
        points = influence(s)
    else:
        points = reputation(s)
    if s.dummy:
        points.append(s.box.tracks[kind][s.dummy[kind]])
    return points


def eliminated(s: State) -> list[int]:
    """The contestants out so far, the first to go first."""
    return [each for held in s.assessed for each in held.out]


def next_assessment(s: State) -> Assessment:
    stage = len(s.assessed)
    kind = s.assessments[stage]
    points = scores(s, kind)
    merits = [  # END-5
        (points[seat], sum(s.players[seat].units), turn, seat)
        for turn, seat in enumerate(s.turn_order())
    ]
    if s.dummy:
        merits.append((points[s.box.dummy], -1, -1, s.box.dummy))  # DUM-4: it loses every tie
    rising = [each for _, _, _, each in sorted(merits)]
    gone = eliminated(s)
    out = [each for each in rising if each not in gone][: s.box.layout.eliminations[stage]]
    return Assessment(kind, tuple(points), tuple(rising[::-1]), tuple(out))


def result(s: State) -> Result:
    seats = range(s.box.seats)
    gone = eliminated(s)
    places = [s.box.contestants - gone.index(seat) if seat in gone else 1 for seat in seats]
    return Result(
        tuple([seat for seat in seats if seat not in gone]),
        tuple(places),
        tuple([{ASSESSMENTS[a.kind]: a.scores[seat] for a in s.assessed} for seat in seats]),
    )
