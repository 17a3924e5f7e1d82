"""One tab's tables, and what its routes are given."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Callable, Hashable, Mapping
from typing import Any, TypeVar

from petteia.engine import Game
from petteia.pages.host import Rate
from petteia.site.device.services import HEARTBEAT, BotWorker, Browser, DeviceClock, Tabs
from petteia.site.device.store import Database, DeviceStore, checked
from petteia.table.errors import Refused
from petteia.table.live.registry import TableRegistry
from petteia.table.live.services import Services
from petteia.table.state.new_table import Keys, first_state
from petteia.table.state.seating import Seating

T = TypeVar("T")
PAGE_VALUES: Mapping[str, Any] = {"on_device": True, "webhook_hosts": ()}


class DeviceHost:
    page_values = PAGE_VALUES

    def __init__(self, database: Database, browser: Browser) -> None:
        self._database = database
        self._bots = BotWorker(browser)
        self.browser = browser
        self.clock = DeviceClock()
        self.tabs: Tabs = Tabs(browser, lambda id: self.store.watched[id] > 0)
        self.store = DeviceStore(database, self.clock, self.tabs)
        self.tables = TableRegistry(Services(self.store, self._bots, self.clock, self.tabs))

    async def keep_running(self) -> None:
        await asyncio.gather(self.tables.run(), self._keep_time())

    async def _keep_time(self) -> None:
        while True:
            self.clock.beat()
            with contextlib.suppress(Refused):
                await self.store.keep_uptimes()
            await self.clock.sleep(HEARTBEAT)

    async def create_table(self, game: Game, seating: Seating, id: str = "") -> dict[str, Any]:
        state, keys = first_state(game, seating, self.clock.instant(), id)
        await self.tables.add(keys.id, state)
        return keys_of(keys)

    async def run(self, function: Callable[..., T], *arguments: object) -> T:
        return function(*arguments)

    async def think(self, function: Callable[..., T], *arguments: object) -> T:
        return await self._bots.run(function, arguments)

    async def think_in_background(self, function: Callable[..., T], *arguments: object) -> T:
        return await self._bots.run(function, arguments, background=True)

    def spend(self, rate: Rate, key: Hashable = None) -> None:
        """Nobody else uses this device, so nothing is rationed."""

    async def keep(self, table: str, key: str, data: bytes) -> None:
        await checked(self._database.keep(table, key, data))

    async def kept(self, table: str, key: str) -> bytes | None:
        found = await checked(self._database.kept(table, key))
        return None if found is None else bytes(found.to_bytes())


def keys_of(keys: Keys) -> dict[str, Any]:
    seats = [token and {"token": token} for token in keys.tokens]
    return {"id": keys.id, "seats": seats, "host": {"token": keys.host}}
