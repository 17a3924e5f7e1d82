"""One server process on loopback, under the load of many tables.

    python benchmarks/load.py [GAME ...] [--tables 250] [--rate 50] [--seconds 60] [--bot NAME]

Each table has four people, each with an open socket, and starts from a random point of a game.
Moves arrive at random times. A move's delay runs from its request to the last screen that is
owed a picture of it. Answers to windows are left out of the delays, as those are held on purpose.
`--bot` adds tables of that bot, which think throughout. At the end the server is killed, and
the database must hold every acknowledged move.
"""

import argparse
import asyncio
import gc
import json
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import aiohttp
from serving import Server

import petteia
from petteia.table.state.standing_orders import routine_of

SEATS = 4
BOT_TABLES = 2
WARM_UP = 10  # seconds that are played and not timed


class Table:
    def __init__(self, http: aiohttp.ClientSession, name: str, seed: int) -> None:
        self.http, self.rng = http, Random(seed)
        whole = petteia.new(name, SEATS, seed)
        while whole.to_move:
            whole.play(whole.to_move[0], self.rng.choice(whole.legal_moves(whole.to_move[0])))
        moves = whole.record().moves
        self.game = petteia.new(name, SEATS, seed)
        for move in moves[: int(0.8 * self.rng.random() * len(moves))]:
            self.game.play(*move)
        self.prompts: list[str | None] = [None] * SEATS
        self.pictures = [asyncio.Event() for _ in range(SEATS)]
        self.readers: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        answer = await self.http.post("/api/records", data=self.game.record().to_json())
        made = await answer.json()
        self.id, self.tokens = made["id"], [seat["token"] for seat in made["seats"]]
        orders = {routine.name: "ask" for routine in self.game.info.routines}
        for seat, token in enumerate(self.tokens):
            await self.post(seat, "orders", {"orders": orders})
            socket = await self.http.ws_connect(f"/api/tables/{self.id}/socket", compress=15)
            await socket.send_json({"tokens": [token], "pace": 0})
            self.readers.append(asyncio.create_task(self.read(seat, socket)))
            await self.pictures[seat].wait()

    async def post(self, seat: int, route: str, body: object) -> None:
        headers = {"Authorization": f"Bearer {self.tokens[seat]}", "Prefer": "return=minimal"}
        answer = await self.http.post(f"/api/tables/{self.id}/{route}", json=body, headers=headers)
        await answer.read()

    async def read(self, seat: int, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            if "prompt" in (picture := json.loads(message.data)):
                self.prompts[seat] = picture["prompt"]
                self.pictures[seat].set()

    async def move(self) -> float | None:
        game = self.game
        seat = self.rng.choice(game.to_move)
        routine, before = routine_of(game, seat), game.to_move
        move = self.rng.choice(game.legal_moves(seat))
        for picture in self.pictures:
            picture.clear()
        began = time.perf_counter()
        await self.post(seat, "moves", {"prompt": self.prompts[seat], "move": move})
        acknowledged = time.perf_counter()
        game.play(seat, move)
        # A move that changes nothing on a screen sends it nothing, so this wait may run out.
        quiet = game.sealed and game.to_move == before
        owed = [
            asyncio.create_task(self.seen(each)) for each in ([seat] if quiet else range(SEATS))
        ]
        done, silent = await asyncio.wait(owed, timeout=3)
        for task in silent:
            task.cancel()
        last = max([acknowledged, *(task.result() for task in done)])
        return None if routine and routine.style == "window" else last - began

    async def seen(self, seat: int) -> float:
        await self.pictures[seat].wait()
        return time.perf_counter()


async def play(tables: list[Table], rate: float, seconds: float) -> tuple[int, list[float]]:
    """How many moves were made, and their delays."""
    rng, idle, moving = Random(1), [table for table in tables if table.game.to_move], []

    async def move(table: Table) -> float | None:
        delay = await table.move()
        if table.game.to_move:
            idle.append(table)
        return delay

    began = due = time.perf_counter()
    while (due := due + rng.expovariate(rate)) < began + seconds:
        await asyncio.sleep(due - time.perf_counter())
        if idle:
            moving.append(asyncio.create_task(move(idle.pop(rng.randrange(len(idle))))))
    return len(moving), [delay for delay in await asyncio.gather(*moving) if delay is not None]


async def measure(server: Server, asked: argparse.Namespace) -> None:
    names = asked.games or list(petteia.games())
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(
        server.url, connector=connector, raise_for_status=True
    ) as http:
        tables = [Table(http, names[n % len(names)], n) for n in range(asked.tables)]
        for table in tables:
            await table.open()
        gc.disable()  # this script's own pauses are not the server's
        for number in range(BOT_TABLES if asked.bot else 0):
            game = {"game": names[number % len(names)], "seats": [asked.bot] * SEATS}
            await http.post("/api/tables", json=game)
        await play(tables, asked.rate, WARM_UP)
        began = server.cpu_seconds()
        made, delays = await play(tables, asked.rate, asked.seconds)
        busy, memory = (server.cpu_seconds() - began) / asked.seconds, server.peak_megabytes()
        server.kill()
    lost = sum(server.stored_moves(t.id) != list(t.game.record().moves) for t in tables)
    cuts = statistics.quantiles(delays, n=100)
    print(
        f"{len(tables)} tables, {SEATS * len(tables)} sockets, {made / asked.seconds:.1f} moves/s"
    )
    print(
        "On every screen:", ", ".join(f"{n}% in {1000 * cuts[n - 1]:.0f} ms" for n in (50, 95, 99))
    )
    print(f"The server was {busy:.0%} busy, and took {memory:.0f} MB at most.")
    print(f"Tables that lost a move: {lost}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    for flag, default in (("--tables", 250), ("--rate", 50), ("--seconds", 60)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--bot")
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "petteia.db") as running:
        asyncio.run(measure(running, parser.parse_args()))
