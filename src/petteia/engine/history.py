"""The choices made so far, as a chain of (older, seat, move, mark), and what undo may take."""

from typing import Final

from petteia.engine.log import Chain, unchain
from petteia.engine.move import Move

OPEN: Final = 0
OPENING: Final = 1  # open, and the first choice of a turn
CLOSED: Final = 2  # chance was used or a secret shown
SEALED: Final = 3  # a pick made before the reveal


def choices(history: Chain) -> list[tuple[int, Move]]:
    return [(link[0], link[1]) for link in unchain(history)]


def depth(history: Chain, seat: int) -> int:
    """How many choices the seat could take back, one after another."""
    count = 0
    rivals_picked = False
    while history and history[3] == SEALED:
        if history[1] == seat:
            count += 1
        else:
            rivals_picked = True
        history = history[0]
    while not rivals_picked and history and history[1] == seat and history[3] < CLOSED:
        count += 1
        history = history[0]
    return count


def taken_back(history: Chain, seat: int, whole_turn: bool) -> list[tuple[int, Move]]:
    """The choices that stand once `seat` has taken back its last one, or its turn so far."""
    if history[3] == SEALED:
        rivals: list[tuple[int, Move]] = []
        taking = True
        while history and history[3] == SEALED:
            if taking and history[1] == seat:
                taking = whole_turn
            else:
                rivals.append((history[1], history[2]))
            history = history[0]
        return choices(history) + rivals[::-1]
    while whole_turn and history[3] == OPEN and depth(history[0], seat):
        history = history[0]
    return choices(history[0])
