"""Many games stepped at once, as NumPy arrays, for self-play. It needs no other library."""

from __future__ import annotations

import multiprocessing
import signal
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from petteia import catalogue
from petteia.bots import MAX_MOVES
from petteia.engine import Game, IllegalMove, PetteiaError, Setup, SetupError
from petteia.engine.box import open_box
from petteia.engine.info import whole_number
from petteia.engine.record import checked_seed
from petteia.envs import episodes, rewards
from petteia.envs.encoding import Encoding, IncrementalEncoder
from petteia.envs.padding import Components, encoding_for

MOST_GAMES = 65_536


class Batch(NamedTuple):
    """A row for each game. The next step writes over these arrays."""

    observation: NDArray[np.float32]  # as the seat to move sees it
    action_mask: NDArray[np.int8]
    seat: NDArray[np.int64]
    # Of the step just made. A game that it ended has been dealt anew.
    rewards: NDArray[np.float32]  # a column for each seat
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


@dataclass(frozen=True)
class _Plan:
    setups: Sequence[Setup]  # the games take them in turn
    encoding: Encoding
    size: int
    reward: str
    max_moves: int

    def columns(self) -> list[tuple[Any, tuple[int, ...]]]:
        """The type and the shape of each array of a Batch."""
        size, seats = self.size, max(open_box(setup).seats for setup in self.setups)
        return [
            (np.float32, (size, self.encoding.size)),
            (np.int8, (size, len(self.encoding.actions))),
            (np.int64, (size,)),
            (np.float32, (size, seats)),
            (np.bool_, (size,)),
            (np.bool_, (size,)),
        ]

    def buffers(self, allocate: Callable[[int], Any]) -> list[Any]:
        sizes = [np.dtype(kind).itemsize * int(np.prod(shape)) for kind, shape in self.columns()]
        return [allocate(size) for size in sizes]

    def batch(self, buffers: Sequence[Any]) -> Batch:
        pairs = zip(buffers, self.columns(), strict=True)
        return Batch(*(np.frombuffer(data, kind).reshape(shape) for data, (kind, shape) in pairs))


class _Games:
    """Plays some rows of a batch."""

    def __init__(self, plan: _Plan, rows: range, batch: Batch) -> None:
        self.plan, self.rows, self.batch = plan, rows, batch
        self.games: dict[int, Game] = {}
        self.seeds = {row: episodes.Seeds() for row in rows}
        self.moves_left: dict[int, int] = {}
        self.encoders = {row: IncrementalEncoder(plan.encoding) for row in rows}

    def reset(self, seed: int | None) -> None:
        for row in self.rows:
            if seed is not None:
                digest = sha256(b"batch:%d:%d" % (seed, row)).digest()
                self.seeds[row] = episodes.Seeds(int.from_bytes(digest[:16]))
            self._deal(row)
        self._observe()

    def step(self, actions: Sequence[int]) -> None:
        batch, moves, games = self.batch, self.plan.encoding.actions, self.games
        for row in self.rows:
            game = games[row]
            game.play(game.to_move[0], moves[actions[row]])
            self.moves_left[row] -= 1
            if not (game.to_move and self.moves_left[row]):
                batch.rewards[row, : game.seats] = rewards.paid(game, self.plan.reward)
                (batch.truncated if game.to_move else batch.terminated)[row] = True
                self._deal(row)
        self._observe()

    def _deal(self, row: int) -> None:
        setups = self.plan.setups
        self.games[row] = catalogue.start(setups[row % len(setups)], self.seeds[row].draw())
        self.moves_left[row] = self.plan.max_moves

    def _observe(self) -> None:
        seen, masks, seats = self.batch[:3]
        code = self.plan.encoding
        for row, game in self.games.items():
            seat = seats[row] = game.to_move[0]
            view = game.view(seat)
            self.encoders[row].observe(view, seen[row])
            masks[row] = code.mask(view.legal_moves())


