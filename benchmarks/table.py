"""How long one seat's update takes to draw, and how long `petteia` takes to answer.

    python benchmarks/table.py [GAME ...]

An update is all that the server does for one open page after a move: view, board, panels, log
and JSON. It is timed by CPU for seat 0 over a whole four-seat game of `easy` bots.
"""

import json
import statistics
import sys
import tempfile
import time
from pathlib import Path

from serving import Server

import petteia
from petteia.table.page.board import Board
from petteia.table.page.shared_screen import SharedScreen
from petteia.table.state.seating import Seat, Seating
from petteia.table.state.snapshot import TableState


def drawing_times(name: str) -> list[float]:
    game = petteia.new(name, players=4, seed=1)
    state = TableState(game.record(), game, Seating([Seat("human", "") for _ in range(4)], ""), [])
    state.open()
    board = Board("table", SharedScreen([0], state), True)
    board.update(state, game, None)  # templates compile and the map is laid out once
    easy = petteia.bot("easy", seed=1)
    times = []
    while state.to_move:
        state, seat = state.copy(), state.to_move[0]
        state.play(seat, easy.choose(state.game.view(seat)))
        began = time.process_time()
        json.dumps(board.update(state, state.game, None).message)
        times.append(time.process_time() - began)
    return times


def start_up(database: Path) -> float:
    with Server(database) as server:
        return server.start_up


if __name__ == "__main__":
    for name in sys.argv[1:] or petteia.games():
        times = [1000 * seconds for seconds in drawing_times(name)]
        mean, slow = statistics.mean(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name:10} an update takes {mean:.1f} ms on average, 95% within {slow:.1f} ms")
    with tempfile.TemporaryDirectory() as folder:
        first, *later = [start_up(Path(folder) / "petteia.db") for _ in range(4)]
    print(f"start-up   {first:.2f} s with a new database, then {statistics.median(later):.2f} s")
