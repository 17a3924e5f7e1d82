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
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from functools import lru_cache
from hashlib import sha256
from itertools import islice
from multiprocessing.process import BaseProcess
from typing import Any, Self, TypeVar

from pebble import ProcessExpired, ProcessPool

from petteia.engine import PetteiaError
from petteia.processes import follow_parent

T = TypeVar("T")
R = TypeVar("R")

ATTEMPTS = 2  # a job that kills this many workers, running alone, is taken for the cause
POLL_SECONDS = 1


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

    def require(self, code: Mapping[str, str]) -> None:
        """Refuse workers whose code differs from these `fingerprints`. Local ones have ours."""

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
    """A Pebble pool of local workers, started when first needed and kept between calls."""

    def __init__(self, count: int, attempts: int = ATTEMPTS) -> None:
        self.count = count
        self.attempts = attempts
        self._pool: ProcessPool | None = None
        self._workers: set[BaseProcess] = set()

    def completed(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[int, R]]:
        packed = pickle.dumps(function)
        fresh = enumerate(items)
        running: dict[Future[R], tuple[int, T]] = {}
        try:
            while True:
                for index, item in islice(fresh, 2 * self.count - len(running)):
                    running[self._submit(packed, item)] = index, item
                if not running:
                    return
                if (future := self._next_done(running)) is not None:
                    yield running.pop(future)[0], future.result()
                    continue
                for index, item in running.values():
                    yield index, self._alone(packed, item)
                running.clear()
        finally:
            if running:
                self.close()

    def close(self) -> None:
        if self._pool is not None:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
            self._pool = None

    def _submit(self, packed: bytes, item: object) -> Future[Any]:
        if self._pool is None:
            others = set(multiprocessing.active_children())
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(self.count, initializer=follow_parent, context=context)
            self._pool.schedule(int)  # the first job starts the workers
            self._workers = set(multiprocessing.active_children()) - others
        if not self._pool.active:
            return Future()  # it broke with the loss of a worker, which `_next_done` reports
        return self._pool.schedule(call, (packed, pickle.dumps(item)))

    def _lost_a_worker(self) -> bool:
        """Pebble does not report a worker that ends with the exit code 0."""
        return any(worker.exitcode is not None for worker in self._workers)

    def _next_done(self, futures: Iterable[Future[R]]) -> Future[R] | None:
        """A finished job; or None if a worker was lost, and then the pool is closed."""
        while not self._lost_a_worker():
            for future in wait(list(futures), POLL_SECONDS, FIRST_COMPLETED).done:
                if not isinstance(future.exception(), ProcessExpired | BrokenExecutor):
                    return future
                self.close()
                return None
        self.close()
        return None

    def _alone(self, packed: bytes, item: object) -> Any:
        for _ in range(self.attempts):
            if (future := self._next_done([self._submit(packed, item)])) is not None:
                return future.result()
        raise DeadlyJob(item)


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


def call(function: bytes, item: bytes) -> Any:
    """Run a pickled job in a worker. The function may carry weights, so it is unpickled once."""
    return _unpickled(function)(pickle.loads(item))


@lru_cache(maxsize=4)
def _unpickled(function: bytes) -> Any:
    return pickle.loads(function)
