"""Runs seeded jobs on local processes or on a Dask cluster.

    with executor(jobs=4, scheduler=None) as workers:
        for result in workers.map(partial(play, settings), range(1000)): ...

A job is a picklable function and one item. It must draw all its chance from those two, as with
`job_seed`, because it may run on any worker and, if a worker is lost, more than once.
"""

from __future__ import annotations

import multiprocessing
import os
import pickle
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from multiprocessing.connection import Connection, wait
from typing import Any, Self, TypeVar, cast

from petteia.bots.worker import follow_parent
from petteia.engine import PetteiaError

T = TypeVar("T")
R = TypeVar("R")

ATTEMPTS = 3  # a job that is running when this many workers die is taken for the cause
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


class WorkerError(PetteiaError):
    """The workers cannot be reached or cannot do the work."""


class DeadlyJob(WorkerError):
    """One job ends every process that runs it. `item` is its item."""

    def __init__(self, item: Any) -> None:
        super().__init__(item)
        self.item = item

    def __str__(self) -> str:
        return f"Job {self.item!r:.60} ended every worker process that ran it."


def job_seed(*parts: int | str) -> int:
    """128 bits that depend on the parts alone, on every machine and Python."""
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:16], "little")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Executor:
    """Runs jobs in this process. Its subclasses run them elsewhere, with the same results."""

    def completed(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[int, R]]:
        """Each item's index and result, as they finish. A job's error is raised here."""
        for index, item in enumerate(items):
            yield index, function(item)

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """The results in the order of the items."""
        early: dict[int, R] = {}
        due = 0
        for index, result in self.completed(function, items):
            early[index] = result
            while due in early:
                yield early.pop(due)
                due += 1

    def close(self) -> None:
        """Stop whatever is still running."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Processes(Executor):
    """Local workers, started as needed and kept between calls.

    The standard pools will not do: one hangs on a lost worker, and the other gives up all its
    jobs without telling which was running where.
    """

    def __init__(self, count: int, attempts: int = ATTEMPTS) -> None:
        self.count = count
        self.attempts = attempts
        self._idle: list[_Worker] = []

    def completed(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[int, R]]:
        packed = pickle.dumps(function)
        fresh = ((index, item, 1) for index, item in enumerate(items))
        busy: dict[Connection, tuple[_Worker, tuple[int, T, int]]] = {}

        def assign(job: tuple[int, T, int]) -> None:
            worker = self._idle.pop() if self._idle else _Worker()
            busy[worker.line] = worker, job
            worker.give(packed, job[1])

        def fill() -> None:
            while len(busy) < self.count and (job := next(fresh, None)) is not None:
                assign(job)

        try:
            fill()
            while busy:
                line = cast(Connection, wait(list(busy))[0])
                worker, (index, item, attempt) = busy.pop(line)
                try:
                    result, error = line.recv()
                except (EOFError, OSError):
                    worker.stop()
                    if attempt == self.attempts:
                        raise DeadlyJob(item) from None
                    self.close()  # whatever killed it may have killed the idle ones too
                    assign((index, item, attempt + 1))
                    continue
                self._idle.append(worker)
                if error is not None:
                    raise error
                fill()
                yield index, result
        finally:
            for worker, _ in busy.values():
                worker.stop()

    def close(self) -> None:
        while self._idle:
            self._idle.pop().stop()


def executor(jobs: int | None = None, scheduler: str | None = None) -> Executor:
    """A Dask cluster if its scheduler's address is given, or else `jobs` processes (all cores).

    With `jobs=1` the work is done in this process.
    """
    if scheduler is not None:
        from petteia.lab.cluster import Cluster

        return Cluster(scheduler)
    count = cores() if jobs is None else jobs
    if count < 1:
        raise WorkerError(f"The number of jobs must be at least 1, not {count}.")
    return Executor() if count == 1 else Processes(count)


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.line, theirs = context.Pipe()
        self.process = context.Process(target=_serve, args=(theirs,), daemon=True)
        # There is a worker on every core already, so NumPy needs no threads of its own.
        added = [name for name in THREAD_LIMITS if name not in os.environ]
        os.environ.update(dict.fromkeys(added, "1"))
        try:
            self.process.start()
        finally:
            for name in added:
                del os.environ[name]
        theirs.close()
        self.holds = b""  # the function, which may carry a network, is sent only once

    def give(self, packed: bytes, item: object) -> None:
        with suppress(OSError):  # a dead worker shows when its answer is read
            self.line.send((None if packed is self.holds else packed, item))
        self.holds = packed

    def stop(self) -> None:
        self.process.kill()
        self.process.join()
        self.line.close()


def _serve(line: Connection) -> None:
    follow_parent()
    function: Any = None
    with suppress(EOFError, OSError):
        while True:
            packed, item = line.recv()
            try:
                if packed is not None:
                    function = pickle.loads(packed)
                answer = pickle.dumps((function(item), None))
            except Exception as error:
                answer = pickle.dumps((None, _portable(error)))
            line.send_bytes(answer)


def _portable(error: Exception) -> Exception:
    where = "In a worker process:\n" + "".join(traceback.format_exception(error))
    try:
        error = pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(repr(error))
    error.add_note(where)
    return error
