import time

import petteia
from petteia.server.workers import Workers
from petteia.testing import play_out


class InlineWorkers(Workers):
    """Spares each test the start of a process. test_process.py uses the real ones."""

    async def choose(self, name, view):
        return petteia.bot(name, seed=1).choose(view)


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

    def post(self, seat, route, **body):
        return self.http.post(f"{self.path}/{route}", json=body, headers=self.headers(seat))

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


def game_at(name, players, wanted, seed=1):
    """The first position of an `easy` game for which `wanted(game)` holds."""
    game = petteia.new(name, players, seed)
    if not wanted(game):
        next(move for move in play_out(game, ["easy"], seed) if wanted(game))
    return game


def asking(*kinds):
    return lambda game: game.to_move and game.view(game.to_move[0]).question.kind in kinds
