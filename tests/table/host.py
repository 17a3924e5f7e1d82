"""A host with no server: tables in memory, bots in place, and a clock that is moved by hand."""

import asyncio

import petteia
from petteia.table.errors import WriteConflict
from petteia.table.live.clock import Clock
from petteia.table.live.registry import TableRegistry
from petteia.table.live.services import Services
from petteia.table.page.connection import PageRequest, serve_page
from petteia.table.state.new_table import first_state
from petteia.table.state.seating import Seat, Seating


class MemoryStore:
    shared = False

    def __init__(self):
        self.tables = {}

    async def add(self, id, state):
        if id in self.tables:
            raise WriteConflict
        self.tables[id] = state

    async def save(self, id, old, new):
        self.tables[id] = new

    async def read(self, id, known=None):
        return self.tables.get(id)

    async def remove(self, id):
        del self.tables[id]

    async def due(self, by):
        return [id for id, state in self.tables.items() if (state.due() or by + 1) <= by]


class HandClock(Clock):
    def __init__(self):
        self.time = 1000.0
        self.moved = asyncio.Condition()

    def now(self):
        return self.time

    uptime = now

    async def sleep(self, seconds):
        until = self.time + seconds
        async with self.moved:
            await self.moved.wait_for(lambda: self.time >= until)

    async def advance(self, seconds):
        self.time += seconds
        async with self.moved:
            self.moved.notify_all()


class InlineBots:
    """Each move takes `seconds` on the clock."""

    def __init__(self, clock, seconds):
        self.clock, self.seconds = clock, seconds

    async def choose(self, name, view, spent):
        await self.clock.sleep(self.seconds)
        return petteia.bot(name, seed=1).choose(view), self.seconds


class Host:
    def __init__(self, thinking=0):
        self.clock = HandClock()
        bots = InlineBots(self.clock, thinking)
        self.tables = TableRegistry(Services(MemoryStore(), bots, self.clock))
        self._sweeping = asyncio.create_task(self.tables.run())
        self._pages = []

    async def table(self, game, seats=None, **settings):
        """`seats` are kinds or Seats, and all people by default."""
        seats = seats or ["human"] * game.seats
        seats = [Seat(seat, "") if isinstance(seat, str) else seat for seat in seats]
        state, keys = first_state(game, Seating(seats, **settings), self.clock.instant())
        table = await self.tables.add(keys.id, state)
        table.keys = keys
        return table

    async def open(self, table, *seats, **greeting):
        page = Page(table, [table.keys.tokens[seat] for seat in seats], **greeting)
        self._pages.append(page)
        await self.wait()
        return page

    async def wait(self, seconds=0, step=0.5):
        """Let that much time pass, and every task do what it can."""
        until = self.clock.time + seconds
        while True:
            for _ in range(60):
                await asyncio.sleep(0)
            if self.clock.time >= until:
                return
            await self.clock.advance(min(step, until - self.clock.time))

    async def close(self):
        self._sweeping.cancel()
        for page in self._pages:
            page.close()
        await self.tables.close()


class Regions(dict):
    """A page's HTML by region, kept up as the browser's `diff.js` does."""

    def __init__(self):
        self._parts = {}

    def apply(self, changes):
        """Turns `changes` into HTML, in place."""
        for name, change in changes.items():
            before = self._parts.get(name)
            parts = self._parts[name] = [
                before[part]
                if isinstance(part, int)
                else [before[place][n] if isinstance(n, int) else n for n in part]
                for place, part in enumerate(change)
            ]
            self[name] = changes[name] = "".join(map("\n".join, parts)).strip()


class Page:
    def __init__(self, table, tokens, **greeting):
        self.regions, self.messages, self.requests = Regions(), [], asyncio.Queue()
        self.board = self.sidebar = None  # the latest message of each kind
        greeting = PageRequest(tokens, **greeting)
        self.task = asyncio.create_task(serve_page(table, greeting, self.send, self.requests.get))

    async def send(self, message):
        self.messages.append(message)
        self.regions.apply(message.get("sidebar", message).get("regions", {}))
        self.board = message if "regions" in message else self.board
        self.sidebar = message.get("sidebar", self.sidebar)

    def ask(self, **request):
        self.requests.put_nowait(PageRequest(**request))

    def close(self):
        self.task.cancel()


async def play(table, seat, *moves):
    for move in moves:
        await table.play(seat, table.state.prompt_of(seat), [move])