class BatchEnv:
    """`size` games, each waiting for one seat. Several seat counts share the padded encoding.

    With `jobs`, so many processes share the games and write into shared memory.
    """

    def __init__(
        self,
        game: str,
        /,
        size: int,
        players: int | Iterable[int] | None = None,
        components: Components = None,
        reward: str = "win",
        padded: bool = False,
        max_moves: int = MAX_MOVES,
        jobs: int = 1,
        **options: Any,
    ) -> None:
        size, jobs = whole_number(size, "size"), whole_number(jobs, "jobs")
        if not 1 <= jobs <= size <= MOST_GAMES:
            raise SetupError(f"size is from 1 to {MOST_GAMES}, and jobs from 1 to size.")
        counts: list[Any] = list(players) if isinstance(players, Iterable) else []
        counts = counts or [players]
        info = catalogue.find(game)
        setups = [catalogue.set_up(info, _count(count), options, components) for count in counts]
        self.encoder = encoding_for(setups[0], padded or len(counts) > 1, options, components)
        kind, limit = rewards.checked_kind(reward), episodes.checked_limit(max_moves)
        plan = _Plan(setups, self.encoder, size, kind, limit)
        self.size = size
        self._ready = False
        self._pipes: list[Any] = []
        self._workers: list[Any] = []
        self._local: _Games | None = None
        if jobs == 1:
            self._batch = plan.batch(plan.buffers(bytearray))
            self._local = _Games(plan, range(size), self._batch)
            return
        context = multiprocessing.get_context("spawn")
        buffers = plan.buffers(lambda length: context.RawArray("b", length))
        self._batch = plan.batch(buffers)
        for job in range(jobs):
            ours, theirs = context.Pipe()
            rows = range(job * size // jobs, (job + 1) * size // jobs)
            worker = context.Process(target=_serve, args=(plan, rows, buffers, theirs), daemon=True)
            worker.start()
            theirs.close()
            self._pipes.append(ours)
            self._workers.append(worker)

    def reset(self, seed: int | None = None) -> Batch:
        return self._call("reset", None if seed is None else checked_seed(seed))

    def step(self, actions: ArrayLike) -> Batch:
        """Play an action in each game. If any is illegal, none is played."""
        if not self._ready:
            raise SetupError("Call reset() first.")
        chosen, masks = np.asarray(actions), self._batch.action_mask
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise IllegalMove(f"Give {self.size} whole action numbers, one for each game")
        known = (chosen >= 0) & (chosen < masks.shape[1])
        legal = known & (masks[np.arange(self.size), chosen * known] == 1)
        if not legal.all():
            row = int(legal.argmin())
            raise IllegalMove(f"Action {chosen[row]} is not legal in game {row}")
        return self._call("step", chosen.tolist())

    def close(self) -> None:
        for pipe in self._pipes:
            pipe.close()
        for worker in self._workers:
            worker.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(self, method: str, argument: Any) -> Batch:
        self._ready = False
        for array in self._batch[3:]:
            array.fill(0)
        if self._local is not None:
            getattr(self._local, method)(argument)
        try:
            for pipe in self._pipes:
                pipe.send((method, argument))
            for pipe in self._pipes:
                pipe.recv()
        except (EOFError, OSError):
            self.close()
            raise PetteiaError("A worker of this batch has ended; make a new one.") from None
        except KeyboardInterrupt:  # the replies would be out of step from now on
            self.close()
            raise
        self._ready = True
        return self._batch


def _count(players: Any) -> int | None:
    return None if players is None else whole_number(players, "The number of players")


def _serve(plan: _Plan, rows: range, buffers: Sequence[Any], pipe: Any) -> None:
    """A worker's loop. It ends when the other end of the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    games = _Games(plan, rows, plan.batch(buffers))
    with suppress(EOFError, ConnectionError):
        while True:
            method, argument = pipe.recv()
            getattr(games, method)(argument)
            pipe.send(None)
