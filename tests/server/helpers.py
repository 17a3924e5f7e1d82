import asyncio
import json
import time

import petteia
from petteia.server.bot_pool import BotPool
from petteia.table.live.clock import Clock
from petteia.testing import play_out


class InlineBotPool(BotPool):
    """Spares each test the start of a process. test_process.py uses the real ones."""

    async def choose(self, name, view, spent):
        return petteia.bot(name, seed=1).choose(view), 1.0

    async def run_in_background(self, function, *arguments):
        return await asyncio.to_thread(function, *arguments)


class Calendar(Clock):
    """Its date is set by hand, and its sleeps are short, so that what falls due is soon noticed."""

    day = 1e9

    def date(self):
        return self.day

    uptime = date

    async def sleep(self, seconds):
        await asyncio.sleep(min(seconds, 0.02))


class Table:
    """A table as a program sees it."""

    def __init__(self, http, made):
        assert made.status_code == 200, made.text
        self.http = http
        self.made = made.json()
        self.path = f"/api/tables/{self.made['id']}"

    @classmethod
    def new(cls, http, game, seats, **fields):
        return cls(http, http.post("/api/tables", json={"game": game, "seats": seats, **fields}))

    @classmethod
    def of(cls, http, game):
        return cls(http, http.post("/api/records", content=game.record().to_json()))

    def token(self, seat):
        return (self.made["host"] if seat == "host" else self.made["seats"][seat])["token"]

    def headers(self, seat):
        return {} if seat is None else {"Authorization": f"Bearer {self.token(seat)}"}

    def get(self, seat=None):
        return self.http.get(self.path, headers=self.headers(seat)).json()

    def post(self, seat, route, /, **body):
        return self.http.post(f"{self.path}/{route}", json=body, headers=self.headers(seat))

    def seat_guest(self, **claim):
        code = self.made["invitation"].partition("=")[2]
        seated = self.post(None, "seats", invitation=code, **claim).json()
        self.made["seats"][seated["seat"]] = seated
        return seated["seat"]

    def chat(self, seat=None):
        said = self.http.get(f"{self.path}/chat", headers=self.headers(seat)).json()["messages"]
        return [message["text"] for message in said]

    def play(self, seat, *moves):
        for move in moves:
            response = self.post(seat, "moves", prompt=self.get(seat)["prompt"], move=move)
            assert response.status_code == 200, response.text

    def until(self, seat, condition):
        for _ in range(6000):
            if condition(seen := self.get(seat)):
                return seen
            time.sleep(0.01)
        raise AssertionError("the table never got there")


class Page:
    def __init__(self, table, *seats, **greeting):
        self.session = table.http.websocket_connect(f"{table.path}/socket")
        self.greeting = {"tokens": [table.token(seat) for seat in seats], **greeting}
        self.regions, self.parts = {}, {}
        self.heard = []  # every message, as it was sent

    def __enter__(self):
        self.socket = self.session.__enter__()
        self.socket.send_json(self.greeting)
        self.first = self.next() if self.receive()["started"] else None
        return self

    def __exit__(self, *error):
        self.session.__exit__(*error)

    def receive(self):
        self.heard.append(self.socket.receive_text())
        message = json.loads(self.heard[-1])
        regions = message.get("sidebar", message).get("regions", {})
        for name, change in regions.items():
            before = self.parts.get(name)
            parts = self.parts[name] = [
                before[part]
                if isinstance(part, int)
                else [before[place][n] if isinstance(n, int) else n for n in part]
                for place, part in enumerate(change)
            ]
            regions[name] = "".join(map("\n".join, parts)).strip()
        self.regions |= regions
        return message

    def next(self):
        """The next picture of the game."""
        while "regions" not in (message := self.receive()):
            pass
        return message

    def until(self, region, words):
        while words not in self.regions.get(region, ""):
            self.receive()


def game_at(name, players, wanted, seed=1):
    """The first position of an `easy` game for which `wanted(game)` holds."""
    game = petteia.new(name, players, seed)
    if not wanted(game):
        next(move for move in play_out(game, ["easy"], seed) if wanted(game))
    return game


def asking(*kinds):
    return lambda game: game.to_move and game.view(game.to_move[0]).question.kind in kinds
