"""The choices made so far, as a linked list of (older, seat, move, mark), and the rules of undo."""

from typing import Final

from petteia.engine.log import Chain, unchain
from petteia.engine.move import Move

# A choice's mark says whether it can be undone.
OPEN: Final = 0
OPENING: Final = 1  # open, and the first choice of a turn
CLOSED: Final = 2  # chance was used or a secret shown
SEALED: Final = 3  # a pick made before the reveal


def choices(history: Chain) -> list[tuple[int, Move]]:
    return [(seat, move) for seat, move, _ in unchain(history)]


def depth(history: Chain, seat: int) -> int:
    """How many choices the seat could take back, one after another."""
    count = 0
    rivals_picked = False
    while history:
        history, mover, _, mark = history
        if mark == SEALED and mover != seat:
            rivals_picked = True
        elif mark == SEALED or (mover == seat and mark != CLOSED and not rivals_picked):
            count += 1
        else:
            break
    return count


def taken_back(history: Chain, seat: int, whole_turn: bool) -> list[tuple[int, Move]]:
    """The choices that stand once `seat` has taken back its last one, or its turn so far."""
    older, _, _, mark = history
    if mark == SEALED:
        return _without_picks(history, seat, whole_turn)
    while whole_turn and mark == OPEN and depth(older, seat):
        older, _, _, mark = older
    return choices(older)


def _without_picks(history: Chain, seat: int, every_pick: bool) -> list[tuple[int, Move]]:
    """The choices without the seat's last pick of the open secret phase, or all its picks."""
    kept: list[tuple[int, Move]] = []
    taking = True
    while history:
        older, mover, move, mark = history
        if mark != SEALED:
            break
        if taking and mover == seat:
            taking = every_pick
        else:
            kept.append((mover, move))
        history = older
    return choices(history) + kept[::-1]
