"""Names the move that a seat's Undo would take back."""

from __future__ import annotations

from itertools import pairwise

from petteia.engine import Game, View
from petteia.table.state.snapshot import TableState


class LastMoves:
    """A label needs the position before its move. A page has usually just drawn that."""

    def __init__(self) -> None:
        self._asked: dict[int, tuple[int, Game]] = {}  # by seat: its moves so far, and the game
        self._names: dict[tuple[int, int, str], str] = {}  # by seat, its moves before, and the move

    def asked(self, state: TableState, seat: int) -> None:
        self._asked[seat] = moves_made(state, seat), state.game

    def name(self, state: TableState, seat: int) -> str:
        """The seat's last click in marked-up words, from its own view."""
        index = state.last_own(seat)
        if index < 0:
            return ""
        run = [move.text for move in state.moves[index:] if move.seat == seat]
        before = moves_made(state, seat) - len(run)
        key = seat, before, run[0]
        made, game = self._asked.get(seat, (None, None))
        if made != before or game is None or run[0] not in game.legal_moves(seat):
            game = None if key in self._names else state.game_after(index)
        else:
            del self._asked[seat]
        if game is not None:
            self._names[key] = _named(game.view(seat), run)
        return self._names[key]


def moves_made(state: TableState, seat: int) -> int:
    return sum(move.seat == seat for move in state.moves)


def _named(view: View, run: list[str]) -> str:
    """The names of the moves that the seat made in a row."""
    names = [view.label_parts(run[0]).name]
    for move, following in pairwise(run):
        later = view.after(move)
        if later is None or following not in later.legal_moves():
            break
        view = later
        names.append(view.label_parts(following).name)
    return ", ".join(names)
