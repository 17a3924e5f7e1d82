"""The executor for a Dask cluster."""

from __future__ import annotations

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import CancelledError
from itertools import islice
from typing import Any, TypeVar

from petteia.engine.errors import quoted
from petteia.lab.executors import DeadlyJob, Executor, WorkerError, call
from petteia.lab.fingerprints import fingerprints, loaded_fingerprint

T = TypeVar("T")
R = TypeVar("R")

CONNECT_SECONDS = 10
QUEUED_PER_THREAD = 4
LEAST_QUEUED = 32  # workers may join later


class Cluster(Executor):
    """The scheduler runs a lost worker's jobs again. Workers must have the same code."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise WorkerError("A cluster needs: pip install distributed") from None
        self._dask: Any = distributed
        self._code = fingerprints([])
        self._address = address.strip()
        if not self._address:  # Dask would start a cluster of its own, on every interface
            raise WorkerError("Give the scheduler's address, such as tcp://127.0.0.1:8786.")
        try:
            self._client = self._dask.Client(
                self._address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError, RuntimeError, TypeError) as error:
            raise WorkerError(f"No Dask scheduler answers at {quoted(address)}: {error}") from None
        if not self._client.nthreads():
            logging.getLogger(__name__).warning("Waiting for a worker to join %s.", address)

    def require(self, code: Mapping[str, str]) -> None:
        self._code = dict(code)

    def completed(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[int, R]]:
        try:
            yield from self._completed(function, items)
        except (CancelledError, self._dask.comm.CommClosedError) as error:
            raise WorkerError(f"The scheduler at {self._address} was lost.") from error

    def close(self) -> None:
        self._client.close()

    def _completed(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[int, R]]:
        client = self._client
        # As a task's result, the function is sent once and can be made again; scattered data
        # would be lost with its worker.
        packed = client.submit(bytes, pickle.dumps(function), pure=False)
        fresh = enumerate(items)
        running: dict[Any, tuple[int, T]] = {}
        arrivals = self._dask.as_completed(loop=client.loop)
        suspects: list[tuple[int, T]] = []

        def submit(item: T) -> Any:
            # Dask would look inside an item for tasks and keys.
            return client.submit(_run, packed, pickle.dumps(item), self._code, pure=False)

        def fill() -> None:
            room = max(LEAST_QUEUED, QUEUED_PER_THREAD * sum(client.nthreads().values()))
            for index, item in islice(fresh, max(0, room - len(running))):
                future = submit(item)
                running[future] = index, item
                arrivals.add(future)

        try:
            fill()
            for batch in arrivals.batches():
                for future in batch:
                    index, item = running.pop(future)
                    try:
                        result = future.result()
                    except self._dask.KilledWorker:
                        suspects.append((index, item))
                    else:
                        yield index, result
                if suspects:
                    break
                fill()
        finally:
            unfinished = list(running.values())
            if running and client.status == "running":
                client.cancel(list(running))
        if not suspects:
            return
        # Dask blames every job that was queued on the dead workers, so each is tried alone.
        for index, item in sorted(suspects + unfinished, key=lambda job: job[0]):
            try:
                result = submit(item).result()
            except self._dask.KilledWorker:
                raise DeadlyJob(item) from None
            yield index, result
        rest = list(fresh)
        for at, result in self._completed(function, [item for _, item in rest]):
            yield rest[at][0], result


def _run(function: bytes, item: bytes, code: dict[str, str]) -> Any:
    for package, wanted in code.items():
        if loaded_fingerprint(package) != wanted:
            raise WorkerError(
                f"A Dask worker has other code or weights in {package} than this machine. "
                "Install the same files there, and restart it."
            )
    return call(function, item)
