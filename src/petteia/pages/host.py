"""All that a route needs from the host that serves it."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from typing import Any, NamedTuple, Protocol, TypeVar

from petteia.engine import Game
from petteia.table.live.registry import TableRegistry
from petteia.table.state.seating import Seating

T = TypeVar("T")


class Rate(NamedTuple):
    burst: int
    a_second: float
    what: str


NEW_TABLES = Rate(30, 1 / 60, "new tables")
HINTS = Rate(20, 1 / 10, "hints")


class Host(Protocol):
    @property
    def tables(self) -> TableRegistry: ...

    @property
    def page_values(self) -> Mapping[str, Any]:
        """What every page's template is told about the host."""

    async def create_table(self, game: Game, seating: Seating) -> dict[str, Any]:
        """Returns the table's id and tokens, as `makeTable` in requests.js reads them."""

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        """Slow work such as a replay, off the event loop if the host has threads."""

    async def think(self, function: Callable[..., T], *arguments: object) -> T:
        """Work that somebody waits for, in a bot's worker. The job and its result are pickled.

        Only here and in the background is NumPy sure to be loaded already. Raises TimeoutError.
        """

    async def think_in_background(self, function: Callable[..., T], *arguments: object) -> T:
        """The same, for one step of a long job."""

    def spend(self, rate: Rate, key: Hashable = None) -> None:
        """Count against a rate limit, or refuse. Without a key, the caller's address is counted."""

    async def keep(self, table: str, key: str, data: bytes) -> None:
        """Store something worked out from a table, such as its review."""

    async def kept(self, table: str, key: str) -> bytes | None: ...
