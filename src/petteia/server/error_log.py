"""The latest warnings and errors of this process, for the operator's page."""

from __future__ import annotations

import contextlib
import logging
from collections import deque
from collections.abc import Iterator

KEPT = 50
LOGGERS = ("petteia", "uvicorn.error", "asyncio")


class ErrorLog(logging.Handler):
    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.entries: deque[tuple[float, str]] = deque(maxlen=KEPT)

    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info and record.exc_info[1]
        cause = f" ({type(error).__name__})" if error else ""
        self.entries.append((record.created, record.getMessage().strip()[:500] + cause))
        # Python prints a record by itself only while no handler at all would take it.
        if logging.lastResort is not None and self._is_only_handler(record.name):
            logging.lastResort.handle(record)

    @contextlib.contextmanager
    def listening(self) -> Iterator[None]:
        for name in LOGGERS:
            logging.getLogger(name).addHandler(self)
        try:
            yield
        finally:
            for name in LOGGERS:
                logging.getLogger(name).removeHandler(self)

    def _is_only_handler(self, name: str) -> bool:
        logger: logging.Logger | None = logging.getLogger(name)
        while logger is not None:
            if any(handler is not self for handler in logger.handlers):
                return False
            logger = logger.parent if logger.propagate else None
        return True
